"""The confirmations that come before anything is erased."""

from django import forms
from django.utils.translation import gettext_lazy as _

from lynus.forms import TextField

UNTICKED = {"required": _("Kryss av for å bekrefte.")}


class PurgeForm(forms.Form):
    confirmed = forms.BooleanField(
        label=_("Dokumentet hører ikke til saken, og jeg vet at slettingen ikke kan angres"), error_messages=UNTICKED
    )


class RequestForm(forms.Form):
    reasons = TextField(
        label=_("Hvorfor kan saken kasseres?"),
        help_text=_("Vis for eksempel til kassasjonsplanen. Begrunnelsen blir stående, så ikke skriv noe om søkeren."),
    )


class AnswerForm(forms.Form):
    seen = forms.UUIDField(widget=forms.HiddenInput)
    confirmed = forms.BooleanField(
        label=_("Jeg er enig i begrunnelsen, og vet at kassasjonen ikke kan angres"), required=False
    )
