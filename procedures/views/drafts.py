"""The list of procedures, and a procedure's draft: its text, what is not yet a step, and publishing."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lynus.accounts.models import Role
from lynus.forms import posted
from lynus.pages import Request, refusals_on, show, unit_for
from lynus.refusal import Refusal
from procedures import authoring, drafting, editing, publishing, suggestions, upkeep
from procedures.forms.procedure import DescribeForm, NewForm
from procedures.models import Procedure
from procedures.views.frame import back_to, frame, owned, page, procedure_for
from procedures.wording import shown

UNCOVERED_PER_PAGE = 8


def procedures(request: Request) -> HttpResponse:
    unit = unit_for(request)
    found = Procedure.objects.visible_to(request.user).filter(unit=unit).select_related("published")
    rows = [
        frame(procedure) | {"newer": upkeep.newer_editions(procedure)}
        for procedure in found.prefetch_related("editions__regulation")
    ]
    return show(request, "procedures/list.html", unit, rows=rows)


def new(request: Request) -> HttpResponse:
    unit = unit_for(request, Role.PROCEDURE_OWNER)
    form = NewForm(posted(request), unit)
    if form.is_valid():
        given = form.cleaned_data
        with refusals_on(form):
            title, text, model = given["title"], given["description"], given.get("model")
            return redirect(
                authoring.create_procedure(unit, title, text, given["editions"], by=request.user, model=model)
            )
    return show(request, "procedures/new.html", unit, form=form)


def detail(request: Request, procedure_id: UUID) -> HttpResponse:
    procedure = procedure_for(request, procedure_id)
    draft = publishing.draft_setup(procedure)
    steps = shown(draft, procedure.rulebook)
    uncovered = Paginator(suggestions.uncovered_rules(procedure), UNCOVERED_PER_PAGE)
    return page(
        request,
        "detail",
        procedure,
        draft,
        publishable=True,
        steps=steps,
        flagged=[step for step in steps if step.lacks_basis or step.flags],
        sentences=drafting.her_sentences(procedure.description),
        unused=drafting.unused(procedure.description, procedure.steps),
        uncovered=uncovered.get_page(request.GET.get("side")),
        several=len(draft.checklist.editions) > 1,
        newer=upkeep.newer_editions(procedure),
        moved=request.GET.get("flyttet"),
    )


def describe(request: Request, procedure_id: UUID) -> HttpResponse:
    procedure = owned(request, procedure_id)
    form = DescribeForm(posted(request), procedure)
    if form.is_valid():
        given = form.cleaned_data
        save = authoring.redraft if "redraft" in request.POST else authoring.describe
        with form.saving() as seen:
            kept = save(procedure, given["title"], given["description"], by=request.user, seen=seen)
            messages.success(request, _("Teksten er lagret."))
            if kept:
                notice = _("Dine egne endringer i steg %(steps)s er beholdt. Se om de stemmer med den nye teksten.")
                messages.warning(request, notice % {"steps": ", ".join(map(str, kept))})
            return back_to(procedure)
    return page(request, "describe", procedure, form=form)


@require_POST
def use_sentence(request: Request, procedure_id: UUID) -> HttpResponse:
    procedure = owned(request, procedure_id)
    step = suggestions.use_sentence(procedure, request.POST.get("sentence", ""), by=request.user)
    return back_to(procedure, f"#steg-{step.id}")


@require_POST
def cover(request: Request, procedure_id: UUID) -> HttpResponse:
    procedure = owned(request, procedure_id)
    rules = suggestions.rules_at(procedure.rulebook, request.POST.getlist("place"))
    if len(rules) != 1:
        raise Refusal("Hjemmelen står ikke i regelverket som rutinen bruker nå. Velg den på nytt.")
    if "take" in request.POST:
        return back_to(procedure, f"#steg-{suggestions.take_rule(procedure, rules[0], by=request.user).id}")
    suggestions.dismiss_rule(procedure, rules[0], by=request.user)
    return back_to(procedure, "#udekket")


@require_POST
def restore(request: Request, procedure_id: UUID) -> HttpResponse:
    procedure = owned(request, procedure_id)
    editing.restore_dismissed(procedure, by=request.user)
    return back_to(procedure, "#udekket")


@require_POST
def publish(request: Request, procedure_id: UUID) -> HttpResponse:
    procedure = owned(request, procedure_id)
    version = publishing.publish(procedure, by=request.user, seen=request.POST.get("seen", ""))
    messages.success(request, _("Versjon %(number)s er publisert. Nye saker følger den.") % {"number": version.number})
    return back_to(procedure)
