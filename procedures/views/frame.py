"""Finding a procedure for the person who asks, and what the head of its pages shows."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404

from lynus.accounts.models import Role
from lynus.pages import Request, show
from procedures.models import Procedure
from procedures.publishing import draft_setup
from procedures.setups import Setup


def procedure_for(request: Request, procedure_id: UUID) -> Procedure:
    return get_object_or_404(Procedure.objects.visible_to(request.user), pk=procedure_id)


def owned(request: Request, procedure_id: UUID) -> Procedure:
    procedure = procedure_for(request, procedure_id)
    request.user.require(procedure.unit, Role.PROCEDURE_OWNER)
    return procedure


def frame(procedure: Procedure, draft: Setup | None = None) -> dict[str, Any]:
    """The context that procedures/frame.html needs. A page that shows the draft passes the very one that it shows."""
    draft = draft or draft_setup(procedure)
    return {
        "procedure": procedure,
        "draft": draft,
        "unpublished": not procedure.published or procedure.published.checksum != draft.checksum,
        "waiting": procedure.hint_offers.count() + procedure.notes.waiting().count(),
    }


def page(request: Request, name: str, procedure: Procedure, draft: Setup | None = None, **context: Any) -> HttpResponse:
    owner = Role.PROCEDURE_OWNER in request.user.roles[procedure.unit]
    return show(request, f"procedures/{name}.html", procedure.unit, owner=owner, **frame(procedure, draft), **context)


def back_to(procedure: Procedure, place: str = "") -> HttpResponse:
    return HttpResponseRedirect(procedure.get_absolute_url() + place)
