"""The parts of letters that stand on a case's other pages."""

from typing import Any

from django import template

from cases.letters.editor import editor
from cases.letters.models import Kind
from cases.letters.reminders import is_owed_interim_reply
from cases.letters.writing import draft_of
from cases.models import Case
from lynus.accounts.models import Role

register = template.Library()


@register.inclusion_tag("cases/letters/finish.html", takes_context=True)
def finish_letter(context: template.Context, case: Case) -> dict[str, Any]:
    """The decision letter, one click from final, or its files once it is."""
    if final := case.letters.filter(kind=Kind.DECISION).last():
        return {"final": final}
    return editor(draft_of(case, Kind.DECISION), context["request"].user)


@register.inclusion_tag("cases/letters/reminder.html", takes_context=True)
def interim_reminder(context: template.Context, case: Case) -> dict[str, Any]:
    offered = Role.CASEWORKER in context["roles"] and context.get("tab") != "letters"
    return {"case": case, "owed": offered and is_owed_interim_reply(case)}
