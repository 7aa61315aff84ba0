"""Finds the values that a check wants, each with the finder for its sort."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from cases.agents.answers import Fact
from cases.agents.application import Application
from cases.agents.builtin import dates, labels, numbers, quantities, yes_no
from cases.agents.builtin.mentions import Found, Mention, agreed, content, written
from cases.agents.builtin.quantities import MONEY
from lynus import values
from lynus.norwegian.cues import says
from procedures import identifiers
from procedures.checks import Check, IdCheck, NumberCheck, ShareCheck, SpanCheck, Wanted
from procedures.computing import compute, form, wanted
from procedures.drafting.calculations import YEAR
from procedures.steps import Hint, Outcome


def values_of(check: Check, hints: Sequence[Hint], application: Application) -> dict[Wanted, Found]:
    """A stated age needs no day to be counted to."""
    found = {value: _find(value, check, hinted(hints, value.name), application) for value in wanted(check)}
    aged = {
        value: each
        for value, each in found.items()
        if form(check) == "date" and any(isinstance(m.value, Decimal) for m in each.mentions)
    }
    return aged or found


def facts_of(found: dict[Wanted, Found]) -> list[Fact]:
    return [
        Fact(
            name=value.name,
            value=m.value if isinstance(m.value, str) else values.plain(m.value),
            passage=f"A{m.passage.number}",
        )
        for value, each in found.items()
        for m in each.mentions
        if m.value is not None
    ]


def outcome_of(check: Check, facts: list[Fact]) -> Outcome | None:
    return compute(check, {v.name: [f.value for f in facts if f.name == v.name] for v in wanted(check)}).outcome


def hinted(hints: Sequence[Hint], value: str | None) -> list[str]:
    return [hint.words for hint in hints if hint.value == value]


def _find(value: Wanted, check: Check, hints: list[str], application: Application) -> Found:
    if isinstance(check, IdCheck):
        return _identifier(check, hints, application)
    if isinstance(check, NumberCheck):
        is_year = not check.unit and YEAR.fullmatch(str(check.bounds[0].limit))
        unit = quantities.YEAR if is_year else MONEY if says("currency", check.unit) else check.unit
        return numbers.find(numbers.Sought(value.label, unit, hints, check.bounds), application)
    if isinstance(check, ShareCheck):
        unit = "" if says("counted", check.whole.label) else MONEY
        return numbers.find(numbers.Sought(value.label, unit, hints), application)
    if form(check) == "date":
        found = dates.find(value, hints, application)
        is_age = isinstance(check, SpanCheck) and check.unit == "age"
        return found if is_age or all(isinstance(m.value, date) for m in found.mentions) else Found(seen=found.seen)
    return yes_no.find(value.label, hints, application)


def _identifier(check: IdCheck, hints: list[str], application: Application) -> Found:
    named = [p for p in written(application) if labels.is_taught(hints, p.block.label) or says(check.of, p.text)]
    fields = [passage for passage in named if passage.block.label]
    return agreed([Mention(passage, identifiers.digits(content(passage))) for passage in fields or named])
