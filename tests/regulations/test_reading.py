from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lynus.documents.blocks import Block, Document, Kind
from lynus.refusal import Refusal
from regulations.reading import as_text, number, number_document

TENTS = """Forskrift om utlån av telt

§ 1 Hvem som kan låne

Telt lånes ut til

a) skoler,
b) speidergrupper.

Låneren må være fylt 18 år.

Endret ved forskrift 2. mai 2025 nr. 1.

§ 2 Lånetid

§ 1 gjelder også ved forlengelse.

Forskriften trer i kraft 1. juni 2027.
"""

LOVDATA = """<!DOCTYPE html><html><body><header><dl><dd class="dateInForce">2020-01-01</dd>
<dd class="lastChangeInForce">2024-07-01</dd><dd class="table-of-contents">§ 1. Telt</dd></dl></header>
<main class="documentBody"><h1>Forskrift om telt</h1>{}</main></body></html>"""


def section(label, body):
    return f'<article class="legalArticle"><h2 class="legalArticleHeader">{label}</h2>{body}</article>'


def ledd(text, kind="legalP"):
    return f'<article class="{kind}">{text}</article>'


def items(*named):
    rows = (f'<li data-name="{name}"><article class="listArticle">{body}</article></li>' for name, body in named)
    return f"<ol>{''.join(rows)}</ol>"


def from_xml(*sections):
    return number("telt.xml", LOVDATA.format("".join(sections)).encode())


def from_lines(*lines):
    blocks = (Block(line.lstrip("# "), Kind.HEADING if line[0] == "#" else Kind.TEXT) for line in lines)
    return number_document(Document("telt", b"", "text/plain", tuple(blocks)))


def pairs(numbered):
    return [(paragraph.address, paragraph.text) for paragraph in numbered.paragraphs]


def addresses(*lines):
    return [paragraph.address for paragraph in from_lines(*lines).paragraphs]


def test_plain_text_is_numbered_by_its_sections():
    numbered = number("telt.txt", TENTS.encode())
    assert (numbered.title, numbered.in_force) == ("Forskrift om utlån av telt", date(2027, 6, 1))
    assert pairs(numbered) == [
        ("§ 1 første ledd", "Telt lånes ut til"),
        ("§ 1 første ledd bokstav a", "skoler,"),
        ("§ 1 første ledd bokstav b", "speidergrupper."),
        ("§ 1 andre ledd", "Låneren må være fylt 18 år."),
        ("§ 2 første ledd", "§ 1 gjelder også ved forlengelse."),
        ("§ 2 andre ledd", "Forskriften trer i kraft 1. juni 2027."),
    ]
    assert [paragraph.lead_in for paragraph in numbered.paragraphs[:4]] == [None, 1, 1, None]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("telt.txt", TENTS.replace("\n", "\r\n").encode("cp1252")),
        ("telt.txt", TENTS.encode("utf-16")),
        ("telt.md", ("# " + TENTS.replace("§ 1 H", "## § 1. H").replace("§ 2 L", "## §2: L")).encode()),
    ],
)
def test_the_same_words_have_one_checksum_however_they_were_saved(name, content):
    assert number(name, content).checksum == number("telt.txt", TENTS.encode()).checksum


def test_a_table_of_contents_opens_no_section():
    lines = ("§ 1 Formål", "§ 2 Frist", "Reglene er nye.", "§ 1 Formål", "Telt lånes ut.", "§ 2 Frist", "Søk i mai.")
    assert addresses(*lines)[-3:] == [None, "§ 1 første ledd", "§ 2 første ledd"]


def test_marked_ledd_and_nested_lists_are_spelled_as_lawyers_do():
    lines = ("#§ 1 Krav", "(1) Det kreves", "a) bevis på", "1. alder,", "2. bosted,", "b) depositum.", "Det betales.")
    assert addresses(*lines, "(2) Ellers nei.") == [
        *(
            f"§ 1 første ledd{end}"
            for end in ("", " bokstav a", " bokstav a nr. 1", " bokstav a nr. 2", " bokstav b", "")
        ),
        "§ 1 andre ledd",
    ]


def test_text_inside_or_completing_a_list_is_no_new_ledd():
    lines = ("#§ 1 Krav", "Den som", "a) låner telt.", "Lavvo er telt.", "b) låner ovn,", "må betale.", "Ingen får to.")
    assert addresses(*lines)[2:] == [
        *("§ 1 første ledd bokstav a", "§ 1 første ledd bokstav b", "§ 1 første ledd", "§ 1 andre ledd")
    ]


def test_a_ledd_that_opens_with_a_date_is_no_list_item():
    assert addresses("#§ 1 Frist", "Søk tidlig.", "1. mars er siste dag.") == ["§ 1 første ledd", "§ 1 andre ledd"]


def test_an_appendix_and_a_signature_have_no_address():
    lines = ("#§ 1 Formål", "Telt lånes ut.", "Vedtatt av styret 3. mai 2027.", "#Merknader", "#§ 1 Formål", "Om telt.")
    assert [address for address in addresses(*lines) if address] == ["§ 1 første ledd"]


