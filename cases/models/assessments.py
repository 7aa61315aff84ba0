"""What happens to a step: a job asks for a proposal, and a person gives her approval."""

from collections.abc import Iterator
from functools import cached_property
from itertools import dropwhile
from uuid import UUID

from django.db import models
from django.utils.translation import gettext, gettext_lazy

from cases.agents.results import Fault, Grounded
from cases.models.cases import DISPOSED, PURGED, Case, CaseRecord
from lynus import checksums
from lynus.accounts.models import User
from lynus.audit.models import Event, Guarded
from procedures.models import ProcedureVersion
from procedures.steps import Outcome

OUTCOMES = [(outcome.value, gettext_lazy(outcome.label)) for outcome in Outcome]


class Job(models.Model):
    """A step that waits for its proposal. The row goes in the transaction that keeps the proposal."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        PAUSED = "paused"
        FAILED = "failed"

    case = models.ForeignKey(Case, models.PROTECT, related_name="jobs")
    step_id = models.CharField(max_length=40)
    position = models.PositiveSmallIntegerField()
    earlier = models.CharField(max_length=20, default="")  # the approved outcome of the step that it depends on
    inputs = models.CharField(max_length=64)
    choice = models.TextField(default="")  # the model, as JSON; empty for the built-in agent
    leads = models.BooleanField(default=False)  # its case's first call to this model, which fills the cache
    due = models.DateTimeField()
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    trouble = models.TextField(default="")
    lease = models.UUIDField(null=True)
    leased_until = models.DateTimeField(null=True)
    claims = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "step_id"], name="one_job_to_a_step")]
        indexes = [models.Index(fields=["status", "due"])]


class StepRecord(CaseRecord):
    version = models.ForeignKey(ProcedureVersion, models.PROTECT, related_name="+")
    step_id = models.CharField(max_length=40)
    inputs = models.CharField(max_length=64)  # a checksum; when the step's inputs give another, this record is stale

    class Meta(CaseRecord.Meta):
        abstract = True


class Proposal(StepRecord):
    outcome = models.CharField(max_length=20, choices=OUTCOMES, default="")
    fault = models.CharField(max_length=30, default="")  # why it was withheld
    made_by = models.TextField(default="")  # model and provider; empty for the built-in agent
    second_reader_agrees = models.BooleanField(null=True)
    prose_digest = models.CharField(max_length=64)

    @cached_property
    def grounded(self) -> Grounded | None:
        """None when it was withheld, or when its prose has been purged."""
        kept = hasattr(self, "prose") and self.prose.grounded
        return Grounded.model_validate_json(kept) if kept else None

    @property
    def why_withheld(self) -> str:
        return gettext(Fault(self.fault).label) if self.fault else ""

    def breaks(self) -> Iterator[str]:
        if hasattr(self, "prose"):
            if self.prose.digest() != self.prose_digest or self.prose.case_id != self.case_id:
                yield "teksten er endret"
        elif not Event.objects.filter(chain=self.case_id, action=PURGED, at__gte=self.at).exists():
            yield "teksten er fjernet"


class Prose(Guarded):
    """A proposal's words. They may repeat a document, and so must be able to go with it."""

    chain_column = "case_id"
    erased_by = (DISPOSED, PURGED)

    case = models.ForeignKey(Case, models.PROTECT, related_name="+")
    proposal = models.OneToOneField(Proposal, models.PROTECT, primary_key=True, related_name="prose")
    grounded = models.TextField()  # JSON; empty when the proposal was withheld
    salt = models.CharField(max_length=32)

    def digest(self) -> str:
        return checksums.of_json([self.salt, self.grounded])


class Exchange(CaseRecord):
    """What was sent to a model and what came back, also when no proposal came of it. It is for the auditor alone."""

    erased_by = (DISPOSED, PURGED)

    position = models.PositiveSmallIntegerField()  # the step's
    model = models.TextField()
    sent = models.TextField()
    received = models.TextField()

    @classmethod
    def may_be_gone(cls, pk: UUID, events: list[Event]) -> bool:
        since = dropwhile(lambda event: event.record_id != pk, events)
        return any(event.action in cls.erased_by for event in since)


class Approval(StepRecord):
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    outcome = models.CharField(max_length=20, choices=OUTCOMES)
    reasons = models.TextField(default="")  # her own words
    corrected = models.JSONField(default=dict)  # the values that she typed, by name
    calculation = models.TextField(default="")  # what code made of them
    proposal = models.ForeignKey(Proposal, models.PROTECT, null=True, related_name="+")
    # She chose another outcome than the proposed one, or corrected a value behind it. Stored so that it can be indexed.
    overrides = models.BooleanField(default=False)
    screen = models.JSONField()  # what else stood before her, by id: see `cases.approvals.on_screen`

    class Meta(StepRecord.Meta):
        indexes = [
            models.Index(fields=["version", "at"]),
            models.Index(fields=["version", "at"], condition=models.Q(overrides=True), name="overrides_by_version"),
        ]

    @property
    def follows_proposal(self) -> bool:
        return bool(self.proposal and self.proposal.outcome) and not self.overrides
