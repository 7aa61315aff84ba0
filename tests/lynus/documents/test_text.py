"""Plain text and Markdown give one block for each paragraph, however their lines are broken."""

import textwrap

import pytest

from lynus.documents import markdown, text
from lynus.documents.blocks import Kind, Notice
from lynus.documents.lines import line_blocks

PARAGRAPHS = [
    "Kommunen kan låne ut kanoer til lag som har meldt fra til friluftskontoret senest 1. mai, og som "
    "følger reglene i § 5 om ansvar for utstyr som blir ødelagt eller borte.",
    "Lånet varer i høyst to uker. Det kan forlenges én gang når ingen andre står på ventelisten til samme utstyr.",
]


def texts(source, reader=text):
    return [block.text for block in reader.read(source.encode()).blocks]


@pytest.mark.parametrize("width", range(45, 100, 3))
def test_hard_wrapped_paragraphs_are_joined_at_any_width(width):
    assert texts("\n\n".join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)) == PARAGRAPHS


def test_one_paragraph_to_a_line_stays_apart():
    lines = ["§ 1 Utlån", *PARAGRAPHS, "§ 2 Pris", "Lånet er gratis.", "Tap må erstattes."]
    assert texts("\n".join(lines)) == lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("lines", [["Søker: Bjørg Ås", "Beløp: 5 000 – «ca.»"], ["Blå"], ["§ 1"]])
def test_encoding_and_line_ends_change_nothing(encoding, line_end, lines):
    assert [block.text for block in text.read(line_end.join(lines).encode(encoding)).blocks] == lines


@pytest.mark.parametrize(
    ("line", "kind", "label"),
    [
        ("Org.nr.: 999 999 999", Kind.FIELD, "Org.nr."),
        ("Har dere lokale? (eid eller leid): Ja", Kind.FIELD, "Har dere lokale? (eid eller leid)"),
        ("Beløp:5000", Kind.FIELD, "Beløp"),
        ("Beløp ........ 5 000", Kind.FIELD, "Beløp"),
        ("[x] Turen er rusfri", Kind.FIELD, "Turen er rusfri"),
        ("Har dere båt? ☐ Ja ☒ Nei", Kind.FIELD, "Har dere båt?"),
        ("2. Antall deltakere: 12", Kind.ITEM, "2. Antall deltakere"),
        ("3.1 Lånet er gratis.", Kind.ITEM, ""),
        ("1. mai er siste frist.", Kind.TEXT, ""),
        ("Vi møtes kl. 10:30 på https://example.org", Kind.TEXT, ""),
        ("§ 4 a Ansvar", Kind.HEADING, ""),
        ("§ 4 gjelder ikke for skoler", Kind.TEXT, ""),
    ],
)
def test_a_line_is_known_by_its_form(line, kind, label):
    assert [(block.kind, block.label) for block in line_blocks(line)] == [(kind, label)]


def test_fields_side_by_side_are_parted():
    assert texts("Navn:\tLiv Eng\tFødt:\t01.02.1990") == ["Navn: Liv Eng", "Født: 01.02.1990"]


def test_a_blank_field_does_not_take_the_next_one_as_its_value():
    assert texts("Navn: Liv\nMerknad:\nBeløp: 500") == ["Navn: Liv", "Merknad: ", "Beløp: 500"]


def test_an_answer_below_its_label_belongs_to_it():
    assert texts("Navn:\nLiv Eng\nBeløp:\n500") == ["Navn: Liv Eng", "Beløp: 500"]


def test_markdown_keeps_items_fields_and_typed_numbers():
    source = (
        "## § 1 Krav\n\nLaget må\nvære åpent og\na) ha styre\nb) ha konto\n\n1. en\n3. tre\n\n**Navn:** Liv\n**Sum:** 5"
    )
    assert texts(source, markdown) == [
        *("§ 1 Krav", "Laget må være åpent og", "a) ha styre", "b) ha konto"),
        *("1. en", "3. tre", "Navn: Liv", "Sum: 5"),
    ]


