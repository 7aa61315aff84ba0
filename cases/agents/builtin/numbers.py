"""Finds an amount, a count or a measure."""

from dataclasses import dataclass, replace
from decimal import Decimal

from cases.agents.application import Application, Passage
from cases.agents.builtin import age_groups, labels, quantities
from cases.agents.builtin.mentions import (
    Found,
    Mention,
    agreed,
    content,
    is_the_application,
    is_unanswered,
    mentions,
    statements,
    top,
    written,
)
from cases.agents.builtin.quantities import MONEY, PERCENT
from lynus.norwegian import names
from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import terms
from procedures.checks import Bound, Operator
from procedures.drafting.calculations import YEAR

ENOUGH, CLEAR_LEAD, TAUGHT = 0.62, 0.15, 3.0
SAME_UNIT, SMALL_SIGN = 0.3, 0.2
SORTS = ("applied", "total_cost", "personal", "own_funds", "past")


@dataclass(frozen=True)
class Sought:
    name: str
    unit: str
    hints: list[str]
    bounds: tuple[Bound[Decimal], ...] = ()


def find(sought: Sought, application: Application) -> Found:
    stated = [mention for mention in mentions(application) if quantities.may_be(sought.unit, mention)]
    taught = [m for m in stated if labels.is_taught(sought.hints, m.label) and "(" not in m.before]
    taught = [mention for mention in taught if not _is_contradicted(sought, mention, application)]
    if ages := age_groups.ages_in(sought.name):
        return age_groups.count(sought.name, ages, stated, taught)
    scored = [(score, m) for m in stated if (score := TAUGHT if m in taught else _score(sought, m, application)) > 0]
    scored.sort(key=lambda pair: -pair[0])
    if not scored or scored[0][0] < ENOUGH:
        return _absence(sought, application, stated, [mention for _, mention in scored])
    leading = [mention for score, mention in scored if score > scored[0][0] - CLEAR_LEAD]
    if any(_is_inexact(mention, sought.bounds) for mention in leading):
        return Found(seen=tuple(mention.passage for mention in leading))
    found = _household(sought, leading, application) or _added(leading) or agreed(leading)
    if len(found.mentions) != 1:
        return found
    told = [m for score, m in scored if score >= ENOUGH and not m.is_field and m not in leading]
    beside = [m for m in stated if m not in leading and _may_belong(sought, m, found.mentions[0])]
    rivals = [*((m,) for m in told + beside), *((*found.mentions, m) for m in beside)]
    echoes = [m.passage for _, m in scored if m.value == found.mentions[0].value]
    return replace(found, seen=tuple(echoes), rivals=tuple(rivals))


def _score(sought: Sought, mention: Mention, application: Application) -> float:
    own, title = is_the_application(application.file_of(mention.passage)), _title(mention, application)
    if labels.contradicts(sought.name, mention.words, f"{mention.sentence} {title}"):
        return 0.0
    if says("applied", sought.name):
        return _as_applied_for(mention) * (1.0 if own else 0.7)
    same_unit = sought.unit == PERCENT or bool(quantities.measure_of(mention))
    if not (same_unit or labels.is_about(sought.name, mention.words)) or (
        sought.unit == MONEY and _as_applied_for(mention)
    ):
        return 0.0
    return (
        labels.fit(sought.name, mention, title)
        + SAME_UNIT * same_unit
        + _signs(sought, mention)
        + 0.1 * (own + mention.is_field - 1)
    )


def _title(mention: Mention, application: Application) -> str:
    file = application.file_of(mention.passage)
    return "" if is_the_application(file) else " ".join(line.text for line in top(file)[:2])


def _is_contradicted(sought: Sought, mention: Mention, application: Application) -> bool:
    """A known label may still be answered for another year or period."""
    beside = f"{mention.before} {mention.after}"
    other_year = labels.contradicts(sought.name, " ".join(YEAR.findall(mention.label)), _title(mention, application))
    return other_year or labels.contradicts(f"{sought.name} {mention.label}", beside)


def _signs(sought: Sought, mention: Mention) -> float:
    """Money is named loosely, and a total goes before its parts. A count is told by the noun after it."""
    if sought.unit == MONEY:
        return SMALL_SIGN * (1 + says("total", mention.words))
    if not sought.unit and labels.likeness(cue("preposition").split(sought.name)[0], mention.words) < 1:
        return -2 * SMALL_SIGN  # «medlemmer» are not «aktive medlemmer»
    noun = " ".join(mention.after.split()[:2])
    if sought.unit or not terms(noun):
        return 0.0
    return SMALL_SIGN if labels.is_about(sought.name, noun) else -SMALL_SIGN


def _as_applied_for(mention: Mention) -> float:
    if says("past", f"{mention.label} {mention.before}") or says("from_others", f"{mention.label} {mention.before}"):
        return 0.0
    if mention.is_field and says("applied", f"{mention.label}: {mention.before}"):
        return 1.0
    if mention.is_field and cue("grant").fullmatch(without("currency", labels.bare(mention.label)).strip(" (),")):
        return 0.7
    asks = cue("asks_for_sum").search(mention.sentence[: mention.position])
    return 1.0 if asks and not says("from_others", asks[0]) else 0.0


