"""A letter as plain values. The page, the PDF and the DOCX are three views of the same sheet."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from lynus import checksums
from lynus.documents.lines import clean

Style = Literal["heading", "subheading", "label", "text", "strong", "quote", "closing"]
KEY = "text-"
_NOT_IN_XML = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Part:
    style: Style
    text: str
    source: str = ""  # of a quotation
    key: str = ""  # only a paragraph that may be edited has one
    name: str = ""  # what such a paragraph is about
    required: bool = False
    dated: bool = False  # holds the due date

    @property
    def rows(self) -> int:
        return sum(len(line) // 80 + 1 for line in self.text.split("\n"))


@dataclass(frozen=True)
class Sheet:
    language: str
    sender: str
    letterhead: str
    applicant: str
    address: str
    references: tuple[tuple[str, str], ...]
    title: str
    parts: tuple[Part, ...]
    page: str  # the word before a page's number

    @property
    def recipient(self) -> str:
        return f"{self.applicant}\n{self.address}".strip()

    def edited(self, edits: Mapping[str, str]) -> "Sheet":
        parts = (replace(part, text=edits.get(part.key, part.text)) if part.key else part for part in self.parts)
        return replace(self, parts=tuple(parts))

    def printed(self) -> "Sheet":
        """With no empty parts, and one part to a paragraph."""
        parts = (replace(part, text=text) for part in self.parts for text in part.text.split("\n\n") if text)
        return replace(self, parts=tuple(parts))


def tidy(text: str) -> str:
    """The same text whichever way its lines end, less what no document can hold."""
    lines = (clean(_NOT_IN_XML.sub("", line)) for line in text.splitlines())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def fixed(style: Style, text: str) -> Part:
    return Part(style, tidy(text))


def editable(slot: str, name: str, text: str, *, required: bool = False) -> Part:
    """Its key names the text that it began with, so an edit never covers words that have changed since."""
    key = f"{KEY}{slot}-{_digest(text)}"
    return Part("text", tidy(text), key=key, name=name, required=required)


def edits_among(fields: Mapping[str, str]) -> dict[str, str]:
    """The paragraphs that no longer are what they began as."""
    return {key: tidy(text) for key, text in fields.items() if key.startswith(KEY) and not key.endswith(_digest(text))}


def _digest(text: str) -> str:
    return checksums.of_json(tidy(text))[:16]
