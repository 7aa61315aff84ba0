"""Finds the numbers and dates in an agent's prose, and holds them against the sources."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal

from cases.agents.wording import pattern
from lynus import values
from lynus.values.words import IN_WORDS, MONTHS, any_of
from regulations.addresses import ORDINAL, Level, part

_NO_NUMBER, _UNREAD = pattern("no_number"), pattern("unread_number")
_DAY_AND_MONTH = re.compile(r"(?<![\d.])(\d\d?)\.(\d\d?)\.(?!\d)")
_DAY_IN_WORDS = re.compile(rf"\b(?!\d)(tjue|tretti)?({ORDINAL})(?= {any_of(MONTHS)}\b)")
_AGE_IN_WORDS = re.compile(rf"\b({IN_WORDS})(?=åring|årig)")
_MARKER = re.compile(rf"(?:^|(?<=[.:;] ))\(?([1-9])[.)] (?!{any_of(MONTHS)}\b)")


def are_true(said: str, sources: Sequence[str]) -> bool:
    """Whether every number and date stands in one of the sources. All are on one line and in lower case."""
    said = _readable(_NO_NUMBER.sub(";", _without_markers(said)))
    if not all(any(word[0] in source for source in sources) for word in _UNREAD.finditer(said)):
        return False
    if not values.find(said) and not re.search(r"\d", said):
        return True
    known = _known(sources)
    said = _DAY_AND_MONTH.sub(lambda day: ";" if values.DayOfYear(int(day[2]), int(day[1])) in known else day[0], said)
    found = values.find(said)
    for value in found:
        copied = value.value is None and any(said[slice(*value.span)] in source for source in sources)
        stated = _known(filter(_speaks_of_shares, sources)) if value.kind is values.Kind.PERCENTAGE else known
        if value.value not in stated and not copied:
            return False
    rest = blanked(said, [value.span for value in found])  # case numbers, times and the like
    return set(re.findall(r"\d+", rest)) <= set(re.findall(r"\d+", " ".join(sources)))


def blanked(text: str, spans: Sequence[tuple[int, int]]) -> str:
    for start, end in spans:
        text = text[:start] + ";" * (end - start) + text[end:]
    return text


def _without_markers(said: str) -> str:
    """A digit that opens a sentence is a list's marker if it is a one, or follows on from the marker before it."""
    markers, count = [], 0
    for marker in _MARKER.finditer(said):
        if int(marker[1]) in (1, count + 1):
            count = int(marker[1])
            markers.append(marker)
    is_list = len(markers) > 1
    return blanked(said, [marker.span() for marker in markers if is_list or ")" in marker[0]])


def _readable(text: str) -> str:
    """Spells "femtenåring" and "første mai" so that the parser finds them."""
    return _DAY_IN_WORDS.sub(_day_in_digits, _AGE_IN_WORDS.sub(r"\1 ", text))


def _day_in_digits(day: re.Match[str]) -> str:
    return f"{(values.number(day[1] or '0') or 0) + int(part(Level.SENTENCE, day[2]).value)}."


def _known(sources: Iterable[str]) -> set[object]:
    return {meaning for source in sources for value in values.find(_readable(source)) for meaning in _meanings(value)}


def _speaks_of_shares(source: str) -> bool:
    """A form may have the percent sign in its label alone."""
    return "%" in source or "prosent" in source or any(v.kind is values.Kind.PERCENTAGE for v in values.find(source))


def _meanings(value: values.Value) -> list[object]:
    if isinstance(day := value.value, date):
        return [day, values.DayOfYear(day.month, day.day), Decimal(day.year)]
    return [] if value.value is None else [value.value]
