"""Turns a table of any format into blocks, where each value carries its row and column headings."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from lynus.documents.blocks import Block, Kind
from lynus.documents.lines import BOX, MARKER, SECTION, clean, field, is_label, line_blocks
from lynus.documents.words import words

LONGEST_VALUE = 1_000
CELL_LEVEL = 1  # tells a cell from a "Label: value" line, which in a regulation is a paragraph of its own
FIGURE = re.compile(r"(?i)(?:kr\.?|nok)? ?[-−(]?\d[\d .,:/–-]*\)? ?(?:kr\.?|kroner|nok|%|mill\.?)?")
YEAR = re.compile(r"(?:19|20)\d\d")


@dataclass(frozen=True, slots=True)
class Cell:
    column: int
    blocks: Sequence[Block]
    span: int = 1
    stressed: bool = False  # marked as a heading, or set in bold

    @property
    def text(self) -> str:
        return " ".join(block.text for block in self.blocks).strip()


Row = Sequence[Cell]


def text_cell(column: int, text: str, span: int = 1, stressed: bool = False) -> Cell:
    return Cell(column, line_blocks(clean(text)), span, stressed)


def grid_blocks(rows: Iterable[Sequence[str]]) -> list[Block]:
    return table_blocks([text_cell(column, text) for column, text in enumerate(row)] for row in rows)


def table_blocks(rows: Iterable[Row]) -> list[Block]:
    filled = [cells for row in rows if (cells := [cell for cell in row if cell.blocks])]
    return [block for header, body in _sections(filled) for block in _section_blocks(header, body)]


def _sections(rows: list[Row]) -> list[tuple[Row, list[Row]]]:
    """The rows under each header. The first section has no header."""
    sections: list[tuple[Row, list[Row]]] = [((), [])]
    for index, row in enumerate(rows):
        header, body = sections[-1]
        below = next((later for later in rows[index + 1 : index + 4] if len(later) > 1), ())
        if not _is_header(row, below, first=not header and all(len(earlier) < 2 for earlier in body[-3:])):
            body.append(row)
        elif header and not body and any(cell.span > 1 for cell in header):
            sections[-1] = (_stacked(header, row), body)
        else:
            sections.append((row, []))
    return sections


def _is_header(row: Row, below: Row, *, first: bool) -> bool:
    if len(row) < 2 or not below or not all(map(_can_head, row)) or _is_figure(row[0]):
        return False
    if all(cell.stressed for cell in row) and not any(map(_is_figure, row)):
        return first or len(row) > 2 or _heads_figures(row, below)
    if row[-1].text.casefold() in words("empty_headings") or _heads_figures(row, below):
        return True
    # Two columns are most often a form, where the first row is a field like the rest.
    return first and (len(row) > 2 or row[0].column > below[0].column) and not _is_pairs(row) and not _is_numbered(row)


def _can_head(cell: Cell) -> bool:
    text = cell.text
    return bool(YEAR.fullmatch(text)) or (
        (is_label(text) or text in "#%") and not _is_figure(cell) and not BOX.search(text) and not _has_structure(cell)
    )


def _heads_figures(row: Row, below: Row) -> bool:
    figures = {cell.column for cell in below if _is_figure(cell)}
    return not row[0].text.endswith(":") and all(
        cell.column in figures
        and re.split(r"\W", cell.text.casefold())[0] in words("figure_headings")
        and not re.search(r"\d", YEAR.sub("", cell.text))
        for cell in row[1:]
    )


def _stacked(upper: Row, lower: Row) -> Row:
    """One header from two, where the upper one's cells span the lower one's."""
    over = _headings(upper)
    under = {cell.column: cell.text for cell in lower}
    columns = sorted(over.keys() | under.keys())
    return [text_cell(column, _label(over.get(column, ""), under.get(column, ""))) for column in columns]


def _headings(header: Row) -> dict[int, str]:
    return {cell.column + offset: cell.text for cell in header for offset in range(cell.span)}


def _section_blocks(header: Row, body: list[Row]) -> Iterator[Block]:
    if not header:
        for above, row in pairwise([(), *body]):
            yield from _form_row(row, above)
        return
    headings = {
        column: text for column, text in _headings(header).items() if text.casefold() not in words("empty_headings")
    }
    if len(body) == 1 and len(header) > 2 and body[0][0].column in headings:
        yield from _record(body[0], headings)
        return
    yield Block(" | ".join(cell.text for cell in header))
    for above, row in pairwise([header, *body]):
        yield from _headed_row(row, headings) if len(headings) > 1 or header[0].column else _form_row(row, above)


def _record(row: Row, headings: dict[int, str]) -> Iterator[Block]:
    """A lone row, as form systems export one: each value has its column's heading and no more."""
    cells = {cell.column: cell for cell in row}
    for column in sorted(cells.keys() | headings.keys()):
        yield from _value(headings.get(column, ""), cells.get(column, Cell(column, ())))


