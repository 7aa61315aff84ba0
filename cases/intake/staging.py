"""The verbs of intake: stage a drop, rearrange it, and confirm or discard it."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from uuid import UUID

from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from cases.agents.builtin.intake import suggest
from cases.agents.builtin.mentions import is_the_application
from cases.archive import leftovers
from cases.intake import grouping
from cases.intake.duplicates import Likeness, twins_of
from cases.intake.models import Candidate, Candidates, StagedFile, expiry, listed
from cases.intake.names import names_in
from cases.intake.routing import Router
from cases.intake.unpacking import Source
from cases.models import Case
from cases.opening import open_case
from cases.readings import columns_of
from lynus.accounts.models import Role, Unit, User
from lynus.audit import log
from lynus.documents import limits
from lynus.refusal import Refusal

STAGED = log.Action("intake.staged", "%(who)s lastet opp filer til inntak.")
DISCARDED = log.Action("intake.discarded", "%(who)s forkastet filer i inntaket sitt.")
EXPIRED = log.Action("intake.expired", "Lynus slettet filer i et inntak som ikke ble bekreftet i tide.")

MOST_CANDIDATES = 1_000
DETAILS = ("procedure_id", "applicant", "received")

Prepared = tuple[Candidate, list[StagedFile]]


def staged(unit: Unit, user: User) -> Candidates:
    return Candidate.objects.visible_to(user).filter(unit=unit)


def stage(unit: Unit, sources: Sequence[Source], *, by: User) -> None:
    """Adds to what she has staged. An exact copy of a case or of another candidate starts as left out."""
    by.require(unit, Role.CASEWORKER)
    groups = grouping.applications(sources)
    _require_room(unit, by, len(groups))
    prepared = _prepared(groups, Candidate(unit=unit, by=by, expires=expiry()))
    with transaction.atomic():
        _enter(unit, by)
        _keep(prepared)
        twins = twins_of(listed(staged(unit, by)), unit, by)
        copies = [new.pk for new, _ in prepared if any(t.likeness == Likeness.ALL_FILES for t in twins[new.pk])]
        staged(unit, by).filter(pk__in=copies).update(left_out=True)
        log.record(STAGED, unit, by=by)


@transaction.atomic
def merge(unit: Unit, ids: Collection[UUID], *, by: User) -> None:
    """The first keeps what is filled in for it, and gets the earliest date: that is when the application came."""
    _enter(unit, by)
    candidates = list(staged(unit, by).filter(pk__in=ids))
    if len(candidates) < 2:
        raise Refusal("Merk minst to rader som skal bli én sak.")
    first, *others = candidates
    first.procedure_id = next((each.procedure_id for each in candidates if each.procedure_id), None)
    first.applicant = next((each.applicant for each in candidates if each.applicant), "")
    first.received = min((each.received for each in candidates if each.received), default=None)
    first.left_out = False
    first.save()
    StagedFile.objects.filter(candidate__in=others).update(candidate=first)
    staged(unit, by).filter(pk__in=[other.pk for other in others]).delete()


@transaction.atomic
def split(unit: Unit, candidate_id: UUID, *, by: User) -> None:
    """One candidate for each of its files and subfolders. The first keeps her entries where it suggests none."""
    _enter(unit, by)
    if (whole := staged(unit, by).filter(pk=candidate_id).first()) is None:
        raise Refusal("Raden er ikke lenger i inntaket.")
    by_source = groupby(whole.files.all(), lambda file: file.source)
    groups = grouping.entries([Source(path, [file.as_read() for file in files]) for path, files in by_source])
    _require_room(unit, by, len(groups) - 1)
    prepared = _prepared(groups, whole)
    first = prepared[0][0]
    for name in DETAILS:
        setattr(first, name, getattr(first, name) or getattr(whole, name))
    whole.delete()
    _keep(prepared)


def confirm(unit: Unit, ids: Collection[UUID], *, by: User) -> list[Case]:
    """Makes the cases that she had before her, starts none of them, and erases the rest of those rows.

    Each case has a transaction of its own, so that others can work meanwhile and a second try takes what is left.
    """
    by.require(unit, Role.CASEWORKER)
    seen = staged(unit, by).filter(pk__in=ids)
    wanted = seen.filter(left_out=False)
    _require_ready(wanted)
    cases = [case for pk in wanted.values_list("pk", flat=True) if (case := _open(unit, pk, by))]
    discard(unit, list(seen.filter(left_out=True).values_list("pk", flat=True)), by=by)
    return cases


@transaction.atomic
def discard(unit: Unit, ids: Collection[UUID], *, by: User) -> None:
    _enter(unit, by)
    _erase(staged(unit, by).filter(pk__in=ids), DISCARDED, unit, by)


def forget_old() -> None:
    """The sweeper calls this, so files go on time also when she never comes back."""
    old = Candidate.objects.filter(expires__lte=timezone.now())
    for unit in Unit.objects.filter(pk__in=old.values("unit")):
        with transaction.atomic():
            unit.lock()
            _erase(old.filter(unit=unit), EXPIRED, unit, None)


def _erase(candidates: Candidates, action: log.Action, unit: Unit, by: User | None) -> None:
    if candidates.delete()[0]:
        log.record(action, unit, by=by)
        leftovers.leave(())  # no case will ever be disposed of for this text, so the database's stale copies go now


def _enter(unit: Unit, by: User) -> None:
    unit.lock()
    by.require(unit, Role.CASEWORKER)


def _require_room(unit: Unit, by: User, more: int) -> None:
    if staged(unit, by).count() + more > MOST_CANDIDATES:
        raise Refusal("Et inntak kan ha høyst %(limit)s saker. Ta inn færre om gangen.", limit=MOST_CANDIDATES)


def _require_ready(candidates: Candidates) -> None:
    counted = list(candidates.annotate(size=Count("files__sha256", distinct=True)))
    if any(candidate.incomplete for candidate in counted):
        raise Refusal("Noen rader mangler rutine, søker eller mottatt dato. Fyll dem ut, eller utelat dem.")
    if large := next((candidate for candidate in counted if candidate.size > limits.FILES_PER_CASE), None):
        raise Refusal(
            "«%(name)s» har over %(limit)s filer. Del opp raden, eller utelat den.",
            name=large.name,
            limit=limits.FILES_PER_CASE,
        )


@transaction.atomic
def _open(unit: Unit, pk: UUID, by: User) -> Case | None:
    _enter(unit, by)
    candidate = staged(unit, by).filter(pk=pk, left_out=False).select_related("procedure__unit").first()
    if not (candidate and candidate.procedure and candidate.applicant and candidate.received):
        return None  # another window of hers got there first
    files = list(candidate.files.all())
    folder = grouping.folder_of(file.source for file in files)
    documents = [file.as_read(folder) for file in files]
    case = open_case(candidate.procedure, candidate.applicant, candidate.received, documents, by=by, key=pk)
    candidate.delete()
    return case


def _prepared(groups: Iterable[grouping.Group], like: Candidate) -> list[Prepared]:
    router, prepared = Router(like.unit.procedures.exclude(published=None)), []
    for group in groups:
        application = grouping.application_in(group)
        candidate = Candidate(unit=like.unit, by=like.by, expires=like.expires, name=grouping.name_of(group))
        candidate.applicant, candidate.received = suggest(application)
        candidate.procedure, candidate.names = router.procedure_for(application), names_in(application)
        # The application goes before its attachments, since the first file is the one that a case opens on.
        by_source = sorted((_files(candidate, source) for source in group), key=lambda own: not own[0].is_application)
        prepared.append((candidate, [file for own in by_source for file in own]))
    return prepared


def _files(candidate: Candidate, source: Source) -> list[StagedFile]:
    return [
        StagedFile(
            candidate=candidate,
            source=source.path,
            is_application=is_the_application(file),
            content=document.content,
            **columns_of(document),
        )
        for document, file in zip(source.documents, grouping.application_in([source]).files, strict=True)
    ]


def _keep(prepared: Sequence[Prepared]) -> None:
    Candidate.objects.bulk_create(candidate for candidate, _ in prepared)
    StagedFile.objects.bulk_create((file for _, files in prepared for file in files), batch_size=20)
