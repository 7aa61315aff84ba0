"""The forms for pointing, trials, old or new rules, and overrides that have been gone through."""

from django import forms
from django.utils.translation import gettext_lazy as _

from cases.learning.models import TrialRow
from cases.models import Case
from lynus.forms import DayField, FilesField, TextField
from procedures.models import ProcedureVersion

GONE = _("En av sakene du valgte, er ikke lenger i listen. Se over den, og prøv igjen.")


class PointForm(forms.Form):
    step = forms.CharField()
    place = forms.RegexField(r"^[0-9]{1,9}:\w*$")  # a passage's number, and the name of the value in it


class TrialForm(forms.Form):
    cases = forms.ModelMultipleChoiceField(Case.objects.none(), required=False, error_messages={"invalid_choice": GONE})
    samples = forms.ModelMultipleChoiceField(
        TrialRow.objects.none(),
        required=False,
        error_messages={"invalid_choice": _("En av eksempelsøknadene er slettet. Last den opp på nytt.")},
    )
    uploads = FilesField(
        label=_("Last opp eksempelsøknader"),
        help_text=_("Hver fil er én søknad. En ZIP-fil eller e-post kan ha med vedlegg."),
        required=False,
    )
    together = forms.BooleanField(label=_("Filene hører til én og samme søknad"), required=False)
    received = DayField(label=_("Mottatt dato"), help_text=_("Valgfritt. Brukes i steg om frister."), required=False)


class TransitionForm(forms.Form):
    old = forms.ModelChoiceField(ProcedureVersion.objects.none())
    new = forms.ModelChoiceField(ProcedureVersion.objects.none())
    cases = forms.ModelMultipleChoiceField(
        Case.objects.none(), error_messages={"required": _("Kryss av for minst én sak."), "invalid_choice": GONE}
    )
    reasons = TextField(
        label=_("Begrunnelse"),
        help_text=_("Vis gjerne til overgangsregelen. Begrunnelsen lagres i hver sak, så ikke nevn noen søker."),
    )
    follow = forms.ChoiceField(
        label=_("Hva skal de valgte sakene følge?"),
        choices=[("old", _("Den gamle versjonen")), ("new", _("Den nye versjonen"))],
        widget=forms.RadioSelect,
    )


class GoneThroughForm(forms.Form):
    seen = forms.DateTimeField()
