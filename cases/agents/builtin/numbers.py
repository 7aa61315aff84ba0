"""Finds an amount, a count or a measure."""

from dataclasses import replace
from decimal import Decimal

from cases.agents.application import Application
from cases.agents.builtin import age_groups, amounts, labels, quantities
from cases.agents.builtin.absence import absence
from cases.agents.builtin.mentions import (
    Found,
    Mention,
    agreed,
    is_own,
    mentions,
    statements,
)
from cases.agents.builtin.quantities import MONEY
from cases.agents.builtin.rivals import with_rivals
from cases.agents.builtin.sought import Sought, title_over
from lynus.norwegian import names
from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import terms
from procedures.checks import Bound, Operator
from procedures.drafting.times import YEAR

ENOUGH, CLEAR_LEAD, TAUGHT = 0.62, 0.15, 3.0


def find(sought: Sought, application: Application) -> Found:
    stated = [quantities.in_unit(sought.unit, m) for m in mentions(application) if quantities.may_be(sought.unit, m)]
    taught = [mention for mention in stated if _is_taught(sought, mention, application)]
    if ages := age_groups.ages_in(sought.name):
        return age_groups.count(sought.name, ages, stated, taught)
    fits = {m: fit for m in stated if (fit := TAUGHT if m in taught else sought.fit(m, application)) > 0}
    ranked = sorted(fits, key=lambda mention: -fits[mention])
    if ranked and fits[ranked[0]] >= ENOUGH:
        leading = [mention for mention in ranked if fits[mention] > fits[ranked[0]] - CLEAR_LEAD]
        others = [m for m in ranked[len(leading) :] if fits[m] >= ENOUGH and not m.is_field]
    else:
        lacking = absence(sought, application, stated, ranked)
        if lacking.absent or not _stands_out(sought, ranked, application):
            return lacking
        leading, others = ranked[:1], [mention for mention in ranked[1:] if is_own(mention.passage, application)]
    found = _summed(sought, leading, stated, application) or _single(sought, leading, others, stated, application)
    if any(_is_inexact(m, sought.bounds) or _is_unfinished(sought, m) for m in found.mentions):
        return Found(seen=tuple(mention.passage for mention in leading))
    echoes = [m.passage for m in ranked if found.mentions and m.value == found.mentions[0].value]
    return replace(found, seen=(*echoes, *found.seen))


def _is_taught(sought: Sought, mention: Mention, application: Application) -> bool:
    """A known label may still be answered for another year or period."""
    if not labels.is_taught(sought.hints, mention.label) or "(" in mention.before:
        return False
    beside, title = f"{mention.before} {mention.after.partition('(')[0]}", title_over(mention, application)
    other_year = labels.contradicts(sought.name, " ".join(YEAR.findall(mention.label)), title)
    return not other_year and not labels.contradicts(f"{sought.name} {mention.label}", beside, context=sought.context)


def _summed(sought: Sought, leading: list[Mention], stated: list[Mention], application: Application) -> Found | None:
    one_field = len({mention.passage for mention in leading}) == 1 and leading[0].label
    if one_field and leading[0].sentence.count("+") == len(leading) - 1 > 0:  # «431 000 + 402 000»
        return Found(tuple(leading)) if all(mention.value is not None for mention in leading) else None
    if sought.role == "income":
        return amounts.household(sought.name, leading, stated, application)
    return amounts.own_funds(sought.context, leading, stated, application) if sought.role == "own_funds" else None


def _single(
    sought: Sought, leading: list[Mention], others: list[Mention], stated: list[Mention], application: Application
) -> Found:
    """The sum applied for goes into the decision, so two of them are one too many whatever the outcome."""
    if any(mention.value is None for mention in leading) or (sought.role == "applied" and not agreed(leading).mentions):
        return Found(seen=tuple(mention.passage for mention in leading))
    return with_rivals(sought, leading[0], [*leading[1:], *others], stated, application)


def _stands_out(sought: Sought, ranked: list[Mention], application: Application) -> bool:
    """The applicant gives a figure in the very unit that is asked for, and names nothing else as what it measures."""
    if not ranked or not sought.has_unit(best := ranked[0]) or not is_own(best.passage, application):
        return False
    if (unit := quantities.unit_of(best)) and unit.of in ("months", "days"):  # every letter tells of time gone by
        return names.coverage(sought.name, best.words) > 0 or bool(cue("extent").fullmatch(best.label))
    return sought.named_by(best) > 0 or not terms(
        without("roughly", without("measure", without("neutral", best.words)))
    )


def _is_inexact(mention: Mention, bounds: tuple[Bound[Decimal], ...]) -> bool:
    """«Minst 5» is no figure to compute with, unless it is enough by itself."""
    words = mention.last_words
    if not says("open_ended", words):
        return says("in_thousands", mention.label)
    lower = says("at_least", words) or says("more_than", words)
    sides = (Operator.AT_LEAST, Operator.MORE_THAN) if lower else (Operator.AT_MOST, Operator.LESS_THAN)
    value = mention.value
    enough = isinstance(value, Decimal) and all(
        b.operator in sides and b.operator.holds(value, b.limit) for b in bounds
    )
    return not (bounds and enough) or says("denial", words)


def _is_unfinished(sought: Sought, mention: Mention) -> bool:
    """The applicant says in the same breath that some of the sum is not known yet."""
    later = (sentence for sentence in statements(mention.passage) if says("pending", sentence))
    return sought.unit == MONEY and any(says("priced", sentence) for sentence in later)
