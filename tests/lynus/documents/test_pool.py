import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from lynus.documents import limits, pool
from lynus.documents.reading import read
from lynus.refusal import Refusal
from tests.lynus.documents.sheets_of_paper import Paper, texts


def has_ended(pid):
    for _ in range(100):
        state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
        if state[:1] in ("", "Z"):
            return True
        time.sleep(0.05)
    return False


def test_threads_each_get_their_own_file_back():
    contents = [Paper().write(150, f"Brev nummer {number}.").content() for number in range(16)]
    with ThreadPoolExecutor(8) as threads:
        found = list(threads.map(lambda content: texts(read("brev.pdf", content)[0]), contents))
    assert found == [[f"Brev nummer {number}."] for number in range(16)]


@pytest.mark.parametrize(
    ("job", "cause"),
    [
        (("os:abort",), "skadet"),
        (("builtins:bytearray", limits.MEMORY_BYTES), "tid eller minne"),
        (("builtins:exec", "import lynus.documents.worker as w\nw.allow_time(1)\nwhile True: pass", {}), "tid eller"),
    ],
)
def test_a_crash_a_glutton_or_a_hang_costs_only_that_job(job, cause):
    with pytest.raises(Refusal, match=cause):
        pool.run(*job)
    assert pool.run("builtins:len", "abc") == 3


def test_every_job_is_on_the_clock():
    assert 0 < pool.run("signal:getitimer", signal.ITIMER_REAL)[0] <= limits.SECONDS


def test_a_worker_stays_warm_and_is_replaced_if_it_dies_while_idle():
    pid = pool.run("os:getpid")
    assert pool.run("os:getpid") == pid != os.getpid()
    os.kill(pid, signal.SIGKILL)
    os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
    assert pool.run("os:getpid") != pid


def test_a_worker_has_neither_django_nor_the_servers_secrets():
    read("brev.pdf", Paper().write(150, "Hei.").content())
    assert pool.run("builtins:eval", "'django' in __import__('sys').modules", {}) is False
    assert pool.run("os:getenv", "PYTEST_CURRENT_TEST") is None


def test_a_busy_worker_dies_with_its_parent(tmp_path):
    script = tmp_path / "unguarded.py"
    job = "import os, time; os.kill(os.getppid(), 9); time.sleep(30)"
    script.write_text(
        "from lynus.documents.pool import run\nprint(run('os:getpid'), flush=True)\n"
        f"run('builtins:exec', {job!r}, {{}})"
    )
    assert has_ended(int(subprocess.run([sys.executable, script], capture_output=True).stdout))
