"""What every view shares: who is asking, in which unit, and how a refusal is shown."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django_htmx.middleware import HtmxDetails

from lynus.accounts.models import Role, Unit, User
from lynus.files import refusing_a_full_disk
from lynus.refusal import Refusal


class Request(HttpRequest):
    """A request that has passed the log-in."""

    user: User
    htmx: HtmxDetails


def current_unit(request: HttpRequest) -> Unit | None:
    """The unit that she works in now: lists show its records, and new records go into it."""
    units = list(request.user.roles) if request.user.is_authenticated else []
    chosen = [unit for unit in units if str(unit.pk) == request.session.get("unit")]
    return next(iter(chosen or units), None)


def unit_for(request: Request, *roles: Role) -> Unit:
    """Her current unit, if she holds one of these roles there. No roles means any member."""
    unit = current_unit(request)
    if unit is None:
        raise PermissionDenied
    request.user.require(unit, *(roles or Role))
    return unit


def show(request: Request, template: str, unit: Unit, /, *, status: int = 200, **context: Any) -> HttpResponse:
    """Renders a page about something in `unit`. The template gets `unit`, and `roles` for her roles there."""
    return render(
        request, template, {"unit": unit, "roles": request.user.roles.get(unit, ()), **context}, status=status
    )


def surroundings(request: HttpRequest) -> dict[str, Any]:
    unit = current_unit(request) if hasattr(request, "user") else None
    roles = request.user.roles[unit] if unit and request.user.is_authenticated else ()
    return {"unit": unit, "roles": roles, "demo": settings.DEMO, "languages": settings.LANGUAGES}


def worded(refusal: Refusal) -> str:
    return refusal.worded(gettext)


@contextmanager
def refusals_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Turns a refusal into an error on the form, so that the view goes on to show it with all that was typed."""
    try:
        with refusing_a_full_disk():
            yield
    except Refusal as refusal:
        form.add_error(field, worded(refusal))
