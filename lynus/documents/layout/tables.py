"""Finds tables that only their alignment shows, and makes blocks of any table on a page."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from lynus.documents import tables
from lynus.documents.blocks import Block, Box
from lynus.documents.layout.page import Cell, Page, Span, Table, around, placed
from lynus.documents.layout.rows import Row, joined
from lynus.documents.line_ends import unwrapped
from lynus.documents.lines import BOX, MARKER, SECTION, clean

_MOST_STACKED = 8  # lines


def cell_of(lines: list[Span], page: Page, column: int = 0, span: int = 1) -> Cell:
    text = clean(unwrapped(line.text.strip() for line in lines))
    return Cell(text, page.box(around(line.rect for line in lines)), all(line.bold for line in lines), column, span)


def table_blocks(table: Table) -> Iterator[Block]:
    rows = ([tables.text_cell(c.column, c.text, c.span, c.bold) for c in row] for row in table.rows)
    cells = [(row, cell) for row in table.rows for cell in row]
    at = 0
    for block in tables.table_blocks(rows):
        # The blocks come in the cells' order, and each ends with the text of its cell.
        ahead = range(at, min(at + 4 * len(cells[at - 1][0]) + 4, len(cells)))
        found = next((index for index in ahead if _is_from(block, cells[index][1])), None)
        at = at if found is None else found + 1
        yield placed(block, _boxes(block, *cells[max(at - 1, 0)]), table.machine_read)


def _is_from(block: Block, cell: Cell) -> bool:
    value = block.text[len(block.label) + 2 :] if block.label else block.text
    return cell.text.rstrip(":") == block.label if not value else f" {block.text}".endswith(f" {cell.text}")


def _boxes(block: Block, row: list[Cell], cell: Cell) -> list[Box]:
    return [other.box for other in row if other is cell or other.text.rstrip(":") in block.text]


def with_aligned_tables(rows: list[Row], page: Page) -> Iterator[Span]:
    """One span for each line of running text, and one for each table."""
    rows = _with_cells_stacked([_with_marker_joined(row) for row in rows])
    start = 0
    while start < len(rows):
        end = _table_end(rows, start)
        if end > start + 1:
            yield replace(rows[start][0], made=_table(rows[start:end], page))
        else:
            yield from _line(rows[start])
        start = max(end, start + 1)


def _with_marker_joined(row: Row) -> Row:
    first = row[0].text.strip()
    is_marker = len(row) > 1 and (MARKER.fullmatch(first) or SECTION.fullmatch(first) or BOX.fullmatch(first))
    if is_marker and not (row[0].made or row[1].made):
        return [replace(joined(row[:2]), bold=row[0].bold or row[1].bold), *row[2:]]
    return row


def _with_cells_stacked(rows: list[Row]) -> list[Row]:
    """One row for the lines of a table's row, where its values stand at the middle or the foot of a tall cell."""
    if all(len(row) == 1 for row in rows):
        return rows
    groups: list[list[Row]] = []
    for row in rows:
        if groups and _shares_row(groups[-1], row):
            groups[-1].append(row)
        else:
            groups.append([row])
    return [row for group in groups for row in _stacked(group)]


def _shares_row(group: list[Row], row: Row) -> bool:
    first = row[0]
    if first.made or (distance := (first.baseline - group[-1][0].baseline) / first.size) > 1.45:
        return False
    runs_on = first.text[0].islower() and not MARKER.match(first.text) and abs(first.left - group[0][0].left) < 2
    return distance < 0.8 or (runs_on and len(group[0]) == 1)


def _stacked(group: list[Row]) -> list[Row]:
    spans = [span for row in group for span in row]
    if not 1 < len(group) < _MOST_STACKED or any(span.made for span in spans):
        return group
    cells: list[Row] = []
    for span in sorted(spans, key=lambda span: span.left):
        if cells and span.left < max(other.right for other in cells[-1]) + span.size / 2:
            cells[-1].append(span)
        else:
            cells.append([span])
    stacks = [sorted(cell, key=lambda span: span.baseline) for cell in cells]
    is_wrapped = all(_is_next_line(above, below) for stack in stacks for above, below in pairwise(stack))
    if len(cells) < 2 or min(map(len, cells)) > 1 or not is_wrapped:
        return group
    middle = (group[0][0].baseline + group[-1][0].baseline) / 2
    return [[_as_one(stack, middle) for stack in stacks]]