def test_points_keep_their_own_numbers_past_an_inner_list():
    lines = ("#1. Formål", "1.1 Søker må ha", "1. Legitimasjon.", "2. Depositum.", "#2. Frist", "2.3 Søk i mai.")
    assert addresses(*lines) == ["punkt 1.1", "punkt 1.1 nr. 1", "punkt 1.1 nr. 2", "punkt 2.3"]


def test_rules_that_are_one_numbered_list_are_points():
    numbered = from_lines("1. Telt lånes ut gratis.", "2. Røyking er forbudt", "3. Teltet leveres tørt.")
    assert pairs(numbered)[1] == ("punkt 2", "Røyking er forbudt")


def test_unnumbered_rules_get_no_address_and_keep_their_markers():
    lines = ("Telt lånes ut til alle som bor i kommunen, etter søknad.", "Ta med:", "1. Pass.", "2. Penger.")
    assert pairs(from_lines(*lines)) == [(None, line) for line in lines]


def test_lovdata_is_numbered_by_its_markup():
    nested = ledd("skoler med" + items(("1.", ledd("elever"))))
    first = ledd('Til<sup class="footnotereference">1</sup>' + items(("a.", nested)) + "<p>mot kvittering.</p>")
    numbered = from_xml(
        section("§ 1a. Telt", first + ledd("Høyst 9 m<sup>2</sup>.") + ledd("Endret.", "changesToParent")),
        section("§ 2. (Opphevet)", ledd("(Opphevet)")),
        section("§ 3.", ledd("(2) Søk i mai.", "numberedLegalP") + ledd(ledd("§ 9 skal lyde: Nei."), "change")),
    )
    assert (numbered.title, numbered.in_force) == ("Forskrift om telt", date(2024, 7, 1))
    assert pairs(numbered) == [
        ("§ 1 a første ledd", "Til"),
        ("§ 1 a første ledd bokstav a", "skoler med"),
        ("§ 1 a første ledd bokstav a nr. 1", "elever"),
        ("§ 1 a første ledd", "mot kvittering."),
        ("§ 1 a andre ledd", "Høyst 9 m²."),
        ("§ 3 andre ledd", "Søk i mai."),
        (None, "§ 9 skal lyde: Nei."),
    ]
    assert number("telt.md", as_text(numbered).encode()) == numbered


def test_lovtidend_points_and_tables_are_read():
    table = "<table><thead><tr><th>Telt</th><th>Pris</th></tr></thead><tr><td>Stort</td><td>90</td></tr></table>"
    numbered = from_xml(items(("1.", '<span class="data-originalId">1.</span>' + ledd("Satser:" + table))))
    assert pairs(numbered) == [("punkt 1", "Satser:"), ("punkt 1", "Telt: Stort; Pris: 90")]


@pytest.mark.parametrize("content", [b"", LOVDATA.encode()[:-20], LOVDATA.format("").encode()])
def test_a_file_without_whole_rules_is_refused_by_name(content):
    with pytest.raises(Refusal, match=r"«telt\.xml»"):
        number("telt.xml", content)


def test_splitting_a_line_in_the_text_version_counts_the_ledd_again():
    text = as_text(number("telt.txt", TENTS.encode())).replace("fylt 18 år.", "myndig.\nVis pass.\n{} Se nettsiden.")
    assert pairs(number("telt.md", text.encode()))[4:6] == [("§ 1 tredje ledd", "Vis pass."), (None, "Se nettsiden.")]


OPENINGS = ["", "#", "§ 1 ", "#§ 2. ", "§ 3 a", "1. ", "2. ", "#3 ", "3.1 ", "(1) ", "(3) ", "a) ", "b) ", "i) ", "- "]
WORDS = [
    "Telt",
    "lån av telt,",
    "Søk i mai.",
    "{§ 1} X",
    "Vedlegg",
    "(Opphevet)",
    "I kraft: nå",
    "Svar # *ja*:",
    "Skal lyde:",
]


@given(st.lists(st.builds(str.__add__, st.sampled_from(OPENINGS), st.sampled_from(WORDS)), max_size=14))
def test_the_text_version_numbers_back_to_the_same_edition(lines):
    numbered = from_lines("#Regler for telt", *lines, "Slutt.")
    assert number("telt.md", as_text(numbered).encode()) == numbered


def test_a_short_rule_is_not_taken_for_a_title_nor_a_small_lettered_title_for_a_rule():
    numbered = from_lines(
        "§ 1 Pris", "1.1 Telt er gratis.", "Ovn koster 90.", "§ 2 om retur", "Lever tørt.", "§ 3 Slutt", "Ja."
    )
    assert pairs(numbered)[:3] == [
        ("punkt 1.1", "Telt er gratis."),
        ("punkt 1.1", "Ovn koster 90."),
        ("§ 2 første ledd", "Lever tørt."),
    ]
