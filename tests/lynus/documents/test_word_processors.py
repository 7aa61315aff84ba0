"""DOCX and ODT are read as their programs show them, with tracked changes accepted."""

import io
import zipfile

import pytest

from lynus.documents import docx, odt
from lynus.documents.blocks import Kind, Notice
from lynus.refusal import Refusal

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
ODF = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("text", "style", "table")
)
NUMBERING = """
<w:abstractNum w:abstractNumId="0">
  <w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="§ %1"/></w:lvl>
  <w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="%2)"/></w:lvl>
</w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
<w:num w:numId="2"><w:abstractNumId w:val="0"/>
  <w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>
"""


def zipped(members):
    with zipfile.ZipFile(made := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return made.getvalue()


def word(body, **parts):
    parts["document"] = f"<w:body>{body}</w:body>"
    return docx.read(zipped({f"word/{name}.xml": f"<w:{name} {W}>{xml}</w:{name}>" for name, xml in parts.items()}))


def writer(body, styles=""):
    return odt.read(zipped({"content.xml": f"<document {ODF}>{styles}<body><text>{body}</text></body></document>"}))


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, head=""):
    return f"<w:p><w:pPr>{head}</w:pPr>{''.join(runs)}</w:p>"


def numbered(text, level, number=1, mark=""):
    return paragraph(run(text), head=f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>{mark}')


def cell(text, head=""):
    return f"<w:tc><w:tcPr>{head}</w:tcPr>{paragraph(run(text))}</w:tc>"


def table(*rows):
    return "<w:tbl>" + "".join(f"<w:tr>{''.join(row)}</w:tr>" for row in rows) + "</w:tbl>"


def texts(reading):
    return [block.text for block in reading.blocks]


def test_word_numbers_count_restart_and_skip_deleted_paragraphs():
    deleted = numbered("", 0, mark="<w:rPr><w:del/></w:rPr>")
    body = [numbered("Mål", 0), numbered("en", 1), numbered("to", 1), deleted, numbered("", 0), numbered("ny", 1)]
    reading = word("".join([*body, numbered("Slutt", 0, number=2)]), numbering=NUMBERING)
    assert texts(reading) == ["§ 1 Mål", "a) en", "b) to", "§ 2", "a) ny", "§ 7 Slutt"]


def test_a_style_gives_its_number_and_level_to_styles_based_on_it():
    styles = """<w:style w:styleId="A"><w:name w:val="heading 2"/><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>
        </w:style><w:style w:styleId="B"><w:basedOn w:val="A"/></w:style>"""
    [block] = word(paragraph(run("Mål"), head='<w:pStyle w:val="B"/>'), styles=styles, numbering=NUMBERING).blocks
    assert (block.text, block.kind, block.level) == ("§ 1 Mål", Kind.HEADING, 2)


def test_prose_in_a_heading_style_is_no_heading():
    prose = run("Kanoene skal leveres tilbake rene og uten skader.")
    assert word(paragraph(prose, head='<w:outlineLvl w:val="0"/>')).blocks[0].kind == Kind.TEXT


def test_tracked_changes_are_accepted():
    reading = word(
        paragraph(run("Vi har "), f"<w:ins>{run('ikke ')}</w:ins><w:del>{run('alt ')}</w:del>", run("søkt."))
    )
    assert (texts(reading), reading.notices) == (["Vi har ikke søkt."], {Notice.STRUCK_OUT})


@pytest.mark.parametrize(
    ("look", "notice"),
    [
        ("<w:vanish/>", Notice.HIDDEN),
        ('<w:color w:val="FFFFFF"/>', Notice.HIDDEN),
        ('<w:sz w:val="2"/>', Notice.HIDDEN),
        ('<w:rStyle w:val="Skjult"/>', Notice.HIDDEN),
        ("<w:strike/>", Notice.STRUCK_OUT),
    ],
)
def test_unseen_word_text_is_left_out_with_a_notice(look, notice):
    styles = '<w:style w:styleId="Skjult"><w:rPr><w:vanish/></w:rPr></w:style>'
    reading = word(paragraph(run("Vi har "), run("ikke ", look), run("søkt.")), styles=styles)
    assert (texts(reading), reading.notices) == (["Vi har søkt."], {notice})


def test_white_text_on_a_dark_cell_shows():
    white = paragraph(run("Søker", '<w:color w:val="FFFFFF"/>'))
    assert texts(word(table([f'<w:tc><w:tcPr><w:shd w:fill="003366"/></w:tcPr>{white}</w:tc>']))) == ["Søker"]


def test_content_controls_give_their_values_but_not_their_prompts():
    def control(head, content):
        return f"<w:sdt><w:sdtPr>{head}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"

    body = [
        control('<w:alias w:val="Beløp"/>', paragraph(run("500"))),
        paragraph(control('<w:checkbox><w:checked w:val="1"/></w:checkbox>', run("x")), run("Rusfritt")),
        paragraph(run("Navn: "), control("<w:showingPlcHdr/>", run("Klikk her"))),
    ]
    assert texts(word("".join(body))) == ["Beløp: 500", "Rusfritt: ☒", "Navn:"]


def test_a_field_gives_its_result_and_not_its_code():
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{stage}"/></w:r>' for stage in ("begin", "separate", "end")
    )
    assert texts(word(paragraph(run("Se § "), begin, run("REF x"), separate, run("4"), end))) == ["Se § 4"]
    assert word(paragraph(begin) + paragraph(run("borte"))).notices == {Notice.UNREAD_PAGES}


