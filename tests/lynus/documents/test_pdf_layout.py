import pytest
from reportlab.platypus import Table

from lynus.documents.blocks import Kind
from tests.lynus.documents.sheets_of_paper import HEIGHT, Paper

FULL = "Laget må ha hatt jevnlig aktivitet gjennom hele det siste året, og det må kunne vise til"
BOLD = "Helvetica-Bold"


def test_wrapped_lines_are_one_paragraph_and_space_begins_the_next():
    paper = Paper().write(150, FULL, "egne vedtekter.").write(190, "Styret svarer for opplysningene.")
    assert paper.texts() == [f"{FULL} egne vedtekter.", "Styret svarer for opplysningene."]


def test_a_short_last_line_ends_a_paragraph_without_space_below():
    assert Paper().write(150, FULL, "vedtekter.", FULL, "regnskap.").texts() == [
        f"{FULL} vedtekter.",
        f"{FULL} regnskap.",
    ]


def test_an_indent_begins_a_paragraph():
    paper = Paper().write(150, FULL, f"{FULL.lower()}.").write(178.6, "Styret svarer.", left=85)
    assert paper.texts()[1] == "Styret svarer."


@pytest.mark.parametrize(
    ("end", "start", "whole"),
    [
        ("med-", "lemmer", "medlemmer"),
        ("kor-", "og korpsøving", "kor- og korpsøving"),
        ("Sør-", "Norge", "Sør-Norge"),
        ("e-", "post", "e-post"),
        ("17-", "åringer", "17-åringer"),
        ("HMS-", "planen", "HMS-planen"),
    ],
)
def test_a_hyphen_goes_only_where_it_split_a_word(end, start, whole):
    assert Paper().write(150, f"{FULL} {end}", start).texts() == [f"{FULL} {whole}"]


@pytest.mark.parametrize("start", ["§ 9 om klage.", "§ 9. Deretter går saken videre.", "1. mai samme år."])
def test_a_wrapped_line_is_no_heading_or_item_for_how_it_starts(start):
    assert Paper().write(150, FULL, start).texts() == [f"{FULL} {start}"]


def test_a_section_sign_after_an_abbreviation_is_no_heading_where_space_parts_paragraphs():
    paper = Paper().write(150, f"{FULL} mv.", "§ 9. Det gjelder også lag.").write(190, "Styret svarer.", FULL, "nr. 3.")
    assert paper.write(250, "Det er alt.").texts()[0] == f"{FULL} mv. § 9. Det gjelder også lag."


def test_headings_and_items_are_blocks_of_their_own():
    paper = Paper().write(135, "Vilkår", font=BOLD).write(150, FULL, "a)", "b)")
    paper.write(164.3, "vedtekter,", "regnskap.", left=100)
    assert [(block.kind, block.text) for block in paper.document().blocks] == [
        (Kind.HEADING, "Vilkår"),
        (Kind.TEXT, FULL),
        (Kind.ITEM, "a) vedtekter,"),
        (Kind.ITEM, "b) regnskap."),
    ]


def test_a_sentence_runs_over_a_page_break_past_header_footnote_and_page_number():
    paper = Paper().write(40, "Åsby kommune, ark 1", size=8).write(700, FULL).write(810, "1", left=290)
    paper.write(760, "1 Endret i fjor.", size=8).turn()
    paper.write(40, "Åsby kommune, ark 2", size=8).write(120, "12 møter.").write(810, "2", left=290)
    sentence, footnote = paper.document().blocks
    assert (sentence.text, [box.page for box in sentence.boxes]) == (f"{FULL} 12 møter.", [1, 2])
    assert (footnote.kind, footnote.text) == (Kind.FOOTNOTE, "1 Endret i fjor.")


def test_sections_that_head_each_page_are_no_running_header():
    paper = Paper().write(70, "§ 1").write(110, "Første regel.").turn().write(70, "§ 2").write(110, "Andre regel.")
    assert paper.texts() == ["§ 1", "Første regel.", "§ 2", "Andre regel."]


def test_a_stamp_of_receipt_on_every_page_is_kept_once():
    paper = Paper().write(40, "Mottatt 04.05.2027").write(150, "Søknad.").turn().write(40, "Mottatt 04.05.2027")
    assert paper.write(150, "Vedlegg.").texts() == ["Mottatt 04.05.2027", "Søknad.", "Vedlegg."]


