"""The one door to reading files: names and bytes in, documents out."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from lynus.documents import limits, pool
from lynus.documents.blocks import Document, Reading
from lynus.documents.formats import ZIP
from lynus.documents.opening import storable
from lynus.refusal import Refusal


class FileRefusal(Refusal):
    """A cause, told with the name of the file that it concerns."""

    def __init__(self, name: str, cause: Refusal) -> None:
        super().__init__(cause.message, **cause.details | {"file": name})
        self.args = (name, cause)

    def worded(self, translate: Callable[[str], str]) -> str:
        return f"«{self.details['file']}»: {super().worded(translate)}"


def read(name: str, content: bytes) -> list[Document]:
    """The file, then its attachments or members. A bad one among those comes back with `unread` set."""
    return _documents(name, content, _Allowance(limits.FILES_PER_CASE - 1), depth=0)


def read_all(files: Iterable[tuple[str, bytes]]) -> list[Document]:
    """The files of one case. A bad file, or one past the limit on files, comes back with `unread` set."""
    documents: list[Document] = []
    for name, content in files:
        documents += _kept(name, content, _Allowance(limits.FILES_PER_CASE - len(documents) - 1), depth=0)
    return documents


@dataclass
class _Allowance:
    """What one file may still unpack to, over all its levels."""

    files: int  # how many the case has room for besides this one
    size: int = limits.EXPANDED_BYTES

    def spend(self, reading: Reading, listed: bool) -> None:
        files = self.files - len(reading.parts) + (not listed)  # an archive gives its place to its members
        size = self.size - sum(len(content) for _, content in reading.parts)
        if files < 0:
            raise _too_many()
        if size < 0:
            raise Refusal(
                "Filen blir over %(limit)s MB når den pakkes ut. Del den opp.",
                limit=limits.EXPANDED_BYTES // limits.MEGABYTE,
            )
        self.files, self.size = files, size


def _kept(name: str, content: bytes, allowance: _Allowance, depth: int) -> list[Document]:
    try:
        return _documents(name, content, allowance, depth)
    except FileRefusal as refusal:
        return [Document(_tidy(name), content, "application/octet-stream", unread=refusal)]


def _documents(name: str, content: bytes, allowance: _Allowance, depth: int) -> list[Document]:
    name = _tidy(name)
    try:
        _require_within_limits(content, allowance, depth)
        media_type, reading = pool.run("lynus.documents.opening:open_file", name, content)
        listed = media_type != ZIP.media_type
        allowance.spend(reading, listed)
    except Refusal as cause:
        raise FileRefusal(name, cause) from None
    itself = Document(name, content, media_type, reading.blocks, reading.notices, None, reading.sent, reading.sender)
    parts = [document for part in _parts(name, reading, listed) for document in _kept(*part, allowance, depth + 1)]
    return [itself, *parts] if listed else parts


def _require_within_limits(content: bytes, allowance: _Allowance, depth: int) -> None:
    if not content:
        raise Refusal("Filen er tom. Kontroller at du valgte riktig fil.")
    if len(content) > limits.FILE_BYTES:
        raise Refusal(
            "Filen er større enn %(limit)s MB. Del den opp, eller lagre den med lavere oppløsning.",
            limit=limits.FILE_BYTES // limits.MEGABYTE,
        )
    if allowance.files < 0:
        raise _too_many()
    if depth > limits.ARCHIVE_DEPTH:
        raise Refusal("Filen ligger inne i for mange arkiver eller e-poster. Pakk den ut, og last den opp for seg.")


def _too_many() -> Refusal:
    return Refusal(
        "En sak kan ha høyst %(limit)s filer, medregnet vedlegg. Slå sammen filer, eller last opp færre.",
        limit=limits.FILES_PER_CASE,
    )


def _parts(name: str, reading: Reading, attached: bool) -> Iterator[tuple[str, bytes]]:
    """An attachment goes by its own name; a member keeps its folders, below those of its archive."""
    for part, content in reading.parts:
        path = PurePosixPath(_tidy(part))
        yield path.name if attached else str(PurePosixPath(name).parent / path), content


def _tidy(name: str) -> str:
    """A relative name that leads nowhere but down, with "å" as one letter (a Mac writes it as two)."""
    steps = unicodedata.normalize("NFC", " ".join(storable(name).split())).replace("\\", "/").split("/")
    return "/".join(step for step in steps if step.strip(". ")) or "fil"
