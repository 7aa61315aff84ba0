"""A box that is only drawn or scanned is read, so that its caption never passes for the applicant's own words."""

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import PDFArray

from lynus.documents.blocks import Notice
from lynus.documents.reading import read
from lynus.values.fields import answer
from tests.lynus.documents.sheets_of_paper import HEIGHT, Paper, saved, texts
from tests.lynus.documents.test_word_processors import cell, paragraph, run, table, word, writer

PROMISE, WISH = "Jeg lover å rydde salen", "Vi vil låne flygelet"
READ = ["Er koret åpent for alle?: ☐ Ja ☒ Nei", f"{PROMISE}: ☐", f"{WISH}: ☒"]


def crossed(paper, x, y, ticked):
    paper.rect(x, y, 10, 10)
    paper.lines([(x, y, x + 10, y + 10), (x, y + 10, x + 10, y)] * ticked)


def ticked_by_hand(paper, x, y, ticked):
    paper.rect(x, y, 10, 10)
    paper.lines([(x + 1, y + 7, x + 4, y + 2), (x + 4, y + 2, x + 13, y + 16)] * ticked)


def side_by_side(paper, x, y, ticked):
    for side in (x, y, 10, 0.5), (x, y + 9.5, 10, 0.5), (x, y, 0.5, 10), (x + 9.5, y, 0.5, 10):
        paper.rect(*side, stroke=0, fill=1)
    paper.drawString(x + 2.2, y + 2.2, "x" * ticked)


def as_in_a_browser(paper, x, y, ticked):
    paper.saveState()
    paper.setStrokeColor("royalblue" if ticked else "gainsboro")
    paper.setFillColor("royalblue")
    paper.roundRect(x, y, 11, 11, 2, fill=ticked)
    paper.setStrokeColor("white")
    paper.lines([(x + 2, y + 5, x + 4, y + 3), (x + 4, y + 3, x + 9, y + 8)] * ticked)
    paper.restoreState()


def radio(paper, x, y, ticked):
    paper.circle(x + 5, y + 4, 5.5)
    if ticked:
        paper.circle(x + 5, y + 4, 2.5, fill=1)


def pictured(paper, x, y, ticked):
    picture = Image.new("L", (40, 40))
    picture.paste(255, (3, 3, 37, 37))
    picture.paste(255 * (not ticked), (14, 14, 26, 26))
    paper.drawImage(ImageReader(picture), x, y, 10, 10)


def ticked_in_a_viewer(paper, x, y, ticked):
    paper.rect(x, y, 10, 10)
    if ticked:
        paper.annotate("Ink", [x, y, x + 10, y + 10], InkList=PDFArray([PDFArray([x + 1, y + 1, x + 9, y + 9])]))


def form(draw):
    paper = Paper().write(150, "Er koret åpent for alle?")
    options = [(150, 220, "Ja", False), (150, 280, "Nei", True), (190, 70, PROMISE, False), (215, 70, WISH, True)]
    for top, left, caption, ticked in options:
        draw(paper.write(top, caption, left=left + 17), left, HEIGHT - top - 1, ticked)
    return paper


def scanned(paper):
    return read("skann.jpg", saved(paper.picture().rotate(1, Image.Resampling.BICUBIC, fillcolor=255), "JPEG"))[0]


STYLES = [crossed, ticked_by_hand, side_by_side, as_in_a_browser, radio, pictured, ticked_in_a_viewer]


@pytest.mark.parametrize("draw", STYLES)
def test_a_drawn_box_tells_whether_it_is_ticked(draw):
    document = form(draw).document()
    assert (texts(document), document.notices) == (READ, set())


@pytest.mark.services
@pytest.mark.parametrize("draw", STYLES)
def test_a_scanned_box_tells_whether_it_is_ticked(draw):
    assert texts(scanned(form(draw))) == READ


def test_a_box_is_read_in_a_scan_that_has_the_scanners_own_text():
    paper = Paper().paste(form(crossed).picture()).write(190, PROMISE, left=87, mode=3)
    assert paper.write(215, WISH, left=87, mode=3).texts() == READ[1:]


