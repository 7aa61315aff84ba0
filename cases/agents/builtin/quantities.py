"""What sort of quantity a figure is: money, a measure, a year or a count."""

import re
from dataclasses import replace
from decimal import Decimal

from cases.agents.builtin.mentions import Mention
from lynus import values
from lynus.norwegian.cues import says
from lynus.values import measures
from lynus.values.measures import Unit
from procedures.computing import YEARS

MONEY, PERCENT, YEAR = "kroner", "prosent", "årstall"
SURELY_MONEY = 2500


def may_be(unit: str, mention: Mention) -> bool:
    """Whether the figure can be of this unit. An empty unit is a count."""
    if unit == PERCENT:
        labelled = mention.is_field and re.search("%|prosent", mention.label.lower()) and not _is_money(mention)
        return mention.kind is values.Kind.PERCENTAGE or bool(labelled)
    if mention.kind is not values.Kind.NUMBER or (unit == YEAR) != is_year(mention):
        return False
    if unit and not mention.sentence:
        return False  # «Ingen» and «En» are counts
    if unit == MONEY:
        return (_is_money(mention) or is_bare(mention)) and not measures.opening(mention.after)
    stated, wanted = unit_of(mention), measures.opening(unit)
    if stated and wanted:
        return stated.of == wanted.of
    return unit == YEAR or not (_is_money(mention) or (stated and measures.opening(mention.after)))


def unit_of(mention: Mention) -> Unit | None:
    return measures.stated(mention.label, mention.after)


def in_unit(unit: str, mention: Mention) -> Mention:
    same = measures.convert(mention.value, unit_of(mention), unit) if isinstance(mention.value, Decimal) else None
    return mention if same is None else replace(mention, value=same)


def is_bare(mention: Mention) -> bool:
    return mention.is_field and not (mention.before + mention.after).strip()


def is_year(mention: Mention) -> bool:
    in_range = isinstance(mention.value, Decimal) and YEARS.start <= mention.value < YEARS.stop
    priced = _has_currency(mention) or (is_bare(mention) and says("priced", mention.label))
    return in_range and str(mention.value) in mention.sentence and not priced and not measures.opening(mention.after)


def _is_money(mention: Mention) -> bool:
    large = isinstance(mention.value, Decimal) and mention.value >= SURELY_MONEY and not unit_of(mention)
    return _has_currency(mention) or large


def _has_currency(mention: Mention) -> bool:
    return says("currency", " ".join([*mention.before.split()[-1:], *mention.after.split()[:1]]))
