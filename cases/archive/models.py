"""That a case was handed out or disposed of, and the erasing that is not yet finished."""

from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from cases.models import Case, Document
from cases.models.cases import CaseRecord
from lynus.accounts.models import User
from lynus.audit.models import Logged, Sealed


class Export(CaseRecord):
    """The seal of one case file: see `lynus.audit.bundles`."""

    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    contents = models.CharField(max_length=64)


class DisposalRequest(Logged):
    """Waits for a second person. It goes when she has answered."""

    case = models.OneToOneField(Case, models.PROTECT, related_name="disposal_request")
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    reasons = models.TextField()

    @property
    def chain(self) -> Case:
        return self.case


class PurgeRequest(Logged):
    """In a closed case, a purge waits for a second person. It goes with its document."""

    case = models.ForeignKey(Case, models.PROTECT, related_name="purge_requests")
    document = models.OneToOneField(Document, models.CASCADE, related_name="+")
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    @property
    def chain(self) -> Case:
        return self.case


class Disposal(Sealed):
    """What stays of a case that is disposed of: why, and which two people agreed."""

    case = models.OneToOneField(Case, models.PROTECT, related_name="disposal")
    asked_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    reasons = models.TextField()

    @property
    def chain(self) -> Case:
        return self.case


def next_try() -> datetime:
    return timezone.now() + timedelta(seconds=15)


class Leftover(models.Model):
    """What no transaction can erase. It is noted in the one that erases the rows, so a crash cannot forget it."""

    paths = models.JSONField()
    due = models.DateTimeField(default=next_try)
