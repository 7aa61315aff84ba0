"""The forms of a letter and of the office's stationery."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from cases.letters.models import Draft, Kind, Stationery
from cases.letters.sheets import KEY, edits_among
from cases.letters.wording import DEFAULTS, require_placeholders, text_of
from lynus.forms import DayField, TextField
from lynus.pages import refusals_on
from procedures.models import Language

GROUPS = {**dict(Kind.choices), "all": _("Alle brev")}
LONGEST_PARAGRAPH = 20_000  # a step's proposal and her own reasons together


class LetterForm(forms.Form):
    """The paragraphs come under keys of their own, which may be those of a letter that has changed since."""

    seen = forms.CharField(required=False)
    language = forms.ChoiceField(choices=Language.choices)
    switch = forms.ChoiceField(choices=Language.choices, required=False)
    address = forms.CharField(label=_("Mottakerens adresse"), required=False, max_length=500)
    due = DayField(label=_("Dato"), required=False)

    def clean(self) -> None:
        if any(len(text) > LONGEST_PARAGRAPH for text in self._paragraphs().values()):
            raise forms.ValidationError(_("Et avsnitt kan ha høyst 20 000 tegn. Kort det ned."))

    def fill(self, draft: Draft) -> None:
        """Also from a form that is not valid, so that the page can show all that was typed."""
        self.full_clean()
        draft.language = self.cleaned_data.get("language", draft.language)
        draft.due = None if draft.kind == Kind.DECISION else self.cleaned_data.get("due")
        draft.address, draft.edits = self.data.get("address", ""), edits_among(self._paragraphs())

    def _paragraphs(self) -> dict[str, str]:
        return {key: self.data[key] for key in self.data if key.startswith(KEY) and key.isprintable()}


class StationeryForm(forms.Form):
    """Has a field `<language>_<name>` for each fixed text."""

    seen = forms.CharField()
    sender = forms.CharField(label=_("Avsender"), max_length=200)
    address = TextField(label=_("Postadresse"), rows=2, required=False)
    contact = TextField(
        label=_("Telefon og e-post"),
        help_text=_("Står i brevhodet og under «Har du spørsmål?». Er feltet tomt, brukes saksbehandlerens e-post."),
        rows=2,
        required=False,
    )

    def __init__(self, data: Any, stationery: Stationery) -> None:
        super().__init__(data, initial=vars(stationery))
        names = [name for name, entry in DEFAULTS.items() if "group" in entry]
        self.texts = {f"{language}_{name}": (language, name) for name in names for language in Language.values}
        for field, (language, name) in self.texts.items():
            text = text_of(stationery, language, name)
            label = f"{_(DEFAULTS[name]['label'])}, {Language(language).label.lower()}"
            rows = len(text) // 65 + text.count("\n") + 1
            self.fields[field] = TextField(label=label, initial=text, rows=rows, required=False)
            self.fields[field].widget.attrs["lang"] = language

    def clean(self) -> None:
        for field, (_language, name) in self.texts.items():
            if text := self.cleaned_data.get(field):
                with refusals_on(self, field):
                    require_placeholders(name, text)

    def groups(self) -> Iterator[tuple[object, list[forms.BoundField], bool]]:
        """Each with its fields, and whether one of them is at fault."""
        for group, title in GROUPS.items():
            fields = [self[field] for field, (_, name) in self.texts.items() if DEFAULTS[name]["group"] == group]
            yield title, fields, any(field.errors for field in fields)

    def typed_texts(self) -> dict[tuple[str, str], str]:
        return {text: self.cleaned_data[field] for field, text in self.texts.items()}