@pytest.mark.services
def test_a_box_that_is_inked_over_is_left_to_the_reviewer():
    document = scanned(form(lambda paper, x, y, ticked: paper.rect(x, y, 10, 10, fill=ticked)))
    assert "☒" not in "".join(texts(document)) and not document.wholly_read


@pytest.mark.services
@pytest.mark.parametrize("font", ["Helvetica", "Helvetica-Bold", "Times-Bold"])
def test_a_round_letter_in_a_scan_is_no_box(font):
    paper = Paper()
    for size in 10, 14, 22:
        paper.write(12 * size, "Om Bodø og Oslo, del D og B, ved Per O Dal", size=size, font=font)
    assert not set("☐☒") & set("".join(texts(scanned(paper))))


def test_bullets_icons_and_framed_numbers_are_no_boxes():
    paper = Paper().write(150, "Sal", "", "Merk dette", "", "Første steg", left=87)
    paper.rect(70, HEIGHT - 151, 8, 8, fill=1)
    radio(paper, 70, HEIGHT - 179, True)
    paper.rect(68, HEIGHT - 210, 13, 13)
    assert paper.write(207.2, "1", left=71).texts() == ["Sal", "Merk dette", "1 Første steg"]


def test_a_drawn_box_stays_in_its_tables_column():
    paper = Paper().row(150, "Spørsmål", "Ja", "Nei").write(175, "Åpent?").write(200, "Gratis?")
    paper.grid([65, 195, 325, 400], [709, 684, 659, 634])
    for x, y, ticked in (200, 666, True), (330, 666, False), (200, 641, False), (330, 641, True):
        crossed(paper, x, y, ticked)
    assert paper.texts()[1:] == ["Åpent? – Ja: ☒", "Åpent? – Nei: ☐", "Gratis? – Ja: ☐", "Gratis? – Nei: ☒"]


def test_an_answer_in_a_frame_gets_the_label_before_or_over_it():
    paper = Paper().write(150, "Navn").write(150, "Åsby kor", left=105).write(190, "Beløp").write(210, "900", left=74)
    paper.roundRect(101, HEIGHT - 155, 120, 17, 2)
    paper.roundRect(70, HEIGHT - 215, 120, 19, 2)
    assert paper.texts() == ["Navn: Åsby kor", "Beløp: 900"]


@pytest.mark.parametrize(
    "lines",
    [
        "Åpent? Ja ☐ Nei ☒",
        "Åpent Ja ☐ Nei ☒",
        "Åpent?\n\n☐ Ja ☒ Nei",
        "Åpent?\n\n☐ Ja\n\n☒ Nei",
        "Ja Nei\n\nÅpent? ☐ ☒",
    ],
)
def test_the_ticked_no_answers_its_question_however_the_boxes_are_set(lines):
    block = read("skjema.txt", lines.encode())[0].blocks[-1]
    assert (block.label.rstrip("?"), answer(block.text.removeprefix(f"{block.label}: "))) == ("Åpent", False)


def shape(held="", drop=None):
    inner = '<extent cx="150000" cy="150000"/><wsp><spPr><prstGeom prst="rect"/></spPr><txbx><w:txbxContent>'
    inner += paragraph(run(held))
    place = "inline" if drop is None else "anchor"
    offset = f"<positionV><posOffset>{(drop or 0) * 12700}</posOffset></positionV>"
    return f"<w:r><w:drawing><{place}>{offset}{inner}</w:txbxContent></txbx></wsp></{place}></w:drawing></w:r>"


def test_a_small_shape_in_a_word_processor_is_a_box():
    drawn = '<p><custom-shape anchor-type="as-char" width="4mm" height="4mm"><p>{}</p></custom-shape>{}</p>'
    in_word = word(paragraph(shape(), run(PROMISE)) + paragraph(shape("X"), run(WISH)))
    for reading in in_word, writer(drawn.format("", PROMISE) + drawn.format("X", WISH)):
        assert (texts(reading), reading.notices) == (READ[1:], set())


