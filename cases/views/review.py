"""The screen on which a step is reviewed: its sources, then its proposal, then her own word."""

import re
from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from cases import approvals, staleness
from cases.citations import Citations
from cases.forms import ReviewForm
from cases.inputs import application_of
from cases.learning.pointing import sought
from cases.models import Approval
from cases.runs.scheduling import ask_again
from cases.standing import Standing, StepStanding, standing_of
from cases.views.frame import case_for, show_case
from cases.views.viewer import viewer
from lynus.accounts.models import Role
from lynus.forms import posted
from lynus.pages import Request, refusals_on, worded
from lynus.refusal import Refusal
from procedures.computing import wanted
from procedures.limits import mismatches
from procedures.steps import Outcome


def step(request: Request, case_id: UUID, position: int) -> HttpResponse:
    standing, step = step_for(request, case_id, position, *([Role.REVIEWER] if request.method == "POST" else []))
    form = _form(request, step)
    if form.is_valid() and form.cleaned_data["outcome"]:
        with refusals_on(form):
            return _approve(request, step, form)
        standing, step = step_for(request, case_id, position)
    # With htmx, a post that names no outcome asks for the calculation on the values that she is typing.
    template = "cases/review/verdict.html" if request.htmx else "cases/review.html"
    return show_case(request, template, standing.case, **_screen(request, standing, step, form))


def progress(request: Request, case_id: UUID, position: int) -> HttpResponse:
    """The list of steps, and the step itself only if it has changed since she got it."""
    standing, step = step_for(request, case_id, position)
    context: dict[str, Any] = {"standing": standing, "step": step}
    if request.GET.get("shown") != step.shown:
        context = _screen(request, standing, step, _form(request, step)) | {"changed": True}
    return show_case(request, "cases/review/progress.html", standing.case, **context)


def source(request: Request, case_id: UUID, position: int) -> HttpResponse:
    standing, step = step_for(request, case_id, position)
    citations = Citations(step, application_of(standing.case))
    context = {"standing": standing, "step": step, "viewer": viewer(citations, request.GET)}
    return show_case(request, "cases/review/viewer.html", standing.case, **context)


@require_POST
def again(request: Request, case_id: UUID, position: int) -> HttpResponse:
    standing, step = step_for(request, case_id, position)
    ask_again(standing.case, step.step.id, by=request.user)
    return redirect(reverse("cases:step", args=[case_id, position], query=request.GET))


def step_for(request: Request, case_id: UUID, position: int, *roles: Role) -> tuple[Standing, StepStanding]:
    standing = standing_of(case_for(request, case_id, *roles))
    if not 1 <= position <= len(standing.steps):
        raise Http404
    return standing, standing.steps[position - 1]


def _form(request: Request, step: StepStanding) -> ReviewForm:
    """Starts from what she said last, where that still stands."""
    last = step.approval or _to_confirm(step)
    values = approvals.found_values(step) | (last.corrected if last else {}) | _pointed_at(request, step)
    initial = {"reasons": last.reasons if last else "", **{f"value_{name}": text for name, text in values.items()}}
    return ReviewForm(posted(request), wanted=wanted(step.step.check) if step.step.check else (), initial=initial)


def _pointed_at(request: Request, step: StepStanding) -> dict[str, str]:
    """`?verdi_amount=A7` fills her field from that passage. The address holds a number, never the applicant's words."""
    passages, pointed = application_of(step.case).passages, {}
    for name in approvals.found_values(step):
        number = re.fullmatch(r"A(\d{1,9})", request.GET.get(f"verdi_{name}", ""))
        if number and (passage := passages.get(int(number[1]))):
            pointed[name] = approvals.value_in(passage, step)
    return pointed


def _to_confirm(step: StepStanding) -> Approval | None:
    return step.stale if step.stale and staleness.unchanged(step, step.stale) else None


def _approve(request: Request, step: StepStanding, form: ReviewForm) -> HttpResponse:
    given, case = form.cleaned_data, step.case
    outcome = Outcome(given["outcome"])
    approvals.approve(case, step.step.id, outcome, given["reasons"], form.values(), by=request.user, seen=given["seen"])
    if onward := _onward(request):
        return redirect(onward)
    following = standing_of(case).next_step(after=step.position)
    return redirect("cases:step", case.pk, following.position) if following else redirect("cases:decision", case.pk)


def _onward(request: Request) -> str:
    """Where `?videre=` says to go after this step, as when one step is reviewed across a round."""
    onward = request.GET.get("videre", "")
    return onward if url_has_allowed_host_and_scheme(onward, request.get_host()) else ""


def _screen(request: Request, standing: Standing, step: StepStanding, form: ReviewForm) -> dict[str, Any]:
    case, check = standing.case, step.step.check
    citations = Citations(step, application_of(case))
    sent_back = case.sendbacks.select_related("by").last() if case.under_review else None
    return {
        "tab": "steps",
        "standing": standing,
        "step": step,
        "form": form,
        "citations": citations,
        "viewer": viewer(citations, request.GET),
        "check": check,
        "pointable": bool(sought(step.step)),
        "mismatches": [worded(each) for each in mismatches(check, citations.basis)] if check else [],
        "warnings": [warning for document in case.documents.defer("blocks") for warning in document.warnings],
        "changes": list(staleness.changes(step, step.stale)) if step.stale else [],
        "to_confirm": _to_confirm(step),
        "sent_back": sent_back,
        "comment": sent_back.step_comments.get(step.step.id) if sent_back else None,
        "may_review": case.under_review and not step.blocked and Role.REVIEWER in request.user.roles[case.unit],
        "onward": _onward(request),
        "outcomes": list(Outcome),
        **_verdict(step, form),
    }


def _verdict(step: StepStanding, form: ReviewForm) -> dict[str, Any]:
    """The one outcome that a single key approves: her last, her calculation's, or the proposal's."""
    try:
        corrected = approvals.corrections(step, form.values())
        computed = approvals.recomputed(step, corrected)
    except Refusal as refusal:
        return {"unreadable": worded(refusal)}
    if (last := _to_confirm(step)) and last.corrected == corrected:
        return {"computed": computed, "offered": Outcome(last.outcome), "confirming": True}
    return {"computed": computed, "offered": approvals.proposed(step, computed)}
