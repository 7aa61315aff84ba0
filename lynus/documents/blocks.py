"""What reading a file gives: blocks of text, each with its place in the file."""

from dataclasses import dataclass, fields
from datetime import datetime
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from lynus.refusal import Refusal, gettext_noop


class Kind(StrEnum):
    HEADING = "heading"
    TEXT = "text"
    ITEM = "item"  # its text opens with the marker that the reader sees: "a) ...", "3.1 ...", "• ..."
    FIELD = "field"  # a form field or table cell, as "label: value"
    FOOTNOTE = "footnote"


class Notice(StrEnum):
    """Something in a file that was left out of its blocks, and that the reviewer must be told of."""

    HIDDEN = "hidden"
    STRUCK_OUT = "struck_out"
    GARBLED = "garbled"
    UNREAD_PAGES = "unread_pages"
    UNREAD_PICTURE = "unread_picture"  # among typed text that was read
    PICTURE = "picture"  # looked through for text, and it has none: a portrait, a photo of a building

    @property
    def label(self) -> str:
        """A message id that tells the reviewer what is there."""
        return _NOTICE_LABELS[self]


_NOTICE_LABELS = {
    Notice.HIDDEN: gettext_noop("Filen har skjult tekst. Den er ikke lest og brukes ikke i forslagene."),
    Notice.STRUCK_OUT: gettext_noop("Filen har overstrøket tekst. Den er ikke lest og brukes ikke i forslagene."),
    Notice.GARBLED: gettext_noop("Noe av teksten i filen kom ut som uleselige tegn. Se på originalen selv."),
    Notice.UNREAD_PAGES: gettext_noop("Filen har sider eller bilder som ikke er lest. Se på originalen selv."),
    Notice.UNREAD_PICTURE: gettext_noop("Filen har et bilde som ikke er lest. Se på bildet selv."),
    Notice.PICTURE: gettext_noop("Filen har et bilde uten tekst. Se på bildet selv."),
}


class Box(NamedTuple):
    """A place on a page, in fractions of its width and height from the top left corner."""

    page: int
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True, slots=True)
class Block:
    text: str
    kind: Kind = Kind.TEXT
    level: int = 0  # how deep a heading or item lies, from 1; 0 where the file does not say
    label: str = ""  # a field's label or a cell's headings; the text is then f"{label}: {value}"
    page: int | None = None
    boxes: tuple[Box, ...] = ()
    machine_read: bool = False
    doubtful: int = 0  # how many of the last characters may be a paragraph of their own, for all that the page shows

    def __reduce__(self) -> tuple[type["Block"], tuple[object, ...]]:
        # A frozen dataclass's own pickling takes as long as reading a Word file does.
        return Block, _block_values(self)


_block_values = attrgetter(*(field.name for field in fields(Block)))


@dataclass(frozen=True, slots=True)
class Reading:
    """What the reader of one format finds in a file's bytes."""

    blocks: tuple[Block, ...] = ()
    notices: frozenset[Notice] = frozenset()
    parts: tuple[tuple[str, bytes], ...] = ()  # attachments or members, as name and content
    sent: datetime | None = None
    sender: str = ""


@dataclass(frozen=True, slots=True)
class Document:
    """One file. An e-mail's attachments and an archive's members are documents of their own."""

    name: str
    content: bytes
    media_type: str
    blocks: tuple[Block, ...] = ()
    notices: frozenset[Notice] = frozenset()
    unread: Refusal | None = None  # why there are no blocks, when the file could not be read
    sent: datetime | None = None  # an e-mail's date
    sender: str = ""  # an e-mail's sender

    @property
    def wholly_read(self) -> bool:
        """Whether something can be called absent because it is not among the blocks."""
        return self.unread is None and not self.notices & {Notice.GARBLED, Notice.UNREAD_PAGES, Notice.UNREAD_PICTURE}
