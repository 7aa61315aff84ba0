"""The administrator's pages of providers, models, fuses and cost."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from lynus.accounts.models import Role, Unit
from lynus.forms import posted
from lynus.pages import Request, refusals_on, show, unit_for, worded
from lynus.providers import administration, ledger, spending
from lynus.providers.addresses import USUAL
from lynus.providers.calls import Purpose
from lynus.providers.catalogue import models_of, pause_of_model
from lynus.providers.endpoints import ASSUMED_CONTEXT_TOKENS
from lynus.providers.faults import SENTENCES
from lynus.providers.forms import HELP, CapsForm, FiguresForm, ModelNameForm, ProviderForm
from lynus.providers.models import Call, Kind, LanguageModel, Limits, Provider
from lynus.providers.prices import listing

KINDS = [Kind(value) for value in HELP]


def overview(request: Request) -> HttpResponse:
    unit = unit_for(request, Role.ADMINISTRATOR)
    form = CapsForm(posted(request), instance=Limits.of(unit))
    if form.is_valid():
        administration.set_caps(unit, **form.cleaned_data, by=request.user)
        return _done(request, _("Takene er lagret."))
    limits = Limits.of(unit)
    return show(
        request,
        "providers/list.html",
        unit,
        rows=[_row(unit, model, stopped=limits.stopped) for model in models_of(unit)],
        limits=limits,
        form=form,
        calls_this_hour=ledger.calls_this_hour(unit).count(),
        this_month=spending.total(ledger.calls_this_month(unit)),
        months=spending.by_month(Call.objects.filter(unit=unit)),
    )


def _row(unit: Unit, model: LanguageModel, *, stopped: bool) -> dict[str, Any]:
    # The switch has a notice of its own, at the top of the page.
    pause = None if stopped else pause_of_model(unit, model, Purpose(invented=True))
    fault = model.provider.breaker.fault
    return {"model": model, "pause": pause and worded(pause), "fault": fault and _(SENTENCES[fault])}


@sensitive_post_parameters("key")
def add_provider(request: Request) -> HttpResponse:
    unit = unit_for(request, Role.ADMINISTRATOR)
    kind = request.GET.get("type", Kind.AZURE)
    if kind not in HELP:
        raise Http404
    form = ProviderForm(posted(request), kind=kind, initial={"address": USUAL.get(kind)})
    naming = ModelNameForm(posted(request), kind=kind)
    if form.is_valid() and naming.is_valid():
        with refusals_on(form):
            administration.add_provider(unit, kind, **form.cleaned_data, **naming.cleaned_data, by=request.user)
            return _done(request, _("Leverandøren er satt opp. Send et testkall for å se om den svarer."))
    return show(request, "providers/add.html", unit, form=form, naming=naming, kind=Kind(kind), kinds=KINDS)


@sensitive_post_parameters("key")
def change_provider(request: Request, provider_id: UUID) -> HttpResponse:
    provider = _editable_provider(request, provider_id)
    initial = {"address": provider.address, "location": provider.location, "key_variable": provider.key_variable}
    form = ProviderForm(posted(request), kind=provider.kind, has_key=bool(provider.sealed_key), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            administration.change_provider(provider, **form.cleaned_data, by=request.user)
            return _done(request, _("Leverandøren er lagret."))
    return show(request, "providers/provider.html", provider.unit, provider=provider, form=form)


@require_POST
def remove_provider(request: Request, provider_id: UUID) -> HttpResponse:
    administration.remove_provider(_editable_provider(request, provider_id), by=request.user)
    return _done(request, _("Leverandøren er fjernet, og nøkkelen er slettet."))


@require_POST
def set_paused(request: Request, provider_id: UUID, paused: bool) -> HttpResponse:
    administration.set_paused(_provider(request, provider_id), paused, by=request.user)
    return redirect("providers:list")


@require_POST
def set_stopped(request: Request, stopped: bool) -> HttpResponse:
    administration.set_stopped(unit_for(request, Role.ADMINISTRATOR), stopped, by=request.user)
    return redirect("providers:list")


def add_model(request: Request, provider_id: UUID) -> HttpResponse:
    provider = _editable_provider(request, provider_id)
    form = ModelNameForm(posted(request), kind=provider.kind)
    if form.is_valid():
        with refusals_on(form, "model"):
            administration.add_model(provider, form.cleaned_data["model"], by=request.user)
            return _done(request, _("Modellen er lagt til. Send et testkall for å se om den svarer."))
    return show(request, "providers/add_model.html", provider.unit, provider=provider, form=form)


def change_model(request: Request, model_id: UUID) -> HttpResponse:
    model = _model(request, model_id)
    form = FiguresForm(posted(request), instance=model)
    if form.is_valid():
        administration.change_model(model, form.cleaned_data, by=request.user)
        return _done(request, _("Pris og kontekst er lagret."))
    context = {"listed": listing(model.litellm_name).get("max_input_tokens"), "assumed": ASSUMED_CONTEXT_TOKENS}
    return show(request, "providers/model.html", model.chain, model=model, form=form, context=context)


@require_POST
def remove_model(request: Request, model_id: UUID) -> HttpResponse:
    model = _model(request, model_id)
    _editable_provider(request, model.provider_id)
    administration.remove_model(model, by=request.user)
    return _done(request, _("Modellen er fjernet."))


@require_POST
def make_test_call(request: Request, model_id: UUID) -> HttpResponse:
    administration.make_test_call(_model(request, model_id), by=request.user)
    return _done(request, _("Modellen svarte på testkallet."))


def _done(request: Request, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("providers:list")


def _provider(request: Request, provider_id: UUID) -> Provider:
    return get_object_or_404(Provider, pk=provider_id, removed=False, unit__in=request.user.units(Role.ADMINISTRATOR))


def _editable_provider(request: Request, provider_id: UUID) -> Provider:
    provider = _provider(request, provider_id)
    if provider.from_environment:
        raise Http404
    return provider


def _model(request: Request, model_id: UUID) -> LanguageModel:
    hers = request.user.units(Role.ADMINISTRATOR)
    return get_object_or_404(LanguageModel, pk=model_id, removed=False, provider__unit__in=hers)
