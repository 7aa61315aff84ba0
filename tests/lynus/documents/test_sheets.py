"""A cell is read as it is shown, with the headings that give it meaning."""

import csv
import io
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font, PatternFill

from lynus.documents import limits
from lynus.documents.blocks import Notice
from lynus.documents.cell_formats import displayed
from lynus.documents.sheets import read_csv, read_xlsx
from lynus.refusal import Refusal

BUDGET = [["Post", "2026", "2027"], ["Årer, brukte", "1 200,50", "900,00"], ["Vester", "", "450,25"]]
FIELDS = ["Årer, brukte – 2026: 1 200,50", "Årer, brukte – 2027: 900,00", "Vester – 2027: 450,25"]


def fields(reading):
    return [block.text for block in reading.blocks if block.label]


def from_csv(rows, separator=";"):
    csv.writer(made := io.StringIO(), delimiter=separator).writerows(rows)
    return read_csv(made.getvalue().encode())


def sheet_of(*rows):
    sheet = Workbook().active
    for row in rows:
        sheet.append(row)
    return sheet


def from_sheet(sheet):
    sheet.parent.save(made := io.BytesIO())
    return read_xlsx(made.getvalue())


@pytest.mark.parametrize("separator", ";,\t|")
@pytest.mark.parametrize("above", [[], [["Budsjett for padlegruppa"], []], [["Laget av", "Liv Eng"], []]])
def test_separator_title_and_empty_rows_change_nothing(separator, above):
    assert fields(from_csv([*above, BUDGET[0], [], *BUDGET[1:]], separator))[-3:] == FIELDS


def test_the_first_row_of_a_form_is_no_header():
    rows = [["Navn", "Liv Eng"], ["Deltakere", "12"], ["Merknad", ""]]
    assert fields(from_csv(rows)) == ["Navn: Liv Eng", "Deltakere: 12", "Merknad: "]


def test_an_exported_row_has_its_column_headings_alone():
    rows = [["Navn", "Beløp", "Merknad"], ["Liv Eng", "500", ""]]
    assert fields(from_csv(rows)) == ["Navn: Liv Eng", "Beløp: 500", "Merknad: "]


def test_a_new_header_takes_over():
    rows = [["Inn", "Budsjett"], ["Salg", "5"], ["Ut", "Regnskap"], ["Leie", "7"]]
    assert fields(from_csv(rows)) == ["Salg – Budsjett: 5", "Leie – Regnskap: 7"]


def test_a_field_below_the_table_does_not_take_its_heading():
    assert fields(from_csv([*BUDGET, ["Vedtatt", "02.03.2027"]]))[-1] == "Vedtatt: 02.03.2027"


def test_pairs_side_by_side_are_fields_of_their_own():
    rows = [["Navn:", "Liv", "Sted:", "Vik"], ["Alder", "40", "Barn", "2"]]
    assert fields(from_csv(rows)) == ["Navn: Liv", "Sted: Vik", "Alder: 40", "Barn: 2"]


def test_an_unclosed_quote_is_refused_rather_than_swallow_the_rows_after_it():
    with pytest.raises(Refusal, match="anførselstegn"):
        read_csv(b'Navn;"Liv\nVester;450\n')


def test_a_header_of_two_lines_gives_both_headings():
    sheet = sheet_of(["Post", "I fjor", None], [None, "Plan", "Brukt"], ["Årer", 5, 6], ["Vester", 7, 8])
    sheet.merge_cells("B1:C1")
    sheet.merge_cells("A1:A2")
    assert fields(from_sheet(sheet))[:2] == ["Årer – I fjor – Plan: 5", "Årer – I fjor – Brukt: 6"]


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.25, "0%", "25 %"),
        (0.1 + 0.2, "General", "0,3"),
        (12500.5, "#,##0.00", "12 500,50"),
        (2.5, "0", "3"),
        (-1200, '"kr" #,##0;[Red]("kr" #,##0)', "kr -1 200"),
        (1200, "_-[$kr-414]\\ * #,##0.00_-;\\-[$kr-414]\\ * #,##0.00_-", "kr 1 200,00"),
        (1819012345, "00000000000", "01819012345"),
        (999888777, "000\\ 000\\ 000", "999 888 777"),
        (date(2027, 3, 4), "mm-dd-yy", "04.03.2027"),
        (True, "General", "Ja"),
    ],
)
def test_a_cell_is_written_as_its_format_shows_it(value, number_format, shown):
    assert displayed(value, number_format) == shown


