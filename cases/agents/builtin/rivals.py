"""The other ways in which a case could be read, once a figure is chosen. None of them may turn the outcome."""

from dataclasses import replace
from decimal import Decimal

from cases.agents.application import Application
from cases.agents.builtin import amounts, labels, quantities
from cases.agents.builtin.mentions import (
    Found,
    Mention,
    is_own,
)
from cases.agents.builtin.quantities import MONEY
from cases.agents.builtin.sought import Sought
from lynus.norwegian import names
from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import terms

WITH_TAX = Decimal("1.25")
LEEWAY, YEARS_LEEWAY = Decimal("0.15"), 10  # of a figure that is «omtrent»
WELL_NAMED = 0.75


def with_rivals(
    sought: Sought, best: Mention, others: list[Mention], stated: list[Mention], application: Application
) -> Found:
    """A figure that nothing explains may stand in the chosen one's place, or be the rest of the sum."""
    beside = [m for m in stated if m is not best and _may_belong(sought, m, best, application)]
    rivals: list[tuple[Mention, ...]] = [
        (m,) for m in (*others, *beside, *_variants(sought, best)) if m.value is not None
    ]
    if sought.unit != quantities.YEAR:
        parts = [*beside, *(m for m in others if _is_another_part(m, best))]
        parts += [m for m in stated if _adds_to(sought, m, best)]
        rivals += [(best, *beside), (best, *dict.fromkeys(parts)), *((best, part) for part in parts)]
    return Found((best,), seen=tuple(m.passage for m in (best, *others, *beside)), rivals=tuple(rivals))


def _is_another_part(other: Mention, best: Mention) -> bool:
    """«Eid areal» and «Leid areal» fit equally well, and what is wanted may be their sum."""
    if other.passage == best.passage:
        return other.value != best.value
    is_next = abs(other.passage.number - best.passage.number) == 1 and other.is_field == best.is_field
    return is_next and not says("total", best.words) and not says("total", other.words)


def _adds_to(sought: Sought, other: Mention, best: Mention) -> bool:
    """«I tillegg har vi 15 barn», or one more price, in the paragraph after the figure."""
    if other.passage.number != best.passage.number + 1 or other.value is None or says("total", best.words):
        return False
    is_price = sought.role == "whole_cost" and not amounts.is_something_else(sought.role, sought.name, other)
    return says("and_the_rest", other.sentence) or (is_price and not best.is_field)


def _variants(sought: Sought, best: Mention) -> list[Mention]:
    """A rough figure may be somewhat off, and a price without VAT may be meant with it."""
    if not isinstance(best.value, Decimal):
        return []
    figures = []
    if says("roughly", best.last_words):
        leeway = YEARS_LEEWAY if sought.unit == quantities.YEAR else best.value * LEEWAY
        figures += [best.value - leeway, best.value + leeway]
    if says("without_tax", best.words) and not says("without_tax", sought.context):
        figures.append(best.value * WITH_TAX)
    return [replace(best, value=round(figure, 2)) for figure in figures]


def _may_belong(sought: Sought, other: Mention, chosen: Mention, application: Application) -> bool:
    if other.value is None or amounts.is_something_else(sought.role, sought.name, other):
        return False
    if sought.unit != MONEY and labels.is_another_thing(sought.name, other.words):
        return False
    if other.passage == chosen.passage:
        return _is_alongside(sought, other, chosen)
    if other.value == chosen.value or labels.is_taught(sought.hints, chosen.label):
        return False
    if sought.role == "income" and not is_own(chosen.passage, application):
        return is_own(other.passage, application)  # a tax return is one person's
    if quantities.unit_of(chosen):
        return bool(quantities.unit_of(other)) and sought.named_by(chosen) < WELL_NAMED and sought.named_by(other) > 0
    neighbours = abs(other.passage.number - chosen.passage.number) == 1 and other.is_field and chosen.is_field
    return neighbours and _is_an_item(sought, chosen)


def _is_alongside(sought: Sought, other: Mention, chosen: Mention) -> bool:
    noun = other.after.strip()
    counts_else = (
        not sought.unit and not cue("link").match(noun) and terms(noun) and not names.coverage(sought.name, noun)
    )
    near = (
        other.sentence == chosen.sentence
        or sought.has_unit(other)
        or (chosen.label and sought.unit == MONEY)
        or sought.role == "income"
    )
    is_aside = "(" in other.before and (sought.unit == quantities.YEAR or labels.contradicts(sought.name, other.after))
    return bool(near) and not counts_else and not is_aside and not says("total", chosen.before)


def _is_an_item(sought: Sought, mention: Mention) -> bool:
    """«Kostnad noter» and «Lønn» are parts of a sum."""
    narrowed = says("total_cost", mention.words) and names.strays(sought.name, without("cost_word", mention.words)) > 0
    return (narrowed or says("wages", mention.words)) and not says("total", mention.words)
