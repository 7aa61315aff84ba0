"""What the office has learned: practice notes, and the hints that wait for the owner."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lynus.accounts.models import Role
from lynus.forms import posted
from lynus.pages import Request, refusals_on
from procedures.forms.notes import NoteForm, SupersedeForm
from procedures.hints import accept_hint, dismiss_hint
from procedures.models import HintOffer, Note, Procedure
from procedures.notes import WRITERS, approve_note, supersede_note, write_note
from procedures.publishing import draft_setup
from procedures.views.frame import page, procedure_for
from procedures.wording import shown


def notes(request: Request, procedure_id: UUID) -> HttpResponse:
    procedure = procedure_for(request, procedure_id)
    if request.method == "POST":
        request.user.require(procedure.unit, *WRITERS)
    form = NoteForm(posted(request), procedure.steps, request.GET.get("steg", ""))
    if form.is_valid():
        given = form.cleaned_data
        with refusals_on(form):
            write_note(procedure, given["step"], given["sort"], given["text"], given["source"], by=request.user)
            messages.success(request, _("Notatet er lagret, og venter på godkjenning."))
            return redirect("procedures:notes", procedure.pk)
    steps = {step.step.id: step for step in shown(draft_setup(procedure), procedure.rulebook)}
    written = sorted(
        procedure.notes.select_related("by"), key=lambda note: (bool(note.superseded), bool(note.approved))
    )
    return page(
        request,
        "notes",
        procedure,
        form=form,
        may_write=not request.user.roles[procedure.unit].isdisjoint(WRITERS),
        notes=[(note, steps.get(note.step)) for note in written],
        offers=[(offer, steps.get(offer.step)) for offer in procedure.hint_offers.all()],
    )


def _note_for(request: Request, note_id: UUID) -> Note:
    note = get_object_or_404(Note, pk=note_id, procedure__in=Procedure.objects.visible_to(request.user))
    request.user.require(note.procedure.unit, Role.PROCEDURE_OWNER)
    return note


@require_POST
def approve(request: Request, note_id: UUID) -> HttpResponse:
    note = _note_for(request, note_id)
    approve_note(note, by=request.user)
    messages.success(request, _("Notatet er godkjent, og blir med i neste versjon."))
    return redirect("procedures:notes", note.procedure_id)


def supersede(request: Request, note_id: UUID) -> HttpResponse:
    note = _note_for(request, note_id)
    form = SupersedeForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            supersede_note(note, form.cleaned_data["reason"], form.cleaned_data["successor"], by=request.user)
            return redirect("procedures:notes", note.procedure_id)
    return page(request, "supersede", note.procedure, form=form, note=note)


@require_POST
def hint(request: Request, hint_id: UUID) -> HttpResponse:
    offer = get_object_or_404(HintOffer, pk=hint_id, procedure__in=Procedure.objects.visible_to(request.user))
    if "accept" in request.POST:
        accept_hint(offer, by=request.user)
        messages.success(request, _("Hintet er lagt til steget, og blir med i neste versjon."))
    else:
        dismiss_hint(offer, by=request.user)
    return redirect("procedures:notes", offer.procedure_id)