def test_a_floating_box_goes_to_the_line_that_it_lies_by_and_the_reviewer_is_asked_to_look():
    reading = word(paragraph(run(WISH), shape(drop=20), shape("X", drop=1)) + paragraph(run(PROMISE)))
    assert (texts(reading), reading.notices) == ([READ[2], READ[1]], {Notice.UNREAD_PICTURE})


def test_two_floating_boxes_on_a_line_answer_nothing():
    assert texts(word(paragraph(shape("X", drop=0), shape(drop=0), run("Ja Nei")))) == ["Ja Nei: ☐"]


def test_a_box_that_is_drawn_in_a_gap_of_the_line_is_read_at_its_place():
    paper = Paper().write(150, "Åpent?      Ja      Nei")
    for words, ticked in ("Åpent? ", False), ("Åpent?      Ja ", True):
        crossed(paper, 72 + paper.stringWidth(words), HEIGHT - 151, ticked)
    assert paper.texts() == ["Åpent?: ☐ Ja ☒ Nei"]


def test_a_box_that_stands_above_its_line_is_not_lost():
    paper = Paper().write(150, PROMISE, left=90)
    crossed(paper, 70, HEIGHT - 143, False)
    assert paper.texts() == [READ[1]]


def test_an_empty_cell_in_a_column_of_crosses_is_a_box_that_is_not_ticked():
    assert texts(word(table([cell(""), cell(PROMISE)], [cell("x"), cell(WISH)]))) == READ[1:]


@pytest.mark.parametrize(
    "row",
    [
        '<input type=checkbox style="opacity:0" {checked}><label>{caption}</label>',
        '<span role=checkbox aria-checked="{state}"></span>{caption}',
        '<div role=checkbox aria-checked="{state}"><span>{caption}</span></div>',
    ],
)
def test_a_web_pages_own_boxes_are_read(row):
    rows = (
        row.format(checked="", state="false", caption=PROMISE),
        row.format(checked="checked", state="true", caption=WISH),
    )
    assert texts(read("skjema.html", "".join(f"<div>{each}</div>" for each in rows).encode())[0]) == READ[1:]


def test_a_field_in_a_line_of_odt_has_the_words_beside_it_for_its_label():
    fields = (
        '<forms><form><text id="a" name="Felt 1" current-value="Åsby kor"/><checkbox id="b" name="k"/></form></forms>'
    )
    first, second = (f'<control anchor-type="as-char" control="{name}"/>' for name in "ab")
    assert texts(writer(f"{fields}<p>Navn {first}</p><p>{second}{PROMISE}</p>")) == ["Navn: Åsby kor", READ[1]]


def test_a_box_beside_the_middle_of_a_caption_holds_for_all_of_it():
    lines = [
        "Jeg lover å rydde salen og kjøkkenet etter hver øving, og å",
        "låse alle dører og slukke alle lys i huset før vi går for",
        "kvelden",
    ]
    paper = Paper().write(150, *lines, left=87)
    crossed(paper, 70, HEIGHT - 165, False)
    assert paper.texts() == [f"{' '.join(lines)}: ☐"]


def test_a_box_from_a_symbol_font_is_read_in_odt():
    assert texts(writer(f"<p>\uf0a8 {PROMISE}</p><p>\uf0fe {WISH}</p>")) == READ[1:]


def test_the_line_that_an_answer_is_typed_on_is_no_part_of_it():
    assert texts(writer("<p>Gjester: ___45___</p>")) == ["Gjester: 45"]


def test_boxes_far_to_the_right_of_a_label_on_the_line_above_do_not_answer_it():
    paper = Paper().write(150, "Navn:").write(170, "Ja", left=317).write(170, "Nei", left=377)
    for left in 300, 360:
        crossed(paper, left, HEIGHT - 171, left == 360)
    assert paper.texts() == ["Navn:", "☐ Ja ☒ Nei"]
