"""Turns a table of any format into blocks, where each value carries its row and column headings."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from lynus.documents.blocks import Block, Kind
from lynus.documents.lines import BOX, MARKER, SECTION, box, clean, field, is_label, line_blocks
from lynus.documents.words import words

LONGEST_VALUE = 1_000
WIDEST_SPAN = 100
CELL_LEVEL = 1  # tells a cell or a header from a line of text, which in a regulation is a paragraph of its own
CROSSES = ("x", "X", "×", "✓", "✔", "✗")
FIGURE = re.compile(r"(?i)(?:kr\.?|nok)? ?[-−(]?\d[\d .,:/–-]*\)? ?(?:kr\.?|kroner|nok|%|mill\.?)?")
DATE = re.compile(r"\d\d?\.\d\d?\.(?:19|20)\d\d|\d{4}-\d\d-\d\d")
YEAR = re.compile(r"(?:19|20)\d\d")


@dataclass
class Cell:
    column: int
    blocks: Sequence[Block]
    span: int = 1
    stressed: bool = False  # marked as a heading, or set in bold
    continued: bool = False  # merged with the cell above

    @cached_property
    def text(self) -> str:
        return " ".join(block.text for block in self.blocks).strip()


Row = Sequence[Cell]


def text_cell(column: int, text: str, span: int = 1, stressed: bool = False) -> Cell:
    return Cell(column, line_blocks(clean(text)), span, stressed)


def grid_blocks(rows: Iterable[Sequence[str]]) -> list[Block]:
    return table_blocks([text_cell(column, text) for column, text in enumerate(row)] for row in rows)


def table_blocks(rows: Iterable[Row]) -> list[Block]:
    return [
        block for header, body in _sections(_with_boxes(list(_filled(rows)))) for block in _section_blocks(header, body)
    ]


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    """A row's heading holds for each row that it spans. Other merged cells count once, so that sums stay right."""
    above: Row = ()
    for row in rows:
        cells = [cell for cell in row if cell.blocks]
        heading = above[0] if above and len(above[0].blocks) == 1 else None
        if cells and heading and row[0].continued and not row[0].blocks and row[0].column == heading.column:
            cells.insert(0, heading)
        if cells:
            yield (above := cells)


def _with_boxes(rows: list[Row]) -> list[Row]:
    """A first column that holds nothing but crosses is one of boxes, and an empty cell there is not ticked."""
    column = min((row[0].column for row in rows), default=0)
    marks = [row[0].text for row in rows if row[0].column == column and len(row) > 1]
    crosses = sum(mark in CROSSES for mark in marks)
    if not crosses or len(marks) - crosses > (marks[0] not in CROSSES):  # the first may be a heading
        return rows
    return [_with_box(row, column) for row in rows]


def _with_box(row: Row, column: int) -> Row:
    if row[0].column > column:
        return [text_cell(column, box(False)), *row]
    return [text_cell(column, box(True)), *row[1:]] if row[0].text in CROSSES else row


def _sections(rows: list[Row]) -> list[tuple[Row, list[Row]]]:
    """The rows under each header, and between them the rows that have none."""
    sections: list[tuple[Row, list[Row]]] = [((), [])]
    for index, row in enumerate(rows):
        header, body = sections[-1]
        below = next((later for later in rows[index + 1 : index + 4] if len(later) > 1), ())
        if header and not body and _divides(row, header):
            sections[-1] = (_stacked(header, row), body)
        elif _is_header(row, below, first=not header and _widens(row, below, body)):
            sections.append((row, []))
        elif header and not _belongs(row, header, body):
            sections.append(((), [row]))
        else:
            body.append(row)
    return sections


def _widens(row: Row, below: Row, earlier: list[Row]) -> bool:
    """Whether a table starts here, under nothing but titles and narrower rows."""
    return all(len(above) < min(len(row), len(below)) for above in earlier[-3:])


def _lines_up(row: Row, header: Row) -> bool:
    return not any(
        head.column < cell.column < head.column + head.span for head in header for cell in row if head.span > 1
    )


def _divides(row: Row, header: Row) -> bool:
    """Whether the row is the lower line of the header, with a heading for each part of a wide column."""
    starts = {cell.column for cell in row}
    divided = all(
        {head.column, head.column + 1} <= starts if head.span > 1 else head.column not in starts or head in row
        for head in header
    )
    return divided and any(head.span > 1 for head in header) and all(map(_can_head, row))


def _belongs(row: Row, header: Row, body: list[Row]) -> bool:
    """Whether the header still holds, or the row is a label and its value below the table."""
    if len(row) == 2 < len(header) and body and row[1].column == row[0].column + row[0].span:
        dated = [bool(DATE.fullmatch(cell.text)) for cell in (*body[0], row[1]) if cell.column == row[1].column]
        return not row[0].text.endswith(":") and len(set(dated)) == 1
    return _lines_up(row, header)


