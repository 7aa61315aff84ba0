"""Holds the limit in her sentence against the figures in a rule."""

import re
from datetime import date
from decimal import Decimal

from lynus import values
from lynus.norwegian import names
from lynus.norwegian.cues import says
from lynus.norwegian.words import terms
from lynus.values import measures
from procedures.drafting.bounds import Limit, limits
from procedures.drafting.clauses import Demand, parts
from procedures.drafting.times import YEAR
from regulations.rulebook import Rule

OF_AGE = 18


def limit_of(demand: Demand) -> Limit | None:
    return next((limit for part in parts(demand.main) for limit in limits(part)), None)


def bears_out(rule: Rule, limit: Limit | None) -> bool:
    """A limit that the rule says nothing of is her own addition. She may have worked a year or an age out of it."""
    if limit is None or states(rule, limit) or states_another(rule, limit):
        return True
    if limit.value.kind in (values.Kind.DATE, values.Kind.DAY_OF_YEAR):
        return says("about_arrival", rule.text) and says("arrival", limit.before)
    is_year = YEAR.fullmatch(str(limit.value.value))
    return bool(is_year and (says("year_word", rule.text) or re.search(r"\d{4}", rule.text)))


def states(rule: Rule, limit: Limit) -> bool:
    """The same figure, in whatever unit, and not of something else: «tre møter» is not «tre uker»."""
    if limit.value.value == OF_AGE and (says("of_age", rule.text) or says("minor", rule.text)):
        return True
    hers = _next_word(limit.after)
    stated = [(value, _next_word(rule.text[value.span[1] :])) for value in values.find(rule.text)]
    same = [word for value, word in stated if figure(value) == figure(limit.value)]
    if limit.value.kind is not values.Kind.NUMBER or not terms(hers):
        return bool(same)
    converted = [
        measures.convert(v.value, measures.opening(w), hers) for v, w in stated if isinstance(v.value, Decimal)
    ]
    return limit.value.value in converted or any(
        not terms(word) or says("measure", word) == says("measure", hers) or names.coverage(hers, word) for word in same
    )


def _next_word(text: str) -> str:
    return "".join(text.split()[:1])


def states_another(rule: Rule, limit: Limit) -> bool:
    """The same sort of limit with another figure is still the basis, and the difference is shown to her."""
    return any(_sort(other) == _sort(limit) for other in limits(rule.text))


def figures(text: str) -> set[object]:
    return {figure(value) for value in values.find(text)} - {None}


def figure(value: values.Value) -> object:
    """A rule gives its deadline without a year."""
    day = value.value
    return values.DayOfYear(day.month, day.day) if isinstance(day, date) else day


def _sort(limit: Limit) -> str:
    if YEAR.fullmatch(str(limit.value.value)):
        return "day"
    if limit.value.kind is not values.Kind.NUMBER:
        return "share" if limit.value.kind is values.Kind.PERCENTAGE else "day"
    if unit := measures.opening(limit.after):
        return unit.of
    return "money" if says("currency", f"{limit.before} {limit.after}") else _next_word(limit.after)[:3]
