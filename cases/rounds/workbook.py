"""A round's tables as an XLSX file."""

from collections.abc import Iterable
from datetime import date
from io import BytesIO

from django.utils.translation import gettext as _
from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.workbook.child import INVALID_TITLE_REGEX
from openpyxl.worksheet.worksheet import Worksheet

from cases.rounds.matrix import Matrix
from cases.rounds.report import line_of

TITLE_LENGTH = 31  # Excel's limit
HEADING, PROPOSAL, WRAPPED = Font(bold=True), Font(italic=True), Alignment(wrap_text=True, vertical="top")


def workbook_of(matrices: Iterable[Matrix]) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    for number, matrix in enumerate(matrices, 1):
        title = INVALID_TITLE_REGEX.sub(" ", _printable(f"{number} {matrix.procedure.title}"))
        _fill(book.create_sheet(title[:TITLE_LENGTH].strip("' ")), matrix)
    book.save(content := BytesIO())
    return content.getvalue()


def _fill(sheet: Worksheet, matrix: Matrix) -> None:
    headings = [_("Sak"), _("Søker"), _("Mottatt"), _("Versjon"), _("Status"), _("Gruppe")]
    questions = [f"{column.position}. {column.question}" for column in matrix.columns]
    for column, heading in enumerate(headings + questions, 1):
        _write(sheet, 1, column, heading, HEADING)
        sheet.cell(1, column).alignment = WRAPPED
        sheet.column_dimensions[get_column_letter(column)].width = 12 if column in (1, 3, 4) else 30
    for row, (standing, cells) in enumerate(matrix.rows, 2):
        case, group = standing.case, str(line_of(standing).group.label)
        facts = [str(case), case.applicant, case.received, case.version.number, case.get_state_display(), group]
        for column, fact in enumerate(facts, 1):
            _write(sheet, row, column, fact)
        for column, cell in enumerate(cells, len(facts) + 1):
            text = cell.text if cell else _("Ikke i denne versjonen")
            _write(sheet, row, column, text, None if cell and cell.approved else PROPOSAL)
    sheet.freeze_panes, sheet.auto_filter.ref = "C2", sheet.dimensions


def _write(sheet: Worksheet, row: int, column: int, value: str | int | date | None, font: Font | None = None) -> None:
    cell = sheet.cell(row, column, _printable(value) if isinstance(value, str) else value)
    if isinstance(value, str):
        # Text stays text, also if it opens with "=" or looks like a date, and also when she edits the cell.
        cell.data_type, cell.number_format = "s", "@"
    elif isinstance(value, date):
        cell.number_format = "DD.MM.YYYY"
    if font:
        cell.font = font


def _printable(text: str) -> str:
    """XML has no way to hold control characters or these two."""
    return ILLEGAL_CHARACTERS_RE.sub(" ", text).replace("\ufffe", " ").replace("\uffff", " ")