def _is_header(row: Row, below: Row, *, first: bool) -> bool:
    if len(row) < 2 or not below or not all(map(_can_head, row)) or (_is_figure(row[0]) and not _is_figure(row[1])):
        return False
    if not _lines_up(below, row):
        return _divides(below, row)
    if all(cell.stressed for cell in row) and not any(map(_is_figure, row)):
        return first or len(row) > 2 or _heads_figures(row, below, first)
    if row[-1].text.casefold() in words("empty_headings") or _heads_figures(row, below, first):
        return True
    # Two columns are most often a form, where the first row is a field like the rest.
    return first and (len(row) > 2 or row[0].column > below[0].column) and not _is_pairs(row) and not _is_numbered(row)


def _can_head(cell: Cell) -> bool:
    text = cell.text
    return bool(YEAR.fullmatch(text)) or (
        (is_label(text) or text in "#%") and not _is_figure(cell) and not BOX.search(text) and not _has_structure(cell)
    )


def _heads_figures(row: Row, below: Row, first: bool) -> bool:
    """Whether the cells over the figures say such things as "Beløp". Within a table, "Pris kommer" is a value."""
    figures = {cell.column for cell in below if _is_figure(cell)}
    heads = [re.findall(r"\w+", YEAR.sub("", cell.text.casefold())) for cell in row if cell.column in figures]
    known = words("figure_headings")
    return (
        bool(heads)
        and not row[0].text.endswith(":")
        and all(head and all(word in known for word in head[: 1 if first else None]) for head in heads)
        and not any(word.isdigit() for head in heads for word in head)
    )


def _stacked(upper: Row, lower: Row) -> Row:
    """One header from two, where the upper one's cells span the lower one's."""
    over = _headings(upper)
    under = {cell.column: cell.text for cell in lower if cell not in upper}
    columns = sorted(over.keys() | under.keys())
    return [text_cell(column, _label(over.get(column, ""), under.get(column, ""))) for column in columns]


def _headings(header: Row) -> dict[int, str]:
    return {cell.column + offset: cell.text for cell in header for offset in range(min(cell.span, WIDEST_SPAN))}


def _section_blocks(header: Row, body: list[Row]) -> Iterator[Block]:
    if not header:
        for above, row in pairwise([(), *body]):
            yield from _form_row(row, above)
        return
    headings = {
        column: text for column, text in _headings(header).items() if text.casefold() not in words("empty_headings")
    }
    if len(body) == 1 and len(header) > 2 and body[0][0].column in headings:
        yield from _record(body[0], header)
        return
    yield Block(" | ".join(cell.text for cell in header), level=CELL_LEVEL)
    for above, row in pairwise([header, *body]):
        yield from _headed_row(row, headings) if len(headings) > 1 or header[0].column else _form_row(row, above)


def _record(row: Row, header: Row) -> Iterator[Block]:
    """A lone row, as form systems export one: each value has its column's heading and no more."""
    cells, headings = {cell.column: cell for cell in row}, {cell.column: cell.text for cell in header}
    for column in sorted(cells.keys() | headings.keys()):
        yield from _value(headings.get(column, ""), cells.get(column, Cell(column, ())))


def _headed_row(row: Row, headings: dict[int, str]) -> Iterator[Block]:
    first = row[0]
    if len(row) == 1 and first.column <= min(headings, default=0):
        yield from first.blocks
        return
    # A row goes by its first words, or else by its number or date.
    named = next((cell for cell in row if not _is_figure(cell)), first)
    worded = len(row) > 1 and _can_name_row(named)
    name = named.text if worded else f"{headings.get(first.column, '')} {first.text}" if _is_figure(first) else ""
    for cell in row:
        if not (worded and cell is named):
            own_name = "" if cell is first and not worded else name
            yield from _value(_label(own_name, headings.get(cell.column, "")), cell)


def _can_name_row(cell: Cell) -> bool:
    text = cell.text
    short = len(text) <= (30 if text.endswith(".") else 100)
    return short and _can_head(cell) and not _is_figure(cell) and text.casefold() not in words("answers")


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
    if _is_name(first) and _answers(first, row[1:]):
        return _value(first.text, row[1] if len(row) == 2 else text_cell(0, " | ".join(c.text for c in row[1:])))
    return [block for cell in row for block in _captioned(cell)]


def _answers(name: Cell, cells: Row) -> bool:
    """Whether the cells answer the name before them, and are not further captions beside it."""
    if len(cells) > 1 and any(map(_has_structure, cells)):
        return False
    if name.text.endswith((":", "?")) or any(_is_figure(cell) or BOX.search(cell.text) for cell in cells):
        return True
    return not (name.stressed and cells[0].stressed) and (len(cells) == 1 or name.stressed)


def _captioned(cell: Cell) -> Sequence[Block]:
    """Paper forms put the caption at the top of the box that the answer is written in."""
    if len(cell.blocks) == 2 and not _has_structure(cell) and is_label(caption := cell.blocks[0].text):
        return [field(caption, cell.blocks[1].text, CELL_LEVEL)] if not caption.endswith(".") else cell.blocks
    return cell.blocks


def _value(label: str, cell: Cell) -> Sequence[Block]:
    if not label.strip(": "):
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
    asks = text.endswith(("?", ":")) and any(map(str.isalnum, text))
    return not _has_structure(cell) and (asks or is_label(text) or _is_figure(cell))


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
