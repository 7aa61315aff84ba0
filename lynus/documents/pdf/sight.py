"""Sorts a page's text by whether a person can see it: hidden, struck-out and garbled text is left out."""

import re
from bisect import bisect
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING

import pypdfium2 as pdfium

from lynus.documents.blocks import Notice
from lynus.documents.layout.page import Rect
from lynus.documents.lines import SYMBOLS
from lynus.documents.looks import FAINTEST, SMALLEST_POINTS
from lynus.documents.pdf.drawing import Drawing, Paint, is_veiled
from lynus.documents.pdf.glyphs import Glyphs, Run

if TYPE_CHECKING:
    from PIL.Image import Image

_NO_LETTER = re.compile("[\0-\10\13-\37\x80-\x9f\ue000-\uf8ff\ufffd]")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\u200b": "", "\ufeff": ""})
_PLAIN = _LIGATURES | {int(code, 16): sign for code, sign in SYMBOLS.items()}


class Sight:
    def __init__(self, page: pdfium.PdfPage, glyphs: Glyphs, drawing: Drawing, *, doubt_all: bool) -> None:
        self.notices: set[Notice] = set()
        self._page, self._glyphs, self._drawing, self._doubt_all = page, glyphs, drawing, doubt_all
        self._whole = Rect(0, 0, glyphs.frame.width, glyphs.frame.height)
        self._strokes = sorted(
            (r.top / 2 + r.bottom / 2, r.left, r.right) for r in drawing.rules if r.bottom - r.top < 3
        )
        self._scans = [image for image in drawing.images if image.rect.area > self._whole.area / 2]

    def visible(self) -> Iterator[Run]:
        runs = list(self._glyphs.runs())
        layer = self._scanned_text(runs)
        for run in runs:
            run.span.machine_read = id(run) in layer
            if not run.span.machine_read and self._is_hidden(run):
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

    def _is_hidden(self, run: Run) -> bool:
        if not run.painted or run.span.size < SMALLEST_POINTS:
            return True
        rect = self._glyphs.extent(run)
        x, y = (rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2
        if rect.right <= 0 or rect.left >= self._whole.right or not 0 < y < self._whole.bottom:
            return True
        if run.level and len(run.span.text) > 3 and rect.right - rect.left < 0.05 * run.span.size * len(run.span.text):
            return True  # squeezed to a sliver
        return (self._doubt_all or self._may_not_show(run, x, y)) and not self._shows(run, rect)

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
        if not any(map(str.isalnum, run.span.text)):
            return True  # a lone full stop has too little ink to tell
        scale, picture = self._picture.width / self._whole.right, self._picture
        inset = 0.2 * run.span.size
        left, right = max(rect.left, 0) * scale, min(rect.right * scale, picture.width)
        top, bottom = max(rect.top + inset, 0) * scale, min((rect.bottom - inset) * scale, picture.height)
        counts = picture.crop((left, top, max(right, left + 1), max(bottom, top + 1))).histogram()
        shades = [shade for shade, count in enumerate(counts) if count]
        own = sum(counts[max(round(run.shade) - FAINTEST // 2, 0) : round(run.shade) + FAINTEST // 2])
        is_ground = run.shade > 255 - FAINTEST and own > 0.5 * sum(counts) and shades[0] < run.shade
        return bool(shades) and shades[-1] - shades[0] >= FAINTEST and not (is_ground and self._is_on_paper(run))

    def _is_on_paper(self, run: Run) -> bool:
        """White text there shows nothing, even where other text gives the place some ink."""
        under = (paint for paint in reversed(self._drawing.paints) if paint.rect.holds(*run.span.middle))
        return (next((paint.shade for paint in under), 255) or 0) > 255 - FAINTEST

    @cached_property
    def _picture(self) -> "Image":
        scale = min(1.5, 3000 / max(self._whole))
        turn = -90 * self._glyphs.frame.to_shown % 360
        picture: Image = self._page.render(scale, turn, grayscale=True, draw_annots=True, may_draw_forms=False).to_pil()
        return picture

    def _unstruck(self, run: Run) -> list[Run]:
        span = run.span
        low, high = (bisect(self._strokes, (span.baseline - share * span.size,)) for share in (0.52, 0.14))
        strokes = [
            (left, right) for _, left, right in self._strokes[low:high] if left < span.right and right > span.left
        ]
        if not strokes or not run.level:
            return [run]

        def is_struck(index: int) -> bool:
            rect = self._glyphs.rect(index)
            return any(left < (rect.left + rect.right) / 2 < right for left, right in strokes)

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
