"""A scan that is pasted into a document is read or told of, and a logo stands in nobody's way."""

import io
from base64 import b64encode
from functools import cache

import docx
import pytest
from docx.shared import Pt
from openpyxl import Workbook
from openpyxl.drawing.image import Image as SheetImage
from PIL import Image
from reportlab.lib.utils import ImageReader

from lynus.documents import limits, mail
from lynus.documents.blocks import Notice
from lynus.documents.opening import open_file
from lynus.refusal import Refusal
from regulations.reading import number
from tests.lynus.documents.sheets_of_paper import Paper, saved, texts
from tests.lynus.documents.test_mail_and_archives import letter, zipped

TYPED, SCANNED = "Vi søker om støtte.", "Kvittering for maling og koster."


@cache
def receipt():
    return saved(Paper().write(150, SCANNED, size=12).picture().crop((150, 300, 850, 650)))


def in_word(picture, width, lines=(TYPED,), cut=None):
    document = docx.Document()
    for line in lines:
        document.add_paragraph(line)
    fill = document.add_picture(io.BytesIO(picture), Pt(width))._inline.graphic.graphicData.pic.blipFill
    if cut:
        fill.append(fill.makeelement("srcRect", t=cut))
    document.save(file := io.BytesIO())
    return file.getvalue()


def in_writer(picture, width):
    frame = f'<frame width="{width}pt" height="{width / 2}pt"><image href="Pictures/a.png"/></frame>'
    content = f"<document><body><text><p>{TYPED}{frame}</p></text></body></document>"
    kind = "application/vnd.oasis.opendocument.text"
    return zipped({"mimetype": kind, "content.xml": content, "Pictures/a.png": picture})


def in_workbook(picture, width):
    book, image = Workbook(), SheetImage(io.BytesIO(picture))
    image.width, image.height = width * 4 / 3, width * 2 / 3
    book.active.append([TYPED])
    book.active.add_image(image, "A3")
    book.save(file := io.BytesIO())
    return file.getvalue()


def in_page(picture, width):
    source = f"data:image/png;base64,{b64encode(picture).decode()}"
    return f'<html><p>{TYPED}<img src="{source}" style="width:{width}pt">'.encode()


def in_pdf(picture, width):
    paper = Paper().write(150, TYPED)
    paper.drawImage(ImageReader(io.BytesIO(picture)), 70, 400, width, width / 2)
    return paper.content()


PASTINGS = [in_word, in_writer, in_workbook, in_page, in_pdf]


def opened(content):
    return open_file("fil", content)[1]


@pytest.mark.services
@pytest.mark.parametrize("pasted", PASTINGS)
def test_a_pasted_scan_is_read_and_marked_as_machine_read(pasted):
    reading = opened(pasted(receipt(), 250))
    assert [(block.text, block.machine_read) for block in reading.blocks] == [(TYPED, False), (SCANNED, True)]
    assert not reading.notices


@pytest.mark.parametrize("pasted", PASTINGS)
def test_without_tesseract_a_pasted_scan_is_told_of_but_a_logo_is_not(pasted, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert opened(pasted(receipt(), 250)).notices == {Notice.UNREAD_PICTURE}
    assert opened(pasted(receipt(), 100)).notices == set()


@pytest.mark.parametrize("pasted", [in_writer, in_page])
def test_a_damaged_picture_does_not_cost_the_text(pasted):
    reading = opened(pasted(receipt()[:200], 250))
    assert (texts(reading), reading.notices) == ([TYPED], {Notice.UNREAD_PICTURE})


@pytest.mark.services
def test_what_is_cropped_off_a_picture_is_no_evidence():
    assert texts(opened(in_word(receipt(), 250, cut="60000"))) == [TYPED]


def test_the_pictures_of_a_long_text_are_told_of_and_not_read(monkeypatch):
    monkeypatch.setattr(limits, "ILLUSTRATED_CHARACTERS", 10)
    reading = opened(in_word(receipt(), 250))
    assert (texts(reading), reading.notices) == ([TYPED], {Notice.UNREAD_PICTURE})


@pytest.mark.parametrize(
    ("image", "notices"),
    [('src="skann.png"', {Notice.UNREAD_PICTURE}), ('src="a.png" width=80', set()), ('src="/logo.svg"', set())],
)
def test_a_picture_that_a_page_only_links_to_is_told_of(image, notices):
    assert opened(f"<html><p>{TYPED}<img {image}>".encode()).notices == notices


def test_a_mails_pasted_scan_is_an_attachment_and_its_logos_are_not():
    message = letter('<p>Hei<img src="cid:a"><img src="cid:b"><img src="https://example.org/a.png">', subtype="html")
    for name, picture in ("a", receipt()), ("b", saved(Image.new("L", (120, 60)))):
        message.add_related(picture, "image", "png", cid=f"<{name}>")
    reading = mail.read(bytes(message))
    assert ([content for _, content in reading.parts], reading.notices) == ([receipt()], set())


@pytest.mark.services
def test_a_picture_in_typed_rules_is_no_ledd_and_no_ground_for_refusal():
    lines = ("§ 1 Formål", "Telt lånes ut til lag og foreninger.", "§ 2 Frist", "Søk i mai.")
    assert number("telt.docx", in_word(receipt(), 250, lines)).paragraphs[-1].address is None
    blotted = receipt()[:60] + bytes(100) + receipt()[160:]
    assert len(number("telt.docx", in_word(blotted, 250, lines)).paragraphs) == 2
    with pytest.raises(Refusal, match="kunne ikke leses"):
        number("telt.docx", in_word(blotted, 250, ()))
