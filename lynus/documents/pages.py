"""Pictures of pages, drawn anew in a worker, so that no uploaded byte is served as an image."""

import io
from typing import TYPE_CHECKING

from lynus.documents import pool
from lynus.documents.formats import PDF
from lynus.refusal import Refusal, gettext_noop

if TYPE_CHECKING:
    from PIL.Image import Image

MEDIA_TYPE = "image/jpeg"
LONGEST_SIDE = 1800  # pixels
NO_SUCH_PAGE = gettext_noop("Filen har ikke denne siden.")


def has_pages(media_type: str) -> bool:
    return media_type == PDF.media_type or media_type.startswith("image/")


def render(content: bytes, media_type: str, page: int) -> bytes:
    """A JPEG of a page, counted from 1, as a viewer shows it. Blocks' boxes are fractions of this picture."""
    if not has_pages(media_type):
        raise Refusal(NO_SUCH_PAGE)
    module = "pdf.reader" if media_type == PDF.media_type else "images"
    picture: bytes = pool.run(f"lynus.documents.{module}:render", content, page)
    return picture


def encoded(picture: "Image") -> bytes:
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    picture.info.clear()  # a photo's comments and place are not passed on
    picture.convert("RGB").save(saved := io.BytesIO(), "JPEG", quality=85)
    return saved.getvalue()