def _headed_row(row: Row, headings: dict[int, str]) -> Iterator[Block]:
    first, *rest = row
    if not rest and first.column <= min(headings, default=0):
        yield from first.blocks
        return
    name = ""
    if rest and len(first.text) <= 100 and not _has_structure(first):
        name = first.text if is_label(first.text) else f"{headings.get(first.column, '')} {first.text}"
    for cell in rest if is_label(first.text) and name else row:
        yield from _value(_label("" if cell is first else name, headings.get(cell.column, "")), cell)


def _form_row(row: Row, above: Row) -> Iterable[Block]:
    """A row with no header over it: labels and values, or only a way to lay out the page."""
    if _is_numbered(row):
        opening, *further = row[1].blocks
        row = [replace(row[1], blocks=[*line_blocks(f"{row[0].text} {opening.text}"), *further]), *row[2:]]
    first = row[0]
    if len(row) == 1:
        blank = len(above) == 2 and first.column + first.span == above[1].column and _is_name(first)
        return [field(first.text, "", CELL_LEVEL)] if blank else first.blocks
    if len(row) == 2 and BOX.fullmatch(first.text):
        return line_blocks(f"{first.text} {row[1].text}")
    if _is_pairs(row):
        return [block for name, cell in zip(row[::2], row[1::2], strict=True) for block in _value(name.text, cell)]
    if _is_name(first) and (len(row) == 2 or not any(map(_has_structure, row))):
        return _value(first.text, row[1] if len(row) == 2 else text_cell(0, " | ".join(c.text for c in row[1:])))
    return [block for cell in row for block in _captioned(cell)]


def _captioned(cell: Cell) -> Sequence[Block]:
    """Paper forms put the caption at the top of the box that the answer is written in."""
    if len(cell.blocks) == 2 and not _has_structure(cell) and is_label(caption := cell.blocks[0].text):
        return [field(caption, cell.blocks[1].text, CELL_LEVEL)] if not caption.endswith(".") else cell.blocks
    return cell.blocks


def _value(label: str, cell: Cell) -> Sequence[Block]:
    if not label:
        return cell.blocks
    if len(cell.blocks) > 1 and (len(cell.text) > LONGEST_VALUE or _has_structure(cell)):
        return [Block(label), *cell.blocks]
    return [field(label, cell.text, CELL_LEVEL)]


def _label(*headings: str) -> str:
    return " – ".join(heading.rstrip(": ") for heading in headings if heading)


def _is_figure(cell: Cell) -> bool:
    return bool(FIGURE.fullmatch(cell.text))


def _is_name(cell: Cell) -> bool:
    text = cell.text
    if len(cell.blocks) > 1 and not (cell.stressed or cell.blocks[1].text.startswith("(")):
        return False
    return not _has_structure(cell) and (is_label(text) or _is_figure(cell) or text.endswith(("?", ":")))


def _is_numbered(row: Row) -> bool:
    """Whether the first cell is only the number or bullet of what follows."""
    text = row[0].text
    return len(row) > 1 and bool(MARKER.fullmatch(text) or SECTION.fullmatch(text) or re.fullmatch(r"\d\d?", text))


def _is_pairs(row: Row) -> bool:
    """Whether several labels stand in the row, each before its value."""
    names, values = row[::2], row[1::2]
    if len(row) < 4 or len(names) != len(values) or not all(is_label(name.text) for name in names):
        return False
    return all(
        (name.text.endswith(":") and not value.text.endswith(":")) or (name.stressed and not value.stressed)
        for name, value in zip(names, values, strict=True)
    ) or (any(map(_is_figure, values)) and not any(YEAR.fullmatch(value.text) for value in values))


def _has_structure(cell: Cell) -> bool:
    """Whether the cell holds fields of its own, or a whole stretch of a document."""
    return any(block.kind == Kind.FIELD or (block.kind == Kind.HEADING and block.level) for block in cell.blocks)
