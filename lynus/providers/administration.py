"""What the administrator does to providers, models and limits. Each verb locks, checks, changes and logs."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils import timezone
from pydantic import ValidationError

from lynus.accounts.models import Role, Unit, User
from lynus.audit import log
from lynus.frozen import Frozen
from lynus.providers import events, keys
from lynus.providers.breaker import Breaker
from lynus.providers.calls import Failed, Prompt, Purpose
from lynus.providers.door import Door
from lynus.providers.ledger import PastTheBreaker
from lynus.providers.models import LanguageModel, Limits, Provider
from lynus.refusal import Refusal

TEST_PROMPT = Prompt("Reply in JSON.", (), 'Reply with {"ready": true}.')


class Ready(Frozen):
    ready: bool


@transaction.atomic
def add_provider(
    unit: Unit, kind: str, address: str, location: str, *, model: str, key: str = "", key_variable: str = "", by: User
) -> LanguageModel:
    """A provider always has a model. Returns that first one."""
    _begin(unit, by)
    provider = Provider(unit=unit, kind=kind)
    _set_up(provider, address, location, key, key_variable)
    log.record(events.PROVIDER_ADDED, provider, by=by)
    return add_model(provider, model, by=by)


@transaction.atomic
def change_provider(
    provider: Provider, address: str, location: str, *, key: str = "", key_variable: str = "", by: User
) -> None:
    """With no new key, a stored one is kept."""
    _begin(provider.unit, by, provider)
    if provider.sealed_key and address != provider.address and not (key or key_variable):
        raise Refusal("Den lagrede nøkkelen sendes ikke til en ny adresse. Skriv inn nøkkelen på nytt.")
    if key or (address, location, key_variable) != (provider.address, provider.location, provider.key_variable):
        _set_up(provider, address, location, key, key_variable)
        log.record(events.PROVIDER_CHANGED, provider, by=by)


def _set_up(provider: Provider, address: str, location: str, key: str, key_variable: str) -> None:
    same = provider.unit.providers.filter(kind=provider.kind, address=address, removed=False)
    if same.exclude(pk=provider.pk).exists():
        raise Refusal("Denne leverandøren er allerede satt opp. Legg heller modellen til der.")
    if key_variable:
        keys.from_variable(key_variable, address)
    if key or key_variable:
        provider.sealed_key = "" if key_variable else keys.seal(key)
    provider.address, provider.location, provider.key_variable = address, location, key_variable
    provider.start_over()


@transaction.atomic
def remove_provider(provider: Provider, *, by: User) -> None:
    """Its rows stay, for the log and the costs. Its key does not."""
    _begin(provider.unit, by, provider)
    provider.removed, provider.sealed_key = True, ""
    provider.save()
    provider.language_models.update(removed=True)
    log.record(events.PROVIDER_REMOVED, provider, by=by)


@transaction.atomic
def set_paused(provider: Provider, paused: bool, *, by: User) -> None:
    _begin(provider.unit, by, provider)
    provider.breaker_state = Breaker(paused="person" if paused else "").model_dump(mode="json")
    provider.save()
    log.record(events.PROVIDER_PAUSED if paused else events.PROVIDER_RESUMED, provider, by=by)


@transaction.atomic
def add_model(provider: Provider, name: str, *, by: User) -> LanguageModel:
    _begin(provider.unit, by, provider)
    if provider.language_models.filter(name=name, removed=False).exists():
        raise Refusal("Modellen «%(name)s» er allerede lagt til.", name=name)
    afresh = {"removed": False, "set_up": timezone.now(), "answered": None, "sampled": None}
    model, _ = provider.language_models.update_or_create(name=name, defaults=afresh)
    log.record(events.MODEL_ADDED, model, by=by)
    return model


@transaction.atomic
def change_model(model: LanguageModel, figures: Mapping[str, Any], *, by: User) -> None:
    """Overrides the catalogue's prices and context size. Calls that are made keep their cost."""
    _begin(model.chain, by, model.provider)
    LanguageModel.objects.filter(pk=model.pk).update(**figures)
    model.refresh_from_db()
    model.provider.breaker_state.pop("unaffordable", None)  # it was reckoned at the old price
    model.provider.save()
    log.record(events.MODEL_CHANGED, model, by=by)


@transaction.atomic
def remove_model(model: LanguageModel, *, by: User) -> None:
    _begin(model.chain, by, model)
    model.removed = True
    model.save()
    log.record(events.MODEL_REMOVED, model, by=by)
    if not model.provider.language_models.filter(removed=False).exists():
        remove_provider(model.provider, by=by)


def make_test_call(model: LanguageModel, *, by: User) -> None:
    """Sends one fixed sentence, and raises a refusal that says why no answer came."""
    by.require(model.chain, Role.ADMINISTRATOR)
    door = Door(model.choice, model.endpoint(), PastTheBreaker(model.chain, model), Purpose(invented=True))
    try:
        Ready.model_validate_json(door.ask(TEST_PROMPT, Ready).text)
    except Failed:
        _note_test_call(model, answered=False, by=by)
        raise
    except ValidationError:
        _note_test_call(model, answered=False, by=by)
        raise Refusal("Modellen svarte, men ikke etter JSON-skjemaet. Velg en modell som støtter det.") from None
    _note_test_call(model, answered=True, by=by)


@transaction.atomic
def _note_test_call(model: LanguageModel, *, answered: bool, by: User) -> None:
    _begin(model.chain, by)
    if answered:
        # An answer under a set-up that has been edited meanwhile says nothing of the new one.
        LanguageModel.objects.filter(pk=model.pk, set_up=model.set_up).update(answered=timezone.now())
    model.refresh_from_db()
    log.record(events.TEST_ANSWERED if answered else events.TEST_FAILED, model, by=by)


@transaction.atomic
def set_caps(unit: Unit, calls_per_hour: int, cost_per_month: int | None, *, by: User) -> None:
    _begin(unit, by)
    caps = {"calls_per_hour": calls_per_hour, "cost_per_month": cost_per_month}
    limits, _ = Limits.objects.update_or_create(unit=unit, defaults=caps)
    if cost_per_month is None:
        log.record(events.CAPS_SET, limits, by=by, calls=calls_per_hour)
    else:
        log.record(events.CAPS_SET_WITH_COST, limits, by=by, calls=calls_per_hour, dollars=cost_per_month)


@transaction.atomic
def set_stopped(unit: Unit, stopped: bool, *, by: User) -> None:
    _begin(unit, by)
    limits, _ = Limits.objects.update_or_create(unit=unit, defaults={"stopped": stopped})
    log.record(events.ALL_STOPPED if stopped else events.ALL_STARTED, limits, by=by)


def _begin(unit: Unit, by: User, record: Provider | LanguageModel | None = None) -> None:
    unit.lock()
    by.require(unit, Role.ADMINISTRATOR)
    if record:
        record.refresh_from_db()
        if record.removed:
            raise Refusal("Dette er allerede fjernet. Last inn siden på nytt.")
