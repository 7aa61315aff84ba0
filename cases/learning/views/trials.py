"""The pages of a trial: choosing what to try on, waiting, the table, and one cell's sources."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from cases.agents.application import Application
from cases.learning import trials
from cases.learning.comparing import citations_for, key_is_older, table_of
from cases.learning.forms import TrialForm
from cases.learning.models import KEPT_HOURS, Trial, TrialRow
from cases.models import State
from cases.models.cases import OPEN
from cases.opening import require_plausible
from cases.readings import read_uploads
from cases.views.frame import case_for
from lynus.accounts.models import Role
from lynus.documents.blocks import Document
from lynus.forms import contents, offer, posted
from lynus.pages import Request, refusals_on, show
from procedures.models import Procedure
from procedures.views.frame import frame, owned, procedure_for

OFFERED, TICKED = 20, 10  # of the latest decided cases, and of the latest open ones


def page(request: Request, procedure_id: UUID) -> HttpResponse:
    procedure = (owned if request.method == "POST" else procedure_for)(request, procedure_id)
    form = TrialForm(posted(request), request.FILES or None)
    samples = TrialRow.objects.filter(trial__procedure=procedure, trial__by=request.user, case=None)
    offer(form, cases=trials.triable(procedure, request.user).order_by("year", "serial"), samples=samples)
    if form.is_valid():
        with refusals_on(form):
            _start(request, procedure, form.cleaned_data)
            return redirect("cases:trial", procedure.pk)
    context = frame(procedure)
    if Role.PROCEDURE_OWNER in request.user.roles[procedure.unit]:
        trial = procedure.trials.filter(by=request.user).first()
        context |= {"form": form, "latest": trial, "hours": KEPT_HOURS, "samples": samples.only("name", "case")}
        context |= _choices(request, procedure, trial)
        if trial and trial.finished:
            current = trial.draft.setup.checksum == context["draft"].checksum
            context |= {"table": table_of(trial, request.user), "current": current, "publishable": current}
    return show(request, "cases/learning/trial.html", procedure.unit, **context)


def _start(request: Request, procedure: Procedure, given: dict[str, Any]) -> None:
    """The files are read first, since no transaction waits for that."""
    cases, files = list(given["cases"]), given["uploads"]
    groups = [files] if given["together"] and files else [[file] for file in files]
    trials.require_count(len(cases) + len(given["samples"]) + len(groups))
    if given["received"]:
        require_plausible(given["received"])
    uploaded = [Application.of(_read(group), given["received"]) for group in groups]
    trials.start_trial(procedure, cases, [*(row.application for row in given["samples"]), *uploaded], by=request.user)


def _read(uploads: Sequence[UploadedFile]) -> list[Document]:
    """An unreadable attachment is tried as such, but an application with nothing to read says nothing of a draft."""
    documents, turned_away = read_uploads(contents(uploads))
    unread = [document.unread for document in documents if document.unread]
    if turned_away or (unread and len(unread) == len(documents)):
        raise [*turned_away, *unread][0]
    return documents


def _choices(request: Request, procedure: Procedure, trial: Trial | None) -> dict[str, Any]:
    """What she sent is ticked, or else what she tried last, or else some cases that have a key."""
    cases = trials.triable(procedure, request.user).order_by("-year", "-serial")
    last = dict(trial.rows.values_list("pk", "case")) if trial else {}
    decided, under_way = list(cases.filter(state=State.CLOSED)[:OFFERED]), list(cases.filter(state__in=OPEN)[:OFFERED])
    likely = [*decided, *(case for case in under_way if case.invented or not decided)][:TICKED]
    ticked = [str(case or row) for row, case in last.items()] or [str(case.pk) for case in likely]
    if request.method == "POST":
        ticked = [*request.POST.getlist("cases"), *request.POST.getlist("samples")]
    tried = cases.filter(pk__in=[case for case in last.values() if case])
    return {"cases": list(dict.fromkeys([*decided, *under_way, *tried])), "ticked": ticked}


def progress(request: Request, procedure_id: UUID) -> HttpResponse:
    procedure = owned(request, procedure_id)
    trial = procedure.trials.filter(by=request.user).first()
    if not trial or not trial.running:
        return HttpResponseClientRefresh()
    return show(request, "cases/learning/parts/progress.html", procedure.unit, latest=trial)


@require_POST
def forget(request: Request, procedure_id: UUID) -> HttpResponse:
    trials.forget(procedure_for(request, procedure_id), by=request.user)
    return redirect("cases:trial", procedure_id)


def cell(request: Request, trial_row_id: UUID, position: int) -> HttpResponse:
    row = get_object_or_404(TrialRow, pk=trial_row_id, trial__by=request.user, trial__finished=True)
    trial, procedure = row.trial, owned(request, row.trial.procedure_id)
    if row.case_id:
        case_for(request, row.case_id)
    cells = dict(table_of(trial, request.user).rows)[row]
    if not 1 <= position <= len(cells):
        raise Http404
    cell = cells[position - 1]
    results = [(trial.draft, cell.draft), (trial.published, cell.published)]
    sides = [
        (version, result, citations_for(row, version, cell.step.id, result))
        for version, result in results
        if version and result
    ]
    context = frame(procedure)
    context |= {"row": row, "cell": cell, "steps": len(cells), "sides": sides}
    context |= {"older": key_is_older(row, cell), "editable": any(step.id == cell.step.id for step in procedure.steps)}
    return show(request, "cases/learning/cell.html", procedure.unit, **context)
