"""However rules are laid out, a paragraph gets its own address, a wider one or none."""

import pytest
import typst

from regulations.reading import as_text, number
from tests.lynus.documents.sheets_of_paper import HEIGHT, Paper

OPEN = "Kommunen låner ut telt til lag og foreninger som har drevet arbeid for barn og unge og"
FULL = "som har betalt depositum, levert årsmelding og fulgt reglene for lån som står i kapittel 6."


def addresses(name, content):
    return [each.address for each in number(name, content.encode() if isinstance(content, str) else content).paragraphs]


def headed(paper, top=120, title="§ 1 Lån"):
    return paper.write(top, title, font="Helvetica-Bold")


def test_where_a_break_between_ledd_cannot_be_told_the_address_is_the_section_alone():
    paper = headed(Paper()).write(140, OPEN, FULL, "Teltet leveres tørt.", "Det kreves", "a) pass.")
    numbered = number("telt.pdf", headed(paper, 240, "§ 2 Frist").write(260, "Søk i mai.").content())
    assert [(each.address, each.text) for each in numbered.paragraphs] == [
        ("§ 1 første ledd", f"{OPEN} {FULL}"),
        *(("§ 1", text) for text in ("Teltet leveres tørt.", "Det kreves", "a) pass.")),
        ("§ 2 første ledd", "Søk i mai."),
    ]
    assert number("telt.md", as_text(numbered).encode()) == numbered


def test_space_between_ledd_settles_it_except_at_a_page_break():
    paper = headed(Paper()).write(140, OPEN, FULL, "Teltet er stort.").write(195, "Lån er gratis.")
    paper.write(220, OPEN, FULL).turn().write(120, "Teltet leveres tørt.")
    assert addresses("telt.pdf", paper.content()) == ["§ 1 første ledd", "§ 1 andre ledd", "§ 1 tredje ledd", "§ 1"]


def test_indented_first_lines_settle_it_also_at_a_page_break():
    paper = headed(Paper())
    for top in (140, 168.6):
        paper.write(top, OPEN[:-3], left=85).write(top + 14.3, FULL)
    paper.turn().write(120, "Teltet leveres tørt.", left=85).write(134.3, "Ellers koster det mer.", left=70)
    assert addresses("telt.pdf", paper.content())[:3] == ["§ 1 første ledd", "§ 1 andre ledd", "§ 1 tredje ledd"]


def test_a_bullet_that_is_drawn_as_a_shape_opens_an_item():
    paper = headed(Paper()).write(140, "Ta med:").write(160, "Pass", "Penger", left=100).write(200, "Møt i tide.")
    for top in (160, 174.3):
        paper.circle(90, HEIGHT - top + 3.5, 1.8, stroke=0, fill=1)
    assert addresses("telt.pdf", paper.content())[1:] == [
        *("§ 1 første ledd første strekpunkt", "§ 1 første ledd andre strekpunkt", "§ 1 andre ledd")
    ]


def test_a_fonts_own_raised_digit_is_a_footnote_mark():
    content = typst.compile("= § 1 Lån\nLånet følger reglene i § 6#footnote[Om telt.] og er gratis.".encode())
    assert number("telt.pdf", content).paragraphs[0].text == "Lånet følger reglene i § 6 og er gratis."


@pytest.mark.parametrize(
    "page",
    [
        "<p><b>§ 1. Formål med utlån av telt.</b><p>Telt lånes ut.<p><b>§ 2. Frist for søknad.</b><p>Søk i mai.",
        "<main><p><b>§ 1 Lån</b><p>Telt lånes ut.<p><b>§ 2 Frist</b><p>Søk i mai.</main><p>Fant du svaret?",
        "<div><h2>§ 1 Lån</h2>Telt lånes ut.<h2>§ 2 Frist</h2>Søk i mai.<p><button>Del</button></div><p>Ring oss.",
        "<h2>§ 1 Lån</h2>Telt lånes ut.<h2>§ 2 Frist</h2>Søk i mai.<ul class=side-menu><li><a>Skole</a></ul>",
        "<h2><button aria-expanded=false>§ 1 Lån</button></h2><div hidden>Telt lånes ut.</div><h2>§ 2 Frist</h2>Søk.",
    ],
)
def test_titles_menus_and_the_foot_of_a_web_page_are_no_ledd(page):
    assert list(filter(None, addresses("telt.html", page))) == ["§ 1 første ledd", "§ 2 første ledd"]


def test_a_title_may_end_in_a_full_stop_where_the_other_sections_have_titles():
    text = "§ 1 Lån\n\nJa.\n\n§ 2 Frist\n\nJa.\n\n§ 3 Tap av telt og stenger.\n\nJa.\n\nÅsby, 4. mai 2027"
    assert addresses("telt.txt", text) == ["§ 1 første ledd", "§ 2 første ledd", "§ 3 første ledd", None]


def test_a_tables_header_is_no_ledd():
    text = "## § 1 Pris\n\nSatser:\n\n| Telt | Pris |\n|-|-|\n| Stort | 90 |\n| Lite | 50 |\n\nBetal først."
    assert addresses("telt.md", text) == [*["§ 1 første ledd"] * 4, "§ 1 andre ledd"]


def test_a_count_that_opens_a_ledd_is_no_list_marker():
    text = "## § 1 Lån\n\nSøk.\n\n1. og 17. mai er lageret stengt.\n\n10. trinn låner gratis."
    assert addresses("telt.md", text) == ["§ 1 første ledd", "§ 1 andre ledd", "§ 1 tredje ledd"]


def test_the_first_point_is_no_part_of_the_contents_above_it():
    lines = ("1 Lån", "2 Krav", "## 1 Lån", "Telt lånes ut.", "## 2 Krav", "Ta med:", "1. Pass.")
    assert addresses("telt.md", "\n\n".join(lines))[-3:] == ["punkt 1", "punkt 2", "punkt 2 nr. 1"]


def test_a_title_that_is_glued_to_its_label_keeps_the_letter():
    pasted = "§ 1.Lån\nTelt lånes ut.\n§ 1 a.Depositum\nDet kreves depositum.\n"
    assert addresses("limt.txt", pasted) == ["§ 1 første ledd", "§ 1 a første ledd"]
