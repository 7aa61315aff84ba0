"""Writes events, and reads them back as sentences."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from importlib import import_module
from typing import ClassVar
from uuid import UUID

from django.apps import apps
from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext

from lynus.audit.models import HEAD, Chain, Event, Logged, Salt


@dataclass(frozen=True)
class Action:
    """A kind of event. Its sentence is a message id that may use %(who)s, %(record)s and the event's numbers."""

    name: str
    sentence: str
    known: ClassVar[dict[str, "Action"]] = {}

    def __post_init__(self) -> None:
        self.known[self.name] = self


def record(action: Action, subject: Logged, /, *, by: AbstractBaseUser | None, **numbers: int) -> Event:
    """Appends to the subject's chain. Call it in the transaction that makes the change."""
    row = _rows_of([subject.chain])
    event, salt = _after(row.values_list(*HEAD).get(), action, subject, by, numbers)
    event.save()
    Salt.objects.create(event=event, value=salt)
    row.update(log_length=event.position, log_head=event.hash)
    return event


def record_each(action: Action, owners: Sequence[Chain], /, *, by: AbstractBaseUser | None, **numbers: int) -> None:
    """As `record` on each of many owners of one kind, in a few queries."""
    if not owners:
        return
    rows = _rows_of(owners)
    heads = {pk: (length, head) for pk, length, head in rows.values_list("pk", *HEAD)}
    made = [_after(heads[owner.pk], action, owner, by, numbers) for owner in owners]
    Event.objects.bulk_create(event for event, _ in made)
    Salt.objects.bulk_create(Salt(event=event, value=salt) for event, salt in made)
    newest = Event.objects.filter(chain=OuterRef("pk"), position=OuterRef("log_length") + 1)
    rows.update(log_length=F("log_length") + 1, log_head=Subquery(newest.values("hash")))


def _rows_of(owners: Sequence[Chain]) -> QuerySet[Chain]:
    """Reading them locks them."""
    if not transaction.get_connection().in_atomic_block:
        raise transaction.TransactionManagementError("An event is written in the same transaction as its change.")
    rows = type(owners[0])._default_manager.filter(pk__in=[owner.pk for owner in owners])
    return rows.select_for_update(no_key=True)


def _after(
    head: tuple[int, str], action: Action, subject: Logged, by: AbstractBaseUser | None, numbers: dict[str, int]
) -> tuple[Event, str]:
    """The next event of a chain with this length and last hash, and its salt."""
    (length, previous), salt = head, secrets.token_hex(16)
    event = Event(
        chain=subject.chain.pk,
        position=length + 1,
        at=timezone.now(),
        by_id=by.pk if by else None,
        action=action.name,
        record_type=subject._meta.label_lower,
        record_id=subject.pk,
        numbers=numbers,
        digest=subject.digest(salt),
    )
    event.hash = event.hash_after(previous)
    return event, salt


@dataclass(frozen=True)
class Line:
    at: datetime
    sentence: str


def lines(owner: Chain, latest: int | None = None) -> list[Line]:
    """The owner's log, newest first."""
    import_module(settings.ROOT_URLCONF)  # through it every action is declared, also outside the web process
    events = list(Event.objects.filter(chain=owner.pk).select_related("by").order_by("-position")[:latest])
    records = records_of(event for event in events if "%(record)s" in Action.known[event.action].sentence)
    return [Line(event.at, _sentence(event, records.get(event.record_id))) for event in events]


def records_of(events: Iterable[Event]) -> dict[UUID, Logged]:
    """Those of the events' records that still exist."""
    ids = defaultdict(set)
    for event in events:
        ids[event.record_type].add(event.record_id)
    return {pk: row for label, pks in ids.items() for pk, row in apps.get_model(label).objects.in_bulk(pks).items()}


def _sentence(event: Event, subject: Logged | None) -> str:
    words = {"who": event.by or "Lynus", "record": subject or gettext("(slettet)"), **event.numbers}
    return gettext(Action.known[event.action].sentence) % words
