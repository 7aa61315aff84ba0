"""Finds what has been changed or removed behind the triggers."""

from collections.abc import Iterator
from itertools import groupby
from uuid import UUID

from django.apps import apps

from lynus.audit import triggers
from lynus.audit.log import records_of
from lynus.audit.models import Chain, Event, Sealed


def breaks() -> Iterator[str]:
    """Each break as a sentence. Work may go on meanwhile: a chain is checked up to the head that it had at first."""
    yield from (f"Vakten {name} i databasen mangler eller er endret." for name in triggers.missing())
    yield from _chain_breaks()
    yield from _records_without_event()


def heads() -> dict[UUID, tuple[int, str]]:
    """The length and head of every chain, as its owner has them."""
    owners = (model for model in apps.get_models() if issubclass(model, Chain))
    rows = (row for model in owners for row in model._default_manager.values_list("pk", "log_length", "log_head"))
    return {pk: (length, head) for pk, length, head in rows}


def _chain_breaks() -> Iterator[str]:
    unseen = heads()
    events = Event.objects.select_related("salt").order_by("chain", "position").iterator()
    for chain, group in groupby(events, lambda event: event.chain):
        found = list(group)
        length, head = unseen.pop(chain, None) or heads().get(chain, (0, ""))
        if len(found) > length and heads().get(chain, (0, ""))[0] < len(found):
            yield f"Loggen {chain} har hendelser som eieren ikke kjenner."
        yield from _link_breaks(chain, found[:length], length, head)
        yield from _record_breaks(found)
    yield from (f"Loggen {chain} er borte." for chain, (length, _) in unseen.items() if length)


def _link_breaks(chain: UUID, events: list[Event], length: int, head: str) -> Iterator[str]:
    previous = ""
    for position, event in enumerate(events, 1):
        if event.position != position:
            yield f"Hendelse {position} i loggen {chain} er fjernet."
            return
        if event.hash != event.hash_after(previous):
            yield f"Hendelse {position} i loggen {chain} er endret (rad {event.pk} i audit_event)."
            return
        previous = event.hash
    if previous != head:
        yield f"Loggen {chain} er kuttet eller skrevet om: den har {len(events)} av {length} hendelser."


def _record_breaks(events: list[Event]) -> Iterator[str]:
    sealed = {model._meta.label_lower: model for model in apps.get_models() if issubclass(model, Sealed)}
    about_sealed = [event for event in events if event.record_type in sealed]
    records = records_of(about_sealed)
    first_events = {event.record_id: event for event in reversed(about_sealed)}
    for pk, event in first_events.items():
        record = records.get(pk)
        if isinstance(record, Sealed):
            yield from (f"{_named(record)}: {fault}." for fault in _faults(record, event))
        elif not sealed[event.record_type].may_be_gone(pk, events):
            yield f"{event.record_type} {pk} er fjernet (hendelse {event.position} i loggen {event.chain})."


def _faults(record: Sealed, event: Event) -> Iterator[str]:
    if not hasattr(event, "salt") or record.digest(event.salt.value) != event.digest:
        yield f"innholdet er endret etter hendelse {event.position} i loggen {event.chain}"
    yield from record.breaks()


def _records_without_event() -> Iterator[str]:
    for model in apps.get_models():
        if issubclass(model, Sealed):
            for record in model._default_manager.exclude(pk__in=Event.objects.values("record_id")):
                yield f"{_named(record)} står ikke i loggen."


def _named(record: Sealed) -> str:
    return f"{record._meta.label_lower} {record.pk}"
