"""Looks a case up for its user, and puts the case's heading and tabs around a page."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from cases.handling import note_reading
from cases.models import Case, State
from cases.standing import standing_of
from lynus.accounts.models import Role
from lynus.pages import Request, show

REMEMBERED = 200  # cases that a session knows it has logged as opened


def case_for(request: Request, case_id: UUID, *roles: Role) -> Case:
    """With roles, only for someone who holds one of them. The first look in a session is logged."""
    cases = Case.objects.visible_to(request.user).select_related("unit", "owner", "version__procedure")
    case = get_object_or_404(cases, pk=case_id)
    if roles:
        request.user.require(case.unit, *roles)
    opened = request.session.get("opened", [])
    if case.pk.hex not in opened:
        note_reading(case, by=request.user)
        request.session["opened"] = [case.pk.hex, *opened[:REMEMBERED]]
    return case


def show_case(request: Request, template: str, case: Case, /, **context: Any) -> HttpResponse:
    """For templates that extend cases/frame.html. `tab` names the current one."""
    if case.state == State.DISPOSED and context.get("tab") not in ("log", None):
        return redirect("cases:log", case.pk)
    if "standing" not in context:
        context["standing"] = standing_of(case)
    return show(request, template, case.unit, case=case, **context)
