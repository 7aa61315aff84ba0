"""Frozen versions: the list and the log, one version, its public description, comparing, export and import."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.text import slugify
from django.utils.translation import gettext as _

from lynus import files
from lynus.accounts.models import Role
from lynus.audit import log
from lynus.forms import contents, posted
from lynus.pages import Request, refusals_on, show, unit_for
from procedures import portable
from procedures.editing import fingerprint
from procedures.forms.procedure import CompareForm, ImportForm
from procedures.models import Procedure, ProcedureVersion
from procedures.publishing import draft_setup
from procedures.setups import Setup
from procedures.views.frame import page, procedure_for
from procedures.wording import Shown, differences, shown


def versions(request: Request, procedure_id: UUID) -> HttpResponse:
    procedure = procedure_for(request, procedure_id)
    return page(
        request, "versions", procedure, versions=procedure.versions.select_related("by"), log=log.lines(procedure)
    )


def version(request: Request, version_id: UUID, template: str) -> HttpResponse:
    found = get_object_or_404(ProcedureVersion.objects.visible_to(request.user), pk=version_id)
    steps = shown(found.setup, found.rulebook)
    proposers = sorted({step.model for step in steps})
    return page(request, template, found.procedure, version=found, steps=steps, proposers=proposers)


def compare(request: Request, procedure_id: UUID) -> HttpResponse:
    """Unless she says otherwise: the draft against the version in use, and a version against the one before it."""
    procedure = procedure_for(request, procedure_id)
    if not procedure.published:
        return redirect("procedures:versions", procedure.pk)
    draft = draft_setup(procedure)
    sides = {str(version.number): version for version in procedure.versions.all()}
    unchanged = draft.checksum == procedure.published.checksum
    last = request.GET.get("til") or (str(procedure.published.number) if unchanged else CompareForm.DRAFT)
    first = request.GET.get("fra") or str(
        max(sides[last].number - 1, 1) if last in sides else procedure.published.number
    )
    if not {first, last} <= {*sides, CompareForm.DRAFT}:
        raise Http404
    (before, was), (after, now) = (
        _side(sides[name], sides[name].setup) if name in sides else _side(procedure, draft) for name in (first, last)
    )
    return page(
        request,
        "compare",
        procedure,
        draft,
        form=CompareForm(list(sides.values()), first, last),
        publishable=last == CompareForm.DRAFT,
        differences=differences(before, after),
        overall=[(name, was[name], now[name]) for name in now if was[name] != now[name]],
    )


def _side(owner: Procedure | ProcedureVersion, setup: Setup) -> tuple[list[Shown], dict[str, str]]:
    """Its steps, and what holds for all of them."""
    return shown(setup, owner.rulebook), {
        _("Regelverk"): "; ".join(sorted(map(str, owner.editions.all()))),
        _("Andre leser"): _("ja") if setup.second_reader else _("nei"),
        _("Instruks til språkmodellen"): fingerprint(setup.instructions)[:12] if setup.models else _("ingen"),
    }


def export(request: Request, procedure_id: UUID) -> HttpResponseBase:
    procedure = procedure_for(request, procedure_id)
    return files.download(f"{slugify(procedure.title, allow_unicode=True) or 'rutine'}.zip", portable.export(procedure))


def import_(request: Request) -> HttpResponse:
    unit = unit_for(request, Role.PROCEDURE_OWNER)
    form = ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form, "exported"):
            uploads = contents(form.cleaned_data["exported"])
            procedure, same = portable.import_procedure(unit, uploads, by=request.user)
            if same:
                messages.success(
                    request, _("Rutinen er importert, og sjekklisten har samme sjekksum som ved eksporten.")
                )
            else:
                messages.warning(request, _("Rutinen er importert, men sjekklisten er endret etter eksporten."))
            return redirect(procedure)
    return show(request, "procedures/import.html", unit, form=form)
