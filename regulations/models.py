"""A regulation, its editions, which never change, and the upload that waits for a look before it is kept."""

from collections.abc import Iterator
from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext

from lynus import files
from lynus.accounts.models import Role, Unit, User
from lynus.audit.models import Chain, Guarded, Sealed
from regulations.paragraphs import Numbered
from regulations.paragraphs import Paragraph as Words


class Regulations(models.QuerySet["Regulation"]):
    def visible_to(self, user: User) -> "Regulations":
        return self.filter(unit__in=user.units())


class Regulation(Chain):
    unit = models.ForeignKey(Unit, models.PROTECT, related_name="regulations")
    title = models.TextField()  # that of its latest edition

    objects = Regulations.as_manager()

    class Meta:
        ordering = ["title"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("regulations:regulation", args=[self.pk])

    @property
    def latest(self) -> "Edition":
        return self.editions.all()[0]


class Editions(models.QuerySet["Edition"]):
    def visible_to(self, user: User) -> "Editions":
        return self.filter(regulation__unit__in=user.units())


class Edition(Sealed):
    regulation = models.ForeignKey(Regulation, models.PROTECT, related_name="editions")
    number = models.PositiveIntegerField()
    title = models.TextField()
    in_force = models.DateField(null=True)
    checksum = models.CharField(max_length=64, db_index=True)  # of its paragraphs
    file_name = models.TextField()
    file_path = models.CharField(max_length=200)
    file_sha256 = models.CharField(max_length=64)
    corrected_path = models.CharField(max_length=200, default="")  # the text version, if it was corrected by hand
    corrected_sha256 = models.CharField(max_length=64, default="")
    at = models.DateTimeField()
    by = models.ForeignKey(User, models.PROTECT, related_name="+")

    objects = Editions.as_manager()

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["regulation", "number"], name="one_edition_of_each_number")]

    def __str__(self) -> str:
        return gettext("%(title)s, utgave %(number)s") % {"title": self.title, "number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("regulations:edition", args=[self.pk])

    @property
    def chain(self) -> Regulation:
        return self.regulation

    def load(self) -> Numbered:
        """Reads the rows afresh. Pages use `editions.numbered_of`, which keeps them."""
        rows = self.paragraphs.order_by("number").values_list("number", "address", "text", "heading", "lead_in")
        return Numbered(self.title, tuple(Words(*row) for row in rows), self.in_force)

    def breaks(self) -> Iterator[str]:
        yield from files.breaks(self.file_path, self.file_sha256)
        if self.corrected_path:
            yield from files.breaks(self.corrected_path, self.corrected_sha256)
        if self.load().checksum != self.checksum:
            yield "avsnittene er endret"


class Paragraph(Guarded):
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="paragraphs")
    number = models.PositiveIntegerField()
    address = models.TextField(null=True)  # noqa: DJ001 - having no address is not having an empty one
    text = models.TextField()
    heading = models.TextField()
    lead_in = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["edition", "number"], name="one_paragraph_of_each_number")]


class Uploads(models.QuerySet["Upload"]):
    def visible_to(self, user: User) -> "Uploads":
        return self.filter(unit__in=user.units(Role.PROCEDURE_OWNER))


class Upload(models.Model):
    """A file that is numbered and shown, but not yet kept. Nothing rests on it, so it is outside the log."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    unit = models.ForeignKey(Unit, models.PROTECT, related_name="+")
    regulation = models.ForeignKey(Regulation, models.PROTECT, null=True, related_name="+")  # for a new edition
    name = models.TextField()
    content = models.BinaryField()
    text = models.TextField()  # the text version
    corrected = models.BooleanField(default=False)
    at = models.DateTimeField(auto_now_add=True)

    objects = Uploads.as_manager()

    def get_absolute_url(self) -> str:
        return reverse("regulations:preview", args=[self.pk])
