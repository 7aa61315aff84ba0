"""An application as agents see it: numbered passages, where the passage with number 3 is [A3]."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cached_property

from lynus.documents.blocks import Block, Document, Kind

REGISTERED = 1  # the number of the passage that holds the registered fields


class Role(StrEnum):
    REGISTERED = "registered"  # what the office has registered, such as the date received
    FILE = "file"  # a file's name and whether it could be read, so that a photo can be cited
    CONTENT = "content"


@dataclass(frozen=True, slots=True)
class Passage:
    number: int
    role: Role
    document: str
    block: Block

    @property
    def text(self) -> str:
        return self.block.text


@dataclass(frozen=True)
class File:
    """One of the applicant's files: its own passage, then its content."""

    name: str
    media_type: str
    wholly_read: bool
    first: int
    blocks: tuple[Block, ...]

    @cached_property
    def passages(self) -> tuple[Passage, ...]:
        state = "lest" if self.wholly_read else "delvis lest" if self.blocks else "ikke lest"
        own = Passage(self.first, Role.FILE, self.name, Block(f"Fil: {self.name} ({state})"))
        content = (Passage(n, Role.CONTENT, self.name, block) for n, block in enumerate(self.blocks, self.first + 1))
        return (own, *content)


@dataclass(frozen=True)
class Application:
    files: tuple[File, ...]
    received: date | None = None  # as registered; a trial has none

    @classmethod
    def of(cls, documents: Iterable[Document], received: date | None = None) -> "Application":
        files, first = [], REGISTERED + 1
        for document in documents:
            files.append(File(document.name, document.media_type, document.wholly_read, first, document.blocks))
            first += len(document.blocks) + 1
        return cls(tuple(files), received)

    @cached_property
    def passages(self) -> dict[int, Passage]:
        """By number. The numbers have gaps where a document has been purged."""
        passages = [passage for file in self.files for passage in file.passages]
        if self.received:
            block = Block(f"Mottatt dato: {self.received:%d.%m.%Y}", Kind.FIELD, label="Mottatt dato")
            passages.insert(0, Passage(REGISTERED, Role.REGISTERED, "Registrert i saken", block))
        return {passage.number: passage for passage in passages}

    def file_of(self, passage: Passage) -> File:
        return next(file for file in reversed(self.files) if file.first <= passage.number)
