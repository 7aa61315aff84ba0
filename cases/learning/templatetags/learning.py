"""The reminders that other pages show: overrides to go through, and cases that await old or new rules."""

from typing import Any

from django import template

from cases.learning.overrides import reminder_due
from cases.learning.transitions import awaiting
from lynus.accounts.models import Role
from procedures.models import Procedure

register = template.Library()


@register.inclusion_tag("cases/learning/parts/reminders.html", takes_context=True)
def override_reminders(context: template.Context) -> dict[str, Any]:
    owner = Role.PROCEDURE_OWNER in context["roles"]
    procedures = context["unit"].procedures.exclude(published=None).only("title", "unit") if owner else ()
    return {"procedures": list(filter(reminder_due, procedures))}


@register.inclusion_tag("cases/learning/parts/awaiting.html", takes_context=True)
def awaiting_choice(context: template.Context, procedure: Procedure) -> dict[str, Any]:
    return {"procedure": procedure, "count": awaiting(procedure, context["request"].user)}
