"""Finds the tables and form boxes that are drawn with lines."""

from bisect import bisect, bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from lynus.documents.blocks import Block
from lynus.documents.layout.page import Cell, Page, Rect, Span, Table, around, placed
from lynus.documents.layout.rows import Row, joined, rows_of
from lynus.documents.layout.tables import cell_of, is_spread
from lynus.documents.line_ends import unwrapped
from lynus.documents.lines import SECTION, field, line_blocks

_SLACK = 3  # points by which lines that are meant to meet may miss each other
_MOST_LINES = 15  # a cell with more is a frame around running text


def with_ruled_tables(page: Page) -> list[Span]:
    """The page's spans, with one span in place of all those in each table or box."""
    grid = _Grid(page.rules)
    if not grid.xs or not grid.ys:
        return page.spans
    cells: dict[Rect | None, list[Span]] = defaultdict(list)
    for span in page.spans:
        cells[None if span.made else grid.cell_at(span.left + 1.5, span.middle[1])].append(span)
    spans = cells.pop(None, [])
    rows = {rect: rows_of(held) for rect, held in cells.items() if rect}
    for rects in _touching(filter(rows.get, rows)):
        lines = {rect: [joined(row) for row in rows[rect]] for rect in rects}
        made = [] if _lacks_dividers(rects, rows) else _read(lines, page)
        spans += made or [span for rect in rects for span in cells[rect]]
    return spans


def _lacks_dividers(rects: list[Rect], rows: dict[Rect, list[Row]]) -> bool:
    """Whether lines run around and between a table's rows, while only alignment shows its columns."""
    whole = around(rects)
    wide = [rect for rect in rects if (rect.left, rect.right) == (whole.left, whole.right)]
    return 2 * sum(is_spread(rows[rect][0]) for rect in wide) >= len({rect.top for rect in rects})


class _Grid:
    def __init__(self, rules: list[Rect]) -> None:
        upright = [rule for rule in rules if rule.bottom - rule.top > rule.right - rule.left]
        level = [rule for rule in rules if rule.bottom - rule.top < rule.right - rule.left]
        self.upright = _snapped(((r.left + r.right) / 2, r.top, r.bottom) for r in upright)
        self.level = _snapped(((r.top + r.bottom) / 2, r.left, r.right) for r in level)
        self.xs, self.ys = list(self.upright), list(self.level)

    def cell_at(self, x: float, y: float) -> Rect | None:
        column, row = bisect(self.xs, x), bisect(self.ys, y)
        left, right = (_first(self.upright, side, y) for side in (self.xs[:column][::-1], self.xs[column:]))
        if left is None or right is None:
            return None
        top, bottom = (_first(self.level, side, x) for side in (self.ys[:row][::-1], self.ys[row:]))
        return None if top is None or bottom is None else Rect(left, top, right, bottom)


def _snapped(rules: Iterable[tuple[float, float, float]]) -> dict[float, list[tuple[float, float]]]:
    """Each rule's extent, by its place. Places that nearly agree are one."""
    extents: dict[float, list[tuple[float, float]]] = defaultdict(list)
    last = -1e9
    for place, start, end in sorted(rules):
        last = place if place - last > _SLACK else last
        extents[last].append((start - 1, end + 1))
    return extents


def _first(extents: dict[float, list[tuple[float, float]]], places: list[float], at: float) -> float | None:
    return next((place for place in places if any(start <= at <= end for start, end in extents[place])), None)


def _touching(rects: Iterable[Rect]) -> Iterator[list[Rect]]:
    group: list[Rect] = []
    bottom = 0.0
    for rect in sorted(rects, key=lambda rect: (rect.top, rect.left)):
        if group and rect.top > bottom + _SLACK:
            yield group
            group = []
        group.append(rect)
        bottom = max(bottom, rect.bottom)
    if group:
        yield group


def _read(cells: dict[Rect, list[Span]], page: Page) -> list[Span]:
    """Nothing, if the lines only frame running text."""
    if any(len(lines) > _MOST_LINES or SECTION.fullmatch(lines[0].text.strip()) for lines in cells.values()):
        return []
    captioned = [rect for rect, lines in cells.items() if _has_caption(lines)]
    if len(captioned) >= len(cells) / 3:
        return [_boxed_field(lines, page) for lines in cells.values()]
    if len({rect.left for rect in cells}) < 2:
        return []
    first = next(iter(cells.values()))[0]
    whole = around(cells)
    table = Table(_rows(cells, page), first.machine_read)
    return [replace(first, left=whole.left, right=whole.right, made=table)]


def _rows(cells: dict[Rect, list[Span]], page: Page) -> list[list[Cell]]:
    """A cell that spans rows is repeated in each."""
    lefts = sorted({rect.left for rect in cells})
    rows = []
    reaching: list[Rect] = []
    for top, starting in groupby(cells, lambda rect: rect.top):
        reaching = sorted([*(rect for rect in reaching if rect.bottom > top), *starting])
        ends = ((rect, bisect_left(lefts, rect.left), bisect_left(lefts, rect.right)) for rect in reaching)
        rows.append([cell_of(cells[rect], page, start, end - start) for rect, start, end in ends])
    return rows


def _has_caption(lines: list[Span]) -> bool:
    """A form's box has its label in small print above what was filled in."""
    return len(lines) > 1 and lines[0].size < 0.9 * lines[-1].size


def _boxed_field(lines: list[Span], page: Page) -> Span:
    count = sum(line.size < 0.9 * lines[-1].size for line in lines) if _has_caption(lines) else 0
    label, value = (unwrapped(line.text.strip() for line in part) for part in (lines[:count], lines[count:]))
    block = field(label, value) if label else next(iter(line_blocks(value)), Block(""))
    return replace(lines[0], made=placed(block, [cell_of(lines, page).box], lines[0].machine_read))
