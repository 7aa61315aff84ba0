"""Reads a PDF, page by page, and turns to OCR where a page shows more than its text layer holds."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from lynus.documents import limits, pages
from lynus.documents.blocks import Block, Notice, Reading
from lynus.documents.counters import BULLET
from lynus.documents.layout.flow import blocks_of
from lynus.documents.layout.forms import fill_in
from lynus.documents.layout.page import Page, Rect, Span, around, placed
from lynus.documents.lines import TICK
from lynus.documents.pdf.annotations import Overlay, overlay_of
from lynus.documents.pdf.drawing import Drawing, Paint, drawing_of
from lynus.documents.pdf.drawn_forms import box_shapes, drawn_ticks, mark_labels
from lynus.documents.pdf.frame import Frame
from lynus.documents.pdf.glyphs import Glyphs, Run
from lynus.documents.pdf.sight import Sight
from lynus.documents.pictures import LOGO_AREA
from lynus.documents.scans.ocr import Scanner
from lynus.documents.scans.ticks import Tick, ticks_in, write_ticks
from lynus.refusal import Refusal

# A file this short has all its text held against the drawn page, and not only the text that may be hidden.
_FEW_PAGES = 10
_MUCH_TEXT = 400  # characters
_MARGIN = 0.16  # of the page's height
_MOST_BULLETS = 200  # more dots on a page are a chart
_SCAN_DPI = 300


def read(content: bytes) -> Reading:
    with _opened(content) as document:
        reader = _Reader(len(document))
        found = [reader.page(page, number) for number, page in _pages(document)]
        if document.get_formtype() == raw.FORMTYPE_XFA_FULL:  # its pages only say "Please wait"
            reader.notices.add(Notice.UNREAD_PAGES)
        parts = tuple(_attachments(document))
    return Reading(blocks_of(found), frozenset(reader.notices | reader.scanner.notices), parts)


def render(content: bytes, number: int) -> bytes:
    with _opened(content) as document:
        if not 1 <= number <= len(document):
            raise Refusal(pages.NO_SUCH_PAGE)
        page = document[number - 1]
        return pages.encoded(page.render(pages.LONGEST_SIDE / max(page.get_size())).to_pil())


def _opened(content: bytes) -> pdfium.PdfDocument:
    try:
        document = pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Refusal("Filen er låst med passord. Lagre en kopi uten passord, og prøv igjen.") from None
        raise
    limits.require_pages(len(document))
    document.init_forms()
    if document.formenv:
        raw.FPDF_RemoveFormFieldHighlight(document.formenv)
    return document


def _pages(document: pdfium.PdfDocument) -> Iterator[tuple[int, pdfium.PdfPage]]:
    for number, page in enumerate(document, 1):
        yield number, page
        page.close()


def _attachments(document: pdfium.PdfDocument) -> Iterator[tuple[str, bytes]]:
    for attachment in map(document.get_attachment, range(document.count_attachments())):
        try:
            yield attachment.get_name(), bytes(attachment.get_data())
        except pdfium.PdfiumError:
            yield attachment.get_name(), b""


@dataclass
class _Reader:
    length: int  # in pages
    notices: set[Notice] = field(default_factory=set)
    scanner: Scanner = field(default_factory=Scanner)

    def page(self, source: pdfium.PdfPage, number: int) -> Page:
        glyphs = Glyphs(source)
        drawing, overlay = drawing_of(source, glyphs.frame), overlay_of(source, glyphs.frame)
        page = glyphs.frame.blank_page(number)
        page.rules = list(drawing.rules)
        drawing.paints += (Paint(cover, sys.maxsize, None) for cover in overlay.covers)
        glyphs.by_word |= bool(box_shapes(drawing))
        sight = Sight(glyphs, drawing, overlay.strokes, doubt_all=self.length <= _FEW_PAGES)
        runs = list(sight.visible())
        self.notices |= sight.notices | overlay.notices
        page.spans = [run.span for run in runs if run.level]
        ticks = self._ticks(page, drawing, overlay, glyphs.frame)
        notes = [(text, rect) for text, rect in overlay.notes if not (ticks and TICK.fullmatch(text))]
        page.asides = [*_slanted(runs, glyphs, page), *(placed(Block(text), [page.box(rect)]) for text, rect in notes)]
        unread = Notice.UNREAD_PAGES if Notice.GARBLED in sight.notices else _unread_ink(page, drawing, overlay)
        if unread is Notice.UNREAD_PICTURE and self.length > limits.ILLUSTRATED_PAGES:
            self.notices.add(unread)
        elif unread:
            known = [*map(glyphs.extent, runs), *(entry.rect for entry in overlay.entries), *(t.rect for t in ticks)]
            self._scan(
                page, glyphs.frame, [*known, *(rect for _, rect in notes), *map(_widened, overlay.strokes)], unread
            )
        if not write_ticks(page, ticks):
            self.notices.add(Notice.UNREAD_PICTURE)
        page.spans += list(_bullets(drawing.shapes, page.spans))
        if not overlay.entries:
            mark_labels(page, drawing)
        fill_in(page, overlay.entries)
        return page

    def _ticks(self, page: Page, drawing: Drawing, overlay: Overlay, frame: Frame) -> list[Tick]:
        """The boxes that are no fields. A scanner's own text layer leaves them out."""
        if any(span.machine_read for span in page.spans) and self.length <= limits.ILLUSTRATED_PAGES:
            found = ticks_in(frame.picture(_scan_scale(page)), page)
        else:
            found = drawn_ticks(page, drawing, [*overlay.marks, *overlay.stamps, *(r for _, r in overlay.notes)], frame)
        return [tick for tick in found if not any(entry.rect.meets(tick.rect) for entry in overlay.entries)]

    def _scan(self, page: Page, frame: Frame, known: list[Rect], unread: Notice) -> None:
        self.scanner.read(page, lambda: frame.picture(_scan_scale(page), with_fields=True), known, unread)


