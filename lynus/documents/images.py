"""Reads photos and scanned images."""

import io

from PIL import Image, ImageOps

from lynus.documents import limits, pages
from lynus.documents.blocks import Block, Notice, Reading
from lynus.documents.layout.flow import blocks_of
from lynus.documents.layout.page import Page
from lynus.documents.pictures import FORMATS, Picture
from lynus.documents.scans.ocr import Scanner
from lynus.refusal import Refusal

_LONGEST_SIDE = 3500  # pixels: A4 at 300 dpi
_POINTS = 842  # the long side of A4, so that sizes mean what they do in a PDF

Image.MAX_IMAGE_PIXELS = None  # the limit is held below, with a message


def read(content: bytes) -> Reading:
    image, scanner = _opened(content), Scanner()
    numbers = range(1, _page_count(image) + 1)
    blocks = blocks_of([_page(_as_shown(image, number), number, scanner, Notice.UNREAD_PAGES) for number in numbers])
    return Reading(blocks, frozenset(scanner.notices if blocks or scanner.notices else {Notice.PICTURE}))


def pasted_blocks(pasted: Picture, scanner: Scanner) -> tuple[Block, ...]:
    picture = _as_shown(_opened(pasted.content), 1)
    left, top, right, bottom = (round(share * side) for share, side in zip(pasted.crop, picture.size * 2, strict=True))
    return blocks_of([_page(ImageOps.crop(picture, (left, top, right, bottom)), 1, scanner, Notice.UNREAD_PICTURE)])


def render(content: bytes, number: int) -> bytes:
    image = _opened(content)
    if not 1 <= number <= _page_count(image):
        raise Refusal(pages.NO_SUCH_PAGE)
    return pages.encoded(_as_shown(image, number))


def _opened(content: bytes) -> Image.Image:
    return Image.open(io.BytesIO(content), formats=FORMATS)


def _page_count(image: Image.Image) -> int:
    count: int = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    limits.require_pages(count)
    return count


def _page(image: Image.Image, number: int, scanner: Scanner, unread: Notice) -> Page:
    picture = image.convert("L")
    longest = max(picture.size)
    page = Page(number, picture.width * _POINTS / longest, picture.height * _POINTS / longest)
    # Tesseract misreads the small letters of a screenshot unless they are enlarged.
    side = min(2 * longest if longest < 1600 else longest, _LONGEST_SIDE)
    size = max(picture.width * side // longest, 1), max(picture.height * side // longest, 1)
    scanner.read(page, lambda: picture.resize(size), [], unread)
    return page


def _as_shown(image: Image.Image, number: int) -> Image.Image:
    """Turned the way that the camera was held, and on white where it is transparent."""
    image.seek(number - 1)
    if image.width * image.height > limits.IMAGE_PIXELS:
        raise Refusal(
            "Bildet har over %(limit)s millioner punkter. Lagre det med lavere oppløsning.",
            limit=limits.IMAGE_PIXELS // 1_000_000,
        )
    picture = ImageOps.exif_transpose(image)
    if picture.mode.startswith("I;16"):
        picture = picture.convert("I").point(lambda shade: shade / 256)
    if picture.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    return picture.convert("L" if picture.mode in ("1", "L") else "RGB")
