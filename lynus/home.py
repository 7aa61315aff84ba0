"""Where Lynus finds what it ships with, and where it keeps what it is given."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from django.core.files import locks
from platformdirs import user_data_path

PACKAGE = Path(__file__).parent
# A wheel carries templates and fixtures inside the package; a checkout has them beside it.
SHIPPED = PACKAGE / "_data" if (PACKAGE / "_data").exists() else PACKAGE.parent


def data_folder() -> Path:
    folder = Path(os.environ.get("LYNUS_HOME") or user_data_path("lynus")).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """Made at the first start, readable by its owner alone. Processes that start together get the same."""
    with locked(folder / "secret_key") as file:
        if not file.read():
            file.write(secrets.token_urlsafe(50))
            file.flush()
            os.fsync(file.fileno())
        file.seek(0)
        return file.read()


@contextmanager
def locked(path: Path) -> Iterator[TextIO]:
    """Waits until no other process holds the file."""
    with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+") as file:
        locks.lock(file, locks.LOCK_EX)
        yield file
