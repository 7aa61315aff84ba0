"""A throwaway PostgreSQL. `python -m tests.postgres COMMAND...` runs a command with DATABASE_URL set to one."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg

from tests.processes import free_port, until

# PostgreSQL will not run as root.
AS_OWNER = {"user": "postgres", "group": "postgres", "extra_groups": []} if os.geteuid() == 0 else {}


def program(name):
    """Debian keeps the server's programs off the path."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), key=lambda path: float(path.parts[-3]))
    found = debian[-1] if debian else shutil.which(name)
    assert found, f"{name} was not found: install PostgreSQL"
    return found


class Server:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = self.url_of("postgres")

    def url_of(self, database, role="postgres"):
        return f"postgres://{role}@127.0.0.1:{self.port}/{database}"

    def execute(self, *statements, database="postgres"):
        """As the superuser, each in a transaction of its own."""
        with psycopg.connect(self.url_of(database), autocommit=True) as connection:
            for statement in statements:
                connection.execute(statement)

    def start(self):
        # A commit still reaches the operating system, so it outlives `kill`. Only a power cut would need fsync.
        options = ["-D", self.folder, "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-c", "fsync=off"]
        with (self.folder / "log").open("a") as log:
            command = [program("postgres"), *options, "-c", "max_connections=200"]
            self.process = subprocess.Popen(command, stderr=log, cwd=self.folder, **AS_OWNER)
        until(self._answers)

    def kill(self):
        """SIGKILL for the server and each of its backends. `start` then recovers, on the same port."""
        self.process.send_signal(signal.SIGSTOP)
        children = subprocess.run(["pgrep", "-P", str(self.process.pid)], capture_output=True).stdout.split()
        for pid in children:
            with suppress(ProcessLookupError):
                os.kill(int(pid), signal.SIGKILL)
        self.process.kill()
        self.process.wait()
        time.sleep(0.3)  # for the backends to let go of the shared memory

    def stop(self):
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True
        return False


@contextmanager
def postgres():
    """Listens on loopback alone, and trusts every role."""
    with tempfile.TemporaryDirectory(prefix="lynus-postgres-") as name:
        if AS_OWNER:
            shutil.chown(name, "postgres", "postgres")
        options = ["-D", name, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run([program("initdb"), *options], check=True, stdout=subprocess.DEVNULL, cwd=name, **AS_OWNER)
        server = Server(Path(name))
        server.start()
        try:
            yield server
        finally:
            server.stop()


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    with postgres() as started:
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | {"DATABASE_URL": started.url}).returncode)
