"""Starting a round, and stopping it."""

from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from cases.models import Job, State
from cases.models.cases import UNDER_REVIEW, Cases
from cases.rounds.models import Round
from cases.runs.scheduling import start_run
from lynus.accounts.models import Role, Unit, User
from lynus.audit import log
from lynus.refusal import Refusal

STARTED = log.Action("round.started", "%(who)s startet runden.")
PLANNED = log.Action("round.planned", "%(who)s satte runden til å starte senere.")
STOPPED = log.Action("round.stopped", "%(who)s stoppet runden.")
JOINED = log.Action("case.joined_round", "%(who)s tok saken med i runde %(round)s.")
CUT_SHORT = log.Action("case.round_stopped", "Runde %(round)s ble stoppet før saken hadde fått alle forslagene.")

RUNNERS = (Role.CASEWORKER, Role.REVIEWER)
MOST_CASES = 1_000
DAYS_AHEAD = 30


def runnable(unit: Unit, user: User) -> Cases:
    return unit.cases.visible_to(user).filter(state__in=(State.NEW, *UNDER_REVIEW)).order_by("year", "serial")


@transaction.atomic
def start_round(
    unit: Unit, ids: Collection[UUID], *, by: User, at: datetime | None = None, key: UUID | None = None
) -> Round:
    """One transaction, so that the runner sees all the cases at once and sends each one's first step ahead."""
    unit.lock()
    by.require(unit, *RUNNERS)
    if key and (started := unit.rounds.filter(pk=key).first()):
        return started
    cases = list(runnable(unit, by).filter(pk__in=ids))
    _require_possible(len(set(ids)), len(cases), at)
    number = (unit.rounds.aggregate(last=Max("number"))["last"] or 0) + 1
    round = unit.rounds.create(pk=key or uuid4(), number=number, by=by, starts=at or timezone.now())
    round.cases.add(*cases)
    log.record(PLANNED if at else STARTED, round, by=by)
    for case in cases:
        log.record(JOINED, case, by=by, round=number)
        start_run(case, by=by, at=round.starts)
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
    waiting = round.own_cases().filter(pk__in=Job.objects.values("case")).order_by("year", "serial")
    for case in waiting:
        case.lock()
        if case.jobs.all().delete()[0]:
            log.record(CUT_SHORT, case, by=None, round=round.number)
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
