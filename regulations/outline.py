"""Counts ledd and list items through the lines of a regulation, and so gives each line its address."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from lynus.documents.lines import COUNTED
from regulations.addresses import ROMAN, Address, Level, Part
from regulations.paragraphs import Paragraph

MARKER = re.compile(
    rf"(?:\(?(?P<value>\d{{1,3}}|[a-zæøå]|aa|bb|cc|{ROMAN})\)|(?P<dotted>\d{{1,3}}|[a-zæøå]|{ROMAN})\.|[-–—•·▪◦●○■*])"
    rf"\s+(?=\S)(?!(?<=\d\.\s)(?-i:{COUNTED}))",
    re.IGNORECASE,
)
_REPEALED = re.compile(r"\(?opphev(?:et|a|d)\.?\)?\.?", re.IGNORECASE)


class Role(Enum):
    HEADING = auto()  # ends the section before it
    TEXT = auto()  # a ledd or, when it opens with a marker, a list item
    DOUBTFUL = auto()  # may be a new ledd or the rest of the one before, so the section's count is lost from here
    INSIDE = auto()  # goes on with the ledd or item before it: a table's cell, or an item's second paragraph
    SUBHEADING = auto()  # belongs to the section, but is no ledd
    PINNED = auto()  # has the address that it states, or none


class Line(NamedTuple):
    role: Role
    text: str
    address: Address | None = None  # the section that the line opens, or a pinned line's own address
    indent: int = 0


class Placed(NamedTuple):
    """A paragraph before it has a number."""

    address: Address | None
    text: str
    heading: str
    depth: int  # how many lead-in sentences it hangs from


class _Item(NamedTuple):
    part: Part
    indent: int


@dataclass(frozen=True, slots=True)
class Position:
    """How far the count has come."""

    heading: str = ""
    section: Part | None = None
    subsection: int = 0
    marked: bool = False  # the section numbers its own ledd: "(1)"
    lost: bool = False  # it cannot be told which ledd this is
    led_in: bool = False  # a sentence stands before the open list
    items: tuple[_Item, ...] = ()

    def after(self, line: Line) -> tuple["Position", Placed | None]:
        if line.role is Role.HEADING:
            return Position(line.text, line.address.parts[0] if line.address else None), None
        if line.role is Role.PINNED:
            return self._pinned(line), Placed(line.address, line.text, self.heading, line.indent)
        if line.role is Role.SUBHEADING:
            return self, Position(self.heading, self.section)._place(line.text)
        if line.role is Role.DOUBTFUL:
            moved = replace(self, lost=not self.marked)
            return moved, moved._place(line.text)
        moved, text = (self, line.text) if line.role is Role.INSIDE else self._counted(line)
        return moved, moved._place(text)

    def _counted(self, line: Line) -> tuple["Position", str]:
        if line.address:
            return Position(self.heading, line.address.parts[0], led_in=True), line.text
        marker = MARKER.match(line.text)
        if marker is None:
            return self._next_subsection(line.text), line.text
        value, words = (marker["value"] or marker["dotted"] or "").lower(), line.text[marker.end() :]
        if marker[0].startswith("(") and value.isdigit() and self._takes_mark(int(value)):
            return replace(self, subsection=int(value), marked=True, lost=False, led_in=True, items=()), words
        # With no address to carry the marker, the words keep it.
        return self._next_item(value, line.indent), words if (
            self.section and not self.lost
        ) or not value else line.text

    def _has_subsections(self) -> bool:
        return self.section is not None and self.section.level is not Level.POINT

    def _takes_mark(self, mark: int) -> bool:
        return self._has_subsections() and (mark > self.subsection if self.marked else not self.subsection)

    def _next_subsection(self, text: str) -> "Position":
        goes_on = self.marked or (self.subsection > 0 and text[0].islower())
        counts = self._has_subsections() and not goes_on
        # A list with no sentence before it is the first ledd.
        before = self.subsection or bool(self.items)
        return replace(self, subsection=before + 1 if counts else self.subsection, led_in=True, items=())

    def _next_item(self, value: str, indent: int) -> "Position":
        for depth, item in reversed(list(enumerate(self.items))):
            if value and follows(value, item.part.value) and item.part.level is not Level.BULLET:
                return replace(self, items=(*self.items[:depth], _Item(Part(item.part.level, value), indent)))
        new = item_part(value, 1)
        for depth, item in enumerate(self.items):
            if _style(item.part) == _style(new) and item.indent >= indent:
                sibling = new if value else item_part("", int(item.part.value) + 1)
                return replace(self, items=(*self.items[:depth], _Item(sibling, indent)))
        return replace(self, items=(*self.items, _Item(new, indent)))

    def _pinned(self, line: Line) -> "Position":
        if line.address is None:
            return self
        section, *items = line.address.without(Level.SUBSECTION).parts
        led_in = line.indent >= len(items)
        subsection = int(line.address.value_of(Level.SUBSECTION) or (self.subsection if section == self.section else 0))
        opened = tuple(_Item(item, indent) for indent, item in enumerate(items, led_in))
        return Position(self.heading, section, subsection, self.marked, led_in=led_in, items=opened)

    def _place(self, text: str) -> Placed:
        subsection = [Part(Level.SUBSECTION, str(self.subsection))] if self.subsection else []
        parts = () if self.lost else (*subsection, *(item.part for item in self.items))
        address = Address((self.section, *parts)) if self.section else None
        return Placed(address, text, self.heading, max(0, len(self.items) - (not self.led_in)))


def item_part(value: str, position: int) -> Part:
    """What a list item adds to the address: its letter or number, or for a bullet its position."""
    if value.isdigit() or re.fullmatch(ROMAN, value):
        return Part(Level.NUMBER, value)
    return Part(Level.LETTER, value) if value else Part(Level.BULLET, str(position))


def follows(value: str, before: str) -> bool:
    if value.isdigit() and before.isdigit():
        return int(value) == int(before) + 1
    return len(value) == len(before) == 1 and before + value in "abcdefghijklmnopqrstuvwxyzæøå"


def _style(item: Part) -> tuple[Level, bool]:
    return item.level, item.value.isdigit()


def place(lines: Iterable[Line]) -> Iterator[Placed]:
    position = Position()
    for line in lines:
        position, placed = position.after(line)
        if placed:
            yield placed


def paragraphs_of(placed: Iterable[Placed]) -> tuple[Paragraph, ...]:
    """Gives running numbers, and ties each list item to the last paragraph that lies one step further out."""
    paragraphs: list[Paragraph] = []
    trail: list[int] = []
    for address, text, heading, depth in placed:
        if not text or _REPEALED.fullmatch(text):
            continue
        del trail[depth if paragraphs and paragraphs[-1].heading == heading else 0 :]
        number = len(paragraphs) + 1
        paragraphs.append(
            Paragraph(number, str(address) if address else None, text, heading, trail[-1] if trail else None)
        )
        trail.append(number)
    return tuple(paragraphs)
