import random
from itertools import pairwise

import pytest
from PIL import Image, ImageChops, ImageDraw

from lynus.documents import images
from lynus.documents.blocks import Notice
from lynus.documents.layout.page import Rect
from lynus.documents.pdf import reader
from lynus.documents.reading import read
from lynus.documents.scans import ocr
from lynus.documents.scans.tesseract import Word
from tests.lynus.documents.sheets_of_paper import HEIGHT, Paper, saved, texts

LINES = ["Åsby kor søker om støtte etter § 4 i forskriften, fordi vi trenger 8 400 kr til", "konserten i høst."]


def letter():
    return Paper().write(150, *LINES, size=12).picture()


def test_without_tesseract_a_scan_is_not_read_and_nothing_can_be_called_absent(monkeypatch):
    monkeypatch.setenv("PATH", "")
    for reading in reader.read(Paper().paste(letter()).content()), images.read(saved(letter())):
        assert (reading.blocks, reading.notices) == ((), {Notice.UNREAD_PAGES})


def test_a_typed_stamp_on_a_scan_does_not_pass_for_its_text(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert reader.read(Paper().paste(letter()).write(40, "Sak 27/15").content()).notices == {Notice.UNREAD_PAGES}


@pytest.mark.services
def test_a_scan_is_read_beside_the_text_that_is_typed_on_it():
    blocks = Paper().paste(letter()).write(40, "Sak 27/15").document().blocks
    assert [(block.text, block.machine_read) for block in blocks] == [("Sak 27/15", False), (" ".join(LINES), True)]


@pytest.mark.services
@pytest.mark.parametrize("angle", [0, 90, 180, 270])
def test_a_photo_of_a_letter_is_read_whichever_way_it_lies(angle):
    picture = letter().rotate(angle, expand=True)
    (document,) = read("foto.jpg", saved(picture, "JPEG"))
    assert texts(document) == [" ".join(LINES)]
    ink = picture.point(lambda shade: 255 * (shade < 128)).getbbox()
    place = [side / size for side, size in zip(ink, picture.size * 2, strict=True)]
    assert document.blocks[0].boxes[0][1:] == pytest.approx(place, abs=0.01)


@pytest.mark.services
def test_a_scanned_form_keeps_labels_with_values():
    paper = Paper().row(150, "Navn på søker", "Åsby kor", step=200).row(175, "Beløp i kroner", "12 000", step=200)
    paper.grid([65, 260, 450], [709, 684, 659])
    assert texts(read("skjema.png", saved(paper.picture()))[0]) == ["Navn på søker: Åsby kor", "Beløp i kroner: 12 000"]


@pytest.mark.services
def test_a_portrait_hides_nothing():
    picture = Image.new("RGB", (300, 400), "white")
    ImageDraw.Draw(picture).ellipse((50, 60, 250, 340), "sienna")
    (document,) = read("meg.png", saved(picture))
    assert document.notices == {Notice.PICTURE} and document.wholly_read
    sheet = Image.new("RGB", (1200, 1700), "white")
    sheet.paste(picture, (100, 100))
    assert Paper().paste(sheet).document().notices == {Notice.PICTURE}


@pytest.mark.services
def test_handwriting_that_cannot_be_read_is_not_taken_for_an_empty_page():
    chance, picture = random.Random(1), Image.new("L", (1200, 1700), "white")
    for top in range(200, 900, 90):
        ImageDraw.Draw(picture).line(
            [(x + chance.randint(-9, 9), top + chance.randint(0, 35)) for x in range(100, 1100, 7)], 0, 2
        )
    assert not read("lapp.png", saved(picture))[0].wholly_read
    assert not Paper().paste(picture).write(40, "Sak 27/15").document().wholly_read


@pytest.mark.services
def test_words_that_are_struck_out_in_a_scan_are_left_out():
    paper = Paper().write(150, "Koret søker om femti tretti tusen kroner til konserten.", size=12)
    start = 70 + paper.stringWidth("Koret søker om ")
    paper.line(start, HEIGHT - 146.5, start + paper.stringWidth("femti"), HEIGHT - 146.5)
    (document,) = read("brev.png", saved(paper.picture()))
    assert texts(document) == ["Koret søker om tretti tusen kroner til konserten."]
    assert document.notices == {Notice.STRUCK_OUT}


@pytest.mark.services
@pytest.mark.parametrize(
    ("label", "written", "whole"), [("Beløp:", 1, False), ("Beløp:", 0, True), ("Signatur:", 1, True)]
)
def test_an_answer_by_hand_on_a_printed_form_is_not_taken_for_a_blank(label, written, whole):
    paper, chance = Paper().write(150, *LINES, "", label, size=12), random.Random(2)
    paper.line(130, HEIGHT - 199, 300, HEIGHT - 199)
    points = [(x + chance.randint(-4, 4), HEIGHT - 197 + x % 2 * 9 + chance.randint(0, 4)) for x in range(140, 200, 5)]
    paper.lines([(*start, *end) for start, end in pairwise(points)] * written)
    assert read("skjema.png", saved(paper.picture()))[0].wholly_read == whole


@pytest.mark.services
def test_a_scanned_form_is_read_under_long_typed_answers():
    paper = Paper().paste(letter()).write(300, *["Vi øver hver uke i salen på skolen, og alle kan bli med"] * 9)
    assert paper.texts()[0] == " ".join(LINES)


def test_a_figure_that_tesseract_doubts_is_no_evidence(monkeypatch):
    found = [("Koret", 95), ("trenger", 95), ("8400", 40), ("kroner.", 95)]
    line = [Word(text, Rect(200 + 110 * at, 400, 300 + 110 * at, 430), sure) for at, (text, sure) in enumerate(found)]
    monkeypatch.setattr(ocr, "lines_in", lambda picture: [line])
    monkeypatch.setattr(ocr.shutil, "which", bool)
    reading = images.read(saved(letter()))
    assert (texts(reading), reading.notices) == (["Koret trenger [?] kroner."], {Notice.UNREAD_PAGES})


@pytest.mark.services
def test_the_lines_that_lie_in_shadow_are_read():
    picture = Paper().write(150, "Koret søker om støtte.").write(700, "Vi trenger nye noter.").picture().convert("L")
    shadow = Image.linear_gradient("L").resize(picture.size).point(lambda depth: 230 - 0.45 * depth)
    (document,) = read("foto.png", saved(ImageChops.multiply(picture, shadow)))
    assert texts(document) == ["Koret søker om støtte.", "Vi trenger nye noter."]
