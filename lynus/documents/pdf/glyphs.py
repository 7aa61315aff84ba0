"""Takes a page's text out of PDFium as runs of characters that are drawn alike."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from lynus.documents.layout.page import Rect, Span, around
from lynus.documents.pdf import calls
from lynus.documents.pdf.drawing import shade_of
from lynus.documents.pdf.frame import Frame

# Line ends, wide blanks and the dots or dashes that lead the eye to a value divide runs.
_DIVIDER = re.compile(r"[\r\n\t]+| {3,}|[_…]{3,}|\.{5,}|(?:\. ){4,}")
_HYPHEN = "\2"  # what PDFium makes of a hyphen at the end of a line
_BOX = re.compile("[☐☑☒\uf000-\uf0a5\uf0a8\uf0fb-\uf0fe]")
_BOLD = re.compile(rb"bold|black|heavy|demi|cmbx", re.I)


@dataclass(slots=True)
class Run:
    span: Span
    start: int  # among the page's characters
    end: int
    source: int  # the address of its text object
    shade: float
    painted: bool
    level: bool
    unmapped: bool  # its font does not say which letters it draws


class Glyphs:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self._text_page = page.get_textpage()
        self._handle = calls.address(self._text_page.raw)
        self.text = self._characters()
        # A box can be drawn in a gap of the line, or set there in another font after the rest.
        self.by_word = _BOX.search(self.text) is not None
        self._bold_fonts: dict[int, bool] = {}
        self._floats, self._origin, self._colour = (
            (ctypes.c_float * 6)(),
            (ctypes.c_double * 2)(),
            (ctypes.c_uint * 4)(),
        )
        self._floats_at = ctypes.addressof(self._floats)
        self._origin_at = [ctypes.addressof(self._origin) + 8 * index for index in range(2)]
        self._colour_at = [ctypes.addressof(self._colour) + 4 * index for index in range(4)]
        self.frame = Frame(page, self._quarters(default=page.get_rotation() // 90))

    def runs(self) -> Iterator[Run]:
        start = 0
        for divider in _DIVIDER.finditer(self.text + "\n"):
            for source, first, end in self._by_object(start, divider.start()):
                yield from self._split_at_gaps(source, first, end)
            start = divider.end()

    def run(self, source: int, start: int, end: int) -> Run | None:
        text, handle = self.text[start:end], self._handle
        first, last = end - len(text.lstrip()), start + len(text.rstrip()) - 1
        if first > last:
            return None
        calls.char_matrix(handle, first, self._floats_at)
        a, b, c, d = self._floats[:4]
        size = abs(calls.char_size(handle, first) * (a * d - b * c)) / (math.hypot(a, b) or 1)
        level = abs((math.atan2(b, a) / (math.pi / 2) - self.frame.quarters + 2) % 4 - 2) < 0.04
        calls.char_origin(handle, first, *self._origin_at)
        left, baseline = self.frame.point(*self._origin)
        calls.fill_colour(source, *self._colour_at)
        red, green, blue, alpha = self._colour
        mode = calls.text_mode(source)
        span = Span(text, left, self.rect(last).right, baseline, size, mode == 2 or self._is_bold(source))
        if last - first < 2 and text[first - start].isdecimal() and level and self._is_raised(first, span):
            span.baseline, span.size = baseline - 0.35 * size, 0.6 * size
        shade = 255 - (255 - shade_of(red, green, blue)) * alpha / 255 if mode != 1 else 0
        painted = mode not in (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP) and alpha > 0
        return Run(span, start, end, source, shade, painted, level, calls.char_is_unmapped(handle, first) == 1)

    def rect(self, index: int) -> Rect:
        calls.char_box(self._handle, index, self._floats_at)
        return self.frame.rect(*self._floats[:4])

    def extent(self, run: Run) -> Rect:
        if run.level:
            return run.span.rect
        return around(self.rect(index) for index in range(run.start, run.end) if self.text[index] != " ")

    def _characters(self) -> str:
        count = self._text_page.count_chars()
        text: str = self._text_page.get_text_range() if count else ""
        if len(text) != count:  # PDFium's text leaves some characters out, and then the places no longer agree
            codes = map(calls.char_code, repeat(self._handle), range(count))
            text = "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)
        return text.replace("\ufffe", _HYPHEN)

    def _quarters(self, default: int) -> int:
        """Which way most of the text runs."""
        found: Counter[int] = Counter()
        for index in range(0, len(self.text), len(self.text) // 15 + 1):
            if not self.text[index].isspace() and calls.char_matrix(self._handle, index, self._floats_at):
                found[round(math.atan2(self._floats[1], self._floats[0]) / (math.pi / 2)) % 4] += 1
        return found.most_common(1)[0][0] if found else default

    def _by_object(self, start: int, end: int) -> Iterator[tuple[int, int, int]]:
        """Stretches that one text object draws. Each takes the blanks that follow it."""
        handle, text = self._handle, self.text
        while start < end:
            source = calls.char_object(handle, start)
            if not source or text[start] == " ":
                start += 1
                continue
            stop = self._end_of(source, start, end)
            if stop == start + 1:
                stop = self._end_of_word(source, start, end)
            while stop < end and text[stop] == " ":
                stop += 1
            yield source, start, stop
            start = stop

    def _end_of(self, source: int, low: int, high: int) -> int:
        """An object's characters stand together, so their end is found by halving."""
        for probe in (low + 1, high - 1):  # most objects draw a single letter or a whole line
            if low < probe < high:
                low, high = (probe, high) if calls.char_object(self._handle, probe) == source else (low, probe)
        while high - low > 1:
            probe = (low + high) // 2
            low, high = (probe, high) if calls.char_object(self._handle, probe) == source else (low, probe)
        return high

    def _end_of_word(self, source: int, start: int, end: int) -> int:
        """Browsers draw each letter as an object of its own. Those of a word that look alike are taken together."""
        blank = self.text.find(" ", start, end)
        look, end = self._look(source, start), blank if blank >= 0 else end
        for index in range(start + 1, end):
            if self._look(calls.char_object(self._handle, index), index) != look:
                return index
        return end

    def _look(self, source: int, index: int) -> tuple[object, ...]:
        calls.fill_colour(source, *self._colour_at)
        calls.char_matrix(self._handle, index, self._floats_at)
        scale, baseline, size = self._floats[3], self._floats[5], calls.char_size(self._handle, index)
        return bytes(self._colour), calls.text_mode(source), scale, baseline, size

    def _split_at_gaps(self, source: int, start: int, end: int) -> Iterator[Run]:
        """PDFium puts in a blank where an object jumps ahead, as it does between a table's cells."""
        text, handle = self.text, self._handle
        cuts = []
        blank = text.find(" ", start, end - 1)
        while blank >= 0:
            if self.by_word or calls.char_is_generated(handle, blank):
                cuts.append(blank + 1)
            blank = text.find(" ", blank + 1, end - 1)
        hyphen = text.find(_HYPHEN, start, end - 1)
        for stop in sorted([*cuts, hyphen + 1, end]) if hyphen >= 0 else [*cuts, end]:
            if run := self.run(source, start, stop):
                if run.span.text.rstrip().endswith(_HYPHEN):
                    run.span.text = run.span.text.rstrip()[:-1] + "-"
                yield run
            start = stop

    def _is_raised(self, index: int, span: Span) -> bool:
        """Some fonts have small, raised digits of their own for footnote marks, set in the size of the line."""
        left, right, bottom, top = sides = [ctypes.c_double() for _ in range(4)]
        calls.char_ink(self._handle, index, *map(ctypes.addressof, sides))
        return self.frame.rect(left.value, bottom.value, right.value, top.value).bottom < span.baseline - span.size / 4

    def _is_bold(self, source: int) -> bool:
        address = calls.text_font(source)
        if address not in self._bold_fonts:
            font, name = ctypes.cast(address, raw.FPDF_FONT), ctypes.create_string_buffer(256)
            raw.FPDFFont_GetBaseFontName(font, name, len(name))
            self._bold_fonts[address] = bool(_BOLD.search(name.value))
        return self._bold_fonts[address]
