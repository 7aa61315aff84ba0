"""How much Lynus reads: well above what an office gets, and below what would harm the server."""

from lynus.refusal import Refusal

MEGABYTE = 1024 * 1024

FILE_BYTES = 50 * MEGABYTE
FILES_PER_CASE = 200  # attachments and members count too
PAGES = 1_000
SCANNED_PAGES = 100  # a file's further scanned pages are marked as not read
# In a longer text the pictures are illustrations. They are marked as not read, since OCR takes a second for each.
ILLUSTRATED_PAGES = 20
ILLUSTRATED_CHARACTERS = 2_500 * ILLUSTRATED_PAGES
IMAGE_PIXELS = 120_000_000
BLOCKS = 200_000

ARCHIVE_DEPTH = 4  # archives and e-mails inside one another
EXPANDED_BYTES = 250 * MEGABYTE  # all that one file unpacks to, be it a ZIP, a DOCX or a workbook

SECONDS = 60  # for one file, or for one scanned page
MEMORY_BYTES = 2048 * MEGABYTE  # for one worker


def require_pages(count: int) -> None:
    if count > PAGES:
        raise Refusal("Filen har over %(limit)s sider. Del den opp.", limit=PAGES)
