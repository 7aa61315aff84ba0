"""A unit's providers and their models, its limits, and the calls that it has made."""

from decimal import Decimal
from typing import Any

from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from lynus.accounts.models import Unit
from lynus.audit.models import Logged
from lynus.providers import environment, keys
from lynus.providers.breaker import Breaker
from lynus.providers.calls import Choice
from lynus.providers.endpoints import Endpoint, Location
from lynus.providers.prices import Price, listed_price


class Kind(models.TextChoices):
    """The value is litellm's route."""

    AZURE = "azure", "Azure OpenAI"
    MISTRAL = "mistral", "Mistral"
    ANTHROPIC = "anthropic", "Anthropic"
    OLLAMA = "ollama_chat", "Ollama"
    COMPATIBLE = "openai", _("OpenAI-kompatibel server")
    ENVIRONMENT = environment.PROVIDER, _("Satt på serveren")


class State(models.TextChoices):
    SET_UP = "set_up", _("Satt opp")
    ANSWERED = "answered", _("Har svart på et testkall")
    SAMPLED = "sampled", _("Har fullført en eksempelsak")


LOCATIONS = {
    Location.LOCAL.value: _("På egne maskiner"),
    Location.EEA.value: _("I EØS"),
    Location.OTHER.value: _("Utenfor EØS"),
}


class Provider(Logged):
    unit = models.ForeignKey(Unit, models.PROTECT, related_name="providers")
    kind = models.CharField(max_length=20, choices=Kind)
    address = models.TextField()
    location = models.CharField(max_length=10, choices=LOCATIONS)
    sealed_key = models.TextField(blank=True)
    key_variable = models.CharField(max_length=100, blank=True)
    removed = models.BooleanField(default=False)
    breaker_state = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["unit", "kind", "address"], condition=models.Q(removed=False), name="one_provider_an_address"
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} ({self.address})" if self.address else self.get_kind_display()

    @property
    def chain(self) -> Unit:
        return self.unit

    @property
    def from_environment(self) -> bool:
        return self.kind == Kind.ENVIRONMENT

    @property
    def name(self) -> str:
        """Says what answers and where, so a frozen choice cannot come to mean another provider."""
        return f"{self.kind} {self.address}".strip()

    @property
    def breaker(self) -> Breaker:
        return Breaker.model_validate(self.breaker_state)

    def start_over(self) -> None:
        """Saves a changed set-up. What its models had shown under the old one no longer counts."""
        self.save()
        self.language_models.update(set_up=timezone.now(), answered=None, sampled=None)

    def key(self) -> str:
        if self.key_variable:
            return keys.from_variable(self.key_variable, self.address)
        return keys.unseal(self.sealed_key) if self.sealed_key else ""


def _price(label: Any) -> Any:
    not_negative = [MinValueValidator(Decimal(0))]
    return models.DecimalField(label, max_digits=12, decimal_places=4, null=True, blank=True, validators=not_negative)


class LanguageModel(Logged):
    provider = models.ForeignKey(Provider, models.PROTECT, related_name="language_models")
    name = models.CharField(max_length=200)
    context_tokens = models.PositiveIntegerField(
        _("Kontekst, i tokener"), null=True, blank=True, validators=[MinValueValidator(2048)]
    )
    input_price: Decimal | None = _price(_("Tekst inn"))
    cached_price: Decimal | None = _price(_("Tekst inn fra hurtigbuffer"))
    output_price: Decimal | None = _price(_("Tekst ut"))
    set_up = models.DateTimeField(default=timezone.now)
    answered = models.DateTimeField(null=True)
    sampled = models.DateTimeField(null=True)
    removed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["provider", "name"], name="one_model_a_name")]

    def __str__(self) -> str:
        return f"{self.name} · {self.provider}"

    @property
    def chain(self) -> Unit:
        return self.provider.unit

    @property
    def choice(self) -> Choice:
        return Choice(provider=self.provider.name, model=self.name)

    @property
    def state(self) -> State:
        return State.SAMPLED if self.sampled else State.ANSWERED if self.answered else State.SET_UP

    @property
    def litellm_name(self) -> str:
        if self.provider.from_environment:
            return environment.litellm_name(self.name)
        return f"{self.provider.kind}/{self.name}"

    @property
    def listed_price(self) -> Price | None:
        return listed_price(self.litellm_name)

    @property
    def price(self) -> Price | None:
        if self.input_price is None or self.output_price is None:
            return self.listed_price
        # Writing to Anthropic's cache costs a premium, which follows the price of input.
        listed = self.listed_price
        premium = listed.cache_written / listed.input if listed and listed.input else 1
        cached = self.input_price if self.cached_price is None else self.cached_price
        return Price(self.input_price, self.output_price, cached, self.input_price * premium)

    def endpoint(self) -> Endpoint:
        """Raises Paused when the key or the location is missing."""
        provider = self.provider
        if provider.from_environment:
            return environment.endpoint(self.price, self.context_tokens)
        location = Location(provider.location)
        return Endpoint(self.litellm_name, provider.address, provider.key(), location, self.price, self.context_tokens)


class Limits(Logged):
    unit = models.OneToOneField(Unit, models.PROTECT, related_name="+")
    stopped = models.BooleanField(default=False)
    calls_per_hour = models.PositiveIntegerField(_("Kall per time"), default=2000, validators=[MinValueValidator(1)])
    cost_per_month = models.PositiveIntegerField(_("Kostnad per måned, i hele USD"), null=True, blank=True)

    @classmethod
    def of(cls, unit: Unit) -> "Limits":
        return cls.objects.filter(unit=unit).first() or cls(unit=unit)

    @property
    def chain(self) -> Unit:
        return self.unit


class Call(models.Model):
    """One request. It holds no text, so it can stay when its case is disposed of."""

    unit = models.ForeignKey(Unit, models.PROTECT, related_name="+", db_index=False)
    model = models.ForeignKey(LanguageModel, models.PROTECT, related_name="calls")
    case = models.CharField(max_length=100, db_index=True)
    procedure = models.CharField(max_length=100, db_index=True)
    at = models.DateTimeField(default=timezone.now)
    input_tokens = models.PositiveIntegerField(null=True)
    cached_tokens = models.PositiveIntegerField(null=True)
    output_tokens = models.PositiveIntegerField(null=True)
    cost = models.DecimalField(max_digits=15, decimal_places=9, null=True)
    # The cap counts this for as long as the cost is unknown: in flight, timed out, or cut short by a crash.
    reserved = models.DecimalField(max_digits=15, decimal_places=9, null=True)
    fault = models.CharField(max_length=20, blank=True)

    class Meta:
        indexes = [models.Index(fields=["unit", "at"])]
