"""How rounds scale: with their size, with the number of workers, and with fifty reviewers at work in one.

python -m benchmarks.rounds size
python -m tests.postgres python -m benchmarks.rounds workers
python -m benchmarks.rounds reviewers
"""

import os
import re
import resource
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from benchmarks import installation  # isort: skip

import httpx
from django.conf import settings
from django.test import Client
from django.urls import reverse

from cases.models import Approval, Case, Job, Proposal
from cases.runs.runner import drain
from lynus.accounts.models import User
from lynus.audit import verification
from tests import processes
from tests.scripted import ScriptedServer

STEPS = 8
REVIEWERS = 50


def size() -> None:
    """With the built-in agent, which waits for nothing, so that the time is all Lynus's own."""
    unit, user = installation.office()
    procedure = installation.procedure_of(unit, user, STEPS)
    for count in (100, 1000):
        cases = installation.cases_of(procedure, user, count, pages=1)
        start = time.perf_counter()
        installation.start(cases, user)
        drain()
        seconds, peak = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{count} cases: {seconds:.1f} s, {seconds / count * 1000:.0f} ms a case, peak memory {peak:.0f} MB")


def workers() -> None:
    """Two seconds a call and four calls at a time in each worker, timed by the model from first call to last."""
    unit, user = installation.office()
    with ScriptedServer(installation.meets, delay=2) as model, processes.redis() as redis:
        os.environ.update(model.environment, REDIS_URL=redis.url, LYNUS_CONCURRENCY="4")
        procedure, rates = installation.procedure_of(unit, user, STEPS), []
        for count in (1, 4):
            with ExitStack() as running:
                running.enter_context(processes.server())
                for _ in range(count):
                    running.enter_context(processes.worker())
                for cases in (2 * count, 24):  # the first round wakes every worker
                    model.requests.clear()
                    installation.start(installation.cases_of(procedure, user, cases, pages=1), user)
                    processes.until(lambda: not Job.objects.exists(), seconds=300)
            seconds = max(request.answered or 0 for request in model.requests) - model.requests[0].arrived
            rates.append(len(model.requests) / seconds)
            print(f"{count} workers: {rates[-1]:.2f} steps a second, {rates[-1] / rates[0]:.2f} times one worker")


def reviewers() -> None:
    """Each approves her own case step by step, with no pause, while a round of 200 other cases runs."""
    unit, user = installation.office()
    with ScriptedServer(installation.meets) as model:
        os.environ.update(model.environment)
        procedure = installation.procedure_of(unit, user, STEPS)
        installation.start(theirs := installation.cases_of(procedure, user, REVIEWERS, pages=1), user)
        drain()
        model.delay = 2
        installation.start(installation.cases_of(procedure, user, 200, pages=1), user)
        with processes.server() as server, ThreadPoolExecutor(REVIEWERS) as threads:
            sessions = [_session(user) for _ in theirs]
            responses = [r for each in threads.map(_review, [server.url] * REVIEWERS, sessions, theirs) for r in each]
            print(f"{Job.objects.count()} steps of the round were still to come, and {Proposal.objects.count()} made")
    errors = sum(response.is_error for response in responses)
    p95 = statistics.quantiles([response.elapsed.total_seconds() for response in responses], n=20)[-1]
    print(f"{len(responses)} requests, {errors} errors, {Approval.objects.count()} approvals, 95% within {p95:.1f} s")
    print(f"{len(list(verification.breaks()))} breaks in the log")


def _session(user: User) -> dict[str, str]:
    (client := Client()).force_login(user)
    return {settings.SESSION_COOKIE_NAME: client.cookies[settings.SESSION_COOKIE_NAME].value}


def _review(url: str, session: dict[str, str], case: Case) -> list[httpx.Response]:
    responses = []
    with httpx.Client(base_url=url, cookies=session, timeout=120, trust_env=False) as browser:
        for position in range(1, STEPS + 1):
            page = browser.get(address := reverse("cases:step", args=[case.pk, position]))
            hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', page.text))
            responses += [page, browser.post(address, data=hidden | {"outcome": "met"})]
    return responses


if __name__ == "__main__":
    {"size": size, "workers": workers, "reviewers": reviewers}[sys.argv[1]]()
