"""Keeps jobs moving: in threads of the web process or, with Redis, in django-rq's workers."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from django.conf import settings
from django.db import close_old_connections, connection

from cases.archive import leftovers, strays
from cases.intake import staging
from cases.learning import trials
from cases.models import Job
from cases.runs import leases
from cases.runs.proposing import follow_pauses, propose
from lynus.providers.door import concurrency

LOOK_EVERY = 1.0  # seconds
GATHER = 0.03  # jobs tend to finish together, and one claim then fills all their slots
BUILT_IN_AHEAD = 16  # jobs; they take milliseconds each, so the threads would run dry between claims
TIDY_EVERY = 60

logger = logging.getLogger(__name__)


class Runner:
    """Claims as many jobs as it has room for, and renews their leases while they run."""

    def __init__(self) -> None:
        self.room = {True: BUILT_IN_AHEAD, False: concurrency()}
        # The built-in agent waits for nothing, so more threads would only slow the pages down.
        self.threads = {True: ThreadPoolExecutor(2, "step"), False: ThreadPoolExecutor(concurrency(), "call")}
        self.running: dict[Future[None], Job] = {}
        self.renewed = time.monotonic()

    def turn(self) -> bool:
        """Returns whether anything is under way."""
        self.running = {future: job for future, job in self.running.items() if not future.done()}
        if time.monotonic() - self.renewed > leases.LEASE.total_seconds() / 5:
            self.renewed = time.monotonic()
            leases.renew(self.running.values())
        for built_in, room in self.room.items():
            busy = sum((not job.choice) == built_in for job in self.running.values())
            for job in leases.claim(room - busy, built_in=built_in):
                future = self.threads[built_in].submit(_guarded, partial(propose, job))
                future.add_done_callback(lambda _: leases.nudge())
                self.running[future] = job
        return bool(self.running)


def drain() -> None:
    """Works until no job is due. This is what a django-rq worker is given: it carries nothing, so Redis may lose it."""
    close_old_connections()
    runner = Runner()
    with runner.threads[True], runner.threads[False]:
        while runner.turn():
            _wait()


def drain_here() -> None:
    """Does the built-in agent's jobs one by one, in the caller's thread and transaction."""
    while jobs := leases.claim(1, built_in=True):
        propose(jobs[0])


def start() -> None:
    """Starts the web process's sweeper, which also takes over from any process that has died."""
    turn = _call_a_worker if settings.REDIS_URL else Runner().turn
    _repeat(_wait, turn)
    _repeat(partial(time.sleep, LOOK_EVERY), follow_pauses, leftovers.finish_overdue)
    _repeat(partial(time.sleep, TIDY_EVERY), staging.forget_old, trials.forget_old, strays.sweep)


def _repeat(wait: Callable[[], None], *chores: Callable[[], object]) -> None:
    def for_ever() -> None:
        while True:
            for chore in chores:
                _guarded(chore)
            wait()

    threading.Thread(target=for_ever, daemon=True).start()


def _call_a_worker() -> None:
    """One call stands in the queue for as long as jobs are free, so each idle worker joins in."""
    import django_rq

    if leases.claimable().exists() and (queue := django_rq.get_queue()).is_empty():
        queue.enqueue(drain, job_timeout=-1, result_ttl=0, failure_ttl=3600)


def _wait() -> None:
    leases.something_to_do.wait(LOOK_EVERY)
    time.sleep(GATHER)
    leases.something_to_do.clear()


def _guarded(work: Callable[[], object]) -> None:
    """A database or Redis that is away ends neither the thread nor the run."""
    try:
        work()
    except Exception:
        logger.exception("The run waits")
        connection.close()
