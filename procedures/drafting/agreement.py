"""Holds her sentence against a rule: its limit, its attachment and its subject."""

import re
from datetime import date
from decimal import Decimal
from functools import lru_cache

from lynus import values
from lynus.norwegian import names
from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.ranking import SAME_TOPIC, Texts
from lynus.norwegian.words import terms
from lynus.values import measures
from procedures.checks import RECEIVED, DateCheck, NumberCheck, Operator, SpanCheck
from procedures.drafting.bounds import Limit, limits
from procedures.drafting.clauses import Demand, parts
from procedures.drafting.requirements import full_text
from procedures.drafting.times import YEAR, is_age
from procedures.steps import Kind, Step
from regulations.rulebook import Rule

OF_AGE, SMALL = 18, 10
MATTERS = ("about_arrival", "about_age", "about_home", "about_debt", "about_start", "about_openness")


@lru_cache(maxsize=2000)
def values_in(rule: Rule) -> list[values.Value]:
    return values.find(rule.text)


@lru_cache(maxsize=2000)
def limits_in(rule: Rule) -> list[Limit]:
    return limits(rule.text)


@lru_cache(maxsize=200)
def limit_of(demand: Demand) -> Limit | None:
    return next((limit for part in parts(demand.main) for limit in limits(part)), None)


def bears_out(rule: Rule, demand: Demand, step: Step) -> bool:
    """However she words it, a limit, an attachment or a matter that the rule says nothing of is her own practice."""
    if step.kind in (Kind.MANUAL, Kind.DISCRETION):
        return True
    limit, text = limit_of(demand), f"{rule.heading} {full_text(rule)}"
    sort = sort_cue(step)
    is_of_its_sort = bool(sort) and says(sort, text)
    is_about_it = is_of_its_sort or same_matter(demand, rule) or _shared(demand.whole, text) > 0
    if step.attachment:
        asks = says("enclosed", text) or says("known_paper", text)
        is_akin = says("enclosed", text) and _shared(without("plain_adjective", step.attachment), text) > 0
        return asks and (names_attachment(rule, step.attachment) or is_akin)
    if limit is None:
        return is_about_it and (not says("to_be_stated", demand.main) or says("to_be_stated", text))
    if _limits_something_else(rule, limit, sort):
        return False
    if states(rule, limit):
        return is_about_it or not _is_small_count(limit)
    # Her figure is not the rule's, so a related word is too little.
    is_about_it = is_of_its_sort or _shared(demand.main, text) > SAME_TOPIC
    return is_about_it and (states_another(rule, limit) or _is_worked_out(limit, rule))


def _limits_something_else(rule: Rule, limit: Limit, sort: str) -> bool:
    """A definition demands nothing, a paper's age is a matter of its own, and a day to finish by is no deadline."""
    text, hers = full_text(rule), f"{limit.before} {limit.words} {limit.after}"
    if says("dated", hers) and says("known_paper", hers) and not (says("dated", text) or says("about_age", text)):
        return True
    is_for_the_work = sort == "about_arrival" and not says(sort, text) and says("finished", text)
    return is_for_the_work or says("defining", text.partition(". ")[0])


def states_it(rule: Rule, demand: Demand, step: Step) -> bool:
    """The rule has her very figure or attachment, if her sentence has one."""
    if step.attachment:
        return any(names.coverage(kind, rule.text) == 1 for kind in _kinds(step.attachment))
    limit = limit_of(demand)
    return limit is None or states(rule, limit)


def names_attachment(rule: Rule, attachment: str) -> bool:
    kinds = _kinds(attachment)
    return any(names.coverage(kind, rule.text) >= 0.5 for kind in kinds) or names.coverage(attachment, rule.text) > 0.5


def _kinds(attachment: str) -> list[str]:
    return [cue("preposition").split(name)[0] for name in cue("either").split(without("plain_adjective", attachment))]


def same_matter(demand: Demand, rule: Rule) -> bool:
    return any(says(matter, demand.whole) and says(matter, rule.text) for matter in MATTERS)


def _shared(hers: str, text: str) -> float:
    """How near their nearest words are, beyond those that any demand has."""
    held = Texts([without("any_demand", text)])
    return held.nearness(without("any_demand", without("measure", _less_figures(hers))))


def _less_figures(text: str) -> str:
    for value in reversed(values.find(text)):
        text = text[: value.span[0]] + text[value.span[1] :]
    return text


def _is_small_count(limit: Limit) -> bool:
    """Two of one thing and two of another are not the same limit."""
    figure = limit.value.value
    return isinstance(figure, Decimal) and figure < SMALL and not cue("measure").match(limit.after.strip())


def _is_worked_out(limit: Limit, rule: Rule) -> bool:
    """She has made a date of «første mandag i mai», or a year of «tre år etter»."""
    if limit.value.kind in (values.Kind.DATE, values.Kind.DAY_OF_YEAR):
        return says("about_arrival", rule.text) and says("arrival", limit.before)
    is_year = YEAR.fullmatch(str(limit.value.value))
    return bool(is_year and (says("year_word", rule.text) or re.search(r"\d{4}", rule.text)))


def sort_cue(step: Step) -> str:
    """How a rule would speak of what the step's check measures."""
    if isinstance(step.check, DateCheck) and step.check.value == RECEIVED:
        return "about_arrival"
    is_age = isinstance(step.check, SpanCheck) and step.check.unit == "age"
    if is_age or (isinstance(step.check, DateCheck) and says("born", step.check.value.label)):
        return "about_age"
    if isinstance(step.check, NumberCheck) and says("applied", step.check.value.label):
        return "about_amount"
    return "built" if step.check and says("built", step.question) else ""


def states(rule: Rule, limit: Limit) -> bool:
    """The same figure, in whatever unit, and not of something else: «tre møter» is not «tre uker»."""
    if limit.value.value == OF_AGE and (says("of_age", rule.text) or says("minor", rule.text)):
        return True
    if any(isinstance(v.value, date) and f"{v.value}" == f"{limit.value.value}-01-01" for v in values_in(rule)):
        return True  # «før 2000» and «før 1. januar 2000»
    hers = _next_word(limit.after)
    stated = [(value, _next_word(rule.text[value.span[1] :])) for value in values_in(rule)]
    same = [word for value, word in stated if figure(value) == figure(limit.value)]
    if limit.value.kind is not values.Kind.NUMBER or not terms(hers):
        return bool(same)
    converted = [
        measures.convert(v.value, measures.opening(w), hers) for v, w in stated if isinstance(v.value, Decimal)
    ]
    return limit.value.value in converted or any(
        not terms(word) or _is_same_unit(word, hers) or names.coverage(hers, word) for word in same
    )


def _is_same_unit(one: str, other: str) -> bool:
    """Two things that are counted may be the same under two names."""
    return measures.opening(one) == measures.opening(other) and says("measure", one) == says("measure", other)


def _next_word(text: str) -> str:
    return "".join(text.split()[:1])


def states_another(rule: Rule, limit: Limit) -> bool:
    """The same sort of limit with another figure is still the basis, and the difference is shown to her."""
    return any(_sort(other) == _sort(limit) and _sides(other) & _sides(limit) for other in limits_in(rule))


def _sides(limit: Limit) -> set[bool]:
    """A floor of hers is not the rule's ceiling with another figure."""
    return {operator in (Operator.AT_LEAST, Operator.MORE_THAN) for operator, _ in limit.bounds}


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
    if is_age(limit):
        return "age"
    if unit := measures.opening(limit.after):
        return unit.of
    return "money" if says("currency", f"{limit.before} {limit.after}") else _next_word(limit.after)[:3]
