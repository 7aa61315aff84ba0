"""The pages of one round: its report, its table, its log, and the way through one step in all its cases."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Q, Sum
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cases.models import Job
from cases.models.cases import UNDER_REVIEW, Cases
from cases.rounds.forms import AcrossForm
from cases.rounds.matrix import awaits_review, matrices_of
from cases.rounds.models import Round
from cases.rounds.report import UNHEARD, Group, Mark, mark_of, report_of
from cases.rounds.running import stop_round
from cases.rounds.views import PROPOSED
from cases.runs.scheduling import RUNNERS
from cases.standing import Standing, StepStanding, standings_of
from lynus import checksums, files
from lynus.audit import log
from lynus.pages import Request, show

EXPORTED = log.Action("round.exported", "%(who)s lastet ned tabellen som regneark.")

NEAREST = 4  # the next case to review is nearly always among these, so the rest are seldom loaded
UNFINISHED = UNHEARD | {Mark.FAILED, Mark.PAUSED}


def report(request: Request, round_id: UUID) -> HttpResponse:
    """A poll that finds nothing new is answered without working the report out."""
    round = _round_for(request, round_id)
    progress = _progress(round, round.cases_for(request.user))
    if request.GET.get("shown") == progress:
        return HttpResponse(status=204)
    standings = _standings(request, round)
    steps = [step for standing in standings for step in standing.steps]
    marks = [mark_of(step) for step in steps]
    groups = report_of(standings)
    return _show(
        request,
        "cases/rounds/progress.html" if request.htmx else "cases/rounds/report.html",
        round,
        groups=groups,
        figures=[(group, len(groups[group])) for group in reversed(Group)],
        progress=progress,
        steps=len(steps),
        heard=sum(mark not in UNHEARD for mark in marks),
        working=Mark.WORKING in marks,
        expecting=any(step.job for step in steps),
        unfinished=bool(UNFINISHED.intersection(marks)),
        interval=1 + len(standings) // 50,
    )


def table(request: Request, round_id: UUID) -> HttpResponse:
    round = _round_for(request, round_id)
    matrices = matrices_of(_standings(request, round))
    upcoming = next((column for matrix in matrices for column in matrix.columns if column.waiting), None)
    return _show(request, "cases/rounds/table.html", round, matrices=matrices, upcoming=upcoming)


def round_log(request: Request, round_id: UUID) -> HttpResponse:
    round = _round_for(request, round_id)
    return _show(request, "cases/rounds/log.html", round, log=log.lines(round))


@require_POST
def export(request: Request, round_id: UUID) -> HttpResponseBase:
    from cases.rounds.workbook import workbook_of

    round = _round_for(request, round_id)
    content = workbook_of(matrices_of(_standings(request, round)))
    with transaction.atomic():
        log.record(EXPORTED, round, by=request.user)
    return files.download(f"{round}.xlsx", content)


@require_POST
def stop(request: Request, round_id: UUID) -> HttpResponse:
    round = _round_for(request, round_id)
    stop_round(round, by=request.user)
    return redirect(round)


@require_POST
def run_rest(request: Request, round_id: UUID) -> HttpResponse:
    """Leads to a new round of the cases that still lack proposals, so that its cost is shown first."""
    round = _round_for(request, round_id)
    request.user.require(round.unit, *RUNNERS)
    rest = (each.case for each in _standings(request, round) if UNFINISHED.intersection(map(mark_of, each.steps)))
    request.session[PROPOSED] = [str(case.pk) for case in rest]
    request.session["unit"] = str(round.unit_id)
    return redirect("cases:new_round")


def across(request: Request, round_id: UUID) -> HttpResponse:
    """Leads to one step in the next case that waits for it. An approval there leads back here."""
    round, form = _round_for(request, round_id), AcrossForm(request.GET)
    if form.is_valid():
        given = form.cleaned_data
        cases = round.cases_for(request.user).filter(state__in=UNDER_REVIEW, version__procedure=given["rutine"])
        if left := round.cases.filter(pk=given["etter"]).first():
            cases = cases.filter(Q(year__gt=left.year) | Q(year=left.year, serial__gt=left.serial))
        if step := _first_waiting(cases[:NEAREST], given["steg"]) or _first_waiting(cases[NEAREST:], given["steg"]):
            onward = reverse("cases:across", args=[round.pk], query=given | {"etter": step.case.pk})
            return redirect(reverse("cases:step", args=[step.case.pk, step.position], query={"videre": onward}))
        messages.success(request, _("Du har vært gjennom dette steget i sakene som ventet på det."))
    return redirect("cases:round_table", round.pk)


def _first_waiting(cases: Cases, step_id: str) -> StepStanding | None:
    steps = (step for standing in standings_of(list(cases)) for step in standing.steps)
    return next((step for step in steps if step.step.id == step_id and awaits_review(step)), None)


def _round_for(request: Request, round_id: UUID) -> Round:
    return get_object_or_404(Round.objects.visible_to(request.user).select_related("unit", "by"), pk=round_id)


def _standings(request: Request, round: Round) -> list[Standing]:
    return standings_of(list(round.cases_for(request.user).prefetch_related("version__procedure")))


def _progress(round: Round, cases: Cases) -> str:
    """Changes whenever the report would: all else that happens to a case lengthens its log."""
    jobs = Job.objects.filter(case__in=cases).values_list("status").order_by("status")
    counts = list(jobs.annotate(all=Count("pk"), begun=Count("pk", Q(due__lte=timezone.now()))))
    return checksums.of_json([round.log_length, cases.aggregate(events=Sum("log_length")), counts])


def _show(request: Request, template: str, round: Round, /, **context: Any) -> HttpResponse:
    may_run = bool(request.user.roles[round.unit] & set(RUNNERS))
    waiting = Job.objects.filter(case__in=round.own_cases().visible_to(request.user))
    stoppable = may_run and not round.stopped and waiting.exists()
    return show(request, template, round.unit, round=round, may_run=may_run, stoppable=stoppable, **context)
