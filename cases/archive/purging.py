"""Removes a misfiled document, and whatever Lynus has made that could repeat it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from cases.archive import holdings, leftovers
from cases.models import Case, Document, State
from cases.models.cases import OPEN, PURGED
from cases.opening import documents_changed
from cases.runs.scheduling import reassess
from lynus import checksums, files
from lynus.accounts.models import Role, User
from lynus.audit import log
from lynus.audit.models import Event, Salt, Sealed
from lynus.documents import formats
from lynus.documents.reading import read_all
from lynus.refusal import Refusal

DOCUMENT_PURGED = log.Action(PURGED, "%(who)s slettet et dokument for godt, etter en feilarkivering.")
TEXT_KEPT = log.Action("document.text_kept", "Lynus tok vare på teksten i %(record)s, uten vedleggene.")

ROLE, STATES = Role.CASEWORKER, (*OPEN, State.CLOSED)
CAN_CARRY = [kind.media_type for kind in (formats.MAIL, formats.PDF, formats.JSON, formats.XML)]


def purge(document: Document, *, by: User) -> None:
    case = document.case
    by.require(case.unit, ROLE)
    seen = set(case.documents.values_list("pk", flat=True))
    carriers = carriers_of(document)
    with transaction.atomic():
        case.enter(by, ROLE, states=STATES)
        if document.pk not in seen or seen != set(case.documents.values_list("pk", flat=True)):
            raise Refusal("Dokumentene i saken ble nettopp endret. Se over dem, og prøv igjen.")
        _erase(case, [document, *carriers], by)
        for carrier in carriers:
            _keep_text(carrier)
        if case.is_open:
            documents_changed(case)
            reassess(case)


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
    carrier.path, carrier.sha256 = files.keep(f"cases/{carrier.case_id}", content), checksums.of_bytes(content)
    carrier.save(force_insert=True)
    log.record(TEXT_KEPT, carrier, by=None)


@dataclass(frozen=True)
class OwnWords:
    what: str
    by: User
    at: datetime
    text: str


def own_words_since(document: Document) -> list[OwnWords]:
    """What people have written since it came. That is their record and it stays, though it may repeat the document."""
    case, found = document.case, []
    for what, rows, columns in _written(case):
        for row in rows.filter(at__gte=document.at).select_related("by"):
            if text := " · ".join(filter(None, _texts(row, columns))):
                found.append(OwnWords(what, row.by, row.at, text))
    return sorted(found, key=lambda words: words.at)


def _written(case: Case) -> Iterator[tuple[str, QuerySet[Any], tuple[str, ...]]]:
    yield _("Vurdering av steg"), case.approvals.all(), ("calculation", "corrected", "reasons")
    yield _("Innstilling"), case.recommendations.all(), ("duration", "conditions", "reasons")
    yield _("Sendt tilbake"), case.sendbacks.all(), ("comment", "step_comments")
    yield _("Avslutning"), case.decisions.all(), ("note",)
    yield _("Inhabilitet"), case.recusals.all(), ("reasons",)
    yield _("Valg av regler"), case.transitions.all(), ("reasons",)
    yield _("Ferdig brev"), case.letters.all(), ("name",)


def _texts(row: object, columns: tuple[str, ...]) -> Iterator[str]:
    for value in (getattr(row, column) for column in columns):
        yield from value.values() if isinstance(value, dict) else [value]


def copies_of(document: Document, user: User) -> QuerySet[Case]:
    """An appeal starts with copies of its case's documents, and each copy is purged in its own case."""
    linked = Q(follows=document.case_id) | Q(pk=document.case.follows_id)
    return Case.objects.visible_to(user).filter(linked, documents__sha256=document.sha256)
