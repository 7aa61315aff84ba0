"""Writes a file on the operator's disk whole, or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from lynus.refusal import Refusal


@contextmanager
def whole_file(path: Path) -> Iterator[IO[bytes]]:
    """Only its owner can read it. What stood at the path stays there until the new file is on disk."""
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise Refusal("Lynus kan ikke skrive «%(path)s». Oppgi et filnavn i en mappe som finnes.", path=str(path))
    with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as file:
        try:
            yield file
            file.flush()
            os.fsync(file.fileno())
            Path(file.name).replace(path)
        finally:
            Path(file.name).unlink(missing_ok=True)
