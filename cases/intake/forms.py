"""The forms of intake: the drop, and one row of what it would make."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any
from uuid import UUID

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from cases.intake.models import Candidate
from cases.intake.unpacking import MOST_BYTES, Named
from cases.opening import YEARS
from lynus.forms import FilesField
from procedures.models import Procedure


class DropForm(forms.Form):
    dropped = FilesField(required=False)
    paths = forms.JSONField(required=False)  # from intake.js, since Django keeps no folders in an upload's name

    def uploads(self) -> Iterator[Named]:
        files, paths = self.cleaned_data["dropped"], self.cleaned_data["paths"]
        if not isinstance(paths, list) or len(paths) != len(files):
            paths = [file.name for file in files]
        return ((str(path), file.read(MOST_BYTES + 1)) for path, file in zip(paths, files, strict=True))


class DetailsForm(forms.Form):
    """Nothing is required here, so that half-done work can be kept."""

    procedure_id = forms.TypedChoiceField(coerce=UUID, empty_value=None, required=False)
    received = forms.DateField(required=False)

    def __init__(self, *args: Any, procedures: Sequence[Procedure], **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["procedure_id"].choices = [(each.pk, each.title) for each in procedures]  # type: ignore[attr-defined]

    def clean_received(self) -> date | None:
        received: date | None = self.cleaned_data["received"]
        if received and received.year not in YEARS:
            raise forms.ValidationError(_("Kontroller årstallet. Skriv det med fire sifre."))
        return received


class RowForm(DetailsForm):
    applicant = forms.CharField(max_length=200, required=False)
    left_out = forms.BooleanField(required=False)
    marked = forms.BooleanField(required=False)  # for merging; not kept

    def __init__(self, candidate: Candidate, data: QueryDict | None, procedures: Sequence[Procedure]) -> None:
        self.candidate = candidate
        # A row that came from another window after this page was made is not in the post, and is left alone.
        sent = data if data is not None and f"{candidate.pk}-applicant" in data else None
        initial = vars(candidate) | {"received": str(candidate.received or "")}
        super().__init__(sent, procedures=procedures, prefix=str(candidate.pk), initial=initial)

    def save(self) -> None:
        """Keeps each field that is in order, whatever is wrong with the others."""
        self.full_clean()
        stored = vars(self.candidate)
        if changed := {name: value for name, value in self.cleaned_data.items() if value != stored.get(name, value)}:
            Candidate.objects.filter(pk=self.candidate.pk).update(**changed)
            stored.update(changed)
