"""Time and cost of runs against a scripted model, each beside its limit.

    python -m benchmarks.model_calls

Runs go the whole way: jobs, litellm, the gate and the log. litellm's import is paid before the clock starts, as in a
server that is running.
"""

import math
import os
import time
from os.path import commonprefix

from benchmarks import installation  # isort: skip

from cases.models import Proposal
from cases.runs.runner import drain
from lynus.providers.door import concurrency
from tests.scripted import Request, Say, ScriptedServer

CALL_SECONDS = 2.0
STEPS = 10
CACHED_PRICE = 0.1
CACHE_BLOCK, SHORTEST_CACHED = 128 * 4, 1024 * 4  # characters: OpenAI caches from 1,024 tokens, 128 at a time


def run(server: ScriptedServer, count: int) -> tuple[float, int]:
    """The seconds that a round of new cases takes, and how many of its steps get an outcome."""
    unit, user = installation.office()
    cases = installation.cases_of(installation.procedure_of(unit, user, STEPS), user, count)
    server.requests.clear()
    start = time.perf_counter()
    installation.start(cases, user)
    drain()
    return time.perf_counter() - start, Proposal.objects.filter(case__unit=unit).exclude(outcome="").count()


def billed_share(requests: list[Request]) -> float:
    """A prefix counts as cached only if a call that opened with it was answered before this one arrived."""
    texts = [(request, request.text) for request in requests]
    billed = 0.0
    for request, text in texts:
        known = [other for earlier, other in texts if earlier.answered and earlier.answered <= request.arrived]
        shared = max((len(commonprefix([text, other])) for other in known), default=0)  # noqa: RUF071
        cached = shared // CACHE_BLOCK * CACHE_BLOCK if shared >= SHORTEST_CACHED else 0
        billed += len(text) - cached * (1 - CACHED_PRICE)
    return billed / sum(len(text) for _, text in texts)


def main() -> None:
    with ScriptedServer(installation.meets) as server:
        os.environ.update(server.environment)
        run(server, 1)
        server.delay = CALL_SECONDS
        for count in (1, 16):
            seconds, outcomes = run(server, count)
            limit = math.ceil(count * STEPS / concurrency()) * CALL_SECONDS
            print(
                f"{count} cases of {STEPS} steps: {seconds:.2f} s, {seconds / limit:.2f} times the limit;"
                f" {outcomes} outcomes; billed {billed_share(server.requests):.3f} of the input sent"
            )
        server.script = lambda request: Say(status=503)
        _, outcomes = run(server, 20)
        print(f"A provider that is down: {len(server.requests)} calls for {20 * STEPS} steps; {outcomes} outcomes")


if __name__ == "__main__":
    main()
