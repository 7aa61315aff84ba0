"""Which of the files that have been read are kept, and the columns that they are kept in. It needs no Django."""

from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter

from lynus import checksums
from lynus.documents import limits
from lynus.documents.blocks import Block, Document, Notice
from lynus.documents.reading import read_all
from lynus.refusal import Refusal

BLOCKS = TypeAdapter(tuple[Block, ...])


def read_uploads(uploads: Iterable[tuple[str, bytes]]) -> tuple[list[Document], list[Refusal]]:
    """The documents to keep, and why the others were turned away.

    A damaged or locked file is kept as not read, so that no step calls something absent that may stand in it.
    """
    documents = read_all(uploads)
    return list(filter(_fits, documents)), [each.unread for each in documents if each.unread and not _fits(each)]


def _fits(document: Document) -> bool:
    return 0 < len(document.content) <= limits.FILE_BYTES


def columns_of(document: Document) -> dict[str, Any]:
    return {
        "name": document.name,
        "media_type": document.media_type,
        "sha256": checksums.of_bytes(document.content),
        "blocks": BLOCKS.dump_json(document.blocks, exclude_defaults=True).decode(),
        "notices": sorted(document.notices),
        "unread": str(document.unread or ""),
    }


def restored(row: Any, name: str, content: bytes) -> Document:
    """`row` is a case's document or a staged file."""
    unread = Refusal("%(why)s", why=row.unread) if row.unread else None
    notices = frozenset(map(Notice, row.notices))
    return Document(name, content, row.media_type, BLOCKS.validate_json(row.blocks), notices, unread)