def _may_belong(sought: Sought, other: Mention, chosen: Mention) -> bool:
    """A figure close by that nothing explains may be the rest of the sum, or the part that counts."""
    if other.value is None or any(says(sort, other.words) and not says(sort, sought.name) for sort in SORTS):
        return False
    if other.passage == chosen.passage:
        counts_else = (
            not sought.unit
            and cue("link").match(other.after.strip()) is None
            and not names.coverage(sought.name, other.after)
            and bool(terms(other.after))
        )
        return other.sentence == chosen.sentence and not counts_else and not says("total", chosen.before)
    if quantities.measure_of(chosen):
        return bool(quantities.measure_of(other)) and names.strays(sought.name, chosen.words) > 0
    partial = (says("total_cost", chosen.words) and names.strays(sought.name, chosen.words)) or says(
        "wages", chosen.words
    )
    neighbours = abs(other.passage.number - chosen.passage.number) == 1 and other.is_field and chosen.is_field
    return (
        bool(partial)
        and neighbours
        and not says("total", chosen.words)
        and not labels.is_taught(sought.hints, chosen.label)
    )


def _is_inexact(mention: Mention, bounds: tuple[Bound[Decimal], ...]) -> bool:
    """«Minst 5» is no figure to compute with, unless it is enough by itself."""
    words = " ".join(without("currency", mention.before).split()[-2:])
    if not says("open_ended", words):
        return says("in_thousands", mention.label)
    lower = says("at_least", words) or says("more_than", words)
    sides = (Operator.AT_LEAST, Operator.MORE_THAN) if lower else (Operator.AT_MOST, Operator.LESS_THAN)
    value = mention.value
    enough = isinstance(value, Decimal) and all(
        b.operator in sides and b.operator.holds(value, b.limit) for b in bounds
    )
    return not (bounds and enough) or says("denial", words)


def _added(leading: list[Mention]) -> Found | None:
    """«431 000 + 402 000» in one field."""
    one_field = len({mention.passage for mention in leading}) == 1 and leading[0].label
    whole = all(mention.value is not None for mention in leading)
    return (
        Found(tuple(leading))
        if one_field and whole and leading[0].sentence.count("+") == len(leading) - 1 > 0
        else None
    )


def _household(sought: Sought, leading: list[Mention], application: Application) -> Found | None:
    """A couple's total is the sum of a field for each, and never one person's figure alone."""
    if not says("personal", sought.name) or any(says("total", m.words) or "+" in m.sentence for m in leading):
        return None
    passages = written(application)
    if not any(says("second_adult", p.text) for p in passages) or any(says("alone", content(p)) for p in passages):
        return None
    file = application.file_of(leading[0].passage)
    asked = [
        p
        for p in file.passages
        if says("personal", p.block.label) and not labels.contradicts(sought.name, p.block.label)
    ]
    each = [
        m
        for m in mentions(application)
        if m.passage in asked and m.is_field and m.value is not None and quantities.may_be(MONEY, m)
    ]
    pair = len(each) == len({m.passage for m in each}) == 2 and any(says("second_adult", m.label) for m in each)
    if pair and says("total", sought.name) and not any(says("total", m.label) for m in each):
        return Found(tuple(each))
    return Found(seen=tuple(dict.fromkeys([*(mention.passage for mention in leading), *asked])))


def _absence(sought: Sought, application: Application, stated: list[Mention], weak: list[Mention]) -> Found:
    """Absent when its field is blank or it is yet to come, or when every amount is plainly something else."""
    passages = written(application)
    said = [passage for passage in passages if _says_absent(sought, passage)]
    unexplained = [m for m in stated if sought.unit == MONEY and not _is_something_else(sought.name, m)]
    if said:
        absent = not weak and all(terms(mention.words) and not says("asking", mention.words) for mention in unexplained)
    else:
        spoken_of = any(_names(sought, text) for p in passages for text in (p.block.label, *statements(p)))
        absent = sought.unit == MONEY and not (weak or unexplained or spoken_of)
    return Found(absent=absent, seen=(*said, *(mention.passage for mention in weak)))


def _is_something_else(name: str, mention: Mention) -> bool:
    sorts = [sort for sort in SORTS if says(sort, mention.words)]
    if says("applied", name):
        return bool(sorts) and not says("asking", mention.words)
    known = any(says(sort, name) for sort in SORTS)
    return bool(sorts) and not any(says(sort, name) for sort in sorts) and (known or sorts == ["applied"])


def _says_absent(sought: Sought, passage: Passage) -> bool:
    if is_unanswered(passage):
        return labels.is_taught(sought.hints, passage.block.label) or _names(sought, passage.block.label)
    return any(says("pending", sentence) and _names(sought, sentence) for sentence in statements(passage))


def _names(sought: Sought, text: str) -> bool:
    if says("applied", sought.name):
        return says("applied", text)
    named = labels.is_about(sought.name, text) and labels.likeness(sought.name, text) >= 0.5
    return named and not labels.contradicts(sought.name, text) and not says("second_adult", text)
