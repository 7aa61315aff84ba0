"""The case file's download, and the pages that stop for a person before anything is erased."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from cases.archive import disposing, purging, remains
from cases.archive.case_file import case_file, name_of
from cases.archive.forms import AnswerForm, PurgeForm, RequestForm
from cases.archive.models import DisposalRequest
from cases.models import Case, Document, State
from cases.views.frame import case_for, show_case
from lynus import files
from lynus.accounts.models import Role
from lynus.forms import posted
from lynus.pages import Request, refusals_on
from lynus.refusal import Refusal


@require_GET
def download(request: Request, case_id: UUID) -> HttpResponseBase:
    case = case_for(request, case_id)
    return files.download(name_of(case), case_file(case, by=request.user))


def purge(request: Request, case_id: UUID, document_id: UUID) -> HttpResponse:
    case = case_for(request, case_id, *purging.ROLES)
    if case.is_open:
        request.user.require(case.unit, Role.CASEWORKER)
    document = get_object_or_404(case.documents.defer("blocks"), pk=document_id)
    if "call_off" in request.POST:
        purging.call_off(document, by=request.user)
        messages.success(request, _("Slettingen er stanset. Ingenting er slettet."))
        return redirect("cases:documents", case.pk)
    form, asked = PurgeForm(posted(request)), purging.request_for(document)
    asking = not case.is_open and (asked is None or asked.by == request.user)
    if form.is_valid():
        with refusals_on(form):
            return _purge(request, document, asking)
    context = {
        "document": document,
        "asked": asked,
        "asking": asking,
        "carriers": purging.carriers_of(document),
        "own_words": remains.own_words_since(document),
        "copies": remains.copies_of(document, request.user),
        "sent": case.exchanges.filter(at__gte=document.at).order_by().values_list("model", flat=True).distinct(),
    }
    return show_case(request, "cases/archive/purge.html", case, tab="documents", form=form, **context)


def _purge(request: Request, document: Document, asking: bool) -> HttpResponse:
    if asking:
        purging.ask_for_purge(document, by=request.user)
        messages.info(request, _("Saken er avsluttet, så dokumentet slettes først når en annen har godkjent det."))
    else:
        purging.purge(document, by=request.user)
        messages.success(request, _("Dokumentet er slettet."))
    return redirect("cases:documents", document.case_id)


def dispose(request: Request, case_id: UUID) -> HttpResponse:
    case = case_for(request, case_id, *disposing.ROLES)
    form = RequestForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            disposing.ask_for_disposal(case, form.cleaned_data["reasons"], by=request.user)
            return redirect("cases:dispose", case.pk)
    return _disposal_page(request, case, asking=form)


@require_POST
def answer(request: Request, case_id: UUID) -> HttpResponse:
    case, form = case_for(request, case_id, *disposing.ROLES), AnswerForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            if "call_off" in request.POST:
                disposing.call_off(case, by=request.user, seen=form.cleaned_data["seen"])
                messages.success(request, _("Kassasjonen er stanset. Ingenting er slettet."))
            elif form.cleaned_data["confirmed"]:
                disposing.dispose(case, by=request.user, seen=form.cleaned_data["seen"])
            else:
                raise Refusal("Kryss av for at du vet at kassasjonen ikke kan angres.")
            return redirect(case)
    return _disposal_page(request, case, errors=form.non_field_errors())


def _disposal_page(request: Request, case: Case, **context: Any) -> HttpResponse:
    """The answer is always to the request that the page shows."""
    asked = DisposalRequest.objects.filter(case=case).select_related("by").first()
    context.setdefault("asking", RequestForm())
    context |= {"asked": asked, "answering": asked and AnswerForm(initial={"seen": asked.pk})}
    followed_by = case.followed_by.visible_to(request.user).exclude(state=State.DISPOSED)
    return show_case(request, "cases/archive/dispose.html", case, followed_by=followed_by, **context)
