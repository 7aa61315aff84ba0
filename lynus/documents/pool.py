"""Hands jobs to warm worker processes, from any thread.

The usual pools import the caller's `__main__` again, or fail every job in flight when one worker dies.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections import deque
from contextlib import suppress
from typing import Any

from lynus.documents.worker import DAMAGED, TOO_HEAVY
from lynus.refusal import Refusal

WORKERS = 4

# A worker opens strangers' files, so it is not given the server's keys and passwords.
_PASSED_ON = ("PATH", "HOME", "LANG", "TMPDIR", "TESSDATA_PREFIX", "LD_LIBRARY_PATH")


class _Worker:
    def __init__(self) -> None:
        environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", "from lynus.documents.worker import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            start_new_session=True,
        )

    def ask(self, job: str, arguments: tuple[object, ...]) -> Any:
        assert self.process.stdin and self.process.stdout
        pickle.dump((job, arguments), self.process.stdin)
        self.process.stdin.flush()
        return pickle.load(self.process.stdout)

    def end(self) -> None:
        with suppress(BrokenPipeError), self.process:
            self.process.kill()


_slots = threading.BoundedSemaphore(WORKERS)
_idle: deque[_Worker] = deque()
os.register_at_fork(after_in_child=_idle.clear)


def run(job: str, *arguments: object) -> Any:
    """Calls "module:function" in a worker. Whatever goes wrong there comes back as a Refusal."""
    with _slots:
        worker = _living_worker()
        try:
            result, refusal = worker.ask(job, arguments)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            worker.end()
            raise Refusal(TOO_HEAVY if worker.process.returncode == -signal.SIGALRM else DAMAGED) from None
        _idle.append(worker)
    if refusal:
        raise refusal
    return result


def _living_worker() -> _Worker:
    with suppress(IndexError):
        while (worker := _idle.pop()).process.poll() is not None:
            worker.end()
        return worker
    return _Worker()


@atexit.register
def _end_idle_workers() -> None:
    while _idle:
        _idle.pop().end()
