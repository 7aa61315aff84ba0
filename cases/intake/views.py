"""The page on which she drops applications, corrects what they would make, and confirms."""

from collections.abc import Sequence
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from cases.intake import staging
from cases.intake.duplicates import twins_of
from cases.intake.forms import DetailsForm, DropForm, RowForm
from cases.intake.models import HOURS_KEPT, Candidate, StagedFile, listed
from cases.intake.unpacking import MOST_BYTES, read_drop
from cases.rounds.views import propose_round
from lynus import files
from lynus.accounts.models import Role, Unit
from lynus.forms import posted
from lynus.pages import Request, show, unit_for, worded
from lynus.refusal import Refusal
from procedures.models import Procedure

PASSAGES_SHOWN = 60  # of each file: enough to find a name and a stamp


def intake(request: Request) -> HttpResponse:
    """Every post first keeps what she has typed, so no button and no refusal loses it."""
    unit = unit_for(request, Role.CASEWORKER)
    procedures = list(unit.procedures.exclude(published=None))
    rows = [RowForm(each, posted(request), procedures) for each in listed(staging.staged(unit, request.user))]
    sent = [row for row in rows if row.is_bound]
    for row in sent:
        row.save()
    if request.method == "POST":
        try:
            with files.refusing_a_full_disk():
                return _act(request, unit, sent, procedures)
        except Refusal as refusal:
            messages.error(request, worded(refusal))
    return _page(request, unit, rows, procedures)


def candidate_row(request: Request, candidate_id: UUID) -> HttpResponse:
    """Gives a candidate's text; a post keeps its row as she types."""
    candidate = get_object_or_404(Candidate.objects.visible_to(request.user), pk=candidate_id)
    row = RowForm(candidate, posted(request), list(candidate.unit.procedures.exclude(published=None)))
    if row.is_bound:
        row.save()
        return HttpResponse(status=204)
    texts = [(file, file.as_read().blocks[:PASSAGES_SHOWN]) for file in candidate.files.all()]
    return show(request, "cases/intake/text.html", candidate.unit, texts=texts)


def original(request: Request, staged_file_id: int) -> HttpResponseBase:
    hers = StagedFile.objects.filter(candidate__in=Candidate.objects.visible_to(request.user))
    file = get_object_or_404(hers, pk=staged_file_id)
    return files.download(file.name, bytes(file.content))


def _act(request: Request, unit: Unit, rows: Sequence[RowForm], procedures: Sequence[Procedure]) -> HttpResponse:
    action, by, ids = request.POST.get("action"), request.user, [row.candidate.pk for row in rows]
    if action == "discard":
        staging.discard(unit, ids, by=by)
        messages.success(request, _("Filene er slettet. Ingen saker ble opprettet."))
        return redirect("cases:intake")
    if any(row.errors for row in rows):
        raise Refusal("Noen felt må rettes først. De er merket i listen.")
    if request.FILES or action == "drop":
        _drop(request, unit)
    elif action == "confirm":
        return propose_round(request, staging.confirm(unit, ids, by=by))
    elif action == "merge":
        staging.merge(unit, [row.candidate.pk for row in rows if row.cleaned_data["marked"]], by=by)
    elif action == "fill":
        _fill(request, unit, ids, procedures)
    for pk in (pk for pk in ids if action == f"split-{pk}"):
        staging.split(unit, pk, by=by)
    return redirect("cases:intake")


def _drop(request: Request, unit: Unit) -> None:
    form = DropForm(request.POST, request.FILES)
    sources, turned_away = read_drop(form.uploads() if form.is_valid() else ())
    for refusal in turned_away:
        messages.error(request, _("%(why)s Filen er ikke tatt inn.") % {"why": worded(refusal)})
    if not sources:
        raise Refusal("Ingen filer ble tatt inn. Velg e-poster, filer, mapper eller en ZIP-fil.")
    staging.stage(unit, sources, by=request.user)


def _fill(request: Request, unit: Unit, ids: Sequence[UUID], procedures: Sequence[Procedure]) -> None:
    form = DetailsForm(request.POST, procedures=procedures, prefix="all")
    if not form.is_valid() or not any(form.cleaned_data.values()):
        raise Refusal("Velg en rutine eller en dato som skal fylles inn i de tomme feltene.")
    for name, value in form.cleaned_data.items():
        staging.staged(unit, request.user).filter(pk__in=ids, **{name: None}).update(**{name: value})


def _page(request: Request, unit: Unit, rows: Sequence[RowForm], procedures: Sequence[Procedure]) -> HttpResponse:
    candidates = [row.candidate for row in rows]
    twins = twins_of(candidates, unit, request.user)
    return show(
        request,
        "cases/intake/intake.html",
        unit,
        rows=[(row, row.candidate, twins[row.candidate.pk]) for row in rows],
        procedures=procedures,
        incomplete=[number for number, candidate in enumerate(candidates, 1) if candidate.incomplete],
        left_out=sum(candidate.left_out for candidate in candidates),
        doubles=sum(map(bool, twins.values())),
        expires=candidates[0].expires if candidates else None,
        hours=HOURS_KEPT,
        most_files=settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        most_bytes=MOST_BYTES,
    )
