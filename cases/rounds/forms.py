"""The forms of a round."""

from datetime import datetime, timedelta
from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

TONIGHT = 22  # o'clock


def tonight() -> datetime:
    now = timezone.localtime()
    start = now.replace(hour=TONIGHT, minute=0, second=0, microsecond=0)
    return start if start > now else start + timedelta(days=1)


class IdsField(forms.Field):
    """Whether she may run these cases is for the verb to say."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> set[UUID]:
        return {forms.UUIDField().clean(each) for each in value or ()}


class RoundForm(forms.Form):
    cases = IdsField(required=False)
    at = forms.DateTimeField(
        label=_("Eller start på et senere tidspunkt"),
        required=False,
        initial=tonight,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )
    later = forms.BooleanField(required=False)
    key = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)  # sending the form twice starts one round
    priced = forms.CharField(required=False)  # names the cases whose cost she was shown

    def clean(self) -> None:
        if not self.cleaned_data["later"]:
            self.errors.pop("at", None)
            self.cleaned_data["at"] = None
        elif self.cleaned_data.get("at", "invalid") is None:
            self.add_error("at", _("Skriv når runden skal starte."))


class AcrossForm(forms.Form):
    """Which step she is reviewing across a round, and the case that she has just left."""

    rutine = forms.UUIDField()
    steg = forms.CharField()
    etter = forms.UUIDField(required=False)