def test_a_footnote_mark_does_not_join_the_number_before_it():
    paper = Paper().write(150, "Se § 6").write(146, "1", left=102, size=7)
    assert paper.texts() == ["Se § 6"]


def test_two_columns_are_read_one_after_the_other():
    left = [
        "Laget må ha hatt jevnlig drift",
        "gjennom hele det siste året og",
        "kunne vise til egne vedtekter",
        "som er vedtatt av årsmøtet og",
    ]
    right = ["sendt inn til kommunen innen", "den fristen som er kunngjort", "på nettsidene våre i fjor."]
    assert Paper().write(150, *left).write(150, *right, left=250).texts() == [" ".join(left + right)]


def test_an_address_is_not_the_label_of_the_date_beside_it():
    paper = Paper().write(150, "Åsby kor", "Bakken 2").write(150, "Dato: 04.05.2027", "Vår ref.: 27/15", left=380)
    assert paper.texts() == ["Åsby kor", "Bakken 2", "Dato: 04.05.2027", "Vår ref.: 27/15"]


@pytest.mark.parametrize(
    "paper",
    [
        lambda: Paper().write(150, "Søker: Åsby kor", "Beløp: 12 000 kr"),
        lambda: Paper().row(150, "Søker", "Åsby kor").row(165, "Beløp", "12 000 kr"),
        lambda: Paper().row(150, "Søker: Åsby kor", "Beløp: 12 000 kr", step=250),
        lambda: Paper().write(150, "Søker ............ Åsby kor", "Beløp ............ 12 000 kr"),
        lambda: Paper().write(150, "Søker:", "", "Beløp:", font=BOLD).write(164, "Åsby kor", "", "12 000 kr"),
    ],
)
def test_a_label_stays_with_its_value_however_the_form_is_set(paper):
    blocks = paper().document().blocks
    assert [(block.label, block.text) for block in blocks] == [
        ("Søker", "Søker: Åsby kor"),
        ("Beløp", "Beløp: 12 000 kr"),
    ]


@pytest.mark.parametrize("style", [[], [("GRID", (0, 0), (-1, -1), 0.5, "black")]])
def test_a_cell_carries_its_headings_and_its_place(style):
    paper, table = (
        Paper(),
        Table([["Post", "2026", "2027"], ["Leie", "900", "950"], ["Noter", "", "40"]], 100, style=style),
    )
    table.wrapOn(paper, 400, 400)
    table.drawOn(paper, 70, HEIGHT - 250)
    cells = {block.text: block for block in paper.document().blocks if block.label}
    assert list(cells) == ["Leie – 2026: 900", "Leie – 2027: 950", "Noter – 2027: 40"]
    assert cells["Leie – 2026: 900"].boxes[-1].right < cells["Leie – 2027: 950"].boxes[-1].left


def test_a_form_box_has_its_label_in_small_print_above_the_answer():
    paper = Paper().row(150, "Søker", "Beløp", size=7).row(165, "Åsby kor", "12 000")
    paper.grid([65, 195, 325], [HEIGHT - 140, HEIGHT - 172])
    assert paper.texts() == ["Søker: Åsby kor", "Beløp: 12 000"]


def test_a_slanted_stamp_does_not_cut_into_the_text():
    paper = Paper().write(150, FULL, "vedtekter.")
    paper.translate(200, HEIGHT - 165)
    paper.rotate(20)
    paper.drawString(0, 0, "Journalført 4. mai")
    assert paper.texts() == [f"{FULL} vedtekter.", "Journalført 4. mai"]


def test_columns_are_found_across_a_gutter_of_one_letters_height():
    paper, line = Paper(), "som laget har hatt i drift"
    paper.write(150, *[line] * 4).write(150, *["og det som kommer til"] * 3, left=80 + paper.stringWidth(line))
    assert paper.texts() == [" ".join([line] * 4 + ["og det som kommer til"] * 3)]


def test_a_table_that_reaches_past_the_edge_has_its_boxes_on_the_page():
    paper = Paper().row(150, "Søker", "Åsby kor og mange flere enn det er plass til", step=420)
    paper.acroForm.textfield(name="a", value="x", x=-40, y=HEIGHT - 5, height=90, width=80)
    boxes = [box for block in paper.write(-1, "Øverst").document().blocks for box in block.boxes]
    assert boxes and all(0 <= box.left <= box.right <= 1 and 0 <= box.top <= box.bottom <= 1 for box in boxes)


