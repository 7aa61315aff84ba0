"""What the cases have taught a procedure: the chart, the overrides with their reasons, and the cost."""

import re
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cases.learning import overrides
from cases.learning.forms import GoneThroughForm
from cases.models import Approval
from cases.views.frame import case_for
from lynus.pages import Request, show
from lynus.providers.catalogue import spent
from lynus.refusal import Refusal
from procedures.models import ProcedureVersion
from procedures.notes import WRITERS
from procedures.views.frame import frame, owned, procedure_for

LISTED = 20  # overrides on a page


def page(request: Request, procedure_id: UUID) -> HttpResponse:
    procedure, now = procedure_for(request, procedure_id), timezone.now()
    versions = list(procedure.versions.all())
    only = next((version for version in versions if str(version.number) == request.GET.get("versjon")), None)
    counted, charted = [only] if only else versions, only or procedure.published
    bars = overrides.chart(counted, charted.setup.checklist.steps) if charted else []
    step = next((bar for bar in bars if bar.differing and bar.step.id == request.GET.get("steg")), None)
    return show(
        request,
        "cases/learning/overrides.html",
        procedure.unit,
        **frame(procedure),
        **_listing(request, counted, step.step.id if step else None),
        versions=versions,
        only=only,
        step=step,
        bars=bars,
        approvals=sum(bar.approvals for bar in bars),
        seen=now.isoformat(),
        until=overrides.gone_through_until(procedure),
        any_new=overrides.new_overrides(procedure).exists(),
        due=overrides.reminder_due(procedure),
        draft_steps=[step.id for step in procedure.steps],
        may_write=not request.user.roles[procedure.unit].isdisjoint(WRITERS),
    )


def _listing(request: Request, versions: list[ProcedureVersion], step_id: str | None) -> dict[str, Any]:
    """It never counts them all, and never says who approved."""
    asked = request.GET.get("del", "")
    part = int(asked) if re.fullmatch(r"[1-9][0-9]{0,2}", asked) else 1
    found = overrides.latest(versions, step_id, request.user, part * LISTED + 1)[(part - 1) * LISTED :]
    prefetch_related_objects(shown := found[:LISTED], "case", "version")
    for case_id in {approval.case_id for approval in shown}:
        case_for(request, case_id)  # the reasons are the case's own text, so this is a reading of it
    listed = [(approval, *_step_of(approval)) for approval in shown]
    return {"listed": listed, "newer": part - 1, "older": part + 1 if len(found) > LISTED else None}


def _step_of(approval: Approval) -> tuple[str, int | None]:
    """The question as it was asked, and the step's position in the version that the case follows now."""
    questions = {step.id: step.question for step in approval.version.setup.checklist.steps}
    version = approval.version if approval.version_id == approval.case.version_id else approval.case.version
    positions = {step.id: position for position, step in enumerate(version.setup.checklist.steps, 1)}
    return questions[approval.step_id], positions.get(approval.step_id)


@require_POST
def gone_through(request: Request, procedure_id: UUID) -> HttpResponse:
    procedure, form = owned(request, procedure_id), GoneThroughForm(request.POST)
    if not form.is_valid():
        raise Refusal("Last siden på nytt, og prøv igjen.")
    overrides.go_through(procedure, form.cleaned_data["seen"], by=request.user)
    messages.success(request, _("Overstyringene er merket som gjennomgått."))
    return redirect("cases:learning", procedure.pk)


def cost(request: Request, procedure_id: UUID) -> HttpResponse:
    """Fetched after the page, since it sums every call that was ever made for the procedure."""
    procedure = procedure_for(request, procedure_id)
    spending = spent(procedure.unit, procedure=str(procedure.pk))
    return show(request, "cases/learning/parts/cost.html", procedure.unit, spending=spending)
