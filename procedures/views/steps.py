"""Editing one step: its form, its basis, and the buttons beside it."""

import re
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lynus.forms import posted
from lynus.norwegian.words import alike, terms
from lynus.pages import Request, worded
from lynus.refusal import Refusal
from procedures import citing, editing
from procedures.forms.step import StepForm
from procedures.limits import mismatches
from procedures.models import Procedure
from procedures.publishing import draft_setup
from procedures.sentences import sentence
from procedures.steps import Kind, Step
from procedures.suggestions import rules_at
from procedures.views.frame import back_to, owned, page
from procedures.wording import Shown, shown
from regulations.rulebook import Rule

LONGEST_QUERY = 500


def _shown(procedure: Procedure, draft_step_id: str) -> Shown:
    for step in shown(draft_setup(procedure), procedure.rulebook):
        if step.step.id == draft_step_id:
            return step
    raise Http404


def add(request: Request, procedure_id: UUID) -> HttpResponse:
    procedure = owned(request, procedure_id)
    blank = Step(id="", question="", kind=Kind.CONDITION)
    form = _form(request, blank, procedure.steps)
    if form.is_valid():
        with form.saving():
            added = editing.add_step(procedure, form.edited(), by=request.user)
            return redirect("procedures:basis", procedure.pk, added.id)
    return page(request, "step", procedure, form=form, reading=_reading(form, []))


def edit(request: Request, procedure_id: UUID, draft_step_id: str) -> HttpResponse:
    procedure = owned(request, procedure_id)
    step = _shown(procedure, draft_step_id)
    form = _form(request, editing.step_of(procedure, draft_step_id), procedure.steps[: step.position - 1])
    if form.is_valid():
        with form.saving() as seen:
            editing.change_step(procedure, form.edited(), by=request.user, seen=seen)
            return back_to(procedure, f"#steg-{draft_step_id}")
    return page(request, "step", procedure, form=form, shown=step, reading=_reading(form, step.basis))


def _form(request: Request, step: Step, earlier: tuple[Step, ...]) -> StepForm:
    """What htmx posts is only shown again, so that nothing is saved or faulted while she types."""
    if request.htmx:
        return StepForm(None, step, earlier, typed=request.POST.dict())
    return StepForm(posted(request), step, earlier)


def _reading(form: StepForm, basis: list[Rule]) -> list[tuple[str, str]]:
    """The check as a sentence and what is amiss with it, each with the tone of its notice."""
    try:
        check = form.check()
    except Refusal as fault:
        return [("warning", worded(fault))]
    return [("info", sentence(check)), *(("warning", worded(flag)) for flag in mismatches(check, basis))]


@require_POST
def act(request: Request, procedure_id: UUID, draft_step_id: str) -> HttpResponse:
    procedure = owned(request, procedure_id)
    step, seen = editing.step_of(procedure, draft_step_id), request.POST.get("seen", "")
    match request.POST.get("do"):
        case "up" | "down" as way:
            editing.move_step(procedure, draft_step_id, -1 if way == "up" else 1, by=request.user)
            return back_to(procedure, f"?flyttet={draft_step_id}-{way}")
        case "remind":
            reminder = step.model_copy(update={"kind": Kind.MANUAL, "check": None, "attachment": ""})
            editing.change_step(procedure, reminder, by=request.user, seen=seen)
        case "remove":
            editing.remove_step(procedure, draft_step_id, by=request.user, seen=seen)
            messages.success(request, _("Steget «%(question)s» er fjernet.") % {"question": step.question})
    return back_to(procedure, f"#steg-{draft_step_id}")


def basis(request: Request, procedure_id: UUID, draft_step_id: str) -> HttpResponse:
    procedure = owned(request, procedure_id)
    step, seen = _shown(procedure, draft_step_id), request.POST.get("seen", "")
    ticked = rules_at(step.rulebook, request.POST.getlist("place")) if request.POST else step.basis
    if "save" in request.POST:
        places = [rule.place for rule in ticked]
        edited = editing.step_of(procedure, draft_step_id).model_copy(update={"basis": tuple(places)})
        editing.change_step(procedure, edited, by=request.user, seen=seen)
        return back_to(procedure, f"#steg-{draft_step_id}")
    query = request.POST.get("query", "")[:LONGEST_QUERY].strip()
    sought = query or step.step.source or step.step.question
    found = [rule for rule in citing.candidates(sought, step.rulebook) if rule not in ticked]
    groups = [(_("Valgt"), [(rule, _marked(rule, sought), True) for rule in ticked])] if ticked else []
    groups.append((_("Treff") if query else _("Mest sannsynlige"), [(r, _marked(r, sought), False) for r in found]))
    return page(request, "basis", procedure, shown=step, seen=seen or step.seen, query=query, groups=groups)


def _marked(rule: Rule, query: str) -> list[tuple[str, bool]]:
    """The rule's text in pieces, and whether each is a word that she is looking for."""
    sought, figures = set(terms(query)), set(re.findall(r"\d+", query))
    return [
        (piece, piece in figures or any(alike(term, other) for term in terms(piece) for other in sought))
        for piece in re.split(r"(\w+)", rule.text)
    ]