def test_text_boxes_come_once_and_footnotes_last_without_their_marks():
    text_box = f"<w:txbxContent>{paragraph(run('Boks'))}</w:txbxContent>"
    drawing = (
        f"<w:r><AlternateContent><Choice>{text_box}</Choice><Fallback>{text_box}</Fallback></AlternateContent></w:r>"
    )
    body = paragraph(run("Se § 6"), '<w:r><w:footnoteReference w:id="1"/></w:r>', drawing)
    reading = word(body, footnotes=f'<w:footnote w:id="1">{paragraph(run("Note"))}</w:footnote>')
    assert (texts(reading), reading.blocks[-1].kind) == (["Se § 6", "Boks", "Note"], Kind.FOOTNOTE)


def test_a_merged_row_heading_holds_for_each_of_its_rows():
    rows = [
        [cell("Post"), cell("Plan"), cell("Brukt")],
        [cell("Årer", '<w:vMerge w:val="restart"/>'), cell("1"), cell("2")],
    ]
    assert texts(word(table(*rows, [cell("", "<w:vMerge/>"), cell("3"), cell("4")])))[-1] == "Årer – Brukt: 4"


def test_captions_in_an_uneven_form_do_not_label_each_other():
    wide = '<w:gridSpan w:val="2"/>'
    reading = word(
        table([cell("Navn", wide), cell("Sted"), cell("Land")], [cell("Tlf"), cell("Faks", wide), cell("Post")])
    )
    assert texts(reading) == ["Navn", "Sted", "Land", "Tlf", "Faks", "Post"]


def test_rules_set_in_a_table_keep_their_numbers():
    rows = [[cell("1.1"), cell("Lånet er gratis.")], [cell("1.2"), cell("Tap erstattes.")]]
    assert texts(word(table(*rows))) == ["1.1 Lånet er gratis.", "1.2 Tap erstattes."]


def test_odt_lists_are_numbered_and_continued():
    styles = """<text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-format="a"
        style:num-suffix=")"/></text:list-style>"""
    entry = '<text:list text:style-name="L" {}><text:list-item><text:p>ting</text:p></text:list-item></text:list>'
    body = entry.format("") + entry.format('text:continue-numbering="true"') + entry.format("")
    assert texts(writer(body, styles)) == ["a) ting", "b) ting", "a) ting"]


