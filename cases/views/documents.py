"""Opening a case, and the pages that show and take its documents."""

from collections.abc import Iterable
from uuid import UUID, uuid5

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from cases.forms import DocumentsForm, NewCaseForm
from cases.models import Case, Document, State
from cases.opening import add_documents, open_case
from cases.readings import read_uploads
from cases.runs.estimates import estimate_of
from cases.runs.scheduling import start_run
from cases.views.frame import case_for, show_case
from lynus import checksums, files
from lynus.accounts.models import Role
from lynus.documents import blocks, pages
from lynus.forms import contents, posted
from lynus.pages import Request, refusals_on, show, unit_for, worded
from lynus.refusal import Refusal


def new(request: Request, case_id: UUID | None = None) -> HttpResponse:
    """With a case, this opens its appeal or correction."""
    follows = case_for(request, case_id, Role.CASEWORKER) if case_id else None
    unit = follows.unit if follows else unit_for(request, Role.CASEWORKER)
    procedures = unit.procedures.exclude(published=None)
    initial: dict[str, object] = {"procedure": procedures[0]} if len(procedures) == 1 else {}
    if follows:
        initial = {"procedure": follows.version.procedure, "applicant": follows.applicant, "received": follows.received}
    form = NewCaseForm(posted(request), request.FILES or None, procedures=procedures, initial=initial)
    if follows:
        form.fields["received"].help_text = _("Dagen søknaden kom fram, ikke klagen. Frister i stegene regnes fra den.")
    if form.is_valid():
        with refusals_on(form):
            case = _open(request, form, follows)
            return redirect(case)
    return show(request, "cases/new.html", unit, form=form, procedures=procedures, follows=follows)


def _open(request: Request, form: NewCaseForm, follows: Case | None) -> Case:
    given, by = form.cleaned_data, request.user
    earlier = [row.as_read() for row in follows.documents.all()] if follows else []
    documents = earlier + _read(request, given["uploads"])
    procedure, applicant, received = given["procedure"], given["applicant"], given["received"]
    # The Back button brings the key along, so the form counts as sent twice only when all else is the same too.
    sent = [by.pk, procedure.pk, applicant, received, [checksums.of_bytes(each.content) for each in documents]]
    key = uuid5(given["key"], checksums.of_json(sent))
    with transaction.atomic():
        case = open_case(procedure, applicant, received, documents, by=by, key=key, follows=follows)
        if "start" in request.POST and case.state == State.NEW:
            start_run(case, by=by)
    return case


def documents(request: Request, case_id: UUID) -> HttpResponse:
    case = case_for(request, case_id, *([Role.CASEWORKER] if request.method == "POST" else []))
    form = DocumentsForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            add_documents(case, _read(request, form.cleaned_data["uploads"]), by=request.user)
            return redirect(case)
    context = {"documents": case.documents.defer("blocks"), "estimate": case.state == State.NEW and estimate_of([case])}
    return show_case(request, "cases/documents.html", case, tab="documents", form=form, **context)


def _read(request: Request, uploads: Iterable[UploadedFile]) -> list[blocks.Document]:
    """Tells her at once of each file that was turned away. One that is kept unread is named on every step."""
    kept, turned_away = read_uploads(contents(uploads))
    for refusal in turned_away:
        messages.error(request, worded(refusal))
    return kept


def original(request: Request, case_id: UUID, document_id: UUID) -> HttpResponseBase:
    document = _document_for(request, case_id, document_id)
    return files.download(document.name, files.fetch(document.path))


def page(request: Request, case_id: UUID, document_id: UUID, page: int) -> HttpResponse:
    document = _document_for(request, case_id, document_id)
    try:
        picture = pages.render(files.fetch(document.path), document.media_type, page)
    except Refusal:
        raise Http404 from None
    return HttpResponse(picture, content_type=pages.MEDIA_TYPE)


def _document_for(request: Request, case_id: UUID, document_id: UUID) -> Document:
    return get_object_or_404(case_for(request, case_id).documents.defer("blocks"), pk=document_id)
