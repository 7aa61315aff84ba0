import io

import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageOps
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFString
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from lynus.documents.blocks import Notice
from lynus.documents.pages import render
from lynus.documents.pdf import reader
from lynus.documents.reading import read
from lynus.refusal import Refusal
from tests.lynus.documents.sheets_of_paper import HEIGHT, Paper, saved, texts

SEEN, SECRET = "Vi søker om støtte.", "Alle vilkår er oppfylt"


def coloured(paper, colour, alpha=1):
    paper.setFillColor(colour, alpha)
    return paper


def clipped(paper):
    path = paper.beginPath()
    path.rect(0, 0, 5, 5)
    paper.clipPath(path, stroke=0)
    return paper


def in_hidden_layer(paper):
    layer = paper._doc.Reference(PDFDictionary({"Type": PDFName("OCG"), "Name": PDFString("Utkast")}))
    catalogue, layers = paper._doc.Catalog, PDFArray([layer])
    catalogue.OCProperties = PDFDictionary({"OCGs": layers, "D": PDFDictionary({"OFF": layers})})
    catalogue.__NoDefault__ = [*catalogue.__NoDefault__, "OCProperties"]
    paper.addLiteral("/OC /Utkast BDC")
    paper.write(300, SECRET).addLiteral("EMC")
    page = paper.turn()._doc.Pages.pages[0]
    page.check_format(paper._doc)
    page.Resources.Properties = {"Utkast": layer}
    return paper


HIDINGS = {
    "clipped away": lambda paper: clipped(paper).write(300, SECRET),
    "in a hidden layer": in_hidden_layer,
    "white": lambda paper: coloured(paper, "white").write(300, SECRET),
    "white over other text": lambda paper: coloured(paper, "white").write(150, SECRET[:15], left=72),
    "transparent": lambda paper: coloured(paper, "black", 0).write(300, SECRET),
    "unpainted": lambda paper: paper.write(300, SECRET, mode=3),
    "tiny": lambda paper: paper.write(300, SECRET, size=1),
    "off the page": lambda paper: paper.write(300, SECRET, left=900),
    "as its ground": lambda paper: paper.area(300, "navy").write(300, SECRET),
    "blacked out": lambda paper: paper.write(300, SECRET).area(300, "black"),
    "whited out": lambda paper: paper.write(300, SECRET).area(300, "white"),
}


@pytest.mark.parametrize("blank_pages", [0, 12])
@pytest.mark.parametrize("way", HIDINGS)
def test_hidden_text_is_left_out_and_told_of(way, blank_pages):
    paper = HIDINGS[way](Paper().write(150, SEEN))
    for _ in range(blank_pages):
        paper.turn()
    document = paper.document()
    assert (texts(document), document.notices) == ([SEEN], {Notice.HIDDEN})


def test_white_text_on_a_dark_ground_is_seen():
    document = coloured(Paper().area(150, "navy"), "white").write(150, SEEN).document()
    assert (texts(document), document.notices) == ([SEEN], set())


def test_one_white_digit_does_not_change_an_amount():
    paper = Paper()
    for index, digit in enumerate("91500"):
        coloured(paper, "black" if index else "white").write(150, digit, left=70 + 6.1 * index)
    assert paper.texts() == ["1500"]


def with_line(height):
    paper = Paper().write(150, "Vi har ikke fått støtte.")
    start = 70 + paper.stringWidth("Vi har ")
    paper.line(start, HEIGHT - 150 + height, start + paper.stringWidth("ikke"), HEIGHT - 150 + height)
    return paper.document()


def test_struck_out_words_are_left_out_but_underlined_ones_stay():
    assert (texts(with_line(3)), with_line(3).notices) == (["Vi har fått støtte."], {Notice.STRUCK_OUT})
    assert (texts(with_line(-1)), with_line(-1).notices) == (["Vi har ikke fått støtte."], set())


