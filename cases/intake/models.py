"""What a caseworker has dropped and not yet confirmed. It is hers alone, and it does not last."""

from datetime import datetime, timedelta
from functools import cached_property
from typing import Self
from uuid import uuid4

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext

from cases.readings import restored
from lynus.accounts.models import Role, Unit, User
from lynus.documents.blocks import Document
from lynus.refusal import retold
from procedures.models import Procedure

HOURS_KEPT = 24


class Candidates(models.QuerySet["Candidate"]):
    def visible_to(self, user: User) -> Self:
        return self.filter(by=user, unit__in=user.units(Role.CASEWORKER), expires__gt=timezone.now())


def expiry() -> datetime:
    return timezone.now() + timedelta(hours=HOURS_KEPT)


class Candidate(models.Model):
    """A case that would be made. The case gets the same id, so confirming twice makes it once."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    unit = models.ForeignKey(Unit, models.PROTECT, related_name="+")
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    expires = models.DateTimeField(default=expiry, db_index=True)
    name = models.TextField()  # the folder or file that it came from
    procedure = models.ForeignKey(Procedure, models.SET_NULL, null=True, related_name="+")
    applicant = models.CharField(max_length=200, default="")
    names = models.JSONField(default=list)  # offered in the applicant's field
    received = models.DateField(null=True)
    left_out = models.BooleanField(default=False)

    objects = Candidates.as_manager()

    class Meta:
        ordering = ["expires", "name", "pk"]

    @property
    def incomplete(self) -> bool:
        return not self.left_out and not (self.procedure_id and self.applicant and self.received)

    @cached_property
    def divisible(self) -> bool:
        return len({file.source for file in self.files.all()}) > 1


class StagedFile(models.Model):
    """The bytes lie in the row, so that they go in the same transaction, and no crash leaves a file behind."""

    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="files")
    source = models.TextField()  # the dropped file's path; an e-mail's attachments have the e-mail's
    name = models.TextField()
    media_type = models.CharField(max_length=100)
    sha256 = models.CharField(max_length=64)
    is_application = models.BooleanField()
    notices = models.JSONField()
    unread = models.TextField()
    blocks = models.TextField()
    content = models.BinaryField()

    class Meta:
        ordering = ["pk"]

    @property
    def base_name(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def why_unread(self) -> str:
        return retold(self.unread, gettext)

    def as_read(self, folder: str = "") -> Document:
        """Named from below `folder`."""
        return restored(self, self.name.removeprefix(folder), bytes(self.content))


def listed(candidates: Candidates) -> list[Candidate]:
    """With their files, less what the files hold."""
    return list(candidates.prefetch_related(models.Prefetch("files", StagedFile.objects.defer("blocks", "content"))))
