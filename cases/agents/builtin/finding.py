"""Finds the values that a check wants, each with the finder for its sort."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from cases.agents.answers import Fact, Task
from cases.agents.application import Application
from cases.agents.builtin import dates, labels, numbers, quantities, yes_no
from cases.agents.builtin.mentions import Found, Mention, agreed, content, written
from cases.agents.builtin.quantities import MONEY
from cases.agents.builtin.sought import Sought
from lynus import values
from lynus.norwegian.cues import says
from lynus.refusal import Refusal
from procedures import identifiers
from procedures.checks import Check, IdCheck, NumberCheck, ShareCheck, SpanCheck, Wanted
from procedures.computing import YEARS, compute, form, read, unit_of, wanted
from procedures.drafting.requirements import full_text
from procedures.drafting.times import YEAR
from procedures.steps import Hint, Outcome


def values_of(check: Check, hints: Sequence[Hint], application: Application, context: str = "") -> dict[Wanted, Found]:
    """Her sentence and the rule lend their words as context. A stated age needs no day to be counted to."""
    found = {value: _find(value, check, hinted(hints, value.name), application, context) for value in wanted(check)}
    aged = {
        value: each
        for value, each in found.items()
        if form(check) == "date" and any(isinstance(m.value, Decimal) and m.value < YEARS.start for m in each.mentions)
    }
    return aged or found


def context_of(task: Task) -> str:
    return " ".join([task.step.source, *(full_text(rule) for rule in task.basis)])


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


def _find(value: Wanted, check: Check, hints: list[str], application: Application, context: str) -> Found:
    if isinstance(check, IdCheck):
        return _identifier(check, hints, application)
    if isinstance(check, NumberCheck):
        is_year = not check.unit and YEAR.fullmatch(str(check.bounds[0].limit))
        unit = quantities.YEAR if is_year else MONEY if says("currency", check.unit) else check.unit
        return numbers.find(Sought(value.label, unit, hints, context, check.bounds), application)
    if isinstance(check, ShareCheck):
        unit = "" if says("counted", check.whole.label) else MONEY
        return numbers.find(Sought(value.label, unit, hints, context), application)
    if form(check) == "date":
        is_start = isinstance(check, SpanCheck) and value == check.start
        found = dates.find(value, hints, application, unit_of(check) if is_start else "", context)
        return found if all(_is_readable(check, value, m) for m in found.mentions) else Found(seen=found.seen)
    return yes_no.find(value.label, hints, application)


def _is_readable(check: Check, value: Wanted, mention: Mention) -> bool:
    """Not every date of a check can be given as a year or a length of time."""
    if (
        isinstance(mention.value, Decimal)
        and says("born", value.label)
        and unit_of(check) != "år"
        and mention.value < YEARS.start
    ):
        return False
    if isinstance(mention.value, values.DayOfYear) and says("born", value.label):
        return False
    try:
        return isinstance(mention.value, Decimal | date | values.DayOfYear) and bool(
            read(check, value, values.plain(mention.value))
        )
    except Refusal:
        return False


def _identifier(check: IdCheck, hints: list[str], application: Application) -> Found:
    named = [p for p in written(application) if labels.is_taught(hints, p.block.label) or says(check.of, p.text)]
    fields = [passage for passage in named if passage.block.label]
    return agreed([Mention(passage, identifiers.digits(content(passage))) for passage in fields or named])