def _is_next_line(above: Span, below: Span) -> bool:
    """Two figures are two values, however close they stand."""
    is_words = all(any(map(str.isalpha, span.text)) for span in (above, below))
    return is_words and below.baseline - above.baseline > below.size / 2


def _as_one(lines: list[Span], baseline: float) -> Span:
    text, rect = unwrapped(line.text.strip() for line in lines), around(line.rect for line in lines)
    return replace(lines[0], text=text, left=rect.left, right=rect.right, baseline=baseline)


def _line(row: Row) -> Row:
    if len(row) == 1 or any(span.made for span in row):
        return row
    line = joined(row)
    return [replace(line, text="\t".join(span.text for span in row)) if is_spread(row) else line]


def is_spread(row: Row) -> bool:
    """Whether its gaps are wider than justified text has them."""
    return len(row) > 1 and not any(span.made for span in row) and _widest_gap(row) > 2 and not _is_justified(row)


def _is_justified(row: Row) -> bool:
    """Whether it is the single words of a sentence, evenly spaced."""
    gaps = [after.left - before.right for before, after in pairwise(row)]
    is_words = all(" " not in span.text.strip() for span in row) and any(span.text[0].islower() for span in row)
    return len(gaps) > 1 and is_words and max(gaps) - min(gaps) < 1


def _widest_gap(row: Row) -> float:
    return max((after.left - before.right) / before.size for before, after in pairwise(row))


def _table_end(rows: list[Row], start: int) -> int:
    if len(rows[start]) < 2 or any(span.made for span in rows[start]):
        return start
    end, last = start + 1, rows[start]
    while end < len(rows) and _goes_on(rows[end], rows[end - 1], last):
        last = rows[end] if len(rows[end]) > 1 else last
        end += 1
    # Justified text has wide gaps too, but they do not line up.
    edges = Counter(round(span.left) for row in rows[start:end] for span in row[1:])
    lined_up = max(edges.values())
    return end if lined_up > 2 or any(map(is_spread, rows[start:end])) else start


def _goes_on(row: Row, above: Row, last: Row) -> bool:
    distance = (row[0].baseline - above[0].baseline) / row[0].size
    if any(span.made for span in row) or distance > (5 if len(row) == len(last) > 2 else 3.5):
        return False
    if len(row) > 1:
        return any(_aligned(span, other) for span in row[1:] for other in last[1:]) or _stands_under(row, last)
    is_wrapped_label = row[0].right < last[1].left and row[0].text[0].islower()
    return distance < 1.7 and (is_wrapped_label or any(abs(row[0].left - other.left) < 3 for other in last[1:]))


def _aligned(one: Span, other: Span) -> bool:
    return one.left < other.right and other.left < one.right


def _stands_under(row: Row, header: Row) -> bool:
    """A spreadsheet sets its headings to the left in their columns, and its figures to the right."""
    if len(row) != len(header) or not is_spread(row) or not any(span.text.strip()[-1].isdigit() for span in row[1:]):
        return False
    columns = [bisect([head.left - 3 for head in header], span.left) - 1 for span in row]
    return columns == list(range(len(row))) and not any(span.text.rstrip().endswith(":") for span in (*row, *header))


def _table(rows: list[Row], page: Page) -> Table:
    lefts = _column_edges(rows)
    gathered: list[dict[int, list[Span]]] = []
    for row in rows:
        if len(row) > 1 and not _wraps(row, gathered):
            gathered.append({})
        for span in row:
            place = span.left + 3 if span is row[0] else span.middle[0]
            gathered[-1].setdefault(max(bisect(lefts, place) - 1, 0), []).append(span)
    cells = [[cell_of(row[column], page, column) for column in sorted(row)] for row in gathered]
    return Table(cells, rows[0][0].machine_read)


def _wraps(row: Row, gathered: list[dict[int, list[Span]]]) -> bool:
    """Whether the row is the second line of several cells at once."""
    if not gathered or not all(span.text[0].islower() for span in row):
        return False
    first = gathered[-1][min(gathered[-1])]
    return first[0].text[0].isupper() and row[0].baseline - first[-1].baseline < 1.4 * row[0].size


def _column_edges(rows: list[Row]) -> list[float]:
    """Where the columns begin, by the rows that have most cells."""
    most = max(map(len, rows))
    columns = zip(*(row for row in rows if len(row) == most), strict=True)
    return sorted(min(span.left for span in column) for column in columns)
