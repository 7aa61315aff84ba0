"""The page on which a reviewer points at the right value or attachment, with one click."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from cases.citations import Citations
from cases.inputs import application_of
from cases.learning.forms import PointForm
from cases.learning.pointing import candidates, point, sought
from cases.standing import StepStanding
from cases.views.frame import show_case
from cases.views.review import step_for
from lynus.accounts.models import Role
from lynus.forms import posted
from lynus.pages import Request, refusals_on

PASSAGES = 300  # on a page


def page(request: Request, case_id: UUID, position: int) -> HttpResponse:
    standing, step = step_for(request, case_id, position, Role.REVIEWER)
    form = PointForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return _point(request, step, form)
    context = {"standing": standing, "step": step, "form": form, "carried": _carried(request)}
    return show_case(request, "cases/learning/point.html", step.case, tab="steps", **context, **_lines(request, step))


def _lines(request: Request, step: StepStanding) -> dict[str, Any]:
    application, search = application_of(step.case), request.GET.get("sok", "").strip()
    words = search.casefold().split()
    found = [
        passage
        for file in application.files
        for passage in file.passages
        if passage.number == file.first or all(word in passage.text.casefold() for word in words)
    ]
    passages = Paginator(found, PASSAGES).get_page(request.GET.get("del"))
    return {
        "sought": sought(step.step),
        "search": search,
        "passages": passages,
        "candidates": candidates(step.step, application, passages),
        "cited": {quote.passage.number for quote in Citations(step, application).quotes},
    }


def _point(request: Request, step: StepStanding, form: PointForm) -> HttpResponse:
    number, name = form.cleaned_data["place"].split(":")
    if offer := point(step.case, form.cleaned_data["step"], int(number), name, by=request.user):
        messages.success(request, _("«%(words)s» er foreslått som hint for fagansvarlig.") % {"words": offer.words})
    else:
        messages.info(request, _("Stedet ga ikke noe nytt hint. Lynus lærer bare av ledetekster og titler."))
    query = _carried(request) | {"vis": f"A{number}"} | ({f"verdi_{name}": f"A{number}"} if name else {})
    return redirect(reverse("cases:step", args=[step.case.pk, step.position], query=query))


def _carried(request: Request) -> dict[str, str]:
    """The values that she has pointed at already, and where the step leads on to."""
    return {key: value for key, value in request.GET.dict().items() if key.startswith("verdi_") or key == "videre"}
