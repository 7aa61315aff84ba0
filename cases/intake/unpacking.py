"""Turns a drop into read files. A ZIP counts as a folder, so the limit on a case's files does not hold for it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from cases.intake.litter import is_litter
from cases.readings import read_uploads
from lynus.documents import limits, pool
from lynus.documents.archives import open_archive
from lynus.documents.blocks import Document
from lynus.documents.reading import FileRefusal
from lynus.refusal import Refusal

MOST_FILES = 5_000
MOST_BYTES = 500 * limits.MEGABYTE

Named = tuple[str, bytes]


@dataclass(frozen=True)
class Source:
    """One dropped file, with its attachments."""

    path: str
    documents: list[Document]


def read_drop(uploads: Iterable[Named]) -> tuple[list[Source], list[Refusal]]:
    """The files to keep, and why the others were turned away. A damaged file is kept as not read, as in a case."""
    turned_away: list[Refusal] = []
    files, size = [], 0
    for path, content in _unpacked(uploads, 0, turned_away):
        files.append((path, content))
        _require_room(len(files), size := size + len(content))
    sources, size = [], 0
    # A few at a time, so that a drop which unpacks past the limit is stopped there.
    with ThreadPoolExecutor(pool.WORKERS) as threads:
        for at in range(0, len(files), 4 * pool.WORKERS):
            for kept, refused in threads.map(lambda file: read_uploads([file]), files[at : at + 4 * pool.WORKERS]):
                _require_room(len(files), size := size + sum(len(document.content) for document in kept))
                turned_away += refused
                sources += [Source(kept[0].name, kept)] if kept else []
    return list(_told_apart(sources)), turned_away


def _told_apart(sources: Iterable[Source]) -> Iterator[Source]:
    """Two files of one name are two files: every other e-mail is called «Søknad»."""
    seen = Counter[str]()
    for source in sources:
        seen[source.path] += 1
        yield source if seen[source.path] == 1 else Source(f"{source.path} ({seen[source.path]})", source.documents)


def _unpacked(files: Iterable[Named], depth: int, turned_away: list[Refusal]) -> Iterator[Named]:
    for path, content in files:
        if is_litter(path):
            continue
        if not path.lower().endswith(".zip") or depth == limits.ARCHIVE_DEPTH:
            yield path, content
            continue
        try:
            inside = pool.run(f"{__name__}:members", content)
        except Refusal as cause:
            if depth or "/" in path:
                yield path, content  # somebody's attachment: her case must show that it could not be read
            else:
                turned_away.append(FileRefusal(path, cause))
        else:
            yield from _unpacked(((f"{path}/{name}", part) for name, part in inside), depth + 1, turned_away)


def members(content: bytes) -> list[Named]:
    """Runs in a reader's worker, like all that opens a stranger's file."""
    archive = open_archive(content)
    files = [member for member in archive.infolist() if not member.is_dir()]
    if not files:
        raise Refusal("Arkivet er tomt. Be om filene på nytt.")
    _require_room(len(files), 0)
    return [(member.filename, archive.open(member).read(member.file_size)) for member in files]


def _require_room(files: int, size: int) -> None:
    if files > MOST_FILES or size > MOST_BYTES:
        raise Refusal(
            "Du kan ta inn høyst %(files)s filer og %(size)s MB om gangen. Del dem opp, og prøv igjen.",
            files=MOST_FILES,
            size=MOST_BYTES // limits.MEGABYTE,
        )
