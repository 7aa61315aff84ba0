"""The administrator's forms for providers, models and caps."""

from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

from lynus.pages import refusals_on
from lynus.providers.addresses import base_address
from lynus.providers.endpoints import Location
from lynus.providers.keys import VARIABLE_PREFIX
from lynus.providers.models import LOCATIONS, Kind, LanguageModel, Limits

# For each kind that can be set up: help for its address, and for the name of a model.
HELP: dict[str, tuple[Any, Any]] = {
    Kind.AZURE.value: (
        _("Endepunktet til ressursen, for eksempel https://navn.openai.azure.com."),
        _("Navnet på distribusjonen (deployment) i Azure. Heter den det samme som modellen, finner Lynus prisen."),
    ),
    Kind.MISTRAL.value: ("", _("For eksempel mistral-small-2603. Velg et navn med dato, så byttes ikke modellen ut.")),
    Kind.ANTHROPIC.value: ("", _("Modellens ID hos Anthropic, for eksempel claude-haiku-4-5-20251001.")),
    Kind.OLLAMA.value: ("", _("Navnet slik «ollama list» viser det.")),
    Kind.COMPATIBLE.value: (
        _("For eksempel http://localhost:8080/v1 for llama-server, eller adressen til vLLM."),
        _("Navnet som serveren kjenner modellen under."),
    ),
}
CONSEQUENCES = {
    Location.LOCAL.value: _("kan få ekte saker"),
    Location.EEA.value: _("kan få ekte saker, og krever databehandleravtale"),
    Location.OTHER.value: _("får bare oppdiktede eksempelsaker"),
}
NEEDS_A_KEY = (Kind.AZURE, Kind.MISTRAL, Kind.ANTHROPIC)
ONE_WORD = RegexValidator(r"^[!-~]+\Z", _("Her kan det ikke stå mellomrom eller særtegn. Kopier verdien på nytt."))


class ModelNameForm(forms.Form):
    model = forms.CharField(label=_("Modell"), max_length=200, validators=[ONE_WORD])

    def __init__(self, *arguments: Any, kind: str, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["model"].help_text = HELP[kind][1]


class ProviderForm(forms.Form):
    address = forms.CharField(label=_("Adresse"), max_length=500)
    location = forms.ChoiceField(
        label=_("Hvor kjører modellen?"),
        choices=lambda: [(value, f"{label}: {CONSEQUENCES[value]}") for value, label in LOCATIONS.items()],
        widget=forms.RadioSelect,
    )
    key = forms.CharField(
        label=_("Nøkkel"),
        help_text=_("Lagres kryptert, og vises aldri igjen."),
        required=False,
        max_length=4000,
        validators=[ONE_WORD],
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
    )
    key_variable = forms.CharField(
        label=_("Eller en miljøvariabel med nøkkelen"),
        help_text=_("For eksempel LYNUS_KEY_AZURE. Serveren må også ha adressen i LYNUS_KEY_AZURE_URL."),
        required=False,
        max_length=100,
        validators=[
            RegexValidator(
                rf"^{VARIABLE_PREFIX}[A-Z0-9_]+\Z", _("Navnet må begynne med LYNUS_KEY_, med store bokstaver.")
            )
        ],
    )

    def __init__(self, *arguments: Any, kind: str, has_key: bool = False, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.kind, self.has_key = kind, has_key
        self.fields["address"].help_text = HELP[kind][0]
        if has_key:
            self.fields["key"].help_text = _("En nøkkel er lagret. La feltet stå tomt for å beholde den.")

    def clean(self) -> None:
        given = self.cleaned_data
        if "address" in given and "location" in given:
            with refusals_on(self, "address"):
                given["address"] = base_address(self.kind, given["address"], given["location"])
        if given.get("key") and given.get("key_variable"):
            self.add_error("key", _("Oppgi enten en nøkkel eller en miljøvariabel, ikke begge."))
        elif self.kind in NEEDS_A_KEY and not self.has_key and given.get("key") == given.get("key_variable") == "":
            self.add_error("key", _("Denne leverandøren krever en nøkkel."))


class FiguresForm(forms.ModelForm):
    class Meta:
        model = LanguageModel
        fields = ["input_price", "cached_price", "output_price", "context_tokens"]

    def clean(self) -> None:
        read, cached, written = (self.cleaned_data.get(name) is not None for name in self.Meta.fields[:3])
        if (read or cached or written) and not (read and written) and not self.errors:
            self.add_error(None, _("Oppgi prisen for både tekst inn og tekst ut, eller la alle prisene stå tomme."))


class CapsForm(forms.ModelForm):
    class Meta:
        model = Limits
        fields = ["calls_per_hour", "cost_per_month"]
        help_texts = {
            "cost_per_month": _("Tomt felt betyr uten tak. Med et tak kan bare modeller med kjent pris brukes.")
        }
