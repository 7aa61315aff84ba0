"""The one way to ask a model: past the location gate, masked, within the fuses, with retries."""

import os
import random
import threading
import time
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache

from pydantic import BaseModel

from lynus.providers import wire
from lynus.providers.calls import Choice, Exchange, Prompt, Purpose, Reply, Unanswered, reply_tokens
from lynus.providers.endpoints import Endpoint
from lynus.providers.faults import WORTH_A_RETRY, Fault
from lynus.providers.fuses import Entry, Ledger
from lynus.providers.masking import Masks
from lynus.providers.prices import Usage
from lynus.refusal import Refusal

BACKOFF_SECONDS = (0.5, 2.0)  # one for each retry
LONGEST_WAIT_SECONDS = 60
# When every call in flight has failed, and this many more, the provider is down and retries only add to its load.
SPARE_RETRIES = 8


def concurrency() -> int:
    """How many calls one process may have in flight."""
    stated = os.environ.get("LYNUS_CONCURRENCY", "").strip() or "16"
    if not stated.isdecimal() or int(stated) < 1:
        raise Refusal("LYNUS_CONCURRENCY må være et helt tall fra 1 og oppover, ikke «%(stated)s».", stated=stated)
    return int(stated)


@cache
def _slots(count: int) -> threading.Semaphore:
    return threading.Semaphore(count)


@dataclass(frozen=True)
class Door:
    """The `Model` that the floors above are given."""

    choice: Choice
    endpoint: Endpoint
    ledger: Ledger
    purpose: Purpose

    @property
    def context_tokens(self) -> int:
        return self.endpoint.context_tokens

    def for_case(self, case: str) -> "Door":
        """The same model and fuses. The breaker needs to tell the cases apart."""
        return replace(self, purpose=replace(self.purpose, case=case))

    def ask(self, prompt: Prompt, schema: type[BaseModel]) -> Reply:
        if barred := self.endpoint.barred(self.purpose):
            raise barred
        masks = Masks()
        sent = prompt if self.endpoint.on_this_machine else masks.prompt(prompt)
        if wire.would_be_cut(self.endpoint, sent):
            raise Fault.TOO_LONG.failure()
        # The slot is held through the waits, so a provider that asks for calm gets it.
        with _slots(concurrency()):
            result = self._call_with_retries(sent, schema)
            exchange = Exchange(str(sent), result.text)
            if result.fault:
                raise self._give_up(result.fault, exchange)
        return Reply(masks.fill(result.text), result.whole, exchange)

    def judged(self, passed: bool) -> None:
        if not passed or self.ledger.glance().withheld:
            with self.ledger.breaker() as breaker:
                breaker.judged(self.purpose.case, passed)

    def _call_with_retries(self, prompt: Prompt, schema: type[BaseModel]) -> wire.Result:
        result = self._call(prompt, schema)
        for backoff in BACKOFF_SECONDS:
            wait = result.retry_after or 0
            if result.fault not in WORTH_A_RETRY or wait > LONGEST_WAIT_SECONDS or self._is_down():
                break
            time.sleep(max(wait, backoff) + random.uniform(0, backoff))
            if self._is_down():
                break
            result = self._call(prompt, schema)
        return result

    def _is_down(self) -> bool:
        breaker = self.ledger.glance()
        return bool(breaker.paused) or breaker.failed_calls >= concurrency() + SPARE_RETRIES

    def _call(self, prompt: Prompt, schema: type[BaseModel]) -> wire.Result:
        call = self._admit(self._most_it_can_cost(prompt))
        result = wire.send(self.endpoint, prompt, schema)
        self.ledger.settle(call, Entry(result.usage, self._cost(result), result.fault))
        # While all goes well there is nothing to tell the breaker, and no need to queue for its lock.
        if result.fault or self.ledger.glance().failed_calls:
            with self.ledger.breaker() as breaker:
                breaker.called(result.fault)
        return result

    def _admit(self, cost: Decimal | None) -> int:
        with self.ledger.breaker() as breaker:
            refusal: Refusal | None = self.ledger.standing(breaker).pause(cost)
            breaker.unaffordable = cost if refusal and cost else Decimal(0)
            if not refusal and breaker.fault and breaker.resting(self.purpose.case):
                refusal = breaker.fault.failure()
            if not refusal:
                return self.ledger.reserve(self.purpose, cost)
        raise refusal

    def _give_up(self, fault: Fault, exchange: Exchange) -> Unanswered:
        with self.ledger.breaker() as breaker:
            breaker.gave_up(self.purpose.case, fault)
            failure = breaker.pause() or fault.failure()
        failure.exchange = exchange
        return failure

    def _most_it_can_cost(self, prompt: Prompt) -> Decimal | None:
        # Tables of figures come near one token a character.
        tokens = len(str(prompt))
        most = Usage(tokens, reply_tokens(self.context_tokens), cache_written=tokens)
        return self.endpoint.price.of(most) if self.endpoint.price else None

    def _cost(self, result: wire.Result) -> Decimal | None:
        if result.usage:
            return self.endpoint.price.of(result.usage) if self.endpoint.price else None
        turned_away = result.fault not in (None, Fault.TIMED_OUT) and not result.text
        return Decimal(0) if turned_away else None
