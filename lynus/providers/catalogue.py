"""What the floors above may ask about a unit's models: which there are, opening one, and what they cost."""

from dataclasses import dataclass
from decimal import Decimal

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from lynus.accounts.models import Unit, User
from lynus.audit import log
from lynus.providers import environment, events
from lynus.providers.calls import CHARACTERS_PER_TOKEN, Choice, Paused, Purpose
from lynus.providers.door import Door
from lynus.providers.endpoints import Location
from lynus.providers.ledger import DatabaseLedger
from lynus.providers.models import Call, Kind, LanguageModel, State
from lynus.providers.prices import Usage
from lynus.providers.spending import Spending, total
from lynus.refusal import Refusal

# What a step adds to the shared text, in tokens: the instructions and the question, and then a typical reply.
STEP_TOKENS_IN, STEP_TOKENS_OUT = 1200, 300


@dataclass(frozen=True)
class Offer:
    choice: Choice
    label: str
    state: State
    location: Location | None

    @property
    def publishable(self) -> bool:
        """Whether a procedure for real cases may be published with it."""
        return self.state == State.SAMPLED and self.location in (Location.LOCAL, Location.EEA)


def offers(unit: Unit) -> list[Offer]:
    return [
        Offer(model.choice, str(model), model.state, Location(where) if (where := model.provider.location) else None)
        for model in models_of(unit)
    ]


def default_choice(unit: Unit) -> Choice | None:
    """The model that the variables set. None means the built-in agent."""
    return next((model.choice for model in models_of(unit) if model.provider.from_environment), None)


def open_model(unit: Unit, choice: Choice, purpose: Purpose) -> Door:
    """Raises Paused when the model is gone or cannot be used as it is set up."""
    model = _find(unit, choice)
    return Door(choice, model.endpoint(), DatabaseLedger(unit, model), purpose)


def pause_of(unit: Unit, choice: Choice, *, invented: bool = False) -> Refusal | None:
    """Why a call would be turned away now. It makes no call and takes no lock."""
    try:
        return pause_of_model(unit, _find(unit, choice), Purpose(invented=invented))
    except Paused as gone:
        return gone


def pause_of_model(unit: Unit, model: LanguageModel, purpose: Purpose) -> Refusal | None:
    try:
        endpoint = model.endpoint()
    except Paused as unusable:
        return unusable
    breaker = model.provider.breaker
    # A step that the cost cap turned away should wait until there is room for it, not try again and again.
    cost = breaker.unaffordable if endpoint.price else None
    return endpoint.barred(purpose) or DatabaseLedger(unit, model).standing(breaker).pause(cost)


@transaction.atomic
def record_sample_case(unit: Unit, choice: Choice, *, by: User) -> None:
    """Notes that the model took a sample case through the gate. The caller has seen it do so."""
    unit.lock()
    model = _find(unit, choice)
    model.sampled = timezone.now()
    model.save(update_fields=["sampled"])
    log.record(events.SAMPLE_COMPLETED, model, by=by)


def spent(unit: Unit, *, case: str | None = None, procedure: str | None = None) -> Spending:
    """On the calls whose `Purpose` named this case or procedure."""
    named = {name: value for name, value in (("case", case), ("procedure", procedure)) if value is not None}
    return total(Call.objects.filter(unit=unit, **named))


def estimate(unit: Unit, choice: Choice, shared_characters: int, steps: int) -> Spending:
    """One call a step, with nothing cached, as when a lone case sends all its steps at once."""
    price = next((model.price for model in models_of(unit) if model.choice == choice), None)
    usage = Usage(steps * (shared_characters // CHARACTERS_PER_TOKEN + STEP_TOKENS_IN), steps * STEP_TOKENS_OUT)
    cost = price.of(usage) if price else Decimal(0)
    return Spending(steps, 0 if price else steps, usage.input, 0, usage.output, cost)


def models_of(unit: Unit) -> list[LanguageModel]:
    """Those that are set up now. The variables' model gets its rows when it is first seen."""
    found = _stored(unit)
    if environment.model_name() and not any(model.provider.from_environment for model in found):
        _enter_environment(unit)
        return _stored(unit)
    return found


def _stored(unit: Unit) -> list[LanguageModel]:
    as_set = Q(
        name=environment.model_name(),
        provider__address=environment.address(),
        provider__location=environment.location(),
    )
    current = LanguageModel.objects.filter(
        ~Q(provider__kind=Kind.ENVIRONMENT) | as_set, provider__unit=unit, removed=False
    )
    return list(current.select_related("provider").order_by("provider__kind", "provider__address", "name"))


@transaction.atomic
def _enter_environment(unit: Unit) -> None:
    unit.lock()
    where = {"location": environment.location()}
    provider, _ = unit.providers.get_or_create(kind=Kind.ENVIRONMENT, address=environment.address(), defaults=where)
    if provider.location != environment.location():
        provider.location = environment.location()
        provider.start_over()
        log.record(events.PROVIDER_CHANGED, provider, by=None)
    model, new = provider.language_models.get_or_create(name=environment.model_name())
    if new:
        log.record(events.MODEL_ADDED, model, by=None)


def _find(unit: Unit, choice: Choice) -> LanguageModel:
    for model in models_of(unit):
        if model.choice == choice:
            return model
    raise Paused(
        "Språkmodellen %(model)s er ikke satt opp i denne enheten. "
        "En administrator må sette den opp igjen, eller rutinen må publiseres med en annen modell.",
        model=str(choice),
    )
