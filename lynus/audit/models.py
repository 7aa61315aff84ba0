"""The log's events, and the bases of the records that it tells of."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, ClassVar, Self
from uuid import UUID, uuid4

from django.apps import apps
from django.conf import settings
from django.db import DatabaseError, models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from lynus import checksums

HEAD = ("log_length", "log_head")


class Family(models.Model):
    class Meta:
        abstract = True

    @classmethod
    def kinds(cls) -> list[type[Self]]:
        """Every model that is based on this one."""
        return [model for model in apps.get_models() if issubclass(model, cls)]


class Guarded(Family):
    """A table in which triggers refuse every change to a row."""

    # A row can be deleted once the chain named in this column has an event with one of these actions.
    chain_column: ClassVar[str] = ""
    erased_by: ClassVar[tuple[str, ...]] = ()

    class Meta:
        abstract = True


class Logged(Family):
    """A record that events can be about. `str(record)` stands for it in the log's sentences."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)

    class Meta:
        abstract = True

    @property
    def chain(self) -> "Chain":
        """The record whose log tells of this one."""
        raise NotImplementedError

    def digest(self, salt: str) -> str:
        return digest_of(content_of(self), salt)


def content_of(row: models.Model) -> dict[str, object]:
    """Its columns, the same before it is saved and after it is read back from either database.

    Empty columns are left out, so that adding a column leaves older digests true.
    """
    values = {field.attname: field.to_python(getattr(row, field.attname)) for field in row._meta.concrete_fields}
    return {name: _as_stored(value) for name, value in values.items() if value not in (None, "", [], (), {})}


def digest_of(content: object, salt: str) -> str:
    return checksums.of_json([salt, content])


def _as_stored(value: object) -> object:
    if isinstance(value, datetime):
        return value.astimezone(UTC)
    return value.normalize() if isinstance(value, Decimal) else value


class Sealed(Guarded, Logged):
    """A record that never changes. Each has an event, and `lynus verify` holds it against that event's digest."""

    class Meta:
        abstract = True

    def breaks(self) -> Iterator[str]:
        """What is wrong with the files and rows that this record vouches for."""
        return iter(())

    @classmethod
    def may_be_gone(cls, pk: UUID, events: "list[Event]") -> bool:
        """Whether this very record was erased, or all that its chain's owner held.

        `events` are the record's first event and those of the chain that erase something, in order.
        """
        return any(event.action in cls.erased_by and event.record_id in (pk, event.chain) for event in events)


class Chain(Logged):
    """The owner of a hash chain. It keeps the chain's head, so that a cut tail shows."""

    log_length = models.PositiveIntegerField(default=0, editable=False)
    log_head = models.CharField(max_length=64, default="", editable=False)

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        # Only the log moves the head: an instance that was loaded earlier must not write an old one back.
        if not self._state.adding and "update_fields" not in options:
            own = (field.name for field in self._meta.concrete_fields)
            options["update_fields"] = set(own) - {"id", *HEAD}
        super().save(**options)

    @property
    def chain(self) -> Self:
        return self

    def digest(self, salt: str) -> str:
        return digest_of({name: value for name, value in content_of(self).items() if name not in HEAD}, salt)

    def sealed_by(self, log: "list[Event]") -> "Event | None":
        """The event in its log since which it must not have changed, if there is one."""
        return None

    def lock(self) -> None:
        """Brings this instance up to date, and keeps other writers out until the transaction ends."""
        self.refresh_from_db(from_queryset=type(self)._default_manager.select_for_update(of=["self"], no_key=True))


class Event(Guarded):
    """Who did what, when, to which record. It holds no free text, so a case can go while the log stays."""

    chain = models.UUIDField()
    position = models.PositiveIntegerField()
    at = models.DateTimeField()
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")  # None is Lynus
    action = models.CharField(max_length=60)
    record_type = models.CharField(max_length=60)
    record_id = models.UUIDField(db_index=True)
    numbers = models.JSONField(default=dict)
    digest = models.CharField(max_length=64)
    hash = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["chain", "position"], name="one_event_at_each_position")]

    def vouches_for(self, record: Logged) -> bool:
        return hasattr(self, "salt") and record.digest(self.salt.value) == self.digest

    def hash_after(self, previous: str) -> str:
        what = [self.by_id, self.action, self.record_type, self.record_id, self.numbers, self.digest]
        return checksums.of_json([previous, self.chain, self.position, _as_stored(self.at), *what])


class Salt(models.Model):
    """Without its salt, a digest cannot be used to guess what an erased record held."""

    event = models.OneToOneField(Event, models.PROTECT, primary_key=True, related_name="salt")
    value = models.CharField(max_length=32)


class LastRun(models.Model):
    """How the latest backup or verification went, for the operator."""

    class Task(models.TextChoices):
        BACKUP = "backup", _("Sikkerhetskopi")
        VERIFICATION = "verification", _("Kontroll av loggen")

    task = models.CharField(max_length=20, choices=Task, primary_key=True)
    at = models.DateTimeField()
    trouble = models.TextField(default="")
    last_success = models.DateTimeField(null=True)

    @property
    def succeeded(self) -> bool:
        return not self.trouble

    @classmethod
    def note(cls, task: Task, trouble: str = "") -> None:
        now = timezone.now()
        success = {} if trouble else {"last_success": now}
        # A role that may only read, or a broken database, must not hide the result itself.
        with suppress(DatabaseError):
            cls.objects.update_or_create(task=task, defaults={"at": now, "trouble": trouble, **success})
