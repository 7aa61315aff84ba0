"""The pages on which regulations are added, read and compared."""

from collections import Counter
from pathlib import PurePath
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from lynus import files
from lynus.accounts.models import Role, Unit
from lynus.audit import log
from lynus.forms import posted
from lynus.pages import Request, refusals_on, show, unit_for
from regulations import uploads
from regulations.changes import Change, Kind, compare
from regulations.display import sections
from regulations.editions import numbered_of, rulebook_of
from regulations.forms import CorrectionForm, SourceForm
from regulations.models import Edition, Regulation, Upload
from regulations.references import look_up
from regulations.search import search
from regulations.text_version import as_text

LONGEST_QUERY = 1000


@require_safe
def regulation_list(request: Request) -> HttpResponse:
    unit = unit_for(request)
    regulations = Regulation.objects.visible_to(request.user).filter(unit=unit).prefetch_related("editions")
    waiting = Upload.objects.visible_to(request.user).filter(unit=unit).only("name", "at").order_by("at")
    return show(request, "regulations/list.html", unit, regulations=regulations, waiting=waiting)


def add(request: Request) -> HttpResponse:
    return _upload_page(request, unit_for(request, Role.PROCEDURE_OWNER), None)


def add_edition(request: Request, regulation_id: UUID) -> HttpResponse:
    regulation = _regulation(request, regulation_id)
    request.user.require(regulation.unit, Role.PROCEDURE_OWNER)
    return _upload_page(request, regulation.unit, regulation)


def _upload_page(request: Request, unit: Unit, regulation: Regulation | None) -> HttpResponse:
    form = SourceForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            return redirect(uploads.upload(unit, *form.named_bytes(), by=request.user, regulation=regulation))
    return show(request, "regulations/add.html", unit, form=form, regulation=regulation)


def preview(request: Request, upload_id: UUID) -> HttpResponse:
    upload = _upload(request, upload_id)
    if request.method == "POST":
        edition = uploads.keep(upload, by=request.user, seen=request.POST.get("seen", ""))
        messages.success(request, gettext("%(edition)s er lagret.") % {"edition": edition})
        return redirect("regulations:changes", edition.pk) if upload.regulation else redirect(edition)
    numbered = uploads.numbered_of(upload)
    changes = compare(numbered_of(upload.regulation.latest), numbered) if upload.regulation else []
    return show(
        request,
        "regulations/preview.html",
        upload.unit,
        upload=upload,
        seen=uploads.seal(upload),
        numbered=numbered,
        addressed=sum(bool(paragraph.address) for paragraph in numbered.paragraphs),
        sections=sections(numbered),
        counts=_counts(changes),
    )


def correct(request: Request, upload_id: UUID) -> HttpResponse:
    upload = _upload(request, upload_id)
    form = CorrectionForm(posted(request), initial={"text": upload.text})
    if form.is_valid():
        with refusals_on(form):
            uploads.correct(upload, form.cleaned_data["text"], by=request.user, seen=request.POST.get("seen", ""))
            return redirect(upload)
    return show(request, "regulations/correct.html", upload.unit, form=form, upload=upload, seen=uploads.seal(upload))


@require_POST
def discard(request: Request, upload_id: UUID) -> HttpResponse:
    uploads.discard(_upload(request, upload_id), by=request.user)
    return redirect("regulations:list")


@require_safe
def regulation(request: Request, regulation_id: UUID) -> HttpResponse:
    regulation = _regulation(request, regulation_id)
    editions, lines = list(regulation.editions.select_related("by")), log.lines(regulation)
    return show(
        request, "regulations/regulation.html", regulation.unit, edition=editions[0], editions=editions, log=lines
    )


@require_safe
def edition(request: Request, edition_id: UUID) -> HttpResponse:
    edition = _edition(request, edition_id)
    query = request.GET.get("q", "").strip()[:LONGEST_QUERY]
    rulebook = rulebook_of([edition])
    hits = look_up(query, rulebook) or [hit.rule for hit in search(rulebook, query)] if query else []
    shown = [] if query else sections(numbered_of(edition))
    unit = edition.regulation.unit
    return show(request, "regulations/edition.html", unit, edition=edition, query=query, hits=hits, sections=shown)


@require_safe
def changes(request: Request, edition_id: UUID) -> HttpResponse:
    edition = _edition(request, edition_id)
    earlier = list(edition.regulation.editions.filter(number__lt=edition.number))
    old = next(
        (each for each in earlier if str(each.number) == request.GET.get("fra")), earlier[0] if earlier else None
    )
    found = compare(numbered_of(old), numbered_of(edition)) if old else []
    return show(
        request,
        "regulations/changes.html",
        edition.regulation.unit,
        edition=edition,
        old=old,
        earlier=earlier,
        changes=[change for change in found if change.kind is not Kind.SAME],
        counts=_counts(found),
    )


@require_safe
def original(request: Request, edition_id: UUID) -> HttpResponseBase:
    edition = _edition(request, edition_id)
    return files.download(edition.file_name, files.fetch(edition.file_path))


@require_safe
def text(request: Request, edition_id: UUID) -> HttpResponseBase:
    edition = _edition(request, edition_id)
    return files.download(f"{PurePath(edition.file_name).stem}.md", as_text(numbered_of(edition)).encode())


def _counts(changes: list[Change]) -> list[tuple[Kind, int]]:
    counts = Counter(change.kind for change in changes)
    return [(kind, counts[kind]) for kind in Kind if counts[kind]]


def _regulation(request: Request, regulation_id: UUID) -> Regulation:
    return get_object_or_404(Regulation.objects.visible_to(request.user), pk=regulation_id)


def _edition(request: Request, edition_id: UUID) -> Edition:
    return get_object_or_404(Edition.objects.visible_to(request.user).select_related("regulation__unit"), pk=edition_id)


def _upload(request: Request, upload_id: UUID) -> Upload:
    return get_object_or_404(Upload.objects.visible_to(request.user).defer("content"), pk=upload_id)
