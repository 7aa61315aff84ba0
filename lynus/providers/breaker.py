"""Decides when a provider has failed often enough to be paused. One case alone can never make it so."""

import time
from decimal import Decimal

from pydantic import BaseModel

from lynus.providers.calls import Paused
from lynus.providers.faults import ALWAYS_THE_TEXTS_FAULT, NEVER_THE_TEXTS_FAULT, Fault
from lynus.refusal import gettext_noop

LOST_STEPS = 3
GATE_CASES = 3
CASE_REST_SECONDS = 30

REASONS = {
    "errors": gettext_noop(
        "Språkmodellen er satt på pause fordi kallene feilet flere ganger på rad. "
        "En administrator må se på oppsettet og starte den igjen."
    ),
    "gate": gettext_noop(
        "Språkmodellen er satt på pause fordi svarene ikke holdt mot kildene i flere saker på rad. "
        "En administrator må se på oppsettet og starte den igjen."
    ),
    "person": gettext_noop(
        "En administrator har satt språkmodellen på pause. Arbeidet fortsetter når den startes igjen."
    ),
}


class Breaker(BaseModel):
    """Counts only what has happened since the provider last did well."""

    paused: str = ""  # a key of REASONS
    fault: Fault | None = None  # the latest
    failed_calls: int = 0
    lost: list[str] = []  # the case of each step whose retries were spent
    lost_at: float = 0
    withheld: list[str] = []  # the case of each step that failed the gate
    unaffordable: Decimal = Decimal(0)  # what the latest call that the cap turned away could have cost

    def pause(self) -> Paused | None:
        return Paused(REASONS[self.paused]) if self.paused else None

    def called(self, fault: Fault | None) -> None:
        if fault and fault not in ALWAYS_THE_TEXTS_FAULT:
            self.fault, self.failed_calls = fault, self.failed_calls + 1
        elif not self.paused:
            self.fault, self.failed_calls, self.lost = None, 0, []

    def gave_up(self, case: str, fault: Fault) -> None:
        if self.paused or fault in ALWAYS_THE_TEXTS_FAULT:
            return
        self.lost, self.lost_at = [*self.lost, case], time.time()
        if len(self.lost) >= LOST_STEPS and (fault in NEVER_THE_TEXTS_FAULT or len(set(self.lost)) > 1):
            self.paused = "errors"

    def resting(self, case: str) -> bool:
        """A case that gets nothing but errors stops asking for a while, and the others go on."""
        return self.lost.count(case) >= LOST_STEPS and time.time() - self.lost_at < CASE_REST_SECONDS

    def judged(self, case: str, passed: bool) -> None:
        self.withheld = [] if passed else [*self.withheld, case]
        if len(set(self.withheld)) >= GATE_CASES:
            self.paused = self.paused or "gate"
