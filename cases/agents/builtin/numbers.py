"""Finds an amount, a count or a measure."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from cases.agents.application import Application, Passage
from cases.agents.builtin import labels
from cases.agents.builtin.mentions import (
    Found,
    Mention,
    agreed,
    content,
    is_blank,
    is_the_application,
    mentions,
    statements,
    top,
    written,
)
from lynus import values
from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import terms
from procedures.checks import Bound, Operator
from procedures.drafting.bounds import limits

ENOUGH, CLEAR_LEAD = 0.62, 0.15
ENCLOSED = 0.1  # the application's own figure goes before one in an attachment
MEASURES = ("kilometres", "metres", "square_metres", "decares", "hours", "days", "weeks", "months", "years")
YOUNGEST_START = 7  # an age group that starts at or below this is the lowest one
Ages = tuple[Decimal, Decimal]
ANY_AGE = Decimal(150)


@dataclass(frozen=True)
class Sought:
    name: str
    unit: str  # "kroner", "prosent", a measure, or "" for a count or what is not known
    hints: list[str]
    bounds: tuple[Bound[Decimal], ...] = ()


def find(sought: Sought, application: Application) -> Found:
    stated = [mention for mention in mentions(written(application)) if _is_quantity(mention, sought.unit)]
    taught = [m for m in stated if labels.is_taught(sought.hints, m.label) and not m.before.endswith("(")]
    if ages := _ages(sought.name):
        return _age_group(sought, ages, stated, taught)
    scored = [(score, m) for m in stated if (score := 2.0 if m in taught else _score(sought, m, application)) > 0]
    best = max((score for score, _ in scored), default=0.0)
    if best < ENOUGH:
        return _absence(sought, application, stated, [mention for _, mention in scored])
    leading = [mention for score, mention in sorted(scored, key=lambda s: -s[0]) if score > best - CLEAR_LEAD]
    if any(_is_inexact(mention, sought.bounds) for mention in leading):
        return Found(seen=tuple(mention.passage for mention in leading))
    found = _household(sought, leading, application) or _added(leading) or agreed(leading)
    return replace(
        found, rivals=tuple(m for score, m in scored if score >= ENOUGH and not m.is_field and m not in leading)
    )


def _is_quantity(mention: Mention, unit: str) -> bool:
    if unit == "prosent":
        return mention.kind is values.Kind.PERCENTAGE or bool(
            mention.is_field and re.search("%|prosent", mention.label)
        )
    if mention.kind is not values.Kind.NUMBER:
        return False
    money = _is_money(mention)
    if _is_year(mention):
        return not unit and mention.is_field and not terms(mention.before + mention.after)
    return (money or _is_bare(mention)) and not _measure(mention.after) if unit == "kroner" else not (unit and money)


def _is_money(mention: Mention) -> bool:
    near = " ".join([*mention.before.split()[-1:], *mention.after.split()[:1]])
    large = isinstance(mention.value, Decimal) and mention.value >= 2500 and not _measure(mention.after)
    return says("currency", near) or large


def _is_bare(mention: Mention) -> bool:
    return mention.is_field and not (mention.before + mention.after).strip()


def _is_year(mention: Mention) -> bool:
    in_range = isinstance(mention.value, Decimal) and 1800 < mention.value < 2100
    unspaced = str(mention.value) in mention.sentence
    return in_range and unspaced and not says("currency", f"{mention.before[-4:]} {mention.after[:7]}")


def _measure(text: str) -> str:
    return next((name for name in MEASURES if cue(name).match(text.strip())), "")


def _score(sought: Sought, mention: Mention, application: Application) -> float:
    file = application.file_of(mention.passage)
    own = is_the_application(file)
    title = "" if own else " ".join(f"{line.text}" for line in top(file)[:2])
    if labels.contradicts(sought.name, mention.words, mention.sentence + title):
        return 0.0
    if says("applied", sought.name):
        return _as_applied_for(mention, own)
    if says("applied", mention.label or mention.before) and sought.unit == "kroner":
        return 0.0
    unit = _unit_fit(sought.unit, mention)
    if unit < 0 or not (unit or labels.holds(labels.head(sought.name), mention.words)):
        return 0.0
    score = labels.fit(sought.name, mention, title) + unit - ENCLOSED * (not own)
    if sought.unit == "kroner":
        score += 0.2 + 0.2 * says("total", mention.words) * labels.holds(labels.head(sought.name), mention.words)
    elif not sought.unit and (noun := " ".join(mention.after.split()[:1])) and terms(noun):
        score += 0.2 if labels.holds(labels.head(sought.name), noun) else -0.2
    return score + 0.1 * mention.is_field


def _as_applied_for(mention: Mention, own: bool) -> float:
    lead = mention.sentence.partition(mention.before)[0] if mention.before.startswith("om ") else ""
    asking = says("applied", f"{mention.label}: {lead.split(',')[0]} {mention.before}")
    asking = asking and not says("past", mention.words)
    if asking and not (mention.before.endswith(" av ") or says("total_cost", mention.before[-30:])):
        return 1.0 if own else 0.7
    return 0.7 if own and mention.is_field and cue("grant").fullmatch(_unitless(mention.label)) else 0.0


def _unitless(label: str) -> str:
    return without("currency", labels.bare(label)).strip(" (),").removesuffix(" i")


def _unit_fit(unit: str, mention: Mention) -> float:
    """Positive for the same unit, negative for another."""
    if unit == "prosent":
        return 0.3
    asked = _measure(unit)
    said = _measure(mention.after) or next((name for name in MEASURES[:5] if says(name, mention.label)), "")
    if said and said != asked:
        return -1.0
    counted = bool(unit) and unit != "kroner" and labels.coverage(unit, " ".join(mention.after.split()[:1])) == 1
    return 0.3 if (asked and said) or counted else 0.0


def _is_inexact(mention: Mention, bounds: tuple[Bound[Decimal], ...]) -> bool:
    """«Minst 5» is no figure to compute with, unless it is enough by itself."""
    words = " ".join(without("currency", mention.before).split()[-2:])
    if not says("open_ended", words):
        return False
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
    plusses = leading[0].sentence.count("+")
    whole = all(mention.value is not None for mention in leading)
    return Found(tuple(leading)) if one_field and whole and plusses == len(leading) - 1 > 0 else None


def _household(sought: Sought, leading: list[Mention], application: Application) -> Found | None:
    """A total for a couple is the sum of a field for each, and never one person's figure alone."""
    if not says("personal", sought.name) or any(says("total", mention.words) for mention in leading):
        return None
    passages = written(application)
    partner = [p for p in passages if says("partner", p.text)]
    if not partner or any(says("alone", content(passage)) for passage in passages):
        return None
    theirs = [
        m for m in mentions(partner) if m.is_field and _is_money(m) and labels.coverage(sought.name, m.label) >= 0.5
    ]
    own = [mention for mention in leading if mention.is_field and mention.passage not in partner]
    if says("total", sought.name) and len(own) == len(theirs) == 1:
        return Found((*own, *theirs))
    return Found(seen=tuple(mention.passage for mention in (*leading, *theirs)))


