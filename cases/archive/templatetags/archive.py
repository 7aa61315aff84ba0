"""Tells the work list of the erasings that wait for a second person."""

from typing import Any

from django import template

from cases.archive import disposing, purging

register = template.Library()


@register.inclusion_tag("cases/archive/parts/awaiting.html", takes_context=True)
def awaiting_disposal(context: template.Context) -> dict[str, Any]:
    user, unit = context["request"].user, context["unit"]
    return {"cases": disposing.awaiting(user, unit)[:20], "purges": purging.awaiting(user, unit)[:20]}
