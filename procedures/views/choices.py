"""The owner's choices for a procedure as a whole: models, settings and regulations."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lynus.forms import posted
from lynus.pages import Request
from lynus.refusal import Refusal
from procedures import authoring, upkeep
from procedures.forms.procedure import EditionsForm, ModelsForm, SettingsForm
from procedures.publishing import draft_setup
from procedures.views.frame import back_to, owned, page, procedure_for
from regulations.models import Edition


def models(request: Request, procedure_id: UUID) -> HttpResponse:
    procedure = owned(request, procedure_id)
    form = ModelsForm(posted(request), procedure, draft_setup(procedure))
    if form.is_valid():
        model, second = form.cleaned_data["model"], form.cleaned_data["second_reader"]
        with form.saving() as seen:
            authoring.choose_models(
                procedure, model, form.step_models(), second_reader=second, by=request.user, seen=seen
            )
            messages.success(request, _("Valgene er lagret i utkastet."))
            return back_to(procedure)
    return page(request, "models", procedure, form=form)


def settings(request: Request, procedure_id: UUID) -> HttpResponse:
    procedure = owned(request, procedure_id)
    form = SettingsForm(posted(request), procedure)
    if form.is_valid():
        with form.saving():
            authoring.change_settings(procedure, **form.cleaned_data, by=request.user)
            messages.success(request, _("Innstillingene er lagret."))
            return redirect("procedures:settings", procedure.pk)
    return page(request, "settings", procedure, form=form, editions=EditionsForm(None, procedure))


@require_POST
def editions(request: Request, procedure_id: UUID) -> HttpResponse:
    procedure = owned(request, procedure_id)
    form = EditionsForm(request.POST, procedure)
    if not form.is_valid():
        raise Refusal("Velg minst ett av enhetens regelverk.")
    upkeep.choose_editions(
        procedure, list(form.cleaned_data["editions"]), by=request.user, seen=form.cleaned_data["seen"]
    )
    messages.success(request, _("Valgene er lagret i utkastet."))
    return back_to(procedure)


def new_edition(request: Request, procedure_id: UUID, new_edition_id: UUID) -> HttpResponse:
    procedure = owned(request, procedure_id) if request.method == "POST" else procedure_for(request, procedure_id)
    edition = get_object_or_404(Edition.objects.visible_to(request.user), pk=new_edition_id)
    if "accept" in request.POST:
        keep = request.POST.getlist("keep")
        upkeep.accept_edition(procedure, edition, keep, by=request.user, seen=request.POST.get("seen", ""))
        messages.success(request, _("Utkastet følger nå den nye utgaven. Se over stegene, og publiser."))
    elif "dismiss" in request.POST:
        upkeep.dismiss_edition(procedure, edition, by=request.user)
    else:
        return page(request, "new_edition", procedure, edition=edition, proposal=upkeep.proposal(procedure, edition))
    return back_to(procedure)
