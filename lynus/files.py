"""Files that are kept with their checksum, and handed out only as downloads."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import PurePosixPath
from uuid import uuid4

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.http import FileResponse

from lynus import checksums


def keep(folder: str, content: bytes) -> str:
    """Stores the bytes under a name of our own, never the sender's, and gives the path to `fetch` them by."""
    return default_storage.save(f"{folder}/{uuid4().hex}", ContentFile(content))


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
