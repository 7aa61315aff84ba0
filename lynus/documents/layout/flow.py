"""Turns pages of placed text into blocks, in reading order."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from lynus.documents.blocks import Block, Box, Kind
from lynus.documents.layout.columns import columns_of
from lynus.documents.layout.margins import drop_running_text
from lynus.documents.layout.page import Page, Span, Table, around, placed
from lynus.documents.layout.paragraphs import Column, Line, Spacing, doubtful_lines, paragraphs_of
from lynus.documents.layout.rows import Row, rows_of
from lynus.documents.layout.ruled import with_ruled_tables
from lynus.documents.layout.tables import table_blocks, with_aligned_tables
from lynus.documents.line_ends import unwrapped
from lynus.documents.lines import LONGEST_HEADING, MARKER, clean, field, is_label, is_title, line_blocks, may_head

_BULLETS = "•◦▪●○■·*–-☐☒"
_FOOTNOTE = re.compile(r"\d{1,3}\)? ?[A-ZÆØÅ§«h]")


def blocks_of(pages: list[Page]) -> tuple[Block, ...]:
    rows = [(page, rows_of(with_ruled_tables(page))) for page in pages]
    body_size = _body_size(row for _, held in rows for row in held)
    drop_running_text(rows, body_size)
    footnotes = [block for page, held in rows for block in _take_footnotes(page, held, body_size)]
    lines = [line for page, held in rows for line in _lines(page, held, body_size)]
    spacing = Spacing([line for line in lines if not line.span.made])
    blocks: list[Block] = []
    for made, group in groupby(lines, lambda line: bool(line.span.made)):
        alike = list(group)
        blocks += _finished(alike) if made else _running(alike, spacing)
    asides = {block.text: block for page in reversed(pages) for block in reversed(page.asides)}
    return tuple(block for block in (*blocks, *footnotes, *reversed(asides.values())) if block.text)


def _body_size(rows: Iterable[Row]) -> float:
    sizes: Counter[float] = Counter()
    for row in rows:
        for span in row:
            sizes[round(span.size, 1)] += 0 if span.made else len(span.text)
    return max(sizes, key=sizes.__getitem__, default=11)


def _take_footnotes(page: Page, rows: list[Row], body_size: float) -> list[Block]:
    """Small print at the foot of the page, which would otherwise cut a sentence in two or pass for a ledd."""
    start = len(rows)
    while start and all(s.size < 0.92 * body_size and not (s.made or s.machine_read) for s in rows[start - 1]):
        start -= 1
    texts = [" ".join(span.text for span in row) for row in rows[start:]]
    if not start or not texts or rows[-1][0].baseline < 0.75 * page.height:
        return []
    if not _FOOTNOTE.match(texts[0]):
        return _take_footer(page, rows, start)
    notes: list[list[Span]] = []
    for text, row in zip(texts, rows[start:], strict=True):
        notes += [[]] if _FOOTNOTE.match(text) else []
        notes[-1] += row
    del rows[start:]
    return [
        placed(
            Block(clean(unwrapped(s.text.strip() for s in note)), Kind.FOOTNOTE),
            [page.box(around(s.rect for s in note))],
        )
        for note in notes
    ]


def _take_footer(page: Page, rows: list[Row], start: int) -> list[Block]:
    """A footer that no other page repeats, such as the sender's address."""
    first = rows[start][0]
    if first.baseline < 0.9 * page.height or first.baseline - rows[start - 1][0].baseline < 3 * first.size:
        return []
    pieces = [piece for row in rows[start:] for piece in row]
    del rows[start:]
    blocks = ((block, page.box(piece.rect)) for piece in pieces for block in line_blocks(piece.text))
    return [placed(replace(block, kind=Kind.FOOTNOTE), [box]) for block, box in blocks]


def _lines(page: Page, rows: list[Row], body_size: float) -> Iterator[Line]:
    size = max(body_size, _body_size(rows)) if len(rows) > 12 else body_size
    stretches = columns_of(rows)
    for stretch in stretches:
        spans = list(with_aligned_tables(stretch, page))
        left = min((span.left for span in spans), default=0)
        right = _right_edge(spans, left, page, alone=len(stretches) == 1)
        flush = sum(abs(span.right - right) < 0.4 * span.size for span in spans)
        column = Column(page, left, right, size, justified=flush > max(0.45 * len(spans), 4))
        yield from (Line(text, span, column) for span in spans if (text := span.text.strip()))


