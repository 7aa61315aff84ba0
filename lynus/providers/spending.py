"""Calls summed up, and money in words. What is unknown is said to be so, and never shown as zero."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum
from django.db.models.functions import TruncMonth
from django.utils.formats import number_format
from django.utils.translation import gettext

from lynus.providers.models import Call

CENT = Decimal("0.01")
_SUMS = {
    "calls": Count("pk"),
    "unpriced": Count("pk", filter=Q(cost=None)),
    "tokens_in": Sum("input_tokens"),
    "tokens_cached": Sum("cached_tokens"),
    "tokens_out": Sum("output_tokens"),
    "known_cost": Sum("cost", default=0),
}


@dataclass(frozen=True)
class Spending:
    """Prints as its cost."""

    calls: int
    unpriced: int  # calls whose cost is unknown
    tokens_in: int | None  # None when no provider has said
    tokens_cached: int | None
    tokens_out: int | None
    known_cost: Decimal

    @property
    def cost(self) -> Decimal | None:
        return None if self.unpriced else self.known_cost

    @property
    def tokens(self) -> str:
        count = None if self.tokens_in is None else self.tokens_in + (self.tokens_out or 0)
        return gettext("ukjent") if count is None else number_format(count, force_grouping=True)

    def __str__(self) -> str:
        if self.unpriced and self.known_cost:
            words = {"cost": dollars(self.known_cost), "calls": self.unpriced}
            return gettext("%(cost)s, og %(calls)s kall med ukjent kostnad") % words
        return dollars(self.cost)


def dollars(cost: Decimal | None) -> str:
    if cost is None:
        return gettext("ukjent")
    if 0 < cost < CENT:
        return gettext("under %(cost)s") % {"cost": dollars(CENT)}
    return f"{number_format(round(cost, 2), 2, force_grouping=True)}\u00a0USD"


def total(calls: QuerySet[Call]) -> Spending:
    return Spending(**calls.aggregate(**_SUMS))


def by_month(calls: QuerySet[Call]) -> list[tuple[datetime, str, Spending]]:
    """Each month's spending on each model, newest first."""
    rows: Any = calls.values("model", "model__name", month=TruncMonth("at")).annotate(**_SUMS)
    return [
        (row["month"], row["model__name"], Spending(**{name: row[name] for name in _SUMS}))
        for row in rows.order_by("-month", "model__name")
    ]
