"""Files that are kept with their checksum, and handed out only as downloads."""

import errno
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import PurePosixPath
from uuid import uuid4

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import OperationalError
from django.http import FileResponse

from lynus import checksums
from lynus.refusal import Refusal


def keep(folder: str, content: bytes) -> str:
    """Stores the bytes under a name of our own, never the sender's, and gives the path to `fetch` them by."""
    return default_storage.save(f"{folder}/{uuid4().hex}", ContentFile(content))


@contextmanager
def keeping(folder: str) -> Iterator[Callable[[bytes], str]]:
    """Gives a `keep` whose files are removed again if the block fails, as its rows are by the transaction."""
    paths: list[str] = []

    def keep_one(content: bytes) -> str:
        paths.append(keep(folder, content))
        return paths[-1]

    try:
        yield keep_one
    except BaseException:
        for path in paths:
            default_storage.delete(path)
        raise


@contextmanager
def refusing_a_full_disk() -> Iterator[None]:
    try:
        yield
    except (OSError, OperationalError) as error:
        if refusal := full_disk(error):
            raise refusal from error
        raise


def full_disk(error: Exception) -> Refusal | None:
    codes = {getattr(error.__cause__ or error, name, None) for name in ("errno", "sqlite_errorname", "sqlstate")}
    if codes & {errno.ENOSPC, errno.EDQUOT, "SQLITE_FULL", "53100"}:
        return Refusal("Ingenting ble lagret, fordi disken er full. Si fra til IT, og prøv igjen etterpå.")
    return None


def fetch(path: str) -> bytes:
    with default_storage.open(path) as file:
        return bytes(file.read())


def breaks(path: str, sha256: str) -> Iterator[str]:
    if not default_storage.exists(path):
        yield f"filen {path} mangler"
    elif checksums.of_bytes(fetch(path)) != sha256:
        yield f"filen {path} er endret"


def download(name: str, content: bytes) -> FileResponse:
    """Whatever the file holds, no browser runs it as a page."""
    filename = " ".join(PurePosixPath(name).name.split())
    response = FileResponse(BytesIO(content), as_attachment=True, filename=filename)
    response["Content-Type"] = "application/octet-stream"
    response["Content-Security-Policy"] = "sandbox; default-src 'none'"
    return response