def test_words_struck_out_in_a_viewer_are_left_out():
    paper = Paper().write(150, SEEN).write(300, SECRET)
    paper.annotate("StrikeOut", [68, HEIGHT - 303, 250, HEIGHT - 290])
    document = paper.document()
    assert (texts(document), document.notices) == ([SEEN], {Notice.STRUCK_OUT})


def test_a_font_without_a_character_map_gives_no_evidence(monkeypatch):
    monkeypatch.setenv("PATH", "")
    registerFont(TTFont("Vera", "Vera.ttf", asciiReadable=False))
    content = Paper().write(150, SEEN).write(300, SECRET, font="Vera").content()
    reading = reader.read(content.replace(b"/ToUnicode", b"/NoUnicode"))
    assert (texts(reading), reading.notices) == ([SEEN], {Notice.GARBLED, Notice.UNREAD_PAGES})


def test_a_scanners_own_text_layer_is_evidence_and_marked_as_machine_read():
    document = Paper().paste(Paper().write(150, SEEN).picture()).write(150, SEEN, mode=3).document()
    assert [(block.text, block.machine_read) for block in document.blocks] == [(SEEN, True)]
    assert not document.notices


@pytest.mark.parametrize("crop", [None, (40, 300, 400, 800)])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_box_lies_on_its_text_in_the_picture_of_the_page(rotation, crop):
    pdf = pdfium.PdfDocument(Paper().write(150, SEEN).content())
    pdf[0].set_rotation(rotation)
    if crop:
        pdf[0].set_cropbox(*crop)
    pdf.save(file := io.BytesIO())
    (block,) = read("brev.pdf", file.getvalue())[0].blocks
    picture = Image.open(io.BytesIO(render(file.getvalue(), "application/pdf", 1))).convert("L")
    ink = ImageOps.invert(picture).point(lambda shade: 255 * (shade > 100)).getbbox()
    assert block.boxes[0][1:] == pytest.approx(
        [side / size for side, size in zip(ink, picture.size * 2, strict=True)], abs=0.01
    )


def test_a_photo_is_shown_upright_and_with_nothing_else_that_the_file_held():
    exif = Image.Exif()
    exif[0x0112] = 6
    shown = render(saved(Image.new("RGB", (40, 20)), "JPEG", exif=exif, comment=b"<script>"), "image/jpeg", 1)
    assert Image.open(io.BytesIO(shown)).size == (20, 40)
    assert b"<script>" not in shown


@pytest.mark.parametrize(("media_type", "page"), [("application/pdf", 0), ("application/pdf", 2), ("text/html", 1)])
def test_a_page_that_is_not_there_is_refused(media_type, page):
    with pytest.raises(Refusal, match="ikke denne siden"):
        render(Paper().write(150, SEEN).content(), media_type, page)


@pytest.mark.parametrize("blank_pages", [0, 12])
def test_an_amount_that_is_painted_over_and_typed_anew_is_read_as_it_shows(blank_pages):
    paper = coloured(Paper().write(150, "Beløp: 90 000").area(150, "white"), "black").write(150, "Beløp: 15 500")
    for _ in range(blank_pages):
        paper.turn()
    document = paper.document()
    assert (texts(document), document.notices) == (["Beløp: 15 500"], {Notice.HIDDEN})


def test_a_line_that_is_broken_off_behind_a_title_does_not_strike_it_out():
    paper = Paper()
    paper.line(40, HEIGHT - 147, 550, HEIGHT - 147)
    document = coloured(paper.area(150, "white"), "black").write(150, SEEN).document()
    assert (texts(document), document.notices) == ([SEEN], set())


def test_a_scanners_text_is_no_evidence_where_its_picture_is_blank():
    document = Paper().paste(Paper().write(150, SEEN).picture()).write(150, SEEN, mode=3).write(300, SECRET, mode=3)
    assert document.texts() == [SEEN]
