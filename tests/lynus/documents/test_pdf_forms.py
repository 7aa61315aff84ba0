from reportlab.pdfbase.pdfdoc import PDFString

from lynus.documents.blocks import Notice
from tests.lynus.documents.sheets_of_paper import HEIGHT, Paper


def typed(paper, top, left, value, **options):
    paper.acroForm.textfield(
        value=value, name=f"f{top}-{left}", x=left, y=HEIGHT - top - 5, height=16, width=90, **options
    )


def tick(paper, top, left, caption, checked):
    paper.acroForm.checkbox(checked=checked, name=f"b{top}-{left}", x=left, y=HEIGHT - top - 2, size=11)
    paper.write(top, caption, left=left + 16)


def test_a_value_gets_the_label_beside_it_above_it_or_in_its_tooltip():
    paper = Paper().write(150, "Søker:").write(200, "Beløp")
    typed(paper, 150, 200, "Åsby kor")
    typed(paper, 216, 70, "12 000")
    typed(paper, 400, 300, "4", tooltip="Antall øvinger")
    assert paper.texts() == ["Søker: Åsby kor", "Beløp: 12 000", "Antall øvinger: 4"]


def test_a_blank_field_is_told_as_blank():
    paper = Paper().write(150, "Kontonummer")
    typed(paper, 150, 200, "")
    assert paper.texts() == ["Kontonummer: "]


def test_fields_in_a_grid_get_row_and_column():
    paper = Paper().row(130, "", "I fjor", "I år").write(150, "Barn").write(170, "Voksne")
    for top, left, value in [(150, 200, "1"), (150, 330, "2"), (170, 200, "3"), (170, 330, "4")]:
        typed(paper, top, left, value)
    assert paper.texts()[-4:] == ["Barn – I fjor: 1", "Barn – I år: 2", "Voksne – I fjor: 3", "Voksne – I år: 4"]


def test_boxes_tell_whether_they_are_ticked_and_what_they_answer():
    paper = Paper().write(150, "Er laget åpent?").write(250, "Har dere søkt før?")
    tick(paper, 150, 200, "Ja", False)
    tick(paper, 150, 260, "Nei", True)
    tick(paper, 200, 70, "Regnskapet ligger ved", True)
    tick(paper, 268, 70, "Ja", True)
    tick(paper, 286, 70, "Nei", False)
    assert paper.texts() == [
        "Er laget åpent?: ☐ Ja ☒ Nei",
        "Regnskapet ligger ved: ☒",
        "Har dere søkt før?: ☒ Ja ☐ Nei",
    ]


def test_only_the_chosen_radio_button_is_ticked():
    paper = Paper().write(150, "Rolle")
    for left, caption in [(200, "Elev"), (300, "Lærer")]:
        paper.acroForm.radio(name="r", value=f"v{left}", selected=left == 300, x=left, y=HEIGHT - 152, size=11)
        paper.write(150, caption, left=left + 16)
    assert paper.texts() == ["Rolle: ☐ Elev ☒ Lærer"]


def test_a_list_gives_the_words_that_it_shows_and_not_its_code():
    paper = Paper().write(150, "Bydel")
    paper.acroForm.choice(name="c", value="2", options=[("Nord", "1"), ("Vest", "2")], x=200, y=HEIGHT - 155, height=16)
    assert paper.texts() == ["Bydel: Vest"]


def test_a_hidden_field_is_left_out():
    paper = Paper().write(150, "Søknad")
    typed(paper, 300, 200, "godkjent", annotationFlags="hidden")
    document = paper.document()
    assert ([block.text for block in document.blocks], document.notices) == (["Søknad"], {Notice.HIDDEN})


def test_a_note_typed_on_the_page_is_read():
    paper = Paper().write(150, "Søknad")
    paper.annotate("FreeText", [300, 700, 450, 720], Contents=PDFString("Levert i skranken"))
    assert paper.texts() == ["Søknad", "Levert i skranken"]
