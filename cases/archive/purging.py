"""Removes a misfiled document, and whatever Lynus has made that could repeat it."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from cases import storing
from cases.archive import disposing, holdings, leftovers
from cases.archive.models import PurgeRequest
from cases.models import Case, Document, Recusal, State
from cases.models.cases import OPEN, PURGED
from cases.opening import documents_changed
from cases.runs.scheduling import reassess
from lynus import checksums, files
from lynus.accounts.models import Role, Unit, User
from lynus.audit import log
from lynus.audit.models import Event, Salt, Sealed
from lynus.documents import formats
from lynus.documents.reading import read_all
from lynus.refusal import Refusal

DOCUMENT_PURGED = log.Action(PURGED, "%(who)s slettet et dokument for godt, etter en feilarkivering.")
TEXT_KEPT = log.Action("document.text_kept", "Lynus tok vare på teksten i %(record)s, uten vedleggene.")

ASKED = log.Action("purge.asked", "%(who)s ba om at et feilarkivert dokument slettes.")
CALLED_OFF = log.Action("purge.called_off", "%(who)s stanset slettingen av et dokument.")
ROLES = disposing.ROLES
STATES = (*OPEN, State.CLOSED)
CAN_CARRY = [kind.media_type for kind in (formats.MAIL, formats.PDF, formats.JSON, formats.XML)]


@transaction.atomic
def ask_for_purge(document: Document, *, by: User) -> None:
    case = document.case
    case.enter(by, *ROLES, states=(State.CLOSED,))
    if not case.documents.contains(document):
        raise _changed()
    if not request_for(document):
        case.purge_requests.filter(document=document).delete()  # of someone who has recused herself since
        log.record(ASKED, case.purge_requests.create(document=document, by=by), by=by)


@transaction.atomic
def call_off(document: Document, *, by: User) -> None:
    document.case.enter(by, *ROLES, states=(State.CLOSED,))
    if request := request_for(document):
        log.record(CALLED_OFF, request, by=by)
        request.delete()


def request_for(document: Document) -> PurgeRequest | None:
    return _standing_requests().filter(document=document).first()


def awaiting(user: User, unit: Unit) -> QuerySet[PurgeRequest]:
    """The requests for which she could be the second person."""
    hers = unit.cases.visible_to(user).filter(pk=OuterRef("case"), unit__in=user.units(*ROLES))
    return _standing_requests().filter(Exists(hers)).exclude(by=user).select_related("case").order_by("at")


def _standing_requests() -> QuerySet[PurgeRequest]:
    recused = Recusal.objects.filter(case=OuterRef("case"), by=OuterRef("by"))
    return PurgeRequest.objects.filter(~Exists(recused)).select_related("by")


def purge(document: Document, *, by: User) -> None:
    """A closed case is locked: there, as with disposal, she must be agreeing to what another has asked for."""
    case = document.case
    by.require(case.unit, *ROLES)
    seen = set(case.documents.values_list("pk", flat=True))
    carriers = carriers_of(document)
    with transaction.atomic():
        case.enter(by, *ROLES, states=STATES)
        if document.pk not in seen or seen != set(case.documents.values_list("pk", flat=True)):
            raise _changed()
        _require_authority(document, by)
        _erase(case, [document, *carriers], by)
        for carrier in carriers:
            _keep_text(carrier)
        if case.is_open:
            documents_changed(case)
            reassess(case)


def _require_authority(document: Document, by: User) -> None:
    if document.case.is_open:
        by.require(document.case.unit, Role.CASEWORKER)
    elif (request := request_for(document)) is None or request.by == by:
        raise Refusal("Saken er avsluttet, så én må be om slettingen og en annen må godkjenne den.")


def _changed() -> Refusal:
    return Refusal("Dokumentene i saken ble nettopp endret. Se over dem, og prøv igjen.")


def carriers_of(document: Document) -> list[Document]:
    """The files that have it inside them, such as the e-mail that it came with. They must go too."""
    others = document.case.documents.filter(media_type__in=CAN_CARRY).exclude(pk=document.pk)
    return [other for other in others if document.sha256 in _checksums_inside(other)]


def _checksums_inside(document: Document) -> set[str]:
    return {checksums.of_bytes(part.content) for part in read_all([(document.name, files.fetch(document.path))])}


def _erase(case: Case, documents: Sequence[Document], by: User) -> None:
    gone = {document.pk for document in documents}
    earlier = _made_before(case, gone)
    for document in documents:
        log.record(DOCUMENT_PURGED, document, by=by)
    for rows in holdings.erased_by(PURGED, case):
        held = set(rows.values_list("pk", flat=True))
        erased = held & gone if rows.model is Document else held - earlier
        rows.filter(pk__in=erased).delete()
        Salt.objects.filter(event__record_type=rows.model._meta.label_lower, event__record_id__in=erased).delete()
    holdings.forget_messages(document.name for document in documents)
    leftovers.leave(document.path for document in documents)


def _made_before(case: Case, documents: set[UUID]) -> set[UUID]:
    """Proposals and exchanges from before the documents came cannot hold their text."""
    events = Event.objects.filter(chain=case.pk)
    came = events.filter(record_id__in=documents).earliest("position").position
    sealed = [kind._meta.label_lower for kind in Sealed.kinds()]
    return set(events.filter(position__lt=came, record_type__in=sealed).values_list("record_id", flat=True))


def _keep_text(carrier: Document) -> None:
    """Under the same passage numbers, so the rest of the application is read as before."""
    content = "\n\n".join([carrier.name, *(block.text for block in carrier.file.blocks)]).encode()
    carrier.pk, carrier.name, carrier.media_type = uuid4(), f"{carrier.name}.txt", formats.TEXT.media_type
    with storing.keeping(carrier.case) as keep:
        carrier.path, carrier.sha256 = keep(content), checksums.of_bytes(content)
    carrier.save(force_insert=True)
    log.record(TEXT_KEPT, carrier, by=None)
