"""Reads a PDF."""

import pypdfium2 as pdfium

from lynus.documents.blocks import Block, Reading


def read(content: bytes) -> Reading:
    pages = enumerate(pdfium.PdfDocument(content), 1)
    texts = ((number, page.get_textpage().get_text_range()) for number, page in pages)
    return Reading(tuple(Block(line, page=number) for number, text in texts for line in text.splitlines() if line))
