"""Maps a PDF page's own coordinates to those of the page as it is read."""

import pypdfium2 as pdfium
from PIL.Image import Image

from lynus.documents.layout.page import Page, Rect


class Frame:
    """The visible part of a page, turned clockwise by some quarters so that its text is level."""

    def __init__(self, page: pdfium.PdfPage, quarters: int) -> None:
        left, bottom, right, top = page.get_bbox()
        self._page, self.quarters = page, quarters
        self.to_shown = (page.get_rotation() // 90 - quarters) % 4
        self.width, self.height = (top - bottom, right - left) if quarters % 2 else (right - left, top - bottom)
        self._matrix = [
            (1, 0, 0, -1, -left, top),
            (0, 1, 1, 0, -bottom, -left),
            (-1, 0, 0, 1, right, -bottom),
            (0, -1, -1, 0, top, right),
        ][quarters]

    def blank_page(self, number: int) -> Page:
        return Page(number, self.width, self.height, self.to_shown)

    def within(self, rect: Rect) -> Rect:
        """The part of the rectangle that is on the page, or else the nearest two points of it."""
        left, top = (max(min(at, end - 2), 0) for at, end in ((rect.left, self.width), (rect.top, self.height)))
        return Rect(left, top, min(max(rect.right, left + 2), self.width), min(max(rect.bottom, top + 2), self.height))

    def picture(self, scale: float, part: Rect | None = None, *, with_fields: bool = False) -> Image:
        """In grey, with so many pixels to a point."""
        crop = (part.left, self.height - part.bottom, self.width - part.right, part.top) if part else (0, 0, 0, 0)
        turn = -90 * self.to_shown % 360
        picture: Image = self._page.render(scale, turn, crop, may_draw_forms=with_fields, grayscale=True).to_pil()
        return picture

    def point(self, x: float, y: float) -> tuple[float, float]:
        a, b, c, d, e, f = self._matrix
        return a * x + c * y + e, b * x + d * y + f

    def rect(self, left: float, bottom: float, right: float, top: float) -> Rect:
        (x1, y1), (x2, y2) = self.point(left, bottom), self.point(right, top)
        return Rect(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))