def _scan_scale(page: Page) -> float:
    return min(_SCAN_DPI / 72, 5000 / max(page.width, page.height))


def _widened(stroke: Rect) -> Rect:
    return stroke._replace(top=stroke.top - 6, bottom=stroke.bottom + 6)


def _bullets(shapes: list[Rect], spans: list[Span]) -> Iterator[Span]:
    """Browsers draw a list's bullets as shapes. Without them its items would be taken for paragraphs."""
    dots = [shape for shape in shapes if 2.5 < shape.width < 7 and 2.5 < shape.height < 7]
    for dot in dots[:_MOST_BULLETS]:
        y = dot.middle[1]
        near = (s for s in spans if abs(s.middle[1] - y) < s.size / 3 and s.right > dot.left - 2 * s.size)
        first = min(near, key=lambda span: span.left, default=None)
        if first and 0 < first.left - dot.right < 2 * first.size:
            yield Span(f"{BULLET} ", dot.left, dot.right, first.baseline, first.size)


def _slanted(runs: list[Run], glyphs: Glyphs, page: Page) -> Iterator[Block]:
    """Stamps, watermarks and text up the margin."""
    for level, group in groupby(runs, lambda run: run.level):
        if not level:
            stamp = list(group)
            ends = (run.span.text + " " * glyphs.text[run.end : run.end + 1].isspace() for run in stamp)
            box = page.box(around(map(glyphs.extent, stamp)))
            yield placed(Block(" ".join("".join(ends).split())), [box], stamp[0].span.machine_read)


def _unread_ink(page: Page, drawing: Drawing, overlay: Overlay) -> Notice | None:
    """What to say unless OCR reads it, if the page may show words that are not text: a scan, a receipt, a stamp."""
    if any(span.machine_read for span in page.spans):
        return None
    typed = sum(len(span.text) for span in page.spans)
    if (not typed and (drawing.images or drawing.curves)) or (drawing.curves > 2000 and typed < 200):
        return Notice.UNREAD_PAGES
    # A scan can lie in strips, so the areas are added up.
    area = sum(image.rect.area for image in drawing.images if not _is_stationery(image.rect, page))
    if area < LOGO_AREA and not overlay.stamps:
        return None
    is_scan = typed < _MUCH_TEXT and area > page.width * page.height / 2
    return Notice.UNREAD_PAGES if is_scan else Notice.UNREAD_PICTURE


def _is_stationery(picture: Rect, page: Page) -> bool:
    """An icon, or a logo in the margin."""
    in_margin = picture.bottom < _MARGIN * page.height or picture.top > (1 - _MARGIN) * page.height
    return in_margin or picture.width < page.width / 8
