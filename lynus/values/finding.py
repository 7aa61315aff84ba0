"""Finds the whole numbers, percentages and dates in a text."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from lynus.values.words import IN_WORDS, MONTHS, ORDINALS, SCALES, WORDS, any_of, from_words

OSLO = ZoneInfo("Europe/Oslo")


class Kind(StrEnum):
    NUMBER = "number"
    PERCENTAGE = "percentage"
    DATE = "date"
    DAY_OF_YEAR = "day_of_year"  # "1. mars", with no year


class DayOfYear(NamedTuple):
    month: int
    day: int


Meaning = Decimal | date | DayOfYear


@dataclass(frozen=True, slots=True)
class Value:
    kind: Kind
    value: Meaning | None  # None where it can be read in two ways ("1,500") or in none ("31.02.2027")
    span: tuple[int, int]


def find(text: str) -> list[Value]:
    """In the order in which they stand. Times, § numbers, case numbers and phone numbers are not values."""
    rest, values = text.translate(_PLAIN), []
    for pattern, read in _readers():
        for match in pattern.finditer(rest):
            if read and (reading := read(match)):
                values.append(Value(*reading, match.span()))
        # What one pattern has taken is hidden from the next, so no part of a value is found as a value.
        rest = pattern.sub(lambda match: "\0" * len(match[0]), rest)
    return sorted(values, key=lambda value: value.span)


_Reading = tuple[Kind, Meaning | None]
_PLAIN = str.maketrans("\u00a0\u202f\u2009\u2007\u2212\u2011’０１２３４５６７８９，．", "    --'0123456789,.")
_TWO_SLASHES = re.compile(r"\d\d?/\d\d?/\d+")  # American software puts the month first; "5/3-27" is Norwegian
_PERCENT = r"(?P<percent> ?(?:%|prosent\b|pst\b|percent\b))?"
_GROUPED = r"[1-9]\d{0,2}(?:[ ']\d{3}(?!\d))+"


@cache
def _readers() -> list[tuple[re.Pattern[str], Callable[[re.Match[str]], _Reading | None] | None]]:
    day, month = r"(?<![\w.,/])(?P<day>\d\d?)", f"(?P<month>{any_of(MONTHS)})"
    clock = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?"
    readers: list[tuple[str, Callable[[re.Match[str]], _Reading | None] | None]] = [
        (r"\bsett under ei?tt\b", None),
        (r"(?:§|\b(?:punkt|pkt\.?)) ?\d+(?:[-.]\d+)*", None),
        (
            r"(?<![\w-])(?P<year>\d{4})(?P<by>[-./])(?P<month>\d\d?)(?P=by)(?P<day>\d\d?)(?!\d)"
            rf"(?P<zoned>[T ]{clock} ?(?:Z|[+-]\d\d:?\d\d)\b)?(?:T{clock})?",
            _date,
        ),
        (rf"{day}(?P<by>[-./]){month}\.?(?P=by)(?P<year>\d{{4}}|\d\d)(?!\d)", _date),
        (rf"{day}(?:\. ?|[ -])?{month}(?:\.?,? ?(?P<year>(?:19|20)\d\d)(?!\d)|\b)", _date),
        (rf"\b(?P<day>{any_of(ORDINALS)}) {month}(?: (?P<year>(?:19|20)\d\d)(?!\d)|\b)", _date),
        (rf"\b{month}\.? (?P<day>\d\d?), (?P<year>\d{{4}})\b", _date),
        (rf"{day}(?P<by>[-./])(?P<month>\d\d?)(?:(?P=by)|-)(?P<year>\d{{4}}|\d\d)(?![.,/]?\d)", _date),
        (rf"{day}[./] ?(?P<month>\d\d?)\.? (?P<year>(?:19|20)\d\d)(?!\d)", _date),
        (rf"(?<!\d){clock}|\b(?:kl\.?|klokk[ae]n?) ?\d\d?(?:[.:]?\d\d)?", None),
        (r"(?<![\w.,])(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?= ?(?:[-–]|til) ?\d\d?\.\d)", _date),
        (r"(?:(?<=\0[-–])|(?<=\0 [-–] )|(?<=\0 til ))(?P<day>\d\d?)\.(?P<month>\d\d?)(?![.,]?\d)", _date),
        (r"(?<![\w.,])(?P<day>0\d)\.(?P<month>\d\d)(?![.,]?\d)", _date),
        (rf"(?<!\d)(?<!\d )(?!{_GROUPED}(?! \d))\d{{2,3}}(?: \d{{2,3}}(?!\d)){{2,}}", None),
        (r"(?<![\w/])\d+(?:/\d+)+|(?<!\d)\d* ?[¼½¾]|(?<!\S)[.,]\d+", lambda _: (Kind.NUMBER, None)),
        (r"\b(?!kr|nok)[^\W\d]+-?\d+(?:[-.,]\d+)*", None),
        (
            rf"(?P<minus>(?<![\w.,%\0])(?<!\d )-)?(?P<digits>(?:{_GROUPED}|\d+)(?:[.,]\d+)*)(?:[.,][-–](?!\d))?"
            rf"(?: ?(?P<scale>{any_of(SCALES)})\b|(?P<thousands>k\b))?{_PERCENT}",
            _digits,
        ),
        (rf"\b{any_of(WORDS['half_shares'])}\b", lambda _: (Kind.PERCENTAGE, Decimal(50))),
        (rf"\b(?P<count>\w+) (?P<parts>{any_of(WORDS['denominators'])})d?del(?:er|ar)?\b", _fraction),
        (rf"\b(?P<words>{IN_WORDS})\b{_PERCENT}", _words),
    ]
    return [(re.compile(pattern, re.IGNORECASE), read) for pattern, read in readers]


def _date(match: re.Match[str]) -> _Reading:
    parts = match.groupdict()
    month = int(parts["month"]) if parts["month"].isdecimal() else MONTHS.get(parts["month"].lower(), 0)
    number = int(parts["day"]) if parts["day"].isdecimal() else ORDINALS.get(parts["day"].lower(), 0)
    kind = Kind.DATE if parts.get("year") else Kind.DAY_OF_YEAR
    try:
        if parts.get("zoned"):
            return kind, datetime.fromisoformat(match[0].upper()).astimezone(OSLO).date()
        day = date(_year(parts.get("year") or "2000"), month, number)  # 2000 has a 29 February
    except (ValueError, OverflowError):
        return kind, None
    if _TWO_SLASHES.fullmatch(match[0]) and day.month != day.day <= 12:
        return kind, None
    return kind, day if kind is Kind.DATE else DayOfYear(day.month, day.day)


def _year(digits: str) -> int:
    """Two digits mean the near future or else the past. In between, it could be a deadline or a birth."""
    if len(digits) == 4:
        return int(digits)
    ahead = 2000 + int(digits) - datetime.now(OSLO).year
    if 5 < ahead <= 15:
        raise ValueError(digits)
    return int(digits) + (2000 if ahead <= 5 else 1900)


_NOTATIONS = [  # a shape, and the mark that its decimals follow
    (re.compile(r"[1-9]\d{0,2},\d{3}"), None),  # one and a half in Norwegian, fifteen hundred in English
    (re.compile(r"[1-9]\d{0,2}(\.\d{3})+(,\d+)?"), ","),
    (re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?"), "."),
    (re.compile(rf"({_GROUPED}|[1-9]\d*|0)(,\d+)?"), ","),
    (re.compile(rf"({_GROUPED}|[1-9]\d*|0)\.\d+"), "."),
]


def _digits(match: re.Match[str]) -> _Reading:
    digits, scale = match["digits"], 1000 if match["thousands"] else SCALES.get((match["scale"] or "").lower(), 1)
    mark = next((mark for shape, mark in _NOTATIONS if shape.fullmatch(digits)), None)
    if scale > 1 and re.fullmatch(r"\d+[.,]\d{3}", digits):
        mark = "," if "," in digits else None
    if mark is None or len(digits) > 24:
        return _kind(match), None
    number = Decimal(re.sub(rf"[^\d{mark}]", "", digits).replace(",", ".")) * scale
    return _kind(match), -number if match["minus"] else number


def _words(match: re.Match[str]) -> _Reading | None:
    words = match["words"].lower()
    if words in WORDS["articles"] + WORDS["halves"] and not match["percent"]:
        return None
    return _kind(match), from_words(words)


def _fraction(match: re.Match[str]) -> _Reading:
    share = from_words(match["count"]) * 100 / WORDS["denominators"].get(match["parts"].lower(), 3)
    counted = re.fullmatch(IN_WORDS, match["count"], re.IGNORECASE)
    return Kind.PERCENTAGE, share if counted and share == round(share, 2) else None


def _kind(match: re.Match[str]) -> Kind:
    return Kind.PERCENTAGE if match["percent"] else Kind.NUMBER
