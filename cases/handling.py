"""Who has a case, and whether it waits: hand-over, hold and recusal."""

from datetime import date

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from cases.models import Case, Recusal, State
from cases.models.cases import OPEN, READERS, UNDER_REVIEW
from cases.runs.scheduling import reassess
from lynus.accounts.models import Role, User
from lynus.audit import log
from lynus.refusal import Refusal

HANDED_OVER = log.Action("case.handed_over", "%(who)s ga saken til en annen saksbehandler.")
TAKEN = log.Action("case.taken", "%(who)s tok saken.")
HELD = log.Action("case.held", "%(who)s satte saken på vent.")
RESUMED = log.Action("case.resumed", "%(who)s tok saken opp igjen.")
RECUSED = log.Action("case.recused", "%(who)s meldte seg inhabil.")
RECUSED_EARLIER = log.Action("case.recused_earlier", "%(who)s er inhabil i saken som denne bygger på.")
READ = log.Action("case.read", "%(who)s åpnet saken.")


def possible_owners(case: Case) -> QuerySet[User]:
    return case.unit.members(Role.CASEWORKER).exclude(pk__in=case.recusals.values("by"))


@transaction.atomic
def hand_over(case: Case, to: User, *, by: User) -> None:
    case.enter(by, Role.CASEWORKER, Role.DECISION_MAKER)
    if not possible_owners(case).contains(to):
        raise Refusal("%(name)s kan ikke behandle denne saken. Velg en annen saksbehandler.", name=to.name)
    case.owner = to
    case.save()
    log.record(TAKEN if to == by else HANDED_OVER, case, by=by)


@transaction.atomic
def hold(case: Case, until: date, *, by: User) -> None:
    case.enter(by, Role.CASEWORKER, states=UNDER_REVIEW)
    if until < timezone.localdate():
        raise Refusal("Svarfristen har allerede gått ut. Velg en senere dato.")
    case.held_until = until
    case.move(State.ON_HOLD)
    log.record(HELD, case, by=by)


@transaction.atomic
def resume(case: Case, *, by: User) -> None:
    case.enter(by, Role.CASEWORKER, states=(State.ON_HOLD,))
    case.move(State.ASSESSING)
    log.record(RESUMED, case, by=by)


@transaction.atomic
def recuse(case: Case, reasons: str, *, by: User) -> None:
    """She no longer sees the case. While it is open, what she approved or recommended must be done again."""
    case.enter(by, *READERS, states=(*OPEN, State.CLOSED))
    _shut_out(case, by, RECUSED, reasons)


def carry_recusals(case: Case) -> None:
    """An appeal has copies of the case's documents, so whoever is shut out of the case is shut out of it too."""
    for appeal in case.followed_by.all():
        appeal.lock()
        for recusal in case.recusals.exclude(by__in=appeal.recusals.values("by")):
            _shut_out(appeal, recusal.by, RECUSED_EARLIER)


def _shut_out(case: Case, person: User, action: log.Action, reasons: str = "") -> None:
    recusal = Recusal.objects.create(case=case, by=person, reasons=reasons, voids_approvals=case.is_open)
    log.record(action, recusal, by=person)
    if case.is_open:
        case.owner = None if case.owner == person else case.owner
        case.save()
        reassess(case)
    carry_recusals(case)


@transaction.atomic
def note_reading(case: Case, *, by: User) -> None:
    log.record(READ, case, by=by)
