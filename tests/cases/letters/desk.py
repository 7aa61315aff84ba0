"""Writes letters through the real verbs, and reads their files back."""

from io import BytesIO

import docx
import pypdfium2

from cases.letters import writing
from cases.letters.composing import compose
from cases.letters.models import Kind
from procedures.steps import Outcome
from tests.cases import scenes


def sheet_of(case, kind=Kind.DECISION, language="nb"):
    case.refresh_from_db()
    draft = writing.draft_of(case, kind)
    draft.language = language
    return compose(draft)


def words(case, kind=Kind.DECISION, language="nb"):
    sheet = sheet_of(case, kind, language)
    return "\n".join([sheet.title, *(f"{part.source} {part.text}".strip() for part in sheet.parts)])


def finished(case, user, kind=Kind.DECISION, **typed):
    case.refresh_from_db()
    draft = writing.draft_of(case, kind)
    vars(draft).update(typed)
    return writing.finish(draft, by=user, seen=writing.seen_of(draft))


def lacking_drawing(procedure, user):
    case = scenes.proposed(procedure, user, files={"søknad.txt": scenes.APPLICATION})
    scenes.approve_step(case, "3", user, Outcome.MISSING_INFORMATION, "Tegningen må ha mål.")
    return case


def pdf_text(content):
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(content)).split())


def docx_text(content):
    return " ".join(" ".join(paragraph.text for paragraph in docx.Document(BytesIO(content)).paragraphs).split())
