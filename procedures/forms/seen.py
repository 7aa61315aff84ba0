"""A form that says what stood on her screen, so that two tabs cannot overwrite each other."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django import forms

from lynus.pages import refusals_on
from procedures.editing import Changed


class SeenForm(forms.Form):
    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    outdated = False  # the page must show what is stored now, beside what she typed

    def __init__(self, data: Any, seen: str = "", initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial={**(initial or {}), "seen": seen})

    def offer(self, name: str, choices: Sequence[tuple[Any, Any]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    @contextmanager
    def saving(self) -> Iterator[str]:
        """Gives what she saw. After a clash she keeps what she typed, and a second try goes through."""
        with refusals_on(self):
            try:
                yield self.cleaned_data["seen"]
            except Changed:
                self.data, self.outdated = self.data.copy(), True  # type: ignore[attr-defined]
                self.data["seen"] = self.initial["seen"]
                raise