def _ages(text: str) -> Ages | None:
    """The ages that the words cover: «under 20 år» and «0–19 år» both give 0 to 19."""
    for limit in limits(text):
        bounds = {operator.value: value.value for operator, value in limit.bounds if isinstance(value.value, Decimal)}
        if bounds and max(bounds.values()) < 100 and _measure(limit.after) in ("", "years"):
            low = bounds.get("at_least", bounds.get("more_than", Decimal(-1)) + 1)
            return low, bounds.get("at_most", bounds.get("less_than", ANY_AGE + 1) - 1)
    return None


def _age_group(sought: Sought, ages: Ages, stated: list[Mention], taught: list[Mention]) -> Found:
    """A count of those within some ages: one figure for just those ages, or a form's groups that add up to them."""
    groups = []
    for mention in stated:
        said = _ages(labels.bare(mention.label)) if mention.is_field else _ages(mention.after)
        is_age = cue("years").match(mention.after.strip()) or mention.value is None
        if said and not is_age and not says("past", mention.words) and ages[0] <= said[0] and said[1] <= ages[1]:
            groups.append((said, mention))
    whole = [mention for said, mention in groups if _covers(ages, [said])]
    if whole or taught:
        return agreed(whole or taught) if whole or not groups else Found()
    if not groups:
        totals = [mention for mention in stated if labels.holds(labels.head(sought.name), mention.words)]
        others = [
            m
            for m in stated
            if says("young", m.sentence + m.label) or (m.label and not says("total", m.label) and _is_bare(m))
        ]
        return Found(
            absent=bool(totals) and not others and not any(m.label for m in totals),
            seen=tuple(m.passage for m in totals),
        )
    groups.sort(key=lambda group: group[0])
    parts = tuple(mention for _, mention in groups)
    adds_up = _covers(ages, [said for said, _ in groups]) and all(mention.is_field for mention in parts)
    return Found(parts[::-1]) if adds_up else Found(seen=tuple(mention.passage for mention in parts))


def _covers(ages: Ages, groups: list[Ages]) -> bool:
    joined = all(lower[1] + 1 == upper[0] for lower, upper in zip(groups, groups[1:], strict=False))
    starts = groups[0][0] == ages[0] or (ages[0] == 0 and groups[0][0] <= YOUNGEST_START)
    return joined and starts and groups[-1][1] == ages[1]


def _absence(sought: Sought, application: Application, stated: list[Mention], weak: list[Mention]) -> Found:
    """Absent when its field is blank or it is yet to come, or when every amount in the case is plainly something else."""
    passages = written(application)
    said = [passage for passage in passages if _says_absent(sought, passage)]
    unexplained = [m for m in stated if not says("explained", f"{m.label} {m.sentence}") and not _is_year(m)]
    if said:
        absent = not weak and not any(sought.unit == "kroner" and not terms(m.words) for m in unexplained)
    else:
        spoken_of = any(
            _names(sought, sentence) for passage in passages for sentence in (passage.block.label, *statements(passage))
        )
        absent = sought.unit == "kroner" and not weak and not unexplained and not spoken_of
        absent = absent and not any(says("asking", m.sentence) for m in stated if says("applied", sought.name))
        absent = absent and (says("applied", sought.name) or not any(_is_same_sort(sought.name, m) for m in stated))
    return Found(absent=absent, seen=(*said, *(m.passage for m in weak)))


def _is_same_sort(name: str, mention: Mention) -> bool:
    return (
        not says("applied", mention.words)
        and not says("past", mention.words)
        and not (says("personal", name) and says("total_cost", mention.words))
    )


def _says_absent(sought: Sought, passage: Passage) -> bool:
    label = passage.block.label
    if is_blank(passage) or (label and cue("pending").match(content(passage))):
        return labels.is_taught(sought.hints, label) or _names(sought, label)
    return any(says("pending", sentence) and _names(sought, sentence) for sentence in statements(passage))


def _names(sought: Sought, text: str) -> bool:
    if says("applied", sought.name):
        return says("applied", text)
    named = labels.holds(labels.head(sought.name), text) and labels.coverage(sought.name, text) >= 0.5
    return named and not labels.contradicts(sought.name, text) and not says("partner", text)
