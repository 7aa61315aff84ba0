"""Real Lynus processes on the test's own database and data folder. Tests that use them are transactional."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, urlsplit

from django.conf import settings
from django.db import connection

MANAGE = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


def environment(**more):
    name = quote(str(connection.settings_dict["NAME"]))
    sqlite = connection.vendor == "sqlite"
    database = f"sqlite:///{name}" if sqlite else urlsplit(settings.DATABASE_URL)._replace(path=f"/{name}").geturl()
    return os.environ | {"LYNUS_HOME": str(settings.HOME), "DATABASE_URL": database} | more


@contextmanager
def running(command, port=None, env=None):
    """With a port, waits until the process listens on it."""
    with subprocess.Popen(list(map(str, command)), env=env, stdout=subprocess.DEVNULL) as process:
        try:
            until(lambda: port is None or _listens(process, port), seconds=120)
            yield process
        finally:
            process.kill()


def _listens(process, port):
    assert process.poll() is None, f"{process.args} ended at once"
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def server(port=None, **variables):
    port = port or free_port()
    with running([*MANAGE, "serve", "--port", port], port, environment(**variables)) as process:
        process.url = f"http://127.0.0.1:{port}"
        yield process


@contextmanager
def redis(port=None):
    """Keeps nothing on disk, so a restart loses all its data."""
    port = port or free_port()
    with running(["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""], port) as process:
        process.port, process.url = port, f"redis://127.0.0.1:{port}/0"
        yield process


def worker(**variables):
    return running([*MANAGE, "worker"], env=environment(**variables))
