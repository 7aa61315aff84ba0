"""The final files."""

import pytest
from django.core.files.storage import default_storage
from hypothesis import given, settings
from hypothesis import strategies as st

from cases.letters import pdf, word
from cases.letters.models import Kind
from cases.letters.sheets import Sheet, editable, edits_among, fixed
from lynus import checksums
from lynus.audit import verification
from tests.cases import scenes
from tests.cases.letters.desk import docx_text, finished, pdf_text


def sheet_with(text):
    parts = (fixed("text", text), fixed("quote", text), fixed("closing", "Med hilsen"))
    return Sheet("nb", "Vik kommune", "", "Áile Ŋuolja", "", (("Dato", "i dag"),), "Vedtak", parts, "Side").printed()


def test_both_files_say_the_same_and_are_kept_with_their_checksums(procedure, user):
    letter = finished(scenes.decided(procedure, user), user, address="Lia 4\r\n2999 Vik")
    (pdf_name, as_pdf), (docx_name, as_docx) = letter.files()
    assert pdf_name.endswith("-1 brev 1 vedtaksbrev.pdf") and docx_name.endswith(".docx")
    assert (checksums.of_bytes(as_pdf), checksums.of_bytes(as_docx)) == (letter.pdf_sha256, letter.docx_sha256)
    assert b"<pdfaid:part>2</pdfaid:part>" in as_pdf
    assert "Åsen borettslag Lia 4 2999 Vik" in pdf_text(as_pdf)
    for text in (pdf_text(as_pdf), docx_text(as_docx)):
        assert "«Det kan søkes om inntil 20 000 kroner.»" in text and "UTKAST" not in text


@pytest.mark.parametrize("path", ["pdf_path", "docx_path"])
def test_verify_finds_a_letter_that_has_been_changed(procedure, user, path):
    letter = finished(scenes.opened(procedure, user), user, Kind.INTERIM)
    assert not list(verification.breaks())
    with default_storage.open(getattr(letter, path), "wb") as file:
        file.write(b"noe annet")
    assert "er endret" in next(verification.breaks())


def test_markup_stays_text():
    text = '#panic("x") *fet* $a$ <w:b/> {søker} @ref \\ // -- slutt'
    assert text in pdf_text(pdf.render(sheet_with(text)))
    assert text in docx_text(word.render(sheet_with(text)))


def test_an_emoji_becomes_a_square_and_sami_letters_stay():
    sheet = sheet_with("Takk 😀\x00\ufeff!")
    assert pdf.unprintable(sheet) == ["😀"]
    assert "Takk □!" in pdf_text(pdf.render(sheet)) and "Áile Ŋuolja" in pdf_text(pdf.render(sheet))
    assert "Takk 😀!" in docx_text(word.render(sheet))


def test_a_paragraph_longer_than_a_page_is_printed_whole():
    assert pdf_text(pdf.render(sheet_with("ordet " * 1500))).count("ordet") == 3000


@settings(max_examples=40)
@given(st.text())
def test_no_text_stops_a_letter(text):
    assert pdf.render(sheet_with(text)).startswith(b"%PDF") and word.render(sheet_with(text)).startswith(b"PK")


@given(st.text())
def test_a_paragraph_that_comes_back_untouched_is_no_edit(text):
    part = editable("slot", "Navn", text)
    assert edits_among({part.key: part.text.replace("\n", "\r\n")}) == {}
