"""The forms for adding a regulation and correcting its text."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _


class SourceForm(forms.Form):
    file = forms.FileField(
        label=_("Velg en fil"),
        help_text=_("XML fra Lovdata, PDF, Word, ODT, nettside, Markdown eller ren tekst."),
        required=False,
        allow_empty_file=True,  # the reader says what is wrong with it
    )
    text = forms.CharField(
        label=_("Eller lim inn teksten"),
        help_text=_("Ha tittelen øverst, og en tom linje mellom leddene."),
        required=False,
        widget=forms.Textarea({"rows": 12}),
    )

    def clean(self) -> dict[str, Any]:
        given = [name for name in ("file", "text") if self.cleaned_data.get(name)]
        if len(given) > 1:
            raise forms.ValidationError(_("Du har både valgt en fil og limt inn tekst. Bruk bare én av delene."))
        if not given and not self.errors:
            raise forms.ValidationError(_("Velg en fil, eller lim inn teksten."))
        return self.cleaned_data

    def named_bytes(self) -> tuple[str, bytes]:
        if file := self.cleaned_data["file"]:
            return file.name, file.read()
        text = self.cleaned_data["text"]
        ending = "md" if re.search(r"^#{1,6} ", text, re.MULTILINE) else "txt"
        return f"Innlimt tekst.{ending}", text.encode()


class CorrectionForm(forms.Form):
    text = forms.CharField(label=_("Tekstversjon"), widget=forms.Textarea({"rows": 28, "spellcheck": "false"}))
