"""Writing a practice note, and superseding one."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from procedures.forms.seen import SeenForm
from procedures.models import Note
from procedures.steps import Step

LONGEST_NOTE = 1000


class NoteForm(SeenForm):
    step = forms.ChoiceField(label=_("Steg"))
    sort = forms.ChoiceField(
        label=_("Hva slags notat"),
        help_text=_("Noe dere har sett, noe dere slutter av det, eller en regel for hvordan dere gjør det."),
        choices=Note.Sort,
        widget=forms.RadioSelect,
    )
    text = forms.CharField(
        label=_("Notat"),
        help_text=_("Skriv generelt, uten navn eller opplysninger om enkeltpersoner."),
        max_length=LONGEST_NOTE,
        widget=forms.Textarea({"rows": 4}),
    )
    source = forms.CharField(
        label=_("Kilde"), help_text=_("Et saksnummer, et møte eller en uttalelse."), max_length=200
    )

    def __init__(self, data: Any, steps: Sequence[Step], step_id: str) -> None:
        super().__init__(data, initial={"step": step_id})
        self.offer("step", [(step.id, f"{n}. {step.question[:70]}") for n, step in enumerate(steps, 1)])


class SupersedeForm(forms.Form):
    reason = forms.CharField(label=_("Hvorfor gjelder det ikke lenger?"), max_length=200)
    successor = forms.CharField(
        label=_("Notatet som skal erstatte det (valgfritt)"),
        max_length=LONGEST_NOTE,
        widget=forms.Textarea({"rows": 4}),
        required=False,
    )
