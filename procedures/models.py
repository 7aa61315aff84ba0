"""A procedure's editable draft, its frozen versions, and what the office has learned about its steps."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Self

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from lynus.accounts.models import Unit, User
from lynus.audit.models import Chain, Logged, Sealed
from lynus.providers.calls import Choice
from procedures.setups import Setup
from procedures.steps import Hint, Step
from regulations.editions import rulebook_of
from regulations.models import Edition
from regulations.rulebook import Rulebook


class Language(models.TextChoices):
    BOKMAL = "nb", _("Bokmål")
    NYNORSK = "nn", _("Nynorsk")


class ProcedureQuerySet(models.QuerySet["Procedure"]):
    def visible_to(self, user: User) -> Self:
        return self.filter(unit__in=user.units())


class Procedure(Chain):
    unit = models.ForeignKey(Unit, models.PROTECT, related_name="procedures")
    title = models.CharField(max_length=200)
    description = models.TextField()
    editions = models.ManyToManyField(Edition, related_name="procedures")
    published = models.ForeignKey("ProcedureVersion", models.PROTECT, null=True, related_name="+")

    step_data = models.JSONField(default=list)
    drafted_data = models.JSONField(default=list)  # the steps as the drafter gave them, which tells her edits apart
    steps_made = models.PositiveIntegerField(default=0)  # the last step id given; none is used twice
    model_data = models.JSONField(default=dict)  # the fields of a Setup that say who proposes
    dismissed = models.JSONField(default=list)  # keys of the suggestions that the owner has turned down

    # These are outside the version: they change no assessment.
    language = models.CharField(max_length=2, choices=Language, default=Language.BOKMAL)
    appeal_body = models.CharField(max_length=200, blank=True)
    second_review = models.BooleanField(default=True)

    objects = ProcedureQuerySet.as_manager()

    class Meta:
        ordering = ["title"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("procedures:detail", args=[self.pk])

    @property
    def steps(self) -> tuple[Step, ...]:
        """The draft, without its notes. `publishing.draft_setup` has all that a version would freeze."""
        return tuple(map(Step.model_validate, self.step_data))

    @steps.setter
    def steps(self, steps: Sequence[Step]) -> None:
        self.step_data = as_data(steps)

    @property
    def drafted(self) -> tuple[Step, ...]:
        return tuple(map(Step.model_validate, self.drafted_data))

    @property
    def model(self) -> Choice | None:
        return Choice(**chosen) if (chosen := self.model_data.get("model")) else None

    @property
    def rulebook(self) -> Rulebook:
        return rulebook_of(self.editions.all())


def as_data(steps: Sequence[Step]) -> list[dict[str, Any]]:
    return [step.model_dump(mode="json", exclude={"notes"}) for step in steps]


class VersionQuerySet(models.QuerySet["ProcedureVersion"]):
    def visible_to(self, user: User) -> Self:
        return self.filter(procedure__in=Procedure.objects.visible_to(user))


class ProcedureVersion(Sealed):
    procedure = models.ForeignKey(Procedure, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    checksum = models.CharField(max_length=64)
    checklist_checksum = models.CharField(max_length=64)
    setup_data = models.JSONField()
    edition_ids = models.JSONField()  # in the row itself, where the triggers and the digest cover them
    at = models.DateTimeField()
    by = models.ForeignKey(User, models.PROTECT, related_name="+")

    objects = VersionQuerySet.as_manager()

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["procedure", "number"], name="one_version_of_each_number"),
            models.UniqueConstraint(fields=["procedure", "checksum"], name="one_version_of_each_setup"),
        ]

    def __str__(self) -> str:
        return gettext("versjon %(number)s") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("procedures:version", args=[self.pk])

    @property
    def chain(self) -> Procedure:
        return self.procedure

    @property
    def editions(self) -> "models.QuerySet[Edition]":
        return Edition.objects.filter(pk__in=self.edition_ids)

    @cached_property
    def setup(self) -> Setup:
        return Setup.model_validate(self.setup_data)

    @cached_property
    def rulebook(self) -> Rulebook:
        return rulebook_of(self.editions)

    def breaks(self) -> Iterator[str]:
        if self.editions.count() != len(self.edition_ids):
            yield "en utgave av regelverket mangler"


class HintOffer(Logged):
    """What a reviewer has pointed at, waiting for the owner. Its words come from a case, so it goes once answered."""

    procedure = models.ForeignKey(Procedure, models.PROTECT, related_name="hint_offers")
    step = models.CharField(max_length=20)
    words = models.CharField(max_length=200)
    value = models.TextField(blank=True)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["at"]

    @property
    def hint(self) -> Hint:
        return Hint(words=self.words, value=self.value or None)


class NoteQuerySet(models.QuerySet["Note"]):
    def active(self) -> Self:
        return self.filter(approved__isnull=False, superseded=None)

    def waiting(self) -> Self:
        return self.filter(approved=None, superseded=None)


class Note(Logged):
    """Something that the office has learned about a step. It is superseded, never deleted, and never a legal basis."""

    class Sort(models.TextChoices):
        OBSERVATION = "observation", _("Observasjon")
        INFERENCE = "inference", _("Slutning")
        RULE = "rule", _("Regel")

    procedure = models.ForeignKey(Procedure, models.PROTECT, related_name="notes")
    step = models.CharField(max_length=20)
    sort = models.CharField(max_length=20, choices=Sort)
    text = models.TextField()
    source = models.CharField(max_length=200)
    written = models.DateTimeField()
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    approved = models.DateTimeField(null=True)
    superseded = models.DateTimeField(null=True)
    reason = models.TextField(blank=True)
    successor = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")

    objects = NoteQuerySet.as_manager()

    class Meta:
        ordering = ["written"]

    @property
    def chain(self) -> Procedure:
        return self.procedure
