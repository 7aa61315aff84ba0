"""The small things that are done to a case, each a button or a short form."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cases import deciding, handling
from cases.forms import EditForm, HandOverForm, HoldForm, RecusalForm, WithdrawalForm
from cases.models import Case, State
from cases.opening import details_seen, edit_case
from cases.runs.scheduling import start_run
from cases.standing import standing_of
from cases.views.frame import case_for, show_case
from lynus.accounts.models import Role
from lynus.forms import posted
from lynus.pages import Request, refusals_on


def detail(request: Request, case_id: UUID) -> HttpResponse:
    """Leads to where the work in the case stands."""
    case = case_for(request, case_id)
    if case.state == State.NEW:
        return redirect("cases:documents", case.pk)
    if case.state == State.DISPOSED:
        return redirect("cases:log", case.pk)
    step = standing_of(case).next_step() if case.under_review else None
    return redirect("cases:step", case.pk, step.position) if step else redirect("cases:decision", case.pk)


@require_POST
def start(request: Request, case_id: UUID) -> HttpResponse:
    case = case_for(request, case_id)
    start_run(case, by=request.user)
    return redirect(case)


@require_POST
def resume(request: Request, case_id: UUID) -> HttpResponse:
    case = case_for(request, case_id)
    handling.resume(case, by=request.user)
    return redirect(case)


def edit(request: Request, case_id: UUID) -> HttpResponse:
    case = case_for(request, case_id, Role.CASEWORKER)
    form = EditForm(posted(request), initial=vars(case) | {"seen": details_seen(case)})
    lead = _("Endrer du mottatt dato, må stegene godkjennes på nytt.")
    return _short_form(request, case, form, edit_case, _("Endre opplysningene"), lead)


def hand_over(request: Request, case_id: UUID) -> HttpResponse:
    case = case_for(request, case_id, Role.CASEWORKER, Role.DECISION_MAKER)
    form = HandOverForm(posted(request), people=handling.possible_owners(case))
    lead = _("Stegene som er godkjent, står ved lag.")
    return _short_form(request, case, form, handling.hand_over, _("Tildel saken"), lead)


def hold(request: Request, case_id: UUID) -> HttpResponse:
    case = case_for(request, case_id, Role.CASEWORKER)
    lead = _("Saken kommer tilbake i listen din når det kommer et nytt dokument, eller når datoen er passert.")
    return _short_form(request, case, HoldForm(posted(request)), handling.hold, _("Sett på vent"), lead)


def withdraw(request: Request, case_id: UUID) -> HttpResponse:
    case = case_for(request, case_id, Role.CASEWORKER)
    form, lead = WithdrawalForm(posted(request)), _("Saken avsluttes uten vedtak og låses. Det kan ikke angres.")
    return _short_form(request, case, form, deciding.withdraw, _("Avslutt som trukket"), lead, final=True)


def recuse(request: Request, case_id: UUID) -> HttpResponse:
    case, form = case_for(request, case_id), RecusalForm(posted(request))
    lead = _("Du mister tilgangen til saken, og det du har godkjent, må godkjennes av en annen. Det kan ikke angres.")
    return _short_form(request, case, form, handling.recuse, _("Meld meg inhabil"), lead, final=True)


def _short_form(
    request: Request, case: Case, form: forms.Form, verb: Callable[..., Any], title: str, lead: str, final: bool = False
) -> HttpResponse:
    """The form's fields are named as the verb's arguments."""
    if form.is_valid():
        with refusals_on(form):
            verb(case, **form.cleaned_data, by=request.user)
            if Case.objects.visible_to(request.user).contains(case):
                return redirect(case)
            messages.success(request, _("Du er meldt inhabil i sak %(case)s.") % {"case": case})
            return redirect("cases:list")
        case.refresh_from_db()
    return show_case(request, "cases/short_form.html", case, form=form, title=title, lead=lead, final=final)
