"""Opening a case, and changing what is in it."""

from collections.abc import Sequence
from datetime import date, timedelta
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from cases import readings, storing
from cases.handling import carry_recusals
from cases.models import Case, Document, State
from cases.runs.scheduling import reassess
from lynus import checksums
from lynus.accounts.models import Role, User
from lynus.audit import log
from lynus.documents import blocks, limits
from lynus.refusal import Refusal
from procedures.editing import fingerprint, require_seen
from procedures.models import Procedure

OPENED = log.Action("case.opened", "%(who)s opprettet saken under versjon %(version)s av rutinen.")
FOLLOWED = log.Action("case.followed", "%(who)s opprettet en ny sak om klage eller omgjøring.")
DOCUMENT_ADDED = log.Action("document.added", "%(who)s la til dokumentet %(record)s.")
EDITED = log.Action("case.edited", "%(who)s endret søker, mottatt dato eller frist.")

TIME_TO_ANSWER = timedelta(days=30)  # after a month, the applicant is owed an interim reply
YEARS = range(1900, 2100)


@transaction.atomic
def open_case(
    procedure: Procedure,
    applicant: str,
    received: date,
    documents: Sequence[blocks.Document],
    *,
    by: User,
    due: date | None = None,
    key: UUID | None = None,
    follows: Case | None = None,
    invented: bool = False,
) -> Case:
    """Takes documents that have been read, since no transaction waits for that. The same key gives the same case."""
    unit = procedure.unit
    unit.lock()
    by.require(unit, Role.CASEWORKER)
    if key and (opened := unit.cases.visible_to(by).filter(pk=key).first()):
        return opened
    procedure.refresh_from_db()
    if procedure.published is None:
        raise Refusal("Rutinen er ikke publisert. Be den fagansvarlige om å publisere den først.")
    year = timezone.localdate().year
    serial = (unit.cases.filter(year=year).aggregate(last=Max("serial"))["last"] or 0) + 1
    case = Case(pk=key or uuid4(), unit=unit, year=year, serial=serial, version=procedure.published)
    case.owner, case.follows, case.invented = None if by.system else by, follows, invented
    require_plausible(received)
    # An appeal is assessed on the day that the application came, but its own time starts now.
    _register(case, applicant, received, due or (timezone.localdate() if follows else received) + TIME_TO_ANSWER)
    case.save(force_insert=True)
    log.record(OPENED, case, by=by, version=case.version.number)
    if follows:
        follows.enter(by, Role.CASEWORKER, states=(State.CLOSED,))
        log.record(FOLLOWED, follows, by=by)
        carry_recusals(follows)
    _keep(case, documents, by)
    return case


@transaction.atomic
def add_documents(case: Case, documents: Sequence[blocks.Document], *, by: User) -> None:
    """Every step is then assessed again, and a case on hold goes on."""
    case.enter(by, Role.CASEWORKER)
    case.invented = False
    _keep(case, documents, by)
    if case.state == State.ON_HOLD:
        case.move(State.ASSESSING)
    reassess(case)


@transaction.atomic
def edit_case(case: Case, applicant: str, received: date, due: date, *, by: User, seen: str | None = None) -> None:
    case.enter(by, Role.CASEWORKER)
    require_seen(seen, details_seen(case))
    require_plausible(received)
    earlier = case.received
    _register(case, applicant, received, due)
    case.save()
    log.record(EDITED, case, by=by)
    if received != earlier:
        reassess(case)


def details_seen(case: Case) -> str:
    return fingerprint(case.applicant, case.received, case.due)


def require_plausible(received: date) -> None:
    """A browser takes "27" for the year 27, which would meet every deadline."""
    if received.year not in YEARS:
        raise Refusal("Kontroller årstallet. Skriv det med fire sifre.")


def unseen(case: Case, documents: Sequence[blocks.Document]) -> list[blocks.Document]:
    """A file that is there already would count its amounts twice, and make every approval stale for nothing."""
    new: dict[str, blocks.Document] = {}
    for document in documents:
        new.setdefault(checksums.of_bytes(document.content), document)
    there = set(case.documents.values_list("sha256", flat=True))
    return [document for sha256, document in new.items() if sha256 not in there]


def documents_changed(case: Case) -> None:
    case.documents_checksum = checksums.of_json(list(case.documents.values_list("pk", flat=True)))
    case.save()


def _register(case: Case, applicant: str, received: date, due: date) -> None:
    case.applicant, case.folded, case.received, case.due = applicant, applicant.casefold(), received, due


def _keep(case: Case, documents: Sequence[blocks.Document], by: User) -> None:
    with storing.keeping(case) as keep:
        for document in _new(case, documents):
            log.record(DOCUMENT_ADDED, _row(case, document, keep(document.content)), by=by)
            case.next_passage += len(document.blocks) + 1
        documents_changed(case)


def _row(case: Case, document: blocks.Document, path: str) -> Document:
    place = {"path": path, "first_passage": case.next_passage}
    return case.documents.create(**place, wholly_read=document.wholly_read, **readings.columns_of(document))


def _new(case: Case, documents: Sequence[blocks.Document]) -> list[blocks.Document]:
    if not (new := unseen(case, documents)):
        raise Refusal("Saken fikk ingen nye filer. Velg minst én fil som ikke ligger der fra før.")
    if case.documents.count() + len(new) > limits.FILES_PER_CASE:
        raise Refusal("En sak kan ha høyst %(limit)s filer. Slå sammen noen av dem.", limit=limits.FILES_PER_CASE)
    return new
