"""A final letter, the edits that lead up to one, and the office's letterhead and fixed wording."""

from collections.abc import Iterator
from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from cases.models import Case
from cases.models.cases import DISPOSED, PURGED, CaseRecord
from lynus import files
from lynus.accounts.models import Unit, User
from lynus.audit.models import Logged, Sealed
from procedures.models import Language


class Kind(models.TextChoices):
    DECISION = "decision", _("Vedtaksbrev")
    REQUEST = "request", _("Mangelbrev")
    INTERIM = "interim", _("Foreløpig svar")


class Letters(models.QuerySet["Letter"]):
    def visible_to(self, user: User) -> Self:
        return self.filter(case__in=Case.objects.visible_to(user))


class Letter(CaseRecord):
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    language = models.CharField(max_length=2, choices=Language)
    name = models.CharField(max_length=100)  # of its files, less the ending
    address = models.TextField(default="")
    due = models.DateField(null=True)  # the day by which it asks for an answer, or promises one
    pdf_path = models.CharField(max_length=200)
    pdf_sha256 = models.CharField(max_length=64)
    docx_path = models.CharField(max_length=200)
    docx_sha256 = models.CharField(max_length=64)

    objects = Letters.as_manager()

    def __str__(self) -> str:
        return self.get_kind_display().lower()

    def file(self, ending: str) -> tuple[str, bytes]:
        return f"{self.name}.{ending}", files.fetch({"pdf": self.pdf_path, "docx": self.docx_path}[ending])

    def breaks(self) -> Iterator[str]:
        yield from files.breaks(self.pdf_path, self.pdf_sha256)
        yield from files.breaks(self.docx_path, self.docx_sha256)

    def files(self) -> list[tuple[str, bytes]]:
        """The PDF and the DOCX, under names that no other letter of the case has."""
        return [self.file("pdf"), self.file("docx")]


class Draft(Logged):
    """What people have chosen and typed for a letter. The rest is built anew from the case every time."""

    erased_by = (DISPOSED, PURGED)  # an edited paragraph can repeat a document

    case = models.ForeignKey(Case, models.PROTECT, related_name="letter_drafts")
    kind = models.CharField(max_length=10, choices=Kind)
    language = models.CharField(max_length=2, choices=Language)
    address = models.TextField(default="")
    due = models.DateField(null=True)
    edits = models.JSONField(default=dict)  # her text, by the key of the paragraph that it replaces

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "kind"], name="one_draft_of_each_kind")]

    @property
    def chain(self) -> Case:
        return self.case


class Stationery(Sealed):
    """Each change is a new row, and the latest counts."""

    unit = models.ForeignKey(Unit, models.PROTECT, related_name="stationery")
    at = models.DateTimeField(default=timezone.now)
    sender = models.CharField(max_length=200)
    address = models.TextField(default="")
    contact = models.TextField(default="")
    wording = models.JSONField(default=dict)  # by language and name, only where it differs from the default

    class Meta:
        ordering = ["at"]

    @property
    def chain(self) -> Unit:
        return self.unit
