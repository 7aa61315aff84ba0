"""How forms look, and the fields that Django lacks."""

from collections.abc import Iterable, Iterator
from typing import Any, cast

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.core.validators import MaxLengthValidator
from django.db.models import QuerySet
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict

from lynus.documents import limits


class Renderer(TemplatesSetting):
    form_template_name = "parts/form.html"
    field_template_name = "parts/field.html"


def posted(request: HttpRequest) -> QueryDict | None:
    """The data to bind a form to. A post with no fields is still a post."""
    return request.POST if request.method == "POST" else None


def contents(uploads: Iterable[UploadedFile]) -> Iterator[tuple[str, bytes]]:
    """Names and bytes. Of an oversized file, just enough is read for the reader to refuse it."""
    return ((str(upload.name), upload.read(limits.FILE_BYTES + 1)) for upload in uploads)


def offer(form: forms.Form, **choices: QuerySet[Any]) -> None:
    """Gives model fields the records that this user may choose among."""
    for name, records in choices.items():
        cast(forms.ModelChoiceField, form.fields[name]).queryset = records


class TextField(forms.CharField):
    """Free text. Its limit is not put on the widget, where a browser would cut pasted text short without a word."""

    default_validators = [MaxLengthValidator(10_000)]

    def __init__(self, *, rows: int = 3, **options: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **options)


class DayField(forms.DateField):
    widget = forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"})


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.Field):
    """Several uploads. An empty or odd file is let through, for the reader to name what is wrong with it."""

    widget = FilesInput

    def to_python(self, value: Any) -> list[UploadedFile]:
        return list(value or ())
