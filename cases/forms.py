"""The forms of a case."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from decimal import Decimal
from typing import Any
from uuid import uuid4

from django import forms
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from cases.models import Verdict
from cases.models.assessments import OUTCOMES
from lynus import values
from lynus.accounts.models import Role, Unit, User
from lynus.forms import DayField, FilesField, TextField, offer
from procedures.checks import Wanted
from procedures.models import Procedure


class DocumentsForm(forms.Form):
    uploads = FilesField(
        label=_("Dokumenter"),
        help_text=_("Søknad og vedlegg: PDF, Word, e-post, regneark, tekst, bilder eller ZIP. Du kan dra filene hit."),
    )


class RegisterForm(forms.Form):
    applicant = forms.CharField(label=_("Søker"), max_length=200)
    received = DayField(
        label=_("Mottatt dato"),
        help_text=_("Dagen søknaden kom fram til dere, ikke datoen på brevet. Frister regnes fra den."),
    )


class EditForm(RegisterForm):
    due = DayField(label=_("Frist for behandlingen"))
    seen = forms.CharField(widget=forms.HiddenInput)


class NewCaseForm(DocumentsForm, RegisterForm):
    procedure = forms.ModelChoiceField(Procedure.objects.none(), label=_("Rutine"), empty_label=_("Velg rutine"))
    key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)  # sending the form twice opens one case
    field_order = ["procedure", "applicant", "received", "uploads"]

    def __init__(self, *args: Any, procedures: QuerySet[Procedure], **options: Any) -> None:
        super().__init__(*args, **options)
        offer(self, procedure=procedures)


class HandOverForm(forms.Form):
    to = forms.ModelChoiceField(User.objects.none(), label=_("Ny saksbehandler"), empty_label=_("Velg en person"))

    def __init__(self, *args: Any, people: QuerySet[User], **options: Any) -> None:
        super().__init__(*args, **options)
        offer(self, to=people)


class HoldForm(forms.Form):
    until = DayField(label=_("Vent til"), initial=lambda: timezone.localdate() + timedelta(weeks=3))


class RecusalForm(forms.Form):
    reasons = TextField(label=_("Hvorfor er du inhabil?"))


class WithdrawalForm(forms.Form):
    note = TextField(label=_("Når og hvordan ble søknaden trukket?"))


class ReviewForm(forms.Form):
    """Has a field `value_<name>` for each value of a calculation."""

    seen = forms.CharField()
    outcome = forms.ChoiceField(choices=OUTCOMES, required=False)
    reasons = TextField(label=_("Begrunnelse"), rows=2, required=False)

    def __init__(self, *args: Any, wanted: Sequence[Wanted], **options: Any) -> None:
        super().__init__(*args, **options)
        self.names = {f"value_{value.name}": value.name for value in wanted}
        for value in wanted:
            self.fields[f"value_{value.name}"] = forms.CharField(
                label=capfirst(value.label), required=False, max_length=500
            )

    def value_fields(self) -> list[forms.BoundField]:
        return [self[field] for field in self.names]

    def values(self) -> dict[str, str]:
        return {name: self[field].value() for field, name in self.names.items() if self[field].value() is not None}


class RecommendationForm(forms.Form):
    seen = forms.CharField()
    verdict = forms.ChoiceField(choices=[choice for choice in Verdict.choices if choice[0] != Verdict.WITHDRAWN])
    amount = forms.CharField(
        label=_("Beløp i kroner"),
        required=False,
        max_length=40,
        widget=forms.TextInput({"inputmode": "decimal"}),
    )
    duration = forms.CharField(label=_("Varighet"), required=False, max_length=500)
    conditions = TextField(label=_("Vilkår"), rows=2, required=False)
    reasons = TextField(
        label=_("Begrunnelse og skjønn"),
        help_text=_("Kommer i brevet, i tillegg til de godkjente stegene."),
        required=False,
    )

    def clean_amount(self) -> Decimal | None:
        if not (text := self.cleaned_data["amount"]):
            return None
        amount = values.number(text)
        if amount is None or not 0 <= amount < 10**12 or amount != round(amount, 2):
            raise forms.ValidationError(_("Skriv ett beløp, som 12 500 eller 12 500,50."))
        return amount


class DecisionForm(forms.Form):
    """Has a field `step_<id>` for a comment on each step."""

    seen = forms.UUIDField()
    confirmed = forms.BooleanField(label=_("Jeg vet at saken låses når vedtaket er fattet"), required=False)
    comment = TextField(label=_("Samlet merknad"), rows=2, required=False)

    def __init__(self, *args: Any, steps: Iterable[str], **options: Any) -> None:
        super().__init__(*args, **options)
        self.steps = {step: f"step_{step}" for step in steps}
        for field in self.steps.values():
            self.fields[field] = TextField(label=_("Merknad til steget"), rows=2, required=False)
            self.fields[field].widget.attrs["form"] = "deciding"  # it stands beside its step, outside the form

    def step_fields(self) -> dict[str, forms.BoundField]:
        return {step: self[field] for step, field in self.steps.items()}

    def step_comments(self) -> dict[str, str]:
        return {step: self.cleaned_data[field] for step, field in self.steps.items()}


class FilterForm(forms.Form):
    q = forms.CharField(label=_("Søk på navn eller saksnummer"), required=False, max_length=200)
    rutine = forms.ModelChoiceField(Procedure.objects.none(), label=_("Rutine"), empty_label=_("Alle"), required=False)
    eier = forms.ModelChoiceField(User.objects.none(), label=_("Saksbehandler"), empty_label=_("Alle"), required=False)
    side = forms.IntegerField(min_value=1, max_value=10**6, required=False)

    def __init__(self, *args: Any, unit: Unit, **options: Any) -> None:
        super().__init__(*args, **options)
        offer(self, rutine=unit.procedures.only("title"), eier=unit.members(Role.CASEWORKER))
