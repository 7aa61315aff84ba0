"""The fuses' ledger in the database, where every process sees the same calls and the same breaker."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

from django.db import transaction
from django.db.models import QuerySet, Sum
from django.db.models.functions import Coalesce
from django.utils import timezone

from lynus.accounts.models import Unit
from lynus.audit import log
from lynus.providers import events
from lynus.providers.breaker import Breaker
from lynus.providers.calls import Purpose
from lynus.providers.fuses import Entry, Standing
from lynus.providers.models import Call, LanguageModel, Limits, Provider


def calls_this_hour(unit: Unit) -> QuerySet[Call]:
    return Call.objects.filter(unit=unit, at__gt=timezone.now() - timedelta(hours=1))


def calls_this_month(unit: Unit) -> QuerySet[Call]:
    start = timezone.localtime().replace(day=1, hour=0, minute=0, second=0, microsecond=0)
    return Call.objects.filter(unit=unit, at__gte=start)


@dataclass(frozen=True)
class DatabaseLedger:
    unit: Unit
    model: LanguageModel

    def glance(self) -> Breaker:
        return Breaker.model_validate(self._provider().values_list("breaker_state", flat=True).get())

    @contextmanager
    def breaker(self) -> Iterator[Breaker]:
        with self._locked():
            before = self.glance()
            breaker = before.model_copy()
            yield breaker
            if breaker != before:
                self._provider().update(breaker_state=breaker.model_dump(mode="json"))
            if breaker.paused and not before.paused:
                log.record(events.PROVIDER_PAUSED, self._provider().get(), by=None)

    def standing(self, breaker: Breaker) -> Standing:
        limits = Limits.of(self.unit)
        as_opened = LanguageModel.objects.filter(pk=self.model.pk, removed=False, set_up=self.model.set_up)
        return Standing(
            breaker,
            stopped=limits.stopped,
            outdated=not as_opened.exists(),
            calls_left=limits.calls_per_hour - calls_this_hour(self.unit).count(),
            money_left=None if limits.cost_per_month is None else limits.cost_per_month - self._counted(),
        )

    def reserve(self, purpose: Purpose, cost: Decimal | None) -> int:
        made_for = {"case": purpose.case, "procedure": purpose.procedure}
        return Call.objects.create(unit=self.unit, model=self.model, reserved=cost, **made_for).pk

    def settle(self, call: int, entry: Entry) -> None:
        usage = entry.usage
        Call.objects.filter(pk=call).update(
            input_tokens=usage and usage.input,
            cached_tokens=usage and usage.cache_read,
            output_tokens=usage and usage.output,
            cost=entry.cost,
            fault=entry.fault or "",
        )

    def _provider(self) -> QuerySet[Provider]:
        return Provider.objects.filter(pk=self.model.provider_id)

    def _counted(self) -> Decimal:
        return Decimal(calls_this_month(self.unit).aggregate(sum=Sum(Coalesce("cost", "reserved"), default=0))["sum"])

    @contextmanager
    def _locked(self) -> Iterator[None]:
        # Not `unit.lock()`, which rewrites an instance that other threads are reading.
        with transaction.atomic():
            Unit.objects.select_for_update(no_key=True).values_list("pk").get(pk=self.unit.pk)
            yield


class PastTheBreaker(DatabaseLedger):
    """For a test call, which is how a person learns whether a paused provider works again. The other fuses hold."""

    def glance(self) -> Breaker:
        return Breaker()

    @contextmanager
    def breaker(self) -> Iterator[Breaker]:
        with self._locked():
            yield Breaker()
