"""The stop switch, the breaker and the caps, over a ledger that lies in memory or in the database."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Protocol

from lynus.providers.breaker import Breaker
from lynus.providers.calls import Paused, Purpose
from lynus.providers.faults import Fault
from lynus.providers.prices import Usage


@dataclass(frozen=True)
class Standing:
    """All that decides whether a call may be made."""

    breaker: Breaker
    stopped: bool = False
    outdated: bool = False  # the provider was edited or removed after the model was opened
    calls_left: int | None = None  # this hour; None where there is no cap
    money_left: Decimal | None = None  # this month, less what the calls in flight could cost

    def pause(self, cost: Decimal | None) -> Paused | None:
        if self.stopped:
            return Paused("En administrator har stanset alle kall til språkmodeller. Arbeidet fortsetter når de åpnes.")
        if self.outdated:
            return Paused("Oppsettet for språkmodellen ble nettopp endret. Prøv igjen.")
        if self.calls_left is not None and self.calls_left <= 0:
            return Paused("Taket for kall til språkmodeller per time er nådd. Arbeidet fortsetter av seg selv.")
        return self.breaker.pause() or self._over_budget(cost)

    def _over_budget(self, cost: Decimal | None) -> Paused | None:
        if self.money_left is None:
            return None
        if cost is None:
            return Paused(
                "Språkmodellen har ingen kjent pris, så kostnadstaket kan ikke holdes. "
                "En administrator må legge inn prisen."
            )
        if cost > max(self.money_left, Decimal(0)):
            return Paused("Månedens kostnadstak for språkmodeller er nådd. En administrator kan heve det.")
        return None


@dataclass(frozen=True)
class Entry:
    """A finished call."""

    usage: Usage | None
    cost: Decimal | None
    fault: Fault | None


class Ledger(Protocol):
    def glance(self) -> Breaker:
        """The breaker as it stands, with no lock. Changes to it are not kept."""

    def breaker(self) -> AbstractContextManager[Breaker]:
        """Locks the ledger against every other caller, and keeps what is done to the breaker."""

    def standing(self, breaker: Breaker) -> Standing: ...

    def reserve(self, purpose: Purpose, cost: Decimal | None) -> int:
        """Enters a call that is about to be made, at the most that it could cost."""

    def settle(self, call: int, entry: Entry) -> None: ...


@dataclass
class MemoryLedger:
    """For one process, and with no caps."""

    entries: list[Entry | None] = field(default_factory=list)  # None while the call is in flight
    _breaker: Breaker = field(default_factory=Breaker)
    _lock: AbstractContextManager[bool] = field(default_factory=threading.Lock)

    def glance(self) -> Breaker:
        return self._breaker.model_copy()

    @contextmanager
    def breaker(self) -> Iterator[Breaker]:
        with self._lock:
            yield self._breaker

    def standing(self, breaker: Breaker) -> Standing:
        return Standing(breaker)

    def reserve(self, purpose: Purpose, cost: Decimal | None) -> int:
        self.entries.append(None)
        return len(self.entries) - 1

    def settle(self, call: int, entry: Entry) -> None:
        self.entries[call] = entry
