"""The work list."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from cases import worklist
from cases.forms import FilterForm
from cases.letters.reminders import owed_interim_reply
from cases.models import Case, State
from cases.models.cases import READERS
from cases.standing import Standing, progress_of, standing_of
from lynus.accounts.models import Role
from lynus.pages import Request, show, unit_for

PAGE = 25


def listing(request: Request) -> HttpResponse:
    unit, user = unit_for(request, *READERS), request.user
    works = user.roles[unit] & {Role.CASEWORKER, Role.REVIEWER, Role.DECISION_MAKER}
    view = request.GET.get("vis", "")
    view = view if view in worklist.VIEWS else "venter" if works else "apne"
    form = FilterForm(request.GET, unit=unit)
    chosen = form.cleaned_data if form.is_valid() else {}
    views = worklist.views_for(user, unit)
    cases = views[view]
    if query := chosen.get("q"):
        view, cases = "", worklist.matching(query, user, unit)
    filters = {"version__procedure": chosen.get("rutine"), "owner": chosen.get("eier")}
    cases = cases.filter(**{name: value for name, value in filters.items() if value})
    # One row more than a page tells whether there is another, without counting an archive.
    number = chosen.get("side") or 1
    rows = list(cases.prefetch_related("owner", "version__procedure", "decisions")[(number - 1) * PAGE :][: PAGE + 1])
    shown, writes = Case.objects.filter(pk__in=[row.pk for row in rows]), Role.CASEWORKER in user.roles[unit]
    tabs = [(name, worklist.VIEWS[name], name != "avsluttet" and views[name].count()) for name in views]
    first_time = not rows and not unit.cases.exists()
    return show(
        request,
        "cases/list.html",
        unit,
        form=form,
        tabs=tabs,
        view=view,
        standings=progress_of(rows[:PAGE]),
        owed_reply=set(owed_interim_reply(shown).values_list("pk", flat=True)) if writes else (),
        previous=number - 1,
        next=number + 1 if len(rows) > PAGE else 0,
        first_time=first_time,
        ready=not first_time or unit.procedures.exclude(published=None).exists(),
    )


def next_case(request: Request) -> HttpResponse:
    """Leads to the next thing that waits for her, in whichever case. `etter` names the case that she is leaving."""
    unit = unit_for(request, *READERS)
    waiting = list(worklist.views_for(request.user, unit)["venter"][: 4 * PAGE])
    here = next((n for n, case in enumerate(waiting, 1) if str(case.pk) == request.GET.get("etter")), 0)
    for case in waiting[here:] + waiting[:here]:
        if _is_her_turn(standing_of(case), request.user.roles[unit]):
            return redirect(case)
    messages.info(request, _("Ingenting venter på deg nå."))
    return redirect("cases:list")


def _is_her_turn(standing: Standing, roles: set[str]) -> bool:
    if standing.case.state != State.ASSESSING:
        return True
    return (Role.CASEWORKER if standing.complete else Role.REVIEWER) in roles
