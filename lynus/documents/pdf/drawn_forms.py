"""Reads a form that is only drawn, as a web page's is when it is printed to PDF: its boxes and its framed answers."""

from bisect import bisect

from lynus.documents.layout.page import Page, Rect, Span, around
from lynus.documents.lines import LARGEST_BOX, is_box_sized, is_title
from lynus.documents.pdf.drawing import Drawing
from lynus.documents.pdf.frame import Frame
from lynus.documents.scans.ticks import SCALE, Tick, ticks_at

_MOST_SHAPES = 400  # more on a page are a chart or a map
_TALLEST_FRAME = 32  # points


def box_shapes(drawing: Drawing) -> list[Rect]:
    return [shape for shape in drawing.shapes if is_box_sized(shape.width, shape.height)] + _ruled_squares(
        drawing.rules
    )


def drawn_ticks(page: Page, drawing: Drawing, marks: list[Rect], frame: Frame) -> list[Tick]:
    """The marks are what a viewer has drawn on top of the page."""
    places = {*box_shapes(drawing), *_typed_under([*drawing.shapes, *marks], page.spans)}
    if not places or len(places) > _MOST_SHAPES:
        return []
    shown = frame.within(around(places).grown(LARGEST_BOX))
    return ticks_at(sorted(places), frame.picture(SCALE, shown), shown)


def mark_labels(page: Page, drawing: Drawing) -> None:
    """Ends the words before or over an answer's frame with a colon. Frames that touch are a table's cells."""
    frames = [frame for frame in set(drawing.frames) if 12 < frame.height < min(_TALLEST_FRAME, frame.width / 1.5)]
    for frame in frames if len(frames) < _MOST_SHAPES else ():
        touches = any(frame.meets(other) and not frame.holds(*other.middle) for other in frames)
        label = None if touches else _label_of(frame, page.spans)
        if label and is_title(label.text.strip()) and not any(other.holds(*label.middle) for other in frames):
            label.text = label.text.rstrip() + ": "


def _label_of(frame: Rect, spans: list[Span]) -> Span | None:
    before = [span for span in spans if frame.top < span.middle[1] < frame.bottom and span.right < frame.left + 2]
    if before or frame.width > 400:  # a frame from margin to margin is around a heading or a remark
        return max(before, key=lambda span: span.right, default=None)
    over = [span for span in spans if 0 < frame.top - span.baseline < span.size and span.right > frame.left]
    over = [span for span in over if span.left < frame.right]
    is_flush = over and abs(min(span.left for span in over) - frame.left) < 3
    return max(over, key=lambda span: span.right) if is_flush else None


def _ruled_squares(rules: list[Rect]) -> list[Rect]:
    """Squares that are drawn one side at a time."""
    level = sorted((round(rule.left), rule.top, rule) for rule in rules if is_box_sized(rule.width, rule.width))
    squares = []
    for left, top, rule in level:
        for _, _, lower in level[bisect(level, (left, top + 5)) :][:1]:
            square = around([rule, lower])
            squares += [square] if square.width < rule.width + 2 and is_box_sized(square.width, square.height) else []
    return squares


def _typed_under(marks: list[Rect], spans: list[Span]) -> list[Rect]:
    """Typed boxes that something is drawn on."""
    typed = [span.rect for span in spans if span.text.strip() == "☐"]
    return [rect for rect in typed if any(mark.meets(rect) and mark.width < 2 * LARGEST_BOX for mark in marks)]
