"""The chains' heads in a file that is kept elsewhere. It shows a whole chain that has been rewritten or removed."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from uuid import UUID

from lynus.audit.models import Chain, Event
from lynus.refusal import Refusal

TITLE = "# Lynus: logg, antall hendelser, siste hash"
LINE = re.compile(r"([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\s+([1-9][0-9]{0,8})\s+([0-9a-f]{64})", re.IGNORECASE)


class Head(NamedTuple):
    chain: UUID
    length: int
    hash: str


def current() -> list[Head]:
    owners = (model._base_manager.exclude(log_length=0) for model in Chain.kinds())
    return sorted(Head(*row) for rows in owners for row in rows.values_list("pk", "log_length", "log_head"))


def dump(heads: Iterable[Head]) -> str:
    """The last line counts the others, so that a file that was cut short is not taken for a whole one."""
    lines = [f"{chain} {length} {hash}" for chain, length, hash in heads]
    return "\n".join([TITLE, *lines, f"# {len(lines)}", ""])


def load(text: str) -> list[Head]:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    found = [match for line in lines if (match := LINE.fullmatch(line))]
    if lines[:1] != [TITLE] or lines[-1] != f"# {len(found)}" or len(lines) != len(found) + 2:
        raise Refusal("Filen er ikke hel, eller ikke skrevet av «lynus verify --write-heads». Bruk en annen kopi.")
    return [Head(UUID(match[1]), int(match[2]), match[3].lower()) for match in found]


def breaks(heads: Iterable[Head]) -> Iterator[str]:
    """A chain may have grown since, but the event that was its head must still be there."""
    for chain, length, hash in heads:
        found = Event.objects.filter(chain=chain, position=length).values_list("hash", flat=True).first()
        if found is None:
            yield f"Loggen {chain} er fjernet eller kuttet: den hadde {length} hendelser da hodene ble skrevet."
        elif found != hash:
            yield f"Loggen {chain} er skrevet om etter at hodene ble skrevet."