def test_a_blank_field_with_no_name_gives_no_empty_block():
    paper = Paper().write(150, "Søknad")
    paper.acroForm.textfield(name=":", x=300, y=300)
    assert paper.texts() == ["Søknad"]


def test_a_table_with_lines_between_its_rows_only_keeps_its_columns():
    paper = Paper().row(150, "Post", "Beløp", font="Helvetica-Bold").row(175, "Leie", "900").row(200, "Mat", "50")
    paper.grid([65, 450], [709, 684, 659, 634])
    paper.line(195, 709, 195, 684)
    assert paper.texts()[1:] == ["Leie – Beløp: 900", "Mat – Beløp: 50"]


def test_a_large_heading_does_not_bridge_a_narrow_gutter():
    paper, line = Paper(), "som laget har hatt i drift"
    left = 80 + paper.stringWidth(line, "Helvetica", 11)
    paper.write(150, *[line] * 6).write(150, *["og det som kommer til"] * 5, left=left)
    paper.write(224, "Klage", left=left, size=16, font=BOLD)
    assert paper.texts() == [" ".join([line] * 6 + ["og det som kommer til"] * 5), "Klage"]


@pytest.mark.parametrize("align", ["TOP", "MIDDLE", "BOTTOM"])
@pytest.mark.parametrize("name", ["Leie av sal\nog kjøkken", "Leie av sal\nog kjøkken\ni mai"])
def test_a_value_belongs_to_the_whole_of_a_cell_that_wraps(name, align):
    rows = [["Post", "2026", "2027"], ["Mat", "10", "20"], [name, "900", "950"], ["Noter", "30", "40"]]
    paper, table = Paper(), Table(rows, 100, style=[("VALIGN", (0, 0), (-1, -1), align)])
    table.wrapOn(paper, 400, 400)
    table.drawOn(paper, 70, HEIGHT - 250)
    name = " ".join(name.split())
    assert paper.texts()[3:6] == [f"{name} – 2026: 900", f"{name} – 2027: 950", "Noter – 2026: 30"]


def test_figures_set_to_the_right_belong_to_headings_set_to_the_left():
    paper = Paper().row(150, "Post", "Beløp", "Antall").write(165, "Leie", "Mat")
    paper.write(165, "900", "500", left=300).write(165, "2", "4", left=440)
    assert paper.texts()[1:3] == ["Leie – Beløp: 900", "Leie – Antall: 2"]


def test_a_browsers_header_and_footer_are_dropped_from_a_lone_page():
    paper = Paper().row(25, "04.05.2027, 10:15", "Regler", size=8).write(150, "Søk i mai.")
    assert paper.row(820, "https://example.org/regler", "1/1", size=8, step=450).texts() == ["Søk i mai."]


def test_the_footer_of_a_lone_page_is_kept_apart_from_the_running_text():
    blocks = Paper().write(150, FULL, "vedtekter.").write(810, "Åsby kommune, Bakken 2", size=8).document().blocks
    assert [block.kind for block in blocks] == [Kind.TEXT, Kind.FOOTNOTE]


def test_small_print_just_over_a_line_is_its_label():
    paper = Paper().write(150, "Søker", size=8).write(163, "Åsby kor").write(190, "Beløp", size=8).write(203, "900")
    assert paper.texts() == ["Søker: Åsby kor", "Beløp: 900"]


def test_an_address_is_not_the_label_of_an_invoices_numbers():
    paper = Paper().write(150, "Lyd AS", "9999 Åsby").write(150, "Fakturanr. 1042", "Forfall 04.05.2027", left=380)
    assert paper.texts() == ["Lyd AS", "9999 Åsby", "Fakturanr. 1042", "Forfall 04.05.2027"]


def test_a_menu_beside_the_text_is_not_its_labels():
    paper, menu = Paper().write(150, FULL[:60], *[FULL[6:66]] * 6, left=200), ["Skole", "Helse", "Kultur", "Havn"]
    for index, entry in enumerate(menu):
        paper.write(153 + 24 * index, entry)
    assert paper.texts()[:4] == menu
