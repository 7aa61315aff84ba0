"""Units of measure, and a figure in one unit as a figure in another."""

import re
from decimal import Decimal
from typing import NamedTuple

from lynus.values.fields import number
from lynus.values.finding import find
from lynus.values.words import WORDS, any_of


class Unit(NamedTuple):
    of: str  # "length"
    size: Decimal


_UNITS = {
    word: Unit(of, Decimal(size))
    for of, sizes in WORDS["units"].items()
    for size, words in sizes.items()
    for word in words.split()
}
_UNIT = re.compile(rf"(?<![^\W\d])({any_of(_UNITS)})(?![\w²³])", re.IGNORECASE)
_NO_UNIT = re.compile(rf"(?:\d[\d,]* ?|/ ?|\b{any_of(WORDS['before_no_unit'])}\.? )\w+|^m(?:in|ål)\b", re.IGNORECASE)


def opening(text: str) -> Unit | None:
    """The unit that the text opens with."""
    word = _UNIT.match(text.strip())
    return _UNITS.get(word[1].lower()) if word else None


def stated(label: str, after: str) -> Unit | None:
    """The unit that follows a figure, or else the one that its label names: «Lengde (cm)», but not «Lønn per år»."""
    named = {_UNITS.get(word.lower()) for word in _UNIT.findall(_NO_UNIT.sub("", label))}
    return opening(after) or (named.pop() if len(named) == 1 else None)


def convert(figure: Decimal, given: Unit | None, unit: str) -> Decimal | None:
    """None unless the two are different units of the same kind."""
    wanted = opening(unit)
    if not given or not wanted or given.of != wanted.of or given == wanted:
        return None
    return round(figure * given.size / wanted.size, 6)


def converted(text: str, unit: str) -> Decimal | None:
    """«2500 m» in km is 2,5."""
    figure, found = number(text), find(text)
    return convert(figure, opening(text[found[0].span[1] :]), unit) if figure is not None and found else None
