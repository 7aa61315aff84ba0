"""Tells the work list of the disposals that wait for a second person."""

from typing import Any

from django import template

from cases.archive.disposing import awaiting

register = template.Library()


@register.inclusion_tag("cases/archive/parts/awaiting.html", takes_context=True)
def awaiting_disposal(context: template.Context) -> dict[str, Any]:
    return {"cases": awaiting(context["request"].user, context["unit"])[:20]}