def test_odt_leaves_out_deleted_and_hidden_text_and_comments():
    styles = '<style:style style:name="T"><style:text-properties text:display="none"/></style:style>'
    body = """<text:tracked-changes><text:changed-region text:id="c"><text:deletion><text:p>før</text:p></text:deletion>
        </text:changed-region></text:tracked-changes>
        <text:p>Vi<text:s/>har <text:span text:style-name="T">ikke</text:span>
        <annotation><text:p>merknad</text:p></annotation>søkt.<text:note><text:note-citation>1</text:note-citation>
        <text:note-body><text:p>Note</text:p></text:note-body></text:note></text:p>"""
    reading = writer(body, styles)
    assert (texts(reading), reading.notices) == (["Vi har søkt.", "Note"], {Notice.HIDDEN, Notice.STRUCK_OUT})


def test_an_odt_table_gives_fields():
    cells = "".join(f"<table:table-cell><text:p>{text}</text:p></table:table-cell>" for text in ("Beløp", "500"))
    assert texts(writer(f"<table:table><table:table-row>{cells}</table:table-row></table:table>")) == ["Beløp: 500"]


def test_an_encrypted_odt_is_refused_as_such():
    with pytest.raises(Refusal, match="passord"):
        odt.read(zipped({"META-INF/manifest.xml": "<m><file><encryption-data/></file></m>", "content.xml": "?"}))


WHITE = '<w:color w:val="FFFFFF"/>'


@pytest.mark.parametrize(
    ("fill", "shows"),
    [
        ('<solidFill><srgbClr val="000080"/></solidFill>', True),
        ('<solidFill><schemeClr val="accent1"/></solidFill>', True),
        ('<solidFill><schemeClr val="lt1"/></solidFill>', False),
        ("<noFill/>", False),
    ],
)
def test_white_text_in_a_text_box_needs_a_fill_to_show(fill, shows):
    box = f"<txbx><w:txbxContent>{paragraph(run('Hvit', WHITE))}</w:txbxContent></txbx>"
    reading = word(paragraph(f"<w:r><w:drawing><anchor><wsp><spPr>{fill}</spPr>{box}</wsp></anchor></w:drawing></w:r>"))
    assert (texts(reading), reading.notices) == ((["Hvit"], set()) if shows else ([], {Notice.HIDDEN}))


@pytest.mark.parametrize(("fill", "expected"), [('fill="solid" fill-color="#000080"', ["Hvit"]), ('fill="none"', [])])
def test_white_text_in_a_frame_needs_a_fill_to_show(fill, expected):
    styles = f'<style name="f"><graphic {fill}/></style><style name="w"><text color="#ffffff"/></style>'
    frame = '<p><frame style-name="f"><text-box><p style-name="w">Hvit</p></text-box></frame></p>'
    assert texts(writer(frame, styles)) == expected


def test_white_text_shows_only_in_the_cells_that_a_tables_style_shades():
    header = '<w:tblStylePr w:type="firstRow"><w:tcPr><w:shd w:fill="000080"/></w:tcPr></w:tblStylePr>'
    rows = "".join(f"<w:tr><w:tc>{paragraph(run(text, WHITE))}</w:tc></w:tr>" for text in ("Topp", "Skjult"))
    body = f'<w:tbl><w:tblPr><w:tblStyle w:val="t"/></w:tblPr>{rows}</w:tbl>'
    reading = word(body, styles=f'<w:style w:styleId="t">{header}</w:style>')
    assert (texts(reading), reading.notices) == (["Topp"], {Notice.HIDDEN})


def test_white_text_that_may_lie_on_a_picture_is_no_evidence_and_no_proof_of_absence():
    box = (
        f"<wsp><spPr><noFill/></spPr><txbx><w:txbxContent>{paragraph(run('Hvit', WHITE))}</w:txbxContent></txbx></wsp>"
    )
    reading = word(paragraph(f"<w:r><w:drawing><anchor><wsp><spPr/></wsp>{box}</anchor></w:drawing></w:r>"))
    assert (texts(reading), reading.notices) == ([], {Notice.UNREAD_PICTURE})
