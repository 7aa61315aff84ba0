"""Finds what has been changed or removed behind the triggers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import connection
from django.db.models import Exists, OuterRef

from lynus.audit import triggers
from lynus.audit.log import records_of
from lynus.audit.models import Chain, Event, Guarded, Logged, Sealed
from lynus.audit.snapshots import snapshot

AT_A_TIME = 50  # chains to a snapshot: on SQLite, a long one holds back erasing and lets the WAL grow
# SQLite lets any column hold anything, and a file can go between the look and the read.
UNREADABLE = (ValueError, TypeError, ArithmeticError, ValidationError, FileNotFoundError)


def breaks() -> Iterator[str]:
    """Each break as a sentence. Work may go on meanwhile."""
    if gone := {model._meta.db_table for model in Guarded.kinds()} - set(connection.introspection.table_names()):
        yield f"Tabellen {min(gone)} mangler i databasen."
        return
    yield from (f"Vakten {name} i databasen mangler eller er endret." for name in triggers.missing())
    try:
        for model in Chain.kinds():
            chains = list(model._base_manager.order_by("pk").values_list("pk", flat=True))
            for start in range(0, len(chains), AT_A_TIME):
                yield from chain_breaks(model, chains[start : start + AT_A_TIME])
        yield from _chains_without_owner()
        yield from _records_without_event()
    except UNREADABLE:
        yield "En id i databasen er endret til noe som ikke kan leses."


def chain_breaks(model: type[Chain], chains: Sequence[UUID]) -> Iterator[str]:
    """Files lie outside the snapshot, so one may have been erased since. Only a break that is found twice counts."""
    if _look(model, chains):
        for chain in chains:
            if found := _look(model, [chain]):
                yield from (again for again in _look(model, [chain]) if again in found)


def link_breaks(chain: UUID, events: Sequence[Event]) -> Iterator[str]:
    previous = ""
    for position, event in enumerate(events, 1):
        if event.position != position:
            yield f"Hendelse {position} i loggen {chain} er fjernet."
            return
        if event.hash != event.hash_after(previous):
            yield f"Hendelse {position} i loggen {chain} er endret (rad {event.pk} i audit_event)."
            return
        previous = event.hash


def erasing_actions() -> set[str]:
    return {action for model in Guarded.kinds() for action in model.erased_by}


def _look(model: type[Chain], chains: Sequence[UUID]) -> list[str]:
    try:
        with snapshot():
            return list(_breaks_in(model, chains))
    except UNREADABLE:
        return [f"Loggen {chains[0]} eller en av postene i den er endret til noe som ikke kan leses."]


def _breaks_in(model: type[Chain], chains: Sequence[UUID]) -> Iterator[str]:
    sealed = {kind._meta.label_lower: kind for kind in Sealed.kinds()}
    events = Event.objects.filter(chain__in=chains).select_related("salt").order_by("chain", "position")
    records = records_of(event for event in events if event.record_type in sealed)
    logs = defaultdict(list)
    for event in events:
        logs[event.chain].append(event)
    for owner in model._base_manager.filter(pk__in=chains):
        chain, length, log = owner.pk, owner.log_length, logs[owner.pk]
        yield from link_breaks(chain, log)
        if (len(log), log[-1].hash if log else "") != (length, owner.log_head):
            yield f"Loggen {chain} er kuttet eller skrevet om: den har {len(log)} av {length} hendelser."
        if (seal := owner.sealed_by(log)) and not seal.vouches_for(owner):
            yield f"{seal.record_type} {chain}: innholdet er endret etter hendelse {seal.position} i loggen."
        yield from _record_breaks(log, sealed, records)


def _record_breaks(log: list[Event], sealed: dict[str, type[Sealed]], records: dict[UUID, Logged]) -> Iterator[str]:
    erasing = erasing_actions()
    erasures = [event for event in log if event.action in erasing]
    first_events = {event.record_id: event for event in reversed(log) if event.record_type in sealed}
    for pk, event in reversed(first_events.items()):
        where = f"hendelse {event.position} i loggen {event.chain}"
        if isinstance(record := records.get(pk), Sealed):
            if not event.vouches_for(record):
                yield f"{event.record_type} {pk}: innholdet er endret etter {where}."
            yield from (f"{event.record_type} {pk}: {fault}." for fault in record.breaks())
        elif not sealed[event.record_type].may_be_gone(pk, sorted([event, *erasures], key=lambda e: e.position)):
            yield f"{event.record_type} {pk} er fjernet ({where})."


def _chains_without_owner() -> Iterator[str]:
    unowned = (~Exists(model._base_manager.filter(pk=OuterRef("chain"))) for model in Chain.kinds())
    for chain in Event.objects.filter(*unowned).values_list("chain", flat=True).distinct():
        yield f"Posten som eier loggen {chain}, er fjernet."


def _records_without_event() -> Iterator[str]:
    for model in Sealed.kinds():
        label = model._meta.label_lower
        logged = Exists(Event.objects.filter(record_id=OuterRef("pk"), record_type=label))
        for pk in model._base_manager.filter(~logged).order_by().values_list("pk", flat=True):
            yield f"{label} {pk} står ikke i loggen."
