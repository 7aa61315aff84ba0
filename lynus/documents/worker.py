"""The process that opens files, so that a hostile one can hang or crash nothing but this."""

import os
import pickle
import pkgutil
import resource
import signal
import sys
import threading
import time
from contextlib import suppress

from lynus.documents import limits
from lynus.refusal import Refusal, gettext_noop

DAMAGED = gettext_noop("Filen er skadet og kan ikke åpnes. Lagre den på nytt, eller be om en ny kopi.")
TOO_HEAVY = gettext_noop("Filen krever for mye tid eller minne å lese. Del den opp, eller lagre den på nytt som PDF.")

_serving = threading.Event()


def allow_time(seconds: int = limits.SECONDS) -> None:
    """Starts the worker's clock anew. The kernel ends the process on time, even when it is stuck in C."""
    if _serving.is_set():
        signal.alarm(seconds)


def serve() -> None:
    requests, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not end up among the replies
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would hold the applicant's file
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (limits.MEMORY_BYTES, limits.MEMORY_BYTES))
    threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()
    _serving.set()
    with suppress(EOFError):  # the parent is done
        while request := pickle.load(requests):
            allow_time()
            replies.write(_reply(*request))
            replies.flush()
            allow_time(0)


def _reply(job: str, arguments: tuple[object, ...]) -> bytes:
    try:
        return pickle.dumps((pkgutil.resolve_name(job)(*arguments), None))
    except Refusal as refusal:
        return pickle.dumps((None, refusal))
    except MemoryError:
        return pickle.dumps((None, Refusal(TOO_HEAVY)))
    except Exception:  # parsers fail in more ways than can be listed, and each means the same to the user
        return pickle.dumps((None, Refusal(DAMAGED)))


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os.killpg(0, signal.SIGKILL)  # the group is this worker's own, and holds Tesseract too
