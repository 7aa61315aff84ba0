"""Reads a whole field as one number, date or answer. Absent and ambiguous both give None."""

import re
import unicodedata
from datetime import date
from decimal import Decimal

from lynus.values.finding import Kind, Meaning, Value, find
from lynus.values.words import WORDS, any_of

_HEDGE = re.compile(rf"(?:\b{any_of(WORDS['hedges'])}\b\.?|[<>~≈≤≥€$£]) ?(?:kr\.?|nok)? ?$", re.IGNORECASE)
_HEDGE_AFTER = re.compile(rf" ?(?:{any_of(WORDS['hedges_after'])}|(?-i:M))(?!\w)", re.IGNORECASE)
_RANGE = re.compile(r"(?<![\d.])\d\d?\.? ?(?:[-–]|til|og|eller) ?$", re.IGNORECASE)  # "1.-3. mars 2027"
_BOX = re.compile(r"[☒☑✓✔]|[\[(]\s*x\s*[\])]|(?P<empty>[☐□]|\[\s*\]|\(\s*\))")


def number(text: str) -> Decimal | None:
    """An amount, count or percentage: "kr 50.000,-" is 50000 and "25 %" is 25, but "20-30" and "ca. 30" are None."""
    if text.strip().lower() in WORDS["articles"]:
        return Decimal(1)
    if text.strip().lower().partition(", ")[0] in WORDS["nones"] and not find(text):
        return Decimal(0)
    found = find(text)
    meaning = _only(found, text)
    return meaning if isinstance(meaning, Decimal) and not _HEDGE_AFTER.match(text, found[0].span[1]) else None


def day(text: str) -> date | None:
    """The one whole date in the text. A time or a weekday beside it does no harm."""
    meaning = _only([value for value in find(text) if value.kind in (Kind.DATE, Kind.DAY_OF_YEAR)], text)
    return meaning if isinstance(meaning, date) else None


def _only(found: list[Value], text: str) -> Meaning | None:
    if len({value.value for value in found}) != 1:
        return None
    before = " ".join(text[: found[0].span[0]].split())
    return None if _HEDGE.search(before) or _RANGE.search(before) else found[0].value


def answer(text: str) -> bool | None:
    """Yes or no: "Nei, ikke ennå" and "☐ Ja ☒ Nei" are False, but "Ja/nei", "Ja, men ..." and "☐" are None."""
    words = re.findall(r"\w+", _ticked(unicodedata.normalize("NFKC", text).strip().lower()))
    if len(words) == 1 and words[0] in WORDS["bare_yes"] + WORDS["bare_no"]:
        return words[0] in WORDS["bare_yes"]
    said = {word in WORDS["yes"] for word in words if word in WORDS["yes"] + WORDS["no"]}
    if len(said) != 1 or words[0] not in WORDS["yes"] + WORDS["no"] or set(words) & set(WORDS["reservations"]):
        return None
    return None if words[1:2] in (["ikke"], ["ikkje"]) and True in said else said.pop()


def _ticked(text: str) -> str:
    """The words beside the ticked boxes, whether each box stands before its words or after them."""
    boxes = list(_BOX.finditer(text))
    if not boxes:
        return text
    between = _BOX.split(text)[::2]
    labels = between[:-1] if between[0] else between[1:]
    alone = "ja" if len(boxes) == 1 else ""  # among several, a box without words says nothing
    return " ".join(label.strip(" |") or alone for box, label in zip(boxes, labels, strict=True) if not box["empty"])