def test_markdown_does_not_take_a_date_for_a_list():
    blocks = markdown.read(b"Fristen er\n1. mars hvert aar.\n\n15. april er siste dag.").blocks
    assert [(block.kind, block.text) for block in blocks] == [
        (Kind.TEXT, "Fristen er 1. mars hvert aar."),
        (Kind.TEXT, "15. april er siste dag."),
    ]


def test_struck_out_markdown_is_left_out_with_a_notice():
    reading = markdown.read(b"Sum: ~~900~~ 500")
    assert ([block.text for block in reading.blocks], reading.notices) == (["Sum: 500"], {Notice.STRUCK_OUT})


@pytest.mark.parametrize("line", [":....:", "[x] :", "Navn:\t:"])
def test_stray_colons_give_no_empty_block(line):
    assert {bool(block.text) for block in line_blocks(line)} == {True}


@pytest.mark.parametrize(
    ("ending", "opening"), [("etter punkt", "3.1 om tap"), ("slik det står i", "§ 4. Den som låner")]
)
def test_a_reference_that_wraps_opens_nothing(ending, opening):
    lines = ["Den som låner en kano av kommunen, må selv", f"erstatte den ved tap eller skade {ending}", opening]
    assert texts("\n".join(lines)) == [" ".join(lines)]


FULL_LAST_LINE = [
    "Den som låner en kano, skal hente den selv på",
    "brygga og levere den ren og hel samme sted.",
    "Årer og vester følger med, og de skal leveres",
    "sammen med kanoen.",
]


def test_a_heading_that_sticks_out_does_not_move_the_margin():
    heading = "§ 2 Om henting, levering og ansvar for kanoer og utstyr"
    assert texts("\n".join([heading, "", *FULL_LAST_LINE])) == [heading, " ".join(FULL_LAST_LINE)]


def test_a_ragged_margin_parts_no_paragraph():
    lines = [*FULL_LAST_LINE[:1], "brygga og levere den ren og hel i", "Nordvika, der det står et skilt og en kasse."]
    assert texts("\n".join(lines)) == [" ".join(lines)]


def test_first_line_indents_part_paragraphs_of_one_line_too():
    paragraphs = [PARAGRAPHS[0], "Kanoene står på brygga fra mai til oktober.", "Utlånet er gratis."]
    assert texts("\n".join(textwrap.fill(each, 48, initial_indent="   ") for each in paragraphs)) == paragraphs


@pytest.mark.parametrize(("gap", "doubtful"), [([], " ".join(FULL_LAST_LINE[2:])), ([""], "")])
def test_a_sentence_that_ends_at_the_margin_is_in_doubt_where_nothing_parts_paragraphs(gap, doubtful):
    first, _ = text.read("\n".join([*FULL_LAST_LINE, *gap, "Utlånet er gratis."]).encode()).blocks
    assert first.doubtful == len(doubtful)


def test_a_number_that_ends_a_sentence_on_a_line_of_its_own_is_no_list_item():
    lines = [*FULL_LAST_LINE[:1], "brygga, og den som låner får bruke plass 1 og", "2."]
    assert texts("\n".join(lines)) == [" ".join(lines)]


@pytest.mark.parametrize("reader", [text, markdown])
@pytest.mark.parametrize(
    "rest",
    [
        ["brygga og følge reglene for utlån som står i", "§ 4. Årer og vester følger med."],
        ["brygga, og gruppen kan ikke være større enn", "40. Årer og vester følger med."],
        [FULL_LAST_LINE[1], "Den som låner, skal ha med seg:"],
    ],
)
def test_a_wrapped_line_opens_nothing_for_how_it_looks(reader, rest):
    lines = [FULL_LAST_LINE[0], *rest]
    assert texts("\n".join(lines), reader) == [" ".join(lines)]
