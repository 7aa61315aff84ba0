"""The page on which a case is recommended, sent back and decided."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cases import deciding
from cases.citations import citations_of
from cases.forms import DecisionForm, RecommendationForm
from cases.models import Case, Recommendation, State, Verdict
from cases.standing import standing_of
from cases.views.frame import case_for, show_case
from lynus import values
from lynus.accounts.models import Role, User
from lynus.pages import Request, refusals_on
from lynus.refusal import Refusal
from procedures.steps import Outcome


def decision(request: Request, case_id: UUID) -> HttpResponse:
    """Each form posts to a route of its own, so that a page left open can never mean the other."""
    return _page(request, case_for(request, case_id))


@require_POST
def recommend(request: Request, case_id: UUID) -> HttpResponse:
    case = case_for(request, case_id, Role.CASEWORKER)
    form = RecommendationForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            given = dict(form.cleaned_data)
            seen, verdict = given.pop("seen"), Verdict(given.pop("verdict"))
            deciding.recommend(case, deciding.Terms(verdict, **given), by=request.user, seen=seen)
            return redirect("cases:decision", case.pk)
    return _page(request, case, recommending=form)


@require_POST
def decide(request: Request, case_id: UUID) -> HttpResponse:
    case = case_for(request, case_id, Role.CASEWORKER, Role.DECISION_MAKER)
    form = DecisionForm(request.POST, steps=[step.id for step in case.version.setup.checklist.steps])
    if form.is_valid():
        with refusals_on(form):
            given = form.cleaned_data
            if "send_back" in request.POST:
                deciding.send_back(case, given["comment"], form.step_comments(), by=request.user, seen=given["seen"])
                messages.success(request, _("Sak %(case)s er sendt tilbake.") % {"case": case})
                return redirect("cases:list")
            if not given["confirmed"]:
                raise Refusal("Kryss av for at du vet at saken låses.")
            deciding.decide(case, by=request.user, seen=given["seen"])
            return redirect("cases:decision", case.pk)
    return _page(request, case, deciding=form)


def _page(request: Request, case: Case, **forms: Any) -> HttpResponse:
    """A form that was refused is shown again with all that was typed, whatever has become of the case."""
    standing, last = standing_of(case), case.recommendations.select_related("by").last()
    missing = standing.with_outcome(Outcome.MISSING_INFORMATION)
    if case.under_review and Role.CASEWORKER in request.user.roles[case.unit]:
        forms.setdefault("recommending", RecommendationForm(initial=_as_typed(last)))
        # With information missing, the request letter is next, and its key must not be typed into a field.
        forms["recommending"].fields["amount"].widget.attrs["autofocus"] = not missing
    if case.state == State.RECOMMENDED and deciding.may_decide(case, request.user):
        forms.setdefault("deciding", DecisionForm(steps=[step.step.id for step in standing.steps]))
    comments = forms["deciding"].step_fields() if "deciding" in forms else {}
    return show_case(
        request,
        "cases/decision.html",
        case,
        tab="decision",
        standing=standing,
        rows=[(citations, comments.get(citations.step.step.id)) for citations in citations_of(standing)],
        recommendation=last,
        decision=case.decisions.select_related("by", "recommendation").first(),
        sent_back=case.sendbacks.select_related("by").last() if case.under_review else None,
        followed_by=case.followed_by.visible_to(request.user),
        missing=missing,
        deciders=_deciders(case, last) if last and case.state == State.RECOMMENDED else (),
        **forms,
    )


def _deciders(case: Case, recommendation: Recommendation) -> list[User]:
    """Those who could give the second review."""
    recused = case.recusals.values("by")
    return list(case.unit.members(Role.DECISION_MAKER).exclude(pk=recommendation.by_id).exclude(pk__in=recused))


def _as_typed(last: Recommendation | None) -> dict[str, object]:
    """A recommendation that was sent back or lapsed is where the next one starts."""
    return {**vars(last), "amount": last.amount and values.spell(last.amount)} if last else {}
