"""Reads workbooks and CSV files, each cell as it is shown and with its headings."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stdout
from io import BytesIO, StringIO
from itertools import groupby, islice
from typing import TYPE_CHECKING, Any
from zipfile import ZipFile

from lynus.documents import limits
from lynus.documents.archives import open_archive, xml_member
from lynus.documents.blocks import Block, Kind, Notice, Reading
from lynus.documents.cell_formats import displayed
from lynus.documents.decoding import decode
from lynus.documents.lines import clean
from lynus.documents.looks import Look, shown
from lynus.documents.pictures import EMU, Picture, with_pictures
from lynus.documents.tables import Cell, grid_blocks, table_blocks, text_cell
from lynus.refusal import Refusal

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

SEPARATORS = ";\t|,"  # the comma is last, since it is also the decimal sign
DECLARED_SEPARATOR = re.compile(r'"?sep=([;\t|,])"?\s*\n', re.IGNORECASE)
DECIMAL_COMMA = re.compile(r"\d,(?:\d\d?(?!\d)|-)")
# What openpyxl passes over: pictures inside cells, embedded files and Windows drawings.
UNLOADED = re.compile(r"xl/(?:richData/|embeddings/|media/.*\.[ew]mf$)")
THEME_COLOURS = {0: "white", 1: "black"}


def read_csv(content: bytes) -> Reading:
    text = decode(content)
    declared = DECLARED_SEPARATOR.match(text)
    try:
        separator = declared[1] if declared else max(SEPARATORS, key=lambda separator: _fit(text, separator))
        rows = list(_rows(text[declared.end() if declared else 0 :] + "\n\n", separator))
    except csv.Error as error:  # a cell longer than any that was meant
        raise _unclosed() from error
    if rows[-1]:  # the empty line at the end has been taken into a quoted cell
        raise _unclosed()
    _require_few_enough(sum(bool(cell) for row in rows for cell in row))
    return Reading(tuple(grid_blocks(rows)))


def _unclosed() -> Refusal:
    return Refusal("Tabellen har et anførselstegn som aldri lukkes. Rett det, og prøv igjen.")


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=separator != "\t")


def _fit(text: str, separator: str) -> int:
    """How many of the first rows the separator splits into the same number of cells."""
    sample = text[:50_000]
    # Where another separator is in steady use, a comma among digits is a decimal sign.
    if separator == "," and sample.count(";") + sample.count("\t") >= sample.count("\n") / 2:
        sample = DECIMAL_COMMA.sub("", sample)
    widths = Counter(len(row) for row in islice(_rows(sample, separator), 200) if len(row) > 1)
    return max(widths.values(), default=0)


def read_xlsx(content: bytes) -> Reading:
    try:
        return _workbook(content)
    except (LookupError, TypeError, ValueError) as error:  # openpyxl has no error of its own for a broken part
        raise Refusal("Regnearket er skadet. Åpne det i et regnearkprogram, og lagre det på nytt.") from error


def _workbook(content: bytes) -> Reading:
    from openpyxl import load_workbook  # slow to import

    archive = open_archive(content)
    notices = {Notice.UNREAD_PAGES} if _has_unread_cells(archive) else set()
    if any(map(UNLOADED.match, archive.namelist())):
        notices.add(Notice.UNREAD_PICTURE)
    # openpyxl warns of features that do not bear on the values, and prints when a style is missing.
    with warnings.catch_warnings(action="ignore"), redirect_stdout(None):
        sheets = load_workbook(BytesIO(content), data_only=True, keep_links=False, rich_text=True).worksheets
    visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    if len(visible) < len(sheets):
        notices.add(Notice.HIDDEN)
    tables = [(sheet.title, blocks) for sheet in visible if (blocks := table_blocks(_sheet_rows(sheet, notices)))]
    titled = [block for title, blocks in tables for block in (Block(clean(title), Kind.HEADING, 1), *blocks)]
    pictures = (picture for sheet in visible for picture in _pictures(sheet))
    return with_pictures(titled[1:] if len(tables) == 1 else titled, notices, pictures)


def _pictures(sheet: Any) -> Iterator[Picture]:
    for image in sheet._images:
        frame = getattr(image.anchor.pic and image.anchor.pic.spPr, "xfrm", None)
        size = getattr(image.anchor, "ext", None) or getattr(frame, "ext", None)
        yield Picture(image.ref.getvalue(), size.cx * size.cy / EMU**2 if size else None)


def _has_unread_cells(archive: ZipFile) -> bool:
    """Whether some formula was saved without its result. Too many cells are refused before they are loaded."""
    cells, unread = 0, False
    for name in archive.namelist():
        if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
            sheet = xml_member(archive, name)
            cells += sum(1 for _ in sheet.iter("{*}v", "{*}is"))
            _require_few_enough(cells)
            formulas = sheet.iterfind(".//{*}c[{*}f]")
            unread |= any(not cell.findtext("{*}v") and cell.get("t") != "str" for cell in formulas)
    return unread


def _require_few_enough(cells: int) -> None:
    if cells > limits.BLOCKS:
        raise Refusal("Tabellen har flere enn %(limit)s celler. Last opp den delen saken trenger.", limit=limits.BLOCKS)


def _sheet_rows(sheet: "Worksheet", notices: set[Notice]) -> Iterator[list[Cell]]:
    hidden_rows = {row for row, size in sheet.row_dimensions.items() if size.hidden or size.height == 0}
    hidden_columns = [
        range(size.min or 0, (size.max or 0) + 1) for size in sheet.column_dimensions.values() if size.hidden
    ]
    spans = {(area.min_row, area.min_col): area.max_col - area.min_col + 1 for area in sheet.merged_cells.ranges}
    tall = [
        (area.min_col, range(area.min_row + 1, area.max_row + 1))
        for area in sheet.merged_cells.ranges
        if area.max_row > area.min_row
    ]
    # iter_rows() would make every cell up to the farthest one that has ever been formatted.
    stored: dict[tuple[int, int], Any] = sheet._cells
    filled = sorted(place for place, cell in stored.items() if cell.value is not None)
    for row, places in groupby(filled, key=lambda place: place[0]):
        cells = [Cell(column - 1, (), continued=True) for column, rows in tall if row in rows]
        for place in places:
            hidden = row in hidden_rows or any(place[1] in columns for columns in hidden_columns)
            cells.append(_cell(stored[place], spans.get(place, 1), hidden, notices))
        yield sorted(cells, key=lambda cell: cell.column)


def _cell(cell: Any, span: int, hidden: bool, notices: set[Notice]) -> Cell:
    font, fill = cell.font, cell.fill
    background = _colour(getattr(fill, "fgColor", None)) if fill.fill_type else "white"
    hidden = hidden or cell.number_format == ";;;"

    def look(font: Any) -> Look:
        return Look(hidden, bool(font.strike), bool(font.b), font.sz or 11, _colour(font.color), background)

    if isinstance(cell.value, list):
        text = "".join(shown(str(run), look(getattr(run, "font", font)), notices) for run in cell.value)
    else:
        text = shown(displayed(cell.value, cell.number_format), look(font), notices)
    return text_cell(cell.column - 1, text, span, bool(font.b))


def _colour(colour: Any) -> str:
    if colour is None or colour.tint:
        return ""
    if colour.type == "rgb":
        return f"#{colour.rgb[-6:]}"
    return THEME_COLOURS.get(colour.theme, "") if colour.type == "theme" else ""
