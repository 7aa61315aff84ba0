"""A web page is read as a browser shows it."""

import pytest

from lynus.documents.blocks import Kind, Notice
from lynus.documents.html import read
from lynus.refusal import Refusal


def texts(markup):
    return [block.text for block in read(markup.encode()).blocks]


@pytest.mark.parametrize(
    ("markup", "notice"),
    [
        ("<span hidden>ikke</span>", Notice.HIDDEN),
        ('<span style="DISPLAY : none">ikke</span>', Notice.HIDDEN),
        ('<span style="color:#fff">ikke</span>', Notice.HIDDEN),
        ('<font color="white">ikke</font>', Notice.HIDDEN),
        ('<span style="font-size:1px">ikke</span>', Notice.HIDDEN),
        ('<span style="position:absolute;left:-9999px">ikke</span>', Notice.HIDDEN),
        ("<style>p .a {opacity: 0}</style><b class=a>ikke</b>", Notice.HIDDEN),
        ("<del>ikke</del>", Notice.STRUCK_OUT),
        ('<span style="text-decoration:line-through">ikke</span>', Notice.STRUCK_OUT),
    ],
)
def test_unseen_text_is_left_out_with_a_notice(markup, notice):
    page = f"<p>Vi har {markup} søkt.</p>"
    assert (texts(page), read(page.encode()).notices) == (["Vi har søkt."], {notice})


@pytest.mark.parametrize(
    "markup",
    [
        '<div style="background:navy"><p style="color:white">Synlig</p></div>',
        "<style>@media print {p {display:none}}</style><p>Synlig</p>",
        "<style>#a {display:block} p {display:none}</style><p id=a>Synlig</p>",
        "<nav>Meny</nav><script>kode()</script><!-- merknad -->Syn<i>lig</i>",
    ],
)
def test_what_shows_is_kept(markup):
    assert texts(markup) == ["Synlig"]


def test_items_open_with_the_marker_that_the_browser_draws():
    blocks = read(b"<ol start=3><li><p>tre</p><ol type=a><li>en<li>to</ol><li>fire</ol><ul><li>b) egen</ul>").blocks
    assert [(block.text, block.level) for block in blocks] == [
        *(("3. tre", 1), ("a. en", 2), ("b. to", 2), ("4. fire", 1), ("b) egen", 0))
    ]


@pytest.mark.parametrize(
    "markup",
    [
        "<table><tr><th>Beløp<td>500</table>",
        "<dl><dt>Beløp<dd>500</dl>",
        "<p><b>Beløp:</b> 500</p>",
        '<div><span class="label">Beløp</span><span>500</span></div>',
        '<label>Beløp</label><input value="500"><input type=hidden value=9>',
        "<p>Beløp</p><select><option>100<option selected>500</select>",
    ],
)
def test_a_labelled_value_is_a_field_however_it_is_marked_up(markup):
    assert [(block.kind, block.text) for block in read(markup.encode()).blocks] == [(Kind.FIELD, "Beløp: 500")]


def test_cells_keep_their_columns_beside_a_merged_cell():
    rows = "<tr><th>Post<th>Plan<th>Brukt<tr><td>Årer<td rowspan=2>5<td>6<tr><td>Vester<td>7"
    assert texts(f"<table>{rows}</table>")[1:] == ["Årer – Plan: 5", "Årer – Brukt: 6", "Vester – Brukt: 7"]


def test_a_table_that_only_lays_out_the_page_keeps_its_paragraphs():
    assert texts("<table><tr><td>Meny<td><h2>§ 1 Mål</h2><p>En.<p>To.</table>") == ["Meny", "§ 1 Mål", "En.", "To."]


def test_a_page_too_deep_to_read_is_refused_and_not_cut_short():
    with pytest.raises(Refusal, match="nivåer"):
        read(b"<div>" * 5000 + b"tekst")


def test_a_grid_of_two_columns_pairs_captions_with_answers():
    cells = "".join(f"<div>{text}</div>" for text in ("Navn", "Åsby kor", "Medlemmer", "42"))
    assert texts(f'<div style="grid-template-columns: 14em 1fr">{cells}</div>') == ["Navn: Åsby kor", "Medlemmer: 42"]
