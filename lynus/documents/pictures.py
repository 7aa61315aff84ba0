"""Reads the pictures that are pasted into a document, so that a scan in a Word file never looks absent."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from lynus.documents import limits
from lynus.documents.blocks import Block, Notice, Reading
from lynus.documents.looks import UNITS
from lynus.refusal import Refusal

FORMATS = ["JPEG", "PNG", "TIFF", "GIF", "WEBP", "BMP"]
LOGO_AREA = 16_000  # square points, or 20 cm²: anything smaller is a logo, an icon or a signature
EMU = 12_700  # what Office counts to a point


class Picture(NamedTuple):
    content: bytes  # empty for one that the file only links to, and for a chart or an embedded object
    area: float | None = None  # in square points as it is shown, where the file says
    crop: tuple[float, ...] = (0, 0, 0, 0)  # the shares that are cut off at the left, top, right and bottom

    @property
    def is_logo(self) -> bool:
        if self.area is not None:
            return self.area < LOGO_AREA
        with suppress(OSError, Image.DecompressionBombError):
            width, height = Image.open(BytesIO(self.content), formats=FORMATS).size
            return width * height * UNITS["px"] ** 2 < LOGO_AREA
        return False


def with_pictures(blocks: Sequence[Block], notices: Iterable[Notice], pictures: Iterable[Picture]) -> Reading:
    """The words in the pictures come last."""
    large = [picture for picture in dict.fromkeys(pictures) if not picture.is_logo]
    if not large:
        return Reading(tuple(blocks), frozenset(notices))
    if sum(len(block.text) for block in blocks) > limits.ILLUSTRATED_CHARACTERS:
        return Reading(tuple(blocks), frozenset({*notices, Notice.UNREAD_PICTURE}))
    found, remarks = _read(large)
    return Reading((*blocks, *found), frozenset({*notices, *remarks}))


def _read(pictures: list[Picture]) -> tuple[list[Block], set[Notice]]:
    from lynus.documents import images  # slow to import
    from lynus.documents.scans import ocr

    scanner, blocks = ocr.Scanner(), list[Block]()
    for picture in pictures:
        try:
            blocks += images.pasted_blocks(picture, scanner)
        except (OSError, SyntaxError, ValueError, Refusal):  # a damaged picture must not cost the text around it
            scanner.notices.add(Notice.UNREAD_PICTURE)
    return [replace(block, page=None, boxes=()) for block in blocks], scanner.notices