def _right_edge(spans: list[Span], left: float, page: Page, alone: bool) -> float:
    """The end of the longest line. On a page of short lines none is full, however long it is among them."""
    rights = [span.right for span in spans if span.left < left + page.width / 4 and "\t" not in span.text]
    running_on = sum(span.text[0].islower() and not MARKER.match(span.text) for span in spans)
    is_wrapped = running_on > (2 if alone else 0)
    return max([*rights, 0 if is_wrapped else left + page.width / 2])


def _finished(lines: list[Line]) -> Iterator[Block]:
    """Fields and tables. A table that goes on over a page break is one table."""
    things: list[Block | Table] = []
    for made in (line.span.made for line in lines if line.span.made):
        last = things[-1] if things else None
        if isinstance(made, Table) and isinstance(last, Table) and _is_continued(last, made):
            repeats_header = [cell.text for cell in made.rows[0]] == [cell.text for cell in last.rows[0]]
            last.rows += made.rows[repeats_header:]
        else:
            things.append(made)
    for thing in things:
        yield from table_blocks(thing) if isinstance(thing, Table) else [thing]


def _is_continued(table: Table, rest: Table) -> bool:
    last, first = table.rows[-1][0].box, rest.rows[0][0].box
    return first.page == last.page + 1 and last.bottom > 0.7 and len(table.rows[-1]) == len(rest.rows[0])


def _running(stretch: list[Line], spacing: Spacing) -> Iterator[Block]:
    waiting = list(paragraphs_of(stretch, spacing))[::-1]
    while waiting:
        lines = waiting.pop()
        text = _text(lines)
        if waiting and _is_answered(text, lines, waiting[-1]):
            answer = waiting.pop()
            blocks, lines = [field(text, _text(answer))], lines + answer
        else:
            blocks = [_as_set(block, lines) for block in line_blocks(text)]
        doubtful = len(clean(_text(doubtful_lines(lines, spacing))))
        yield from (placed(block, _boxes(lines), lines[0].span.machine_read, doubtful) for block in blocks)


def _text(lines: list[Line]) -> str:
    return unwrapped(line.text for line in lines)


def _is_answered(text: str, question: list[Line], answer: list[Line]) -> bool:
    """Whether this is a form's question, with its answer on the next line."""
    asked, given = question[-1].span, answer[0].span
    below = (given.baseline - asked.baseline) / given.size
    if not is_label(text) or ":" in text[:-1] or given.bold or below > 2.5 or asked.size > 1.15 * given.size:
        return False
    if not text.endswith((":", "?")):  # then only its smaller print tells that it is a label
        is_smaller = 0.65 < asked.size / given.size < 0.88 and not asked.machine_read and is_title(text)
        if not (is_smaller and 0 < below < 1.5 and abs(given.left - asked.left) < 2 and text[0].isupper()):
            return False
    elif given.left > asked.right + given.size:
        return False
    if text.startswith("§") or MARKER.match(answer[0].text) or re.match(r"§|[^:]*:( |$)", answer[0].text):
        return False
    is_short = len(answer) == 1 and len(answer[0].text) < 45 and not answer[0].text.endswith("?")
    return (asked.bold and not MARKER.match(text)) or (is_short and len(text) < 60)


def _as_set(block: Block, lines: list[Line]) -> Block:
    """A heading, if it is set like one."""
    first, body_size = lines[0].span, lines[0].column.body_size
    stands_out = all(line.span.bold for line in lines) or first.size > (1.3 if first.machine_read else 1.12) * body_size
    is_value = block.label and any(map(str.isdigit, block.text[len(block.label) :]))
    if (
        stands_out
        and len(lines) <= 3
        and may_head(block.text[-LONGEST_HEADING:])
        and not is_value
        and block.text[0] not in _BULLETS
    ):
        return replace(block, kind=Kind.HEADING, label="")
    return block


def _boxes(lines: list[Line]) -> Iterator[Box]:
    for _, group in groupby(lines, lambda line: id(line.column)):
        held = list(group)
        yield held[0].column.page.box(around(line.span.rect for line in held))
