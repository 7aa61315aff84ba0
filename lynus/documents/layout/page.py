"""Text with a place on a page, in points from the top left corner of the page turned so that it can be read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lynus.documents.blocks import Block, Box


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def moved(self, x: float, y: float) -> "Rect":
        return Rect(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def grown(self, margin: float) -> "Rect":
        return Rect(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def meets(self, other: "Rect") -> bool:
        return max(self.left, other.left) <= min(self.right, other.right) and (
            max(self.top, other.top) <= min(self.bottom, other.bottom)
        )

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


def around(rects: Iterable[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*rects, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


def placed(block: Block, boxes: Iterable[Box], machine_read: bool = False, doubtful: int = 0) -> Block:
    places = tuple(boxes)
    return Block(block.text, block.kind, block.level, block.label, places[0].page, places, machine_read, doubtful)


class Cell(NamedTuple):
    text: str
    box: Box
    bold: bool
    column: int = 0
    span: int = 1


@dataclass(slots=True)
class Table:
    rows: list[list[Cell]]
    machine_read: bool


@dataclass(slots=True)
class Span:
    """Some text on one line."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool = False
    machine_read: bool = False
    made: Block | Table | None = None  # a finished field or table, for which the span only holds the place

    @property
    def rect(self) -> Rect:
        return Rect(self.left, self.baseline - 0.85 * self.size, self.right, self.baseline + 0.25 * self.size)

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, self.baseline - 0.3 * self.size


@dataclass(slots=True)
class Page:
    number: int
    width: float
    height: float
    turns: int = 0  # quarter turns clockwise from this frame to the page as it is shown
    spans: list[Span] = field(default_factory=list)
    rules: list[Rect] = field(default_factory=list)  # level and upright lines
    asides: list[Block] = field(default_factory=list)  # stamps and notes, which are no part of the running text

    def box(self, rect: Sequence[float]) -> Box:
        left, right = sorted((_share(rect[0], self.width), _share(rect[2], self.width)))
        top, bottom = _share(rect[1], self.height), _share(rect[3], self.height)
        for _ in range(self.turns):
            left, top, right, bottom = 1 - bottom, left, 1 - top, right
        return Box(self.number, left, top, right, bottom)


def _share(place: float, whole: float) -> float:
    return min(max(place / whole, 0), 1)
