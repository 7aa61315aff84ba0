"""Sorts a page's text by whether a person can see it: hidden, struck-out and garbled text is left out."""

import re
from bisect import bisect
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from PIL.Image import Image

from lynus.documents.blocks import Notice
from lynus.documents.layout.page import Rect, Span
from lynus.documents.lines import PLAIN_SIGNS
from lynus.documents.looks import FAINTEST, SMALLEST_POINTS
from lynus.documents.pdf.drawing import Drawing, Paint, is_veiled, left_out
from lynus.documents.pdf.glyphs import Glyphs, Run
from lynus.documents.scans.ink import rows_in

_NO_LETTER = re.compile("[\0-\10\13-\37\x80-\x9f\ue000-\uf8ff\ufffd]")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\u200b": "", "\ufeff": ""})
_PLAIN = _LIGATURES | PLAIN_SIGNS


class Sight:
    def __init__(self, glyphs: Glyphs, drawing: Drawing, struck: list[Rect], *, doubt_all: bool) -> None:
        """`struck` are the lines that someone has put through the text in a viewer."""
        self.notices: set[Notice] = set()
        self._glyphs, self._drawing, self._struck, self._doubt_all = glyphs, drawing, struck, doubt_all
        self._whole = Rect(0, 0, glyphs.frame.width, glyphs.frame.height)
        self._runs = list(glyphs.runs())
        self._strokes = sorted((rule.middle[1], rule) for rule in (*drawing.rules, *struck) if rule.height < 3)
        self._scans = [image for image in drawing.images if image.rect.area > self._whole.area / 2]

    def visible(self) -> Iterator[Run]:
        layer = self._scanned_text(self._runs)
        for run in self._runs:
            run.span.machine_read = id(run) in layer
            if self._is_on_blank(run) if run.span.machine_read else self._is_hidden(run):
                self.notices.add(Notice.HIDDEN)
            else:
                yield from filter(self._is_legible, self._unstruck(run) if self._strokes else [run])

    def _scanned_text(self, runs: list[Run]) -> set[int]:
        """What a scanner has read and laid unseen over or under its picture.

        Unseen text on a background picture, beside more text that shows, is no such thing.
        """
        if not self._scans:
            return set()
        unseen = [run for run in runs if any(self._is_layer(run, scan) for scan in self._scans)]
        is_most = 2 * sum(len(run.span.text) for run in unseen) > sum(len(run.span.text) for run in runs)
        return set(map(id, unseen)) if is_most else set()

    def _is_layer(self, run: Run, scan: Paint) -> bool:
        beneath = self._drawing.order.get(run.source, 0) < scan.order
        return (beneath or not run.painted) and scan.rect.holds(*run.span.middle)

    def _is_on_blank(self, run: Run) -> bool:
        """A scanner can have read nothing where its picture shows nothing. Its words may lie far along the line."""
        if not self._doubt_all:
            return False
        line = self._glyphs.extent(run).grown(run.span.size)._replace(left=0, right=self._whole.right)
        darkest, lightest = _range_of(self._patch(line).histogram())
        return lightest - darkest < FAINTEST

    def _is_hidden(self, run: Run) -> bool:
        if not run.painted or run.span.size < SMALLEST_POINTS:
            return True
        rect = self._glyphs.extent(run)
        x, y = rect.middle
        if rect.right <= 0 or rect.left >= self._whole.right or not 0 < y < self._whole.bottom:
            return True
        if run.level and len(run.span.text) > 3 and rect.width < 0.05 * run.span.size * len(run.span.text):
            return True  # squeezed to a sliver
        if not any(map(str.isalnum, run.span.text)):
            return False  # a lone full stop has too little ink to tell
        is_doubtful = self._may_not_show(run, x, y)
        if (self._doubt_all or is_doubtful) and not self._shows(run, rect):
            return True
        return is_doubtful and self._shares_place(run, rect) and not self._makes_a_difference(run, rect)

    def _may_not_show(self, run: Run, x: float, y: float) -> bool:
        """Drawing the page is slow, so it is done only for text that is veiled, covered or of its ground's shade."""
        if run.source in self._drawing.nested or is_veiled(run.source):
            return True
        for paint in reversed(self._drawing.paints):
            if paint.rect.holds(x, y):
                covers = paint.order > self._drawing.order.get(run.source, 0)
                return covers or paint.shade is None or abs(paint.shade - run.shade) < 2 * FAINTEST
        return run.shade > 255 - 2 * FAINTEST

    def _shows(self, run: Run, rect: Rect) -> bool:
        """Whether the drawn page has ink at the run's place, on a ground that its own colour stands out from."""
        inset = 0.2 * run.span.size
        counts = self._patch(rect._replace(top=rect.top + inset, bottom=rect.bottom - inset)).histogram()
        darkest, lightest = _range_of(counts)
        own = sum(counts[max(round(run.shade) - FAINTEST // 2, 0) : round(run.shade) + FAINTEST // 2])
        is_ground = run.shade > 255 - FAINTEST and own > 0.5 * sum(counts) and darkest < run.shade
        return lightest - darkest >= FAINTEST and not (is_ground and self._is_on_paper(run))

    def _shares_place(self, run: Run, rect: Rect) -> bool:
        """Whether the ink there may be another text's, as where an amount is painted over and typed anew."""
        low, high = (bisect(self._by_height, y, key=_height) for y in (rect.top, rect.bottom))
        others = (other.span for other in self._by_height[low:high] if other.source != run.source)
        inner = rect.grown(-0.3 * run.span.size)
        return any(o.left < inner.right and o.right > inner.left and o.text != run.span.text for o in others)

    @cached_property
    def _by_height(self) -> list[Run]:
        return sorted(self._runs, key=_height)

    def _makes_a_difference(self, run: Run, rect: Rect) -> bool:
        frame = self._glyphs.frame
        with left_out(run.source):
            without = frame.picture(self._scale, frame.within(rect))
        return without != frame.picture(self._scale, frame.within(rect))

    def _is_on_paper(self, run: Run) -> bool:
        """White text there shows nothing, even where other text gives the place some ink."""
        under = (paint for paint in reversed(self._drawing.paints) if paint.rect.holds(*run.span.middle))
        return (next((paint.shade for paint in under), 255) or 0) > 255 - FAINTEST

    @cached_property
    def _scale(self) -> float:
        return min(1.5, 3000 / max(self._whole))

    @cached_property
    def _picture(self) -> Image:
        return self._glyphs.frame.picture(self._scale)

    def _patch(self, rect: Rect) -> Image:
        left, top, right, bottom = (side * self._scale for side in self._glyphs.frame.within(rect))
        return self._picture.crop((left, top, max(right, left + 1), max(bottom, top + 1)))

    def _is_drawn(self, stroke: Rect, span: Span) -> bool:
        """A frame's line is clipped or painted over where its title stands."""
        counts = self._patch(span.rect).histogram()
        ground = counts.index(max(counts))
        left, right = max(stroke.left, span.left) + 1, min(stroke.right, span.right) - 1
        rows = rows_in(self._patch(Rect(left, stroke.top - 1, right, stroke.bottom + 1)))
        return any(all(abs(shade - ground) > FAINTEST / 2 for shade in row) for row in rows)

    def _unstruck(self, run: Run) -> list[Run]:
        span = run.span
        low, high = (bisect(self._strokes, (span.baseline - share * span.size,)) for share in (0.52, 0.14))
        near = (
            stroke for _, stroke in self._strokes[low:high] if stroke.left < span.right and stroke.right > span.left
        )
        strokes = [stroke for stroke in near if stroke in self._struck or self._is_drawn(stroke, span)]
        if not strokes or not run.level:
            return [run]

        def is_struck(index: int) -> bool:
            x = self._glyphs.rect(index).middle[0]
            return any(stroke.left < x < stroke.right for stroke in strokes)

        kept = []
        for struck, group in groupby(range(run.start, run.end), is_struck):
            indices = list(group)
            if part := self._glyphs.run(run.source, indices[0], indices[-1] + 1):
                part.span.machine_read = span.machine_read
                if struck:
                    self.notices.add(Notice.STRUCK_OUT)
                    part.span.text = " "  # it keeps its place, or the gap would read as one between two cells
                kept.append(part)
        return kept

    def _is_legible(self, run: Run) -> bool:
        text = run.span.text
        if not text.isascii():
            text = run.span.text = text.translate(_PLAIN)
        if not (run.unmapped or _NO_LETTER.search(text)):
            return True
        if len(text.strip()) > 1 or run.unmapped:  # one strange sign is an icon or a bullet
            self.notices.add(Notice.GARBLED)
        return False


def _height(run: Run) -> float:
    return run.span.middle[1]


def _range_of(counts: list[int]) -> tuple[int, int]:
    """The darkest and the lightest shade in a histogram."""
    shades = [shade for shade, count in enumerate(counts) if count]
    return shades[0], shades[-1]
