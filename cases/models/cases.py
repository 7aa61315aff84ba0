"""A case, who may see it, and its documents."""

from collections.abc import Iterator
from datetime import date
from functools import cached_property
from typing import ClassVar, Self

from django.core.exceptions import PermissionDenied
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cases.agents.application import REGISTERED, File
from cases.readings import BLOCKS, restored
from lynus import files
from lynus.accounts.models import Role, Unit, User
from lynus.audit.models import Chain, Event, Sealed
from lynus.documents.blocks import Document as Read
from lynus.documents.blocks import Notice
from lynus.refusal import Refusal, retold
from procedures.models import ProcedureVersion

READERS = (Role.CASEWORKER, Role.REVIEWER, Role.DECISION_MAKER, Role.PROCEDURE_OWNER, Role.AUDITOR)
LOCKED, DISPOSED, PURGED = "case.locked", "case.disposed", "document.purged"


class State(models.TextChoices):
    NEW = "new", _("Ikke startet")
    ASSESSING = "assessing", _("Til vurdering")
    ON_HOLD = "on_hold", _("På vent")
    RECOMMENDED = "recommended", _("Til vedtak")
    CLOSED = "closed", _("Avsluttet")
    DISPOSED = "disposed", _("Kassert")


UNDER_REVIEW = (State.ASSESSING, State.ON_HOLD)
OPEN = (State.NEW, *UNDER_REVIEW, State.RECOMMENDED)
MOVES = {
    State.NEW: {State.ASSESSING, State.CLOSED},
    State.ASSESSING: {State.ON_HOLD, State.RECOMMENDED, State.CLOSED},
    State.ON_HOLD: {State.ASSESSING, State.ON_HOLD, State.RECOMMENDED, State.CLOSED},
    State.RECOMMENDED: {State.ASSESSING, State.CLOSED},
    State.CLOSED: {State.DISPOSED},
    State.DISPOSED: set(),
}


class Cases(models.QuerySet["Case"]):
    def visible_to(self, user: User) -> Self:
        recused = Recusal.objects.filter(by=user).values("case")
        return self.filter(unit__in=user.units(*READERS)).exclude(pk__in=recused)

    def lock(self) -> None:
        """Whoever changes several cases does this first. With one order of locking, two people cannot deadlock."""
        list(self.order_by("year", "serial").select_for_update(of=["self"], no_key=True).values_list("pk"))


class Case(Chain):
    unit = models.ForeignKey(Unit, models.PROTECT, related_name="cases")
    year = models.PositiveSmallIntegerField()
    serial = models.PositiveIntegerField()
    version = models.ForeignKey(ProcedureVersion, models.PROTECT, related_name="cases")
    applicant = models.CharField(max_length=200)
    folded = models.TextField()  # the applicant in lower case: SQLite's LIKE does not fold Ø
    received = models.DateField(null=True)  # None once it is disposed of
    due = models.DateField(null=True)
    owner = models.ForeignKey(User, models.PROTECT, null=True, related_name="cases")
    state = models.CharField(max_length=20, choices=State, default=State.NEW)
    held_until = models.DateField(null=True)
    follows = models.ForeignKey("self", models.PROTECT, null=True, related_name="followed_by")  # appeal or correction
    invented = models.BooleanField(default=False)  # holds nothing but the demo's own files
    # Stands for the documents among a step's inputs. It stays as it is once the case is closed.
    documents_checksum = models.CharField(max_length=64, default="")
    next_passage = models.PositiveIntegerField(default=REGISTERED + 1)  # a purged file's numbers are never used again

    objects = Cases.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["unit", "year", "serial"], name="one_case_to_a_number")]
        indexes = [
            models.Index(fields=["unit", "state", "due"]),
            models.Index(fields=["owner", "state", "due"]),
            models.Index(fields=["unit", "folded", "id"]),  # a search by name reads this, and not the table
        ]

    def __str__(self) -> str:
        return f"{self.year % 100:02}/{self.serial}"

    def get_absolute_url(self) -> str:
        return reverse("cases:detail", args=[self.pk])

    @property
    def is_open(self) -> bool:
        return self.state in OPEN

    @property
    def under_review(self) -> bool:
        return self.state in UNDER_REVIEW

    @property
    def deadline(self) -> date | None:
        """The day that she is waiting for, or working towards."""
        return self.held_until if self.state == State.ON_HOLD else self.due if self.is_open else None

    @property
    def overdue(self) -> bool:
        return self.deadline is not None and self.deadline < timezone.localdate()

    def enter(self, by: User, *roles: Role, states: tuple[State, ...] = OPEN) -> None:
        """How every verb begins: locks the case, and checks that this person may act on it as it now stands."""
        self.lock()
        by.require(self.unit, *roles)
        if self.recusals.filter(by=by).exists():
            raise PermissionDenied
        if self.state not in states:
            raise self._wrong_state()

    def move(self, state: State) -> None:
        if state not in MOVES[State(self.state)]:
            raise self._wrong_state()
        self.state = state
        self.save()

    def sealed_by(self, log: list[Event]) -> Event | None:
        """From its closing until its disposal, its version, applicant and dates never change."""
        events = {event.action: event for event in log}
        return None if DISPOSED in events else events.get(LOCKED)

    def _wrong_state(self) -> Refusal:
        state = self.get_state_display().lower()
        return Refusal("Dette går ikke når saken er %(state)s. Se hvordan saken står nå.", state=state)


class CaseRecord(Sealed):
    """Something in a case that never changes, and that goes only when the case is disposed of."""

    chain_column = "case_id"
    erased_by: ClassVar[tuple[str, ...]] = (DISPOSED,)

    case = models.ForeignKey(Case, models.PROTECT, related_name="%(class)ss")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        ordering = ["at"]

    @property
    def chain(self) -> Case:
        return self.case


class Document(CaseRecord):
    erased_by = (DISPOSED, PURGED)

    name = models.TextField()
    media_type = models.CharField(max_length=100)
    path = models.CharField(max_length=200)
    sha256 = models.CharField(max_length=64, db_index=True)
    first_passage = models.PositiveIntegerField()
    blocks = models.TextField()  # JSON, kept as text so that its digest is the same on every database
    wholly_read = models.BooleanField()
    notices = models.JSONField(default=list)
    unread = models.TextField(default="")  # why it could not be read

    class Meta:
        ordering = ["first_passage"]

    def __str__(self) -> str:
        return self.name

    @cached_property
    def file(self) -> File:
        return File(self.name, self.media_type, self.wholly_read, self.first_passage, BLOCKS.validate_json(self.blocks))

    def as_read(self) -> Read:
        """For another case to keep a copy of its own."""
        return restored(self, self.name, files.fetch(self.path))

    @property
    def warnings(self) -> list[str]:
        """What the reviewer must know that the passages do not show."""
        if self.unread:
            return [retold(self.unread, gettext)]
        return [f"«{self}»: {gettext(Notice(n).label)}" for n in self.notices]

    def breaks(self) -> Iterator[str]:
        return files.breaks(self.path, self.sha256)


class Recusal(CaseRecord):
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    reasons = models.TextField()
    voids_approvals = models.BooleanField()  # not in a case that was already closed
