"""Reads the label that opens a section: "§ 4. Søknadsfrist", "Artikkel 6" or "3.1 Hvem som kan søke"."""

import re
from typing import NamedTuple

from regulations.addresses import SECTION_LABEL, Address, Level, Part, part

LONGEST_TITLE = 160

_SECTION = re.compile(rf"(?:§|(?P<article>artikkel\s))\s*(?P<label>{SECTION_LABEL})\s*[.:–—-]?\s*", re.IGNORECASE)
# No part has a leading zero or three digits, which keeps out dates, times and amounts.
_POINT = re.compile(
    r"(?i:(?:punkt|pkt\.?)\s*)?(?P<label>[1-9]\d?(?:\.(?:0|[1-9]\d?))*(?:\.?[a-z])?)(?:[.):]?(?:\s+|$)|\.(?=[A-ZÆØÅ]))"
)


class Opening(NamedTuple):
    section: Part
    rest: str  # the title, or the section's first words

    @property
    def address(self) -> Address:
        return Address((self.section,))

    @property
    def heading(self) -> str:
        label = self.section.value if self.section.level is Level.POINT else str(self.section)
        return f"{label[0].upper()}{label[1:]} {self.rest}".strip()

    @property
    def order(self) -> tuple[tuple[int, str], ...]:
        pieces = re.findall(r"(\d+)[ .]?([a-z]?)", self.section.value.lower())
        return tuple((int(number), letter) for number, letter in pieces)


def section_opening(text: str) -> Opening | None:
    found = _SECTION.match(text)
    if not found:
        return None
    return Opening(part(Level.ARTICLE if found["article"] else Level.SECTION, found["label"]), text[found.end() :])


def point_opening(text: str) -> Opening | None:
    found = _POINT.match(text)
    return Opening(part(Level.POINT, found["label"]), text[found.end() :]) if found else None


def is_title(text: str) -> bool:
    ends_sentence = re.search(r"[.:,;]$", text) and not re.search(r"\b(?:m\. ?[mv]|mv|m\. ?fl|o\. ?l|osv|\))\.$", text)
    return len(text) <= LONGEST_TITLE and not ends_sentence
