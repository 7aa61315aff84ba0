"""Counts those within some ages: from one figure for just those ages, or from a form's groups that add up to them."""

from decimal import Decimal
from itertools import pairwise

from cases.agents.builtin import labels, quantities
from cases.agents.builtin.mentions import Found, Mention, agreed
from lynus.norwegian import names
from lynus.norwegian.cues import says
from lynus.values import measures
from procedures.drafting.bounds import limits

Ages = tuple[Decimal, Decimal]
ANY_AGE = Decimal(150)
YOUNGEST_START = 7  # a group that starts at or below this age is the lowest one


def ages_in(text: str) -> Ages | None:
    """«Under 20 år» and «0–19 år» both give 0 to 19."""
    for limit in limits(text):
        sides = {operator.value: value.value for operator, value in limit.bounds if isinstance(value.value, Decimal)}
        if sides and max(sides.values()) < 100 and measures.opening(limit.after) in (None, measures.opening("år")):
            low = sides.get("at_least", sides.get("more_than", Decimal(-1)) + 1)
            return low, sides.get("at_most", sides.get("less_than", ANY_AGE + 1) - 1)
    return None


def count(name: str, ages: Ages, counts: list[Mention], taught: list[Mention]) -> Found:
    aged = [(ages_in(labels.bare(m.label) if m.is_field else m.after), m) for m in counts if not says("past", m.words)]
    groups = sorted(
        ((said, m) for said, m in aged if said and m.value is not None and ages[0] <= said[0] and said[1] <= ages[1]),
        key=lambda group: group[0],
    )
    if not groups:
        return agreed(taught) if taught else _absence(name, counts, any(said for said, _ in aged))
    if whole := [mention for said, mention in groups if _covers(ages, [said])]:
        return agreed(whole)
    parts = tuple(mention for _, mention in reversed(groups))
    adds_up = _covers(ages, [said for said, _ in groups]) and all(mention.is_field for mention in parts)
    return Found(parts) if adds_up else Found(seen=tuple(mention.passage for mention in parts))


def _covers(ages: Ages, groups: list[Ages]) -> bool:
    joined = all(lower[1] + 1 == upper[0] for lower, upper in pairwise(groups))
    starts = groups[0][0] == ages[0] or (ages[0] == 0 and groups[0][0] <= YOUNGEST_START)
    return joined and starts and groups[-1][1] == ages[1]


def _absence(name: str, counts: list[Mention], has_other_groups: bool) -> Found:
    """A letter that gives the total alone has not given the count."""
    totals = [mention for mention in counts if names.holds(names.head(name), " ".join(mention.after.split()[:2]))]
    fields = [m for m in counts if quantities.is_bare(m) and not says("contact", m.label) and not m.passage.block.level]
    others = has_other_groups or fields or any(says("young", mention.sentence) for mention in totals)
    return Found(absent=bool(totals) and not others, seen=tuple(mention.passage for mention in totals))
