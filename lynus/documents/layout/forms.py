"""Gives each of a form's fields the label that is printed beside it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lynus.documents.layout.page import Page, Rect, Span, around, placed
from lynus.documents.layout.rows import rows_of
from lynus.documents.line_ends import unwrapped
from lynus.documents.lines import box, field

_Lines = list[Span]
_LONGEST_ANSWER = 15  # a longer caption says by itself what the box is about


@dataclass(frozen=True, slots=True)
class Entry:
    """A field that a person types in, chooses from or ticks."""

    rect: Rect
    name: str
    hint: str  # what a viewer shows when the field is pointed at
    value: str = ""
    ticked: bool | None = None

    @property
    def y(self) -> float:
        """The middle of its first line."""
        return self.rect.top + min(self.rect.bottom - self.rect.top, 24) / 2


def fill_in(page: Page, entries: list[Entry]) -> None:
    """Puts the fields among the page's spans, in place of their printed labels."""
    if entries:
        form = _Form(page, entries)
        fields = [*form.choices(), *form.typed()]
        page.spans = [piece for piece in form.pieces if id(piece) not in form.used] + fields


class _Form:
    def __init__(self, page: Page, entries: list[Entry]) -> None:
        self.page = page
        self.entries = sorted(entries, key=lambda entry: (round(entry.rect.left / 4), entry.rect.top))
        self.pieces = [piece for row in rows_of(page.spans) for piece in row]
        self.used: set[int] = set()

    def choices(self) -> Iterator[Span]:
        boxes = {entry: self._use(self._caption(entry)) for entry in self.entries if entry.ticked is not None}
        while boxes:
            group = self._side_by_side(boxes)
            group = group if len(group) > 1 else _stacked(boxes)
            yield from self._choice({entry: boxes.pop(entry) for entry in group})

    def typed(self) -> Iterator[Span]:
        entries = [entry for entry in self.entries if entry.ticked is None]
        over = {entry: self._over(entry) for entry in entries}
        captions = {id(line) for entry, lines in over.items() for line in lines if _is_close_over(line, entry)}
        for entry in entries:
            if label := self._label_in_grid(entry, over[entry]):
                yield self._field(label, entry.value, [entry], [])
                continue
            beside = [line for line in self._left_of(entry) if id(line) not in captions or _adjoins(line, entry)]
            above = over[entry] if over[entry] and _is_close_over(over[entry][-1], entry) else []
            lines = self._use(beside or above)
            yield self._field(_text(lines) or entry.hint or entry.name, entry.value, [entry], lines)

    def _choice(self, captions: dict[Entry, _Lines]) -> Iterator[Span]:
        first = next(iter(captions))
        options = {entry: _text(lines) or entry.hint or entry.name for entry, lines in captions.items()}
        longest = max(map(len, options.values()))
        is_answer = captions[first] and longest <= (_LONGEST_ANSWER if len(options) > 1 else len("Nei"))
        question = self._left_of(first) if is_answer or not captions[first] else []
        if is_answer and not question:
            over = self._over(first)
            asks = over and over[-1].text.rstrip().endswith(("?", ":")) and first.y - over[-1].baseline < 30
            question = over if asks else []
        if question and captions[first]:
            value = " ".join(f"{box(bool(entry.ticked))} {option}" for entry, option in options.items())
            yield self._field(_text(self._use(question)), value, captions, sum(captions.values(), question))
            return
        for entry, option in options.items():
            lines = captions[entry] or self._use(question)
            yield self._field(_text(lines) or option, box(bool(entry.ticked)), [entry], lines)

    def _side_by_side(self, boxes: dict[Entry, _Lines]) -> list[Entry]:
        group = [next(iter(boxes))]
        for entry in boxes:
            last = group[-1]
            if entry is not last and abs(entry.y - last.y) < 4 and boxes[last] and boxes[entry]:
                if self._left_of(entry):  # another question stands between them
                    break
                group.append(entry)
        return group

    def _caption(self, entry: Entry) -> _Lines:
        near = [p for p in self._free() if -3 < p.left - entry.rect.right < 3 * p.size and _on_line(p, entry)]
        return self._wrapped(near[0]) if near else []

    def _left_of(self, entry: Entry) -> _Lines:
        others = (o.rect.right for o in self.entries if o.rect.right <= entry.rect.left + 2 and _level(o, entry))
        wall = max(others, default=0) - 2
        near = [p for p in self._free() if _on_line(p, entry) and wall <= p.left and p.right < entry.rect.left + 8]
        return self._wrapped(max(near, key=lambda piece: piece.right)) if near else []

    def _over(self, entry: Entry) -> _Lines:
        rect = entry.rect
        over = [p for p in self._free() if p.left < rect.right - 4 and p.right > rect.left + 4 and p.baseline < entry.y]
        return self._wrapped(max(over, key=lambda piece: (round(piece.baseline), -piece.left))) if over else []

    def _label_in_grid(self, entry: Entry, heading: _Lines) -> str:
        """Its row's and its column's headings, if fields stand both beside it and over or under it."""
        x = (entry.rect.left + entry.rect.right) / 2
        column = [o for o in self.entries if heading and o.rect.left < x < o.rect.right and heading[-1].baseline < o.y]
        column.sort(key=lambda other: other.y)
        if len(column) < 2 or not _is_close_over(heading[-1], column[0]) or self._over(column[1]) != heading:
            return ""
        printed = [piece for piece in self.pieces if _on_line(piece, entry)]
        row = [other for other in self.entries if _level(other, entry)]
        if len(row) < 2 or any(piece.left > row[0].rect.left and len(piece.text) > 4 for piece in printed):
            return ""
        name = self._use([piece for piece in printed if piece.left < row[0].rect.left])
        return " – ".join(filter(None, [_text(name), _text(heading)]))

    def _wrapped(self, piece: Span) -> _Lines:
        """The piece with the other lines of the same label, which start in lower case."""
        column = [p for p in self._free() if abs(p.left - piece.left) < 2 and abs(p.size - piece.size) < 0.5]
        start = end = column.index(piece)
        while start and self._runs_on(column[start - 1], column[start]):
            start -= 1
        while end + 1 < len(column) and self._runs_on(column[end], column[end + 1]):
            end += 1
        return column[start : end + 1]

    def _runs_on(self, above: Span, below: Span) -> bool:
        if below.baseline - above.baseline > 1.45 * below.size or below.text[0].isupper():
            return False
        boxes = [entry for entry in self.entries if entry.ticked is not None and 0 < below.left - entry.rect.left < 40]
        return sum(_on_line(above, entry) or _on_line(below, entry) for entry in boxes) < 2

    def _free(self) -> Iterator[Span]:
        return (piece for piece in self.pieces if id(piece) not in self.used)

    def _use(self, lines: _Lines) -> _Lines:
        self.used.update(map(id, lines))
        return lines

    def _field(self, label: str, value: str, entries: Iterable[Entry], lines: _Lines) -> Span:
        first, *_ = entries = list(entries)
        rect = around([*(entry.rect for entry in entries), *(line.rect for line in lines)])
        block = placed(field(label or first.name or "?", value), [self.page.box(rect)])
        return Span(block.text, rect.left, rect.right, first.y + 3, 10, made=block)


def _stacked(boxes: dict[Entry, _Lines]) -> list[Entry]:
    """The first box and the short answers straight below it."""
    group = [next(iter(boxes))]
    for entry, caption in boxes.items():
        last = group[-1]
        is_next = abs(entry.rect.left - last.rect.left) < 2 and 0 < entry.y - last.y < 24
        if is_next and all(0 < len(_text(lines)) <= _LONGEST_ANSWER for lines in (caption, boxes[last])):
            group.append(entry)
    return group


def _text(lines: _Lines) -> str:
    return unwrapped(line.text.strip() for line in lines)


def _on_line(piece: Span, entry: Entry) -> bool:
    return abs(piece.middle[1] - entry.y) < max(0.6 * piece.size, entry.y - entry.rect.top)


def _level(one: Entry, other: Entry) -> bool:
    return one.rect.top < other.y < one.rect.bottom


def _is_close_over(line: Span, entry: Entry) -> bool:
    return entry.rect.top - line.baseline < 1.6 * line.size


def _adjoins(line: Span, entry: Entry) -> bool:
    return entry.rect.left - line.right < 2 * line.size
