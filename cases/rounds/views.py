"""The list of rounds, and the page on which one is made."""

from collections.abc import Collection, Sequence
from uuid import UUID

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cases.models import Case, State
from cases.models.cases import OPEN, READERS
from cases.rounds.forms import RoundForm
from cases.rounds.running import MOST_CASES, runnable, start_round
from cases.runs.estimates import estimate_of
from cases.runs.scheduling import RUNNERS
from lynus import checksums
from lynus.accounts.models import Unit
from lynus.forms import posted
from lynus.pages import Request, refusals_on, show, unit_for

LISTED = 100
PROPOSED = "proposed_round"  # in the session: the cases that the next new round starts with


def listing(request: Request) -> HttpResponse:
    unit = unit_for(request, *READERS)
    hers = Q(cases__in=Case.objects.visible_to(request.user))
    rounds = unit.rounds.filter(hers).annotate(size=Count("cases"), open=Count("cases", Q(cases__state__in=OPEN)))
    return show(
        request, "cases/rounds/list.html", unit, rounds=rounds.select_related("by").order_by("-number")[:LISTED]
    )


def propose_round(request: Request, cases: Sequence[Case]) -> HttpResponse:
    """Leads from cases that she has just made to the round that she may start for them."""
    if cases:
        request.session[PROPOSED] = [str(case.pk) for case in cases]
        made = ngettext("%(count)s sak er opprettet.", "%(count)s saker er opprettet.", len(cases))
        messages.success(request, made % {"count": len(cases)})
    return redirect("cases:new_round" if request.session.get(PROPOSED) else "cases:list")


def new(request: Request) -> HttpResponse:
    unit, form = unit_for(request, *RUNNERS), RoundForm(posted(request))
    if form.is_valid() and "estimate" not in request.POST and _has_seen_cost(request, unit, form):
        given = form.cleaned_data
        with refusals_on(form):
            round = start_round(unit, given["cases"], by=request.user, at=given["at"], key=given["key"])
            request.session.pop(PROPOSED, None)
            return redirect(round)
    marked = form.cleaned_data.get("cases", set()) if form.is_bound else _marked_at_first(request, unit)
    cases = runnable(unit, request.user).prefetch_related("version__procedure", "unit")
    chosen = list(cases.filter(pk__in=marked)[:MOST_CASES])
    return show(
        request,
        "cases/rounds/new.html",
        unit,
        form=form,
        chosen=chosen,
        others=list(cases.exclude(pk__in=marked).order_by("-year", "-serial")[:MOST_CASES]),
        estimate=estimate_of(chosen),
        priced=_name([case.pk for case in chosen]),
        procedures=unit.procedures.exclude(published=None),
    )


def _marked_at_first(request: Request, unit: Unit) -> set[UUID]:
    cases, wish = runnable(unit, request.user), request.GET.get("merk")
    if wish is None:
        cases = cases.filter(pk__in=request.session.get(PROPOSED, ()))
    elif wish == "nye":
        cases = cases.filter(state=State.NEW)
    elif wish != "alle":
        cases = cases.filter(version__procedure__in=[p for p in unit.procedures.only("pk") if str(p.pk) == wish])
    return set(cases.values_list("pk", flat=True)[:MOST_CASES])


def _has_seen_cost(request: Request, unit: Unit, form: RoundForm) -> bool:
    """A round that asks a model starts only on the cases that the estimate on her screen was for."""
    marked = form.cleaned_data["cases"]
    cases = runnable(unit, request.user).filter(pk__in=marked).prefetch_related("version")
    if form.cleaned_data["priced"] == _name(marked) or not any(case.version.setup.models for case in cases):
        return True
    messages.info(request, _("Runden er ikke startet. Se anslaget for sakene du har merket, og start den så."))
    return False


def _name(ids: Collection[UUID]) -> str:
    return checksums.of_json(sorted(ids))
