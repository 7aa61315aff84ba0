"""Gathers spans into rows, and each row into the pieces that wide gaps divide it into."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from operator import attrgetter

from lynus.documents.layout.page import Span

Row = list[Span]

# In font sizes.
_WORD_GAP = 0.17
_PIECE_GAP = 0.75
_BLANK = 0.3
_GUTTER = 0.6


def rows_of(spans: Iterable[Span]) -> list[Row]:
    rows: list[Row] = []
    largest = None
    for span in sorted(spans, key=attrgetter("baseline")):
        if largest and span.baseline - largest.baseline < 0.5 * max(min(span.size, 2 * largest.size), largest.size):
            rows[-1].append(span)
            largest = span if span.size > largest.size else largest
        else:
            rows.append([largest := span])
    divided = list(map(_pieces, rows))
    # Where many lines begin there is a column, also beside a heading or a hyphen that narrows the gutter.
    starts = Counter(round(piece.left) for row in divided for piece in row[1:] if len(piece.text) > 15)
    if edges := {start + slack for start, count in starts.items() if count > 3 for slack in (-1, 0, 1)}:
        divided = [_pieces(row, edges) for row in rows]
    return list(filter(None, divided))


def joined(spans: Row) -> Span:
    """Spans that follow each other on a line, as one."""
    if len(spans) == 1:
        return spans[0]
    main = _typical(spans)
    text, right, bold = "", spans[0].left, True
    for span in spans:
        if text and span.size < 0.8 * main.size and span.baseline < main.baseline - 0.2 * main.size:
            text += _raised(span.text, after=text)
        else:
            text += " " + span.text if span.left - right > _WORD_GAP * span.size else span.text
            bold = bold and (span.bold or not any(map(str.isalnum, span.text)))
        right = max(right, span.right)
    text = " ".join(text.split()) + " " * text.endswith(" ")
    return Span(text, spans[0].left, right, main.baseline, main.size, bold and main.bold, main.machine_read)


def _typical(spans: Row) -> Span:
    """The longest span in the type size that most of the text has."""
    lengths: dict[float, int] = defaultdict(int)
    for span in spans:
        lengths[span.size] += len(span.text)
    return max(spans, key=lambda span: (lengths[span.size] * span.size, len(span.text)))


def _raised(text: str, after: str) -> str:
    """A footnote's mark is dropped, since it would turn "§ 6" into "§ 61"."""
    if not text.strip(" )").isdecimal():
        return text
    is_power = text.strip() in ("2", "3") and after.rpartition(" ")[2].lstrip("0123456789,") in ("m", "km", "cm")
    return text.translate({ord("2"): "²", ord("3"): "³"}) if is_power else " " * text.endswith(" ")


def _pieces(row: Row, edges: Collection[int] = ()) -> Row:
    row.sort(key=attrgetter("left"))
    groups = [[row[0]]]
    for span in row[1:]:
        last = groups[-1][-1]
        widest = (_PIECE_GAP + _BLANK * last.text.endswith(" ")) * max(span.size, last.size)
        if edges and round(span.left) in edges:
            widest = _GUTTER * min(span.size, last.size)
        if span.made or last.made or span.left - last.right > widest:
            groups.append([span])
        elif span.left - last.left > 0.1 * span.size or span.text != last.text:  # not bold faked by printing twice
            groups[-1].append(span)
    return [piece for group in groups if (piece := joined(group)).text.strip()]
