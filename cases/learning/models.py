"""The choice of old or new rules, how far the overrides have been gone through, and what a trial keeps for a while."""

from datetime import timedelta
from functools import cached_property
from uuid import uuid4

from django.db import models
from django.utils import timezone
from pydantic import TypeAdapter

from cases.agents.application import Application, File
from cases.agents.results import Fault, Grounded
from cases.inputs import application_of
from cases.models import Case
from cases.models.cases import DISPOSED, PURGED, CaseRecord
from lynus.accounts.models import User
from lynus.frozen import Frozen
from procedures.models import Procedure, ProcedureVersion
from procedures.steps import Outcome

KEPT_HOURS = 8  # a trial, with the text of its samples
SILENCE = timedelta(seconds=30)  # a trial that gives no sign of life for this long has lost its process


class Transition(CaseRecord):
    """A person's choice between the version that the case had and the one that was published."""

    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    old = models.ForeignKey(ProcedureVersion, models.PROTECT, related_name="+")
    new = models.ForeignKey(ProcedureVersion, models.PROTECT, related_name="+")
    moved = models.BooleanField()
    reasons = models.TextField()


class GoneThrough(models.Model):
    """The owner has been through the overrides up to this time."""

    procedure = models.OneToOneField(Procedure, models.PROTECT, primary_key=True, related_name="+")
    until = models.DateTimeField()


class Result(Frozen):
    """What a trial gave for one step."""

    grounded: Grounded | None = None
    fault: Fault | None = None
    stop: str = ""  # why no model answered
    second_reader_agrees: bool | None = None

    @property
    def outcome(self) -> Outcome | None:
        return self.grounded.outcome if self.grounded else None


FILES = TypeAdapter(tuple[File, ...])
RESULTS = TypeAdapter(dict[str, Result])  # by step id


class Trial(models.Model):
    """One person's latest trial of a procedure's draft."""

    procedure = models.ForeignKey(Procedure, models.PROTECT, related_name="trials")
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    setup_data = models.JSONField()
    edition_ids = models.JSONField()
    published = models.ForeignKey(ProcedureVersion, models.PROTECT, null=True, related_name="+")  # None if the same
    total = models.PositiveIntegerField()
    done = models.PositiveIntegerField(default=0)
    alive = models.DateTimeField(default=timezone.now)
    finished = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["procedure", "by"], name="one_trial_to_a_person")]

    @cached_property
    def draft(self) -> ProcedureVersion:
        """The draft as it was tried, in the shape of a version. It is never saved."""
        return ProcedureVersion(procedure=self.procedure, setup_data=self.setup_data, edition_ids=self.edition_ids)

    @property
    def running(self) -> bool:
        return not self.finished and timezone.now() - self.alive < SILENCE


class TrialRow(models.Model):
    """A case or a sample in a trial. Its results may repeat a document, and so go when one does."""

    erased_by = (DISPOSED, PURGED)

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    trial = models.ForeignKey(Trial, models.CASCADE, related_name="rows")
    case = models.ForeignKey(Case, models.PROTECT, null=True, related_name="+")
    place = models.PositiveSmallIntegerField()
    # A sample's text and date. The uploaded files themselves are not kept.
    files = models.TextField(default="[]")
    received = models.DateField(null=True)
    name = models.TextField(default="")
    draft_data = models.TextField(default="{}")
    published_data = models.TextField(default="{}")

    class Meta:
        ordering = ["place"]

    def __str__(self) -> str:
        return f"{self.case} {self.case.applicant}" if self.case else self.name

    @cached_property
    def application(self) -> Application:
        return application_of(self.case) if self.case else Application(FILES.validate_json(self.files), self.received)

    @cached_property
    def draft(self) -> dict[str, Result]:
        return RESULTS.validate_json(self.draft_data)

    @cached_property
    def published(self) -> dict[str, Result]:
        return RESULTS.validate_json(self.published_data)
