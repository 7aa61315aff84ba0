"""What sort of quantity a figure is: money, a measure, a year or a count."""

import re
from decimal import Decimal

from cases.agents.builtin.mentions import Mention
from lynus import values
from lynus.norwegian.cues import cue, says

MONEY, PERCENT, YEAR = "kroner", "prosent", "årstall"
LENGTHS = ("kilometres", "metres", "square_metres", "decares", "hours")
MEASURES = (*LENGTHS, "days", "weeks", "months", "years")
SURELY_MONEY = 2500


def may_be(unit: str, mention: Mention) -> bool:
    """Whether the figure can be of this unit. An empty unit is a count."""
    if unit == PERCENT:
        labelled = mention.is_field and re.search("%|prosent", mention.label.lower())
        return mention.kind is values.Kind.PERCENTAGE or bool(labelled)
    if mention.kind is not values.Kind.NUMBER or (unit == YEAR) != _is_year(mention):
        return False
    if unit == MONEY:
        return (_is_money(mention) or is_bare(mention)) and not measure(mention.after)
    return unit == YEAR or (not _is_money(mention) and measure_of(mention) in ("", measure(unit)))


def measure(text: str) -> str:
    """The measure that the text opens with."""
    return next((name for name in MEASURES if cue(name).match(text.strip())), "")


def measure_of(mention: Mention) -> str:
    return measure(mention.after) or next((name for name in LENGTHS if says(name, mention.label)), "")


def is_bare(mention: Mention) -> bool:
    return mention.is_field and not (mention.before + mention.after).strip()


def _is_money(mention: Mention) -> bool:
    large = isinstance(mention.value, Decimal) and mention.value >= SURELY_MONEY and not measure_of(mention)
    return _has_currency(mention) or large


def _has_currency(mention: Mention) -> bool:
    return says("currency", " ".join([*mention.before.split()[-1:], *mention.after.split()[:1]]))


def _is_year(mention: Mention) -> bool:
    in_range = isinstance(mention.value, Decimal) and 1600 < mention.value < 2100
    priced = _has_currency(mention) or (is_bare(mention) and says("explained", mention.label))
    return in_range and str(mention.value) in mention.sentence and not priced
