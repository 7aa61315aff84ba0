"""The page on which old or new rules are chosen for the open cases, one older version at a time."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from cases.learning.forms import TransitionForm
from cases.learning.transitions import CHOOSERS, choose, forecasts, on_older_versions
from cases.models import Case
from lynus.forms import offer, posted
from lynus.pages import Request, refusals_on, show
from procedures.models import Procedure, ProcedureVersion
from procedures.views.frame import frame, procedure_for
from procedures.wording import Difference, differences, shown

CASES = 100  # on a page, and so in one choice


def page(request: Request, procedure_id: UUID) -> HttpResponse:
    procedure = procedure_for(request, procedure_id)
    if request.method == "POST":
        request.user.require(procedure.unit, *CHOOSERS)
    form, versions = TransitionForm(posted(request)), procedure.versions.all()
    # Also the closed and moved ones, so that the refusal can say what has become of them.
    offer(form, old=versions, new=versions, cases=Case.objects.visible_to(request.user).filter(version__in=versions))
    if form.is_valid():
        with refusals_on(form):
            return _choose(request, procedure, form.cleaned_data)
    context = _listing(request, procedure, on_older_versions(procedure, request.user))
    may_choose = not request.user.roles[procedure.unit].isdisjoint(CHOOSERS)
    context |= {"form": form, "may_choose": may_choose, "ticked": request.POST.getlist("cases")}
    return show(request, "cases/learning/transition.html", procedure.unit, **frame(procedure), **context)


def _choose(request: Request, procedure: Procedure, given: dict[str, Any]) -> HttpResponse:
    cases, followed = list(given["cases"]), given[given["follow"]]
    choose(cases, given["old"], given["new"], given["reasons"], move=given["follow"] == "new", by=request.user)
    words = {"count": len(cases), "number": followed.number}
    messages.success(request, _("Valget er lagret. Saker som nå følger versjon %(number)s: %(count)s.") % words)
    return redirect("cases:transition", procedure.pk)


def _listing(request: Request, procedure: Procedure, cases: QuerySet[Any]) -> dict[str, Any]:
    """The version that she asked for, or else the one with most cases awaiting the choice."""
    counts = cases.values_list("version__number").annotate(awaiting=Count("pk", filter=Q(kept=False)))
    waiting = dict(counts.order_by("-awaiting", "version__number"))
    if not waiting or not procedure.published:
        return {}
    number = next((number for number in waiting if str(number) == request.GET.get("fra")), next(iter(waiting)))
    old, new = procedure.versions.get(number=number), procedure.published
    listed = cases.filter(version=old).order_by("kept", "year", "serial")
    page = Paginator(listed, CASES).get_page(request.GET.get("del"))
    return {
        "older": sorted(waiting.items()),
        "old": old,
        "new": new,
        "changed": _changed(old, new),
        "page": page,
        "forecasts": forecasts(list(page), new),
    }


def _changed(old: ProcedureVersion, new: ProcedureVersion) -> list[Difference]:
    steps = differences(shown(old.setup, old.rulebook), shown(new.setup, new.rulebook))
    return [step for step in steps if step.changes or not (step.before and step.after)]
