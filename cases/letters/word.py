"""A sheet as DOCX, with real headings and styles so that it can be read aloud."""

import re
from io import BytesIO
from typing import TYPE_CHECKING

from django.utils import timezone

from cases.letters.sheets import Part, Sheet

if TYPE_CHECKING:
    from docx.document import Document

_LEVELS = {"heading": 2, "subheading": 3}
_HEADING_SIZES = {1: 16, 2: 13, 3: 11.5}
_UNBROKEN = re.compile(r"(?<=§) |(?<=\d) (?=\d{3}\b)")  # no line ends inside "§ 4" or "120 000"


def render(sheet: Sheet) -> bytes:
    import docx

    document = docx.Document()
    _set_up(document, sheet.language)
    _describe(document, sheet)
    _head(document, sheet)
    for part in sheet.parts:
        _add(document, part)
    document.save(content := BytesIO())
    return content.getvalue()


def _set_up(document: "Document", language: str) -> None:
    """The library's template is American letter paper, in English."""
    from docx.oxml.ns import qn
    from docx.shared import Mm, Pt, RGBColor

    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(25)
    for tag in document.styles.element.iter(qn("w:lang")):
        tag.set(qn("w:val"), f"{language}-NO")
    document.styles["Normal"].font.name = "Calibri"
    document.styles["Normal"].paragraph_format.space_after = Pt(7)
    document.styles["Quote"].paragraph_format.left_indent = Mm(6)
    for level, size in _HEADING_SIZES.items():
        font = document.styles[f"Heading {level}"].font
        font.size, font.color.rgb = Pt(size), RGBColor.from_string("12395E")


def _describe(document: "Document", sheet: Sheet) -> None:
    about = document.core_properties
    about.title, about.author, about.language = sheet.title[:255], sheet.sender, f"{sheet.language}-NO"
    about.comments = about.last_modified_by = ""
    about.created = about.modified = timezone.now()


def _head(document: "Document", sheet: Sheet) -> None:
    sender, letterhead, recipient, references = (cell for row in document.add_table(2, 2).rows for cell in row.cells)
    sender.paragraphs[0].add_run(sheet.sender, "Strong")
    letterhead.text = f"{sheet.letterhead}\n"
    recipient.text = sheet.recipient
    references.text = "\n".join(f"{name}: {value}" for name, value in sheet.references)
    document.add_heading(sheet.title, 1)


def _add(document: "Document", part: Part) -> None:
    if part.style in _LEVELS:
        document.add_heading(part.text, _LEVELS[part.style])
    elif part.style == "quote":
        paragraph = document.add_paragraph(style="Quote")
        paragraph.add_run(f"{part.source}\n").italic = False
        paragraph.add_run(f"«{part.text}»")
    else:
        paragraph = document.add_paragraph()
        paragraph.add_run(_UNBROKEN.sub("\u00a0", part.text), "Strong" if part.style in ("label", "strong") else None)
        paragraph.paragraph_format.keep_with_next = part.style == "label"
