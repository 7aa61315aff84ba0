"""The pages of letters."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from cases.letters import grounds, wording, writing
from cases.letters.editor import editor
from cases.letters.forms import LetterForm, StationeryForm
from cases.letters.models import Draft, Kind, Letter
from cases.models import State
from cases.standing import standing_of
from cases.views.frame import case_for, show_case
from lynus import files
from lynus.forms import posted
from lynus.pages import Request, refusals_on, show, unit_for
from procedures.steps import Outcome


def letters(request: Request, case_id: UUID) -> HttpResponse:
    case = case_for(request, case_id)
    standing = standing_of(case)
    return show_case(
        request,
        "cases/letters/list.html",
        case,
        tab="letters",
        standing=standing,
        finished=case.letters.select_related("by").reverse(),
        has_verdict=case.state == State.RECOMMENDED or case.decisions.exclude(recommendation=None).exists(),
        has_missing=case.under_review and bool(grounds.approved(standing, Outcome.MISSING_INFORMATION)),
    )


def write(request: Request, case_id: UUID, kind: Kind) -> HttpResponseBase:
    """With htmx, a post saves what she is typing, and the page takes only the notices and the date from the answer."""
    case = case_for(request, case_id, *(writing.writers(kind) if request.method == "POST" else ()))
    draft, form = writing.draft_of(case, kind), LetterForm(posted(request))
    if form.is_bound:
        form.fill(draft)
    if form.is_valid():
        with refusals_on(form):
            if not request.htmx:
                return _act(request, draft, form.cleaned_data["seen"], form.cleaned_data["switch"])
            writing.save(draft, by=request.user, seen=form.cleaned_data["seen"])
    if form.errors:
        writing.take_in_others_edits(draft, request.user)
    return show_case(request, "cases/letters/write.html", case, tab="letters", form=form, **editor(draft, request.user))


def _act(request: Request, draft: Draft, seen: str, switch: str) -> HttpResponseBase:
    if "preview" in request.POST:
        return files.download("utkast.pdf", writing.preview(draft, by=request.user, seen=seen))
    if "finish" in request.POST:
        writing.finish(draft, by=request.user, seen=seen)
        messages.success(request, _("Brevet er ferdig. Last det ned og send det selv. Lynus sender ingenting."))
        return redirect("cases:letters", draft.case_id)
    writing.save(draft, by=request.user, seen=seen, language=switch)
    messages.success(request, _("Utkastet er lagret."))
    return redirect(request.path)


def download(request: Request, letter_id: UUID, ending: str) -> HttpResponseBase:
    letter = get_object_or_404(Letter.objects.visible_to(request.user), pk=letter_id)
    return files.download(*writing.fetch(letter, ending, by=request.user))


def stationery(request: Request) -> HttpResponse:
    unit = unit_for(request, *wording.EDITORS)
    form = StationeryForm(posted(request), wording.stationery_of(unit))
    if form.is_valid():
        with refusals_on(form):
            given = form.cleaned_data
            head = given["sender"], given["address"], given["contact"]
            wording.change_stationery(unit, *head, form.typed_texts(), by=request.user, seen=given["seen"])
            messages.success(request, _("Brevmalen er lagret. Brev som er ferdigstilt, endres ikke."))
            return redirect("cases:stationery")
    seen, placeholders = unit.stationery.count(), wording.EVERYWHERE
    return show(request, "cases/letters/stationery.html", unit, form=form, seen=seen, placeholders=placeholders)
