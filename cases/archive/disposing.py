"""Disposal of a closed case: one person asks and gives the reason, and another agrees."""

from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from cases.archive import holdings, leftovers
from cases.archive.models import Disposal, DisposalRequest
from cases.models import Case, Recusal, State
from cases.models.cases import DISPOSED, OPEN
from cases.storing import folder_of
from lynus.accounts.models import Role, Unit, User
from lynus.audit import log
from lynus.audit.models import Salt
from lynus.refusal import Refusal
from lynus.storage import paths_under

ASKED = log.Action("disposal.asked", "%(who)s ba om at saken kasseres.")
CALLED_OFF = log.Action("disposal.called_off", "%(who)s stanset kassasjonen.")
CASE_DISPOSED = log.Action(DISPOSED, "%(who)s godkjente kassasjonen, og innholdet i saken ble slettet.")
REASON_KEPT = log.Action("disposal.reason_kept", "Lynus tok vare på begrunnelsen for kassasjonen.")
STILL_RECUSED = log.Action("disposal.still_recused", "En som var inhabil, er fortsatt stengt ute fra saken.")

ROLES = (Role.CASEWORKER, Role.DECISION_MAKER)


@transaction.atomic
def ask_for_disposal(case: Case, reasons: str, *, by: User) -> DisposalRequest:
    case.enter(by, *ROLES, states=(State.CLOSED,))
    _require_no_open_appeal(case)
    if not reasons.strip():
        raise Refusal("Skriv hvorfor saken kan kasseres.")
    if DisposalRequest.objects.filter(case=case).exists():
        raise Refusal("Noen har alt bedt om at saken kasseres. Les begrunnelsen deres.")
    request = DisposalRequest.objects.create(case=case, by=by, reasons=reasons.strip())
    log.record(ASKED, request, by=by)
    return request


@transaction.atomic
def call_off(case: Case, *, by: User, seen: UUID) -> None:
    request = _request_before(case, by, seen)
    log.record(CALLED_OFF, request, by=by)
    request.delete()


@transaction.atomic
def dispose(case: Case, *, by: User, seen: UUID) -> Disposal:
    request = _request_before(case, by, seen)
    if request.by == by:
        raise Refusal("En annen enn den som ba om kassasjonen, må godkjenne den.")
    if case.recusals.filter(by=request.by).exists():
        raise Refusal("Den som ba om kassasjonen, er inhabil. Stans den, og be om kassasjon på nytt.")
    _require_no_open_appeal(case)
    recused = list(case.recusals.values_list("by", "voids_approvals"))
    _erase(case, by)
    disposal = Disposal.objects.create(case=case, asked_by=request.by, by=by, reasons=request.reasons)
    log.record(REASON_KEPT, disposal, by=None)
    for user, voids in recused:
        log.record(STILL_RECUSED, Recusal.objects.create(case=case, by_id=user, voids_approvals=voids), by=None)
    return disposal


def awaiting(user: User, unit: Unit) -> QuerySet[Case]:
    """The cases in which she could be the second person."""
    asked = list(DisposalRequest.objects.exclude(by=user).values_list("case", flat=True))  # few, and mostly none
    return unit.cases.visible_to(user).filter(pk__in=asked, unit__in=user.units(*ROLES)).order_by("year", "serial")


def _request_before(case: Case, by: User, seen: UUID) -> DisposalRequest:
    case.enter(by, *ROLES, states=(State.CLOSED,))
    if request := DisposalRequest.objects.filter(case=case, pk=seen).first():
        return request
    raise Refusal("Kassasjonen er stanset siden du åpnet siden. Se hvordan saken står nå.")


def _require_no_open_appeal(case: Case) -> None:
    if case.followed_by.filter(state__in=OPEN).exists():
        raise Refusal("En klage- eller omgjøringssak som bygger på denne, er fortsatt åpen. Avslutt den først.")


def _erase(case: Case, by: User) -> None:
    holdings.forget_messages([case.applicant, *case.documents.values_list("name", flat=True)])
    case.applicant = case.folded = case.documents_checksum = ""
    case.received = case.due = case.held_until = None
    case.move(State.DISPOSED)
    # The triggers let the rows go only once this event is there.
    log.record(CASE_DISPOSED, case, by=by)
    for rows in holdings.erased_by(DISPOSED, case):
        rows.delete()
    Salt.objects.filter(event__chain=case.pk).delete()
    leftovers.leave(paths_under(folder_of(case.pk)))
