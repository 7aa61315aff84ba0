"""The demo's first page, and its proposals beside the answer key."""

from collections import Counter
from dataclasses import dataclass

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from cases.demo.schemes import Scheme, schemes
from cases.models import Case
from cases.models.cases import READERS
from cases.standing import StepStanding, standings_of
from lynus.accounts.models import Role, Unit
from lynus.pages import Request, show, unit_for
from procedures.steps import Outcome


@login_not_required
def welcome(request: HttpRequest) -> HttpResponse:
    if not settings.DEMO:
        raise Http404
    unit = get_object_or_404(Unit, demo=True)
    if request.method == "POST":
        auth.login(request, get_object_or_404(unit.members(), email=request.POST.get("person")))
        return redirect("cases:next" if "straight" in request.GET else "accounts:home")
    people = sorted(unit.members(), key=lambda person: -len(person.roles[unit]))
    held = [(person, [role.label for role in Role if role in person.roles[unit]]) for person in people]
    return render(request, "cases/demo.html", {"municipality": unit, "people": held})


@dataclass(frozen=True)
class Cell:
    step: StepStanding
    key: Outcome | None

    @property
    def result(self) -> str:
        if not self.step.step.may_get_outcome or not self.key:
            return "own"
        if not (self.step.proposal and self.step.proposal.outcome):
            return "open"
        return "agrees" if self.step.proposal.outcome == self.key else "differs"


def answer_key(request: Request) -> HttpResponse:
    unit = unit_for(request, *READERS)
    if not unit.demo:
        raise Http404
    tables = [(scheme, _rows(request, scheme)) for scheme in schemes()]
    tally = Counter(cell.result for _, rows in tables for _, cells in rows for cell in cells)
    return show(request, "cases/answer_key.html", unit, tables=tables, tally=tally)


def _rows(request: Request, scheme: Scheme) -> list[tuple[Case, list[Cell]]]:
    """A case that has been given other documents or another version no longer answers to the key."""
    applications = {scheme.case_id(application): application for application in scheme.cases}
    cases = Case.objects.visible_to(request.user).filter(pk__in=applications, invented=True, version__number=1)
    return [
        (each.case, [Cell(step, scheme.key_for(applications[each.case.pk], step.step)) for step in each.steps])
        for each in standings_of(list(cases.order_by("serial")))
    ]