def test_what_a_sheet_does_not_show_is_left_out_with_a_notice():
    sheet = sheet_of(["Vist", 1, "kolonne"], ["rad"], ["hvit"], ["strøket"], ["På mørk bunn", 2])
    sheet.column_dimensions["C"].hidden = sheet.row_dimensions[2].hidden = True
    sheet["A3"].font = sheet["A5"].font = Font(color="FFFFFF")
    sheet["A4"].font = Font(strike=True)
    sheet["A5"].fill = PatternFill("solid", fgColor="000080")
    secret = sheet.parent.create_sheet()
    secret["A1"], secret.sheet_state = "ark", "hidden"
    reading = from_sheet(sheet)
    assert [block.text for block in reading.blocks] == ["Vist: 1", "På mørk bunn: 2"]
    assert reading.notices == {Notice.HIDDEN, Notice.STRUCK_OUT}


def test_a_formula_without_its_result_is_unread_and_not_blank():
    assert from_sheet(sheet_of(["Sum", "=1+1"])).notices == {Notice.UNREAD_PAGES}


def test_a_cell_in_the_far_corner_costs_nothing():
    sheet = sheet_of(["Sum", 5])
    sheet["XFD1048576"] = "slutt"
    assert [block.text for block in from_sheet(sheet).blocks] == ["Sum: 5", "slutt"]


def test_too_many_cells_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "BLOCKS", 3)
    with pytest.raises(Refusal, match="flere enn 3 celler"):
        from_sheet(sheet_of(*BUDGET))


def test_a_colon_alone_is_no_label():
    assert [block.text for block in from_csv([["Navn", "Liv"], [":", ""]]).blocks] == ["Navn: Liv", ":"]


def test_a_workbook_with_missing_styles_is_refused_in_silence(capsys):
    sheet_of(["Sum", 5]).parent.save(made := io.BytesIO())
    with zipfile.ZipFile(made) as whole, zipfile.ZipFile(broken := io.BytesIO(), "w") as archive:
        for name in whole.namelist():
            archive.writestr(name, whole.read(name).replace(b'name="Normal" xfId="0"', b'name="Normal" xfId="9"'))
    with pytest.raises(Refusal, match="skadet"):
        read_xlsx(broken.getvalue())
    assert capsys.readouterr().out == ""


def test_a_row_goes_by_its_words_in_whichever_column_they_stand():
    assert set(fields(from_csv([row[::-1] for row in BUDGET]))) == set(FIELDS)
    assert fields(from_csv([["Kr", "Post"], ["5", "Årer"], ["7", "Vester"]])) == ["Årer – Kr: 5", "Vester – Kr: 7"]


def test_words_in_place_of_a_figure_are_no_new_header():
    rows = [["Post", "Kr"], ["Årer", "5"], ["Kano", "Pris kommer"], ["Vester", "7"]]
    assert fields(from_csv(rows))[1:] == ["Kano – Kr: Pris kommer", "Vester – Kr: 7"]


def test_a_date_that_has_lost_its_format_is_told_by_its_heading():
    rows = [["Post", "Fakturadato", "Brukt til dato"], ["Leie", "46529", "46529"], ["Mat", "", "90"]]
    assert fields(from_csv(rows))[:2] == ["Leie – Fakturadato: 22.05.2027 (46529)", "Leie – Brukt til dato: 46529"]
