"""Starting a round, and stopping it."""

from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from cases.models import Case, Job
from cases.models.cases import Cases
from cases.rounds.models import Round
from cases.runs.scheduling import RUNNABLE, RUNNERS, run
from lynus.accounts.models import Unit, User
from lynus.audit import log
from lynus.refusal import Refusal

STARTED = log.Action("round.started", "%(who)s startet runden.")
PLANNED = log.Action("round.planned", "%(who)s satte runden til å starte senere.")
STOPPED = log.Action("round.stopped", "%(who)s stoppet runden.")
JOINED = log.Action("case.joined_round", "%(who)s tok saken med i runde %(round)s.")
CUT_SHORT = log.Action("case.round_stopped", "Runde %(round)s ble stoppet før saken hadde fått alle forslagene.")

MOST_CASES = 1_000
DAYS_AHEAD = 30


def runnable(unit: Unit, user: User) -> Cases:
    return unit.cases.visible_to(user).filter(state__in=RUNNABLE).order_by("year", "serial")


@transaction.atomic
def start_round(
    unit: Unit, ids: Collection[UUID], *, by: User, at: datetime | None = None, key: UUID | None = None
) -> Round:
    """One transaction, so that the runner sees all the cases at once and sends each one's first step ahead."""
    unit.lock()
    by.require(unit, *RUNNERS)
    if key and (started := unit.rounds.filter(pk=key).first()):
        return started
    Case.objects.filter(unit=unit, pk__in=ids).lock()
    cases = list(runnable(unit, by).filter(pk__in=ids))
    _require_possible(len(set(ids)), len(cases), at)
    number = (unit.rounds.aggregate(last=Max("number"))["last"] or 0) + 1
    round = unit.rounds.create(pk=key or uuid4(), number=number, by=by, starts=at or timezone.now())
    round.cases.add(*cases)
    log.record(PLANNED if at else STARTED, round, by=by)
    run(cases, round.starts)
    log.record_each(JOINED, cases, by=by, round=number)
    return round


@transaction.atomic
def stop_round(round: Round, *, by: User) -> None:
    """Proposals that have come are kept. A call in flight loses its job, and so cannot write.

    It also stops the cases that she is recused from, so their logs tell of the round and not of her.
    """
    round.lock()
    by.require(round.unit, *RUNNERS)
    if round.stopped:
        return
    round.own_cases().lock()
    waiting = list(round.own_cases().filter(pk__in=Job.objects.values("case")))
    Job.objects.filter(case__in=waiting).delete()
    log.record_each(CUT_SHORT, waiting, by=None, round=round.number)
    round.stopped = timezone.now()
    round.save()
    log.record(STOPPED, round, by=by)


def _require_possible(marked: int, found: int, at: datetime | None) -> None:
    if not 0 < marked <= MOST_CASES:
        raise Refusal("Merk minst én sak, og høyst %(limit)s.", limit=MOST_CASES)
    if found < marked:
        raise Refusal("Noen av sakene du merket, kan ikke lenger kjøres. Se over listen, og prøv igjen.")
    if at and not timezone.now() < at <= timezone.now() + timedelta(days=DAYS_AHEAD):
        raise Refusal("Velg et tidspunkt som ikke er passert, og høyst %(days)s dager fram.", days=DAYS_AHEAD)
