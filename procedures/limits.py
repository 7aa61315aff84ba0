"""Holds a check's limits against the words of its basis."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal

from lynus import values
from lynus.norwegian.cues import says
from lynus.refusal import Refusal
from lynus.values import DayOfYear, Kind, Value, spell
from procedures.checks import AnswerCheck, Check, IdCheck, NumberCheck, ShareCheck, SpanCheck
from procedures.computing import restated
from regulations.rulebook import Rule

_YEAR = re.compile(r"(?<!kr )(?<!kr\. )(?<!kroner )\b(?:19|20)\d\d\b(?! ?kr)")
_MARKER = re.compile(r"^\(?\d+(?:\.\d+)*[.)]\s|\b(?:nr\.|kapittel) ?\d+")


def mismatches(check: Check, basis: Sequence[Rule]) -> list[Refusal]:
    """One for each limit that the basis does not state. With no basis there is nothing to differ from."""
    if not basis:
        return []
    stated = [pair for rule in basis for pair in _stated(rule)]
    return [
        _mismatch(limit, kinds, stated, basis[0])
        for limit, kinds, equals in _limits(check)
        if not any(value.kind in kinds and value.value in equals for _, value in stated)
        if not any(_is_reworded(check, limit, rule) for rule in basis)
        if not _implied(check, limit, [value for _, value in stated if value.kind in kinds])
    ]


def _stated(rule: Rule) -> list[tuple[Rule, Value]]:
    text = _MARKER.sub(lambda marker: " " * len(marker[0]), rule.text)
    own = [(rule, value) for value in values.find(text) if value.value is not None]
    return own + (_stated(rule.lead_in) if rule.lead_in else [])


def _is_year(value: Value, rule: Rule) -> bool:
    return any(year.span() == value.span for year in _YEAR.finditer(rule.text))


def _limits(check: Check) -> Iterator[tuple[Decimal | date, set[Kind], set[object]]]:
    """Each limit, the kinds of value that it is held against, and the values that say the same."""
    if isinstance(check, AnswerCheck | IdCheck):
        return
    fixed = (check.start, check.end) if isinstance(check, SpanCheck) else ()
    for day in (*fixed, *(bound.limit for bound in check.bounds)):
        if isinstance(day, date):
            yield day, {Kind.DATE, Kind.DAY_OF_YEAR}, {day, DayOfYear(day.month, day.day)}
    for bound in check.bounds:
        if isinstance(bound.limit, Decimal):
            percent = isinstance(check, ShareCheck) or (isinstance(check, NumberCheck) and check.unit == "prosent")
            if isinstance(check, ShareCheck) and bound.limit > 100:  # "fem ganger"
                yield bound.limit, {Kind.PERCENTAGE, Kind.NUMBER}, {bound.limit, bound.limit / 100}
            else:
                yield bound.limit, {Kind.PERCENTAGE if percent else Kind.NUMBER}, {bound.limit}


def _is_reworded(check: Check, limit: Decimal | date, rule: Rule) -> bool:
    """«To uker» is 14 days, and «myndig» is 18 years."""
    if isinstance(check, SpanCheck) and check.unit == "age" and limit == 18 and says("of_age", rule.text):
        return True
    return values.plain(limit) in restated(check, "", rule.text).values()


def _implied(check: Check, limit: Decimal | date, stated: list[Value]) -> bool:
    """A rule says "not more than the costs", "on the closing date" and "no debt" with no figure at all."""
    if isinstance(check, ShareCheck):
        return not stated and limit == 100
    if isinstance(check, SpanCheck) and isinstance(limit, date):
        return not stated
    return isinstance(check, NumberCheck) and limit == 0


def _mismatch(limit: Decimal | date, kinds: set[Kind], stated: list[tuple[Rule, Value]], first: Rule) -> Refusal:
    figures = [(rule, value) for rule, value in stated if value.kind in kinds and not _is_year(value, rule)]
    others = [(rule, value.value) for rule, value in figures if value.value is not None]
    unit = " prosent" if kinds == {Kind.PERCENTAGE} else ""
    written = spell(limit) + unit
    if not others:
        return Refusal("Du skrev %(written)s, men det står ikke i %(rule)s.", written=written, rule=_name(first))
    rule = others[0][0]
    said = " / ".join(dict.fromkeys(spell(value) + unit for where, value in others if where is rule))
    return Refusal("Du skrev %(written)s, %(rule)s sier %(said)s.", written=written, rule=_name(rule), said=said)


def _name(rule: Rule) -> str:
    return rule.address or rule.heading or rule.regulation
