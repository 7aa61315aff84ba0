"""Decides where one paragraph ends and the next begins."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from lynus.documents.layout.page import Page, Span
from lynus.documents.line_ends import ends_sentence
from lynus.documents.lines import BOX, MARKER, REFERRING, SECTION

_LABEL = re.compile(r"[A-ZÆØÅ][^:,]{1,45}:(?: |$)")
_SURE_MARKER = re.compile(r"[•◦▪●○■·*]|\(?\w{1,3}\) ")


@dataclass(slots=True)
class Column:
    page: Page
    left: float
    right: float  # where a line that is full would end
    body_size: float
    justified: bool


@dataclass(slots=True)
class Line:
    text: str
    span: Span
    column: Column

    @property
    def indent(self) -> float:
        """In font sizes."""
        return (self.span.left - self.column.left) / self.span.size

    @property
    def filled(self) -> float:
        return (self.span.right - self.span.left) / max(self.column.right - self.span.left, 1)

    def had_room_for(self, below: "Line", *, exactly: bool) -> bool:
        """Whether the next line's first word would have fitted here, so that the writer chose the break."""
        if self.column.justified:
            return self.span.right < self.column.right - 0.6 * self.span.size
        word = below.text.partition(" ")[0]
        width = (below.span.right - below.span.left) * (len(word) + 1) / len(below.text)
        doubt = 0 if exactly else 0.15 * width + 0.5 * self.span.size
        return self.span.right + width + doubt < self.column.right


class Spacing:
    """How far apart a document sets the lines of one paragraph, and how it shows that a new one begins."""

    def __init__(self, lines: list[Line]) -> None:
        distances: dict[int, Counter[float]] = defaultdict(Counter)
        indents: Counter[int] = Counter()
        for above, below in pairwise(lines):
            if above.column is below.column and below.text[0].islower() and not MARKER.match(below.text):
                distances[round(below.span.size)][round(below.span.baseline - above.span.baseline, 1)] += 1
                indents[round(above.indent)] += 0.7 < above.indent - below.indent < 4
        wrapped = sum(counts.total() for counts in distances.values())
        self.first_line_indents = {indent for indent, count in indents.items() if count > 1 + wrapped / 20}
        self._usual = {size: counts.most_common(1)[0][0] for size, counts in distances.items()}
        ends = [(a.span, b.span) for a, b in pairwise(lines) if a.column is b.column and a.text[-1] == "."]
        spaced = [self.is_wide(above, below) for above, below in ends if not below.bold]
        self.divides_paragraphs = sum(spaced) >= len(spaced) / 4

    def is_wide(self, above: Span, below: Span) -> bool:
        usual = min(self._usual.get(round(below.size), 1.35 * below.size), 2.4 * below.size)
        return below.baseline - above.baseline > usual * (1.3 if below.machine_read else 1.12) + 0.5


def paragraphs_of(lines: list[Line], spacing: Spacing) -> Iterator[list[Line]]:
    paragraph = lines[:1]
    for line in lines[1:]:
        if _goes_on(paragraph, line, spacing):
            paragraph.append(line)
        else:
            yield paragraph
            paragraph = [line]
    if paragraph:
        yield paragraph


def doubtful_lines(paragraph: list[Line], spacing: Spacing) -> list[Line]:
    """The lines after the first full one that ends a sentence where no space or indent could have shown a break."""
    if spacing.first_line_indents or MARKER.match(paragraph[0].text):
        return []
    for index, (above, below) in enumerate(pairwise(paragraph), 1):
        untold = above.column is not below.column or not spacing.divides_paragraphs
        if untold and below.text[0].isupper() and ends_sentence(above.text, below.text):
            return paragraph[index:]
    return []


def _goes_on(paragraph: list[Line], line: Line, spacing: Spacing) -> bool:
    last = paragraph[-1]
    above, below = last.span, line.span
    if abs(above.size - below.size) > (0.3 if below.machine_read or line.text[0].islower() else 0.08) * below.size:
        return False
    if "\t" in line.text or "\t" in last.text:
        return False
    wide = last.column is line.column and spacing.is_wide(above, below)
    ended = ends_sentence(last.text, line.text)
    full = not last.had_room_for(line, exactly=ended and not spacing.divides_paragraphs)
    if MARKER.match(line.text) or SECTION.match(line.text) or BOX.match(line.text):
        # Where space parts the paragraphs, a § with none above it is no heading, even after "mv.".
        ended &= not (SECTION.match(line.text) and spacing.divides_paragraphs and last.column is line.column)
        return full and not wide and not ended and above.bold == below.bold and _is_mid_sentence(paragraph, line)
    if line.text[0].islower() and not ended:
        if full or last.text.endswith("-"):
            return last.column is not line.column or below.baseline - above.baseline < 2.6 * below.size
        return not (wide or (above.bold and not below.bold) or last.filled < 0.4)
    if ended and round(line.indent) in spacing.first_line_indents and not MARKER.match(paragraph[0].text):
        return False
    return not wide and above.bold == below.bold and _follows_closely(paragraph, line, full, ended)


def _follows_closely(paragraph: list[Line], line: Line, full: bool, ended: bool) -> bool:
    """For a line that neither its first letter nor the space above it decides."""
    last = paragraph[-1]
    same_column = last.column is line.column
    if _LABEL.match(line.text) and (_LABEL.match(paragraph[0].text) or not full):
        return False
    if not full:
        hangs = last.text.endswith((",", "-")) or line.text[0].isdigit() or not same_column
        return hangs and not ended and last.filled > 0.7
    if same_column or MARKER.match(paragraph[0].text):
        return not ended or not _is_indented(paragraph, line)
    return not ended or not line.text[0].isdigit()


def _is_mid_sentence(paragraph: list[Line], line: Line) -> bool:
    """A full line may break just before "§ 5." or "12. Det" as well as before a heading or a list item."""
    last = paragraph[-1]
    if REFERRING.search(last.text) or (line.text[:-1].isdecimal() and line.text.endswith(".")):
        return True
    if _SURE_MARKER.match(line.text) or last.text.endswith((",", ";", " og", " eller")):
        return SECTION.match(line.text) is not None
    in_list = MARKER.match(paragraph[0].text) and line.span.left < paragraph[0].span.left + line.span.size / 2
    return not in_list and not BOX.match(line.text)


def _is_indented(paragraph: list[Line], line: Line) -> bool:
    """Whether the line starts where only a new paragraph would."""
    shift = line.indent - paragraph[-1].indent
    if MARKER.match(paragraph[0].text) and (len(paragraph) == 1 or line.column is not paragraph[-1].column):
        # An item's further lines hang under its words. Only a ledd marked "(2)" or "3.1" may run back to the margin.
        hangs = len(paragraph) == 1 and not re.match(r"\(?\d", paragraph[0].text)
        return shift < (0.7 if hangs and paragraph[0].indent > 0.7 else -0.7)
    return abs(shift) > 0.7 if len(paragraph) > 1 else shift > 0.7 and not SECTION.match(paragraph[0].text)
