"""The way in for any regulation: from the bytes of a file to its numbered paragraphs."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import PurePath

from lynus import values
from lynus.documents import limits
from lynus.documents.blocks import Block, Document, Kind
from lynus.documents.decoding import decode
from lynus.documents.reading import FileRefusal, read
from lynus.refusal import Refusal
from regulations import lovdata, text_version
from regulations.layout import lines_of
from regulations.outline import paragraphs_of, place
from regulations.paragraphs import Numbered, Paragraph
from regulations.text_version import as_text

__all__ = ["as_text", "number"]

_TITLE = re.compile(r"(?:\w+ )?(?:lov|\w*forskrift|retningslin\w+|\w*regl\w+|vedtekt\w+)\b", re.IGNORECASE)
_IN_FORCE = re.compile(
    r"\b(?:loven|lova|forskrift\w*|retningslin\w+|regl\w+|vedtekt\w+)(?: her)? "
    r"(?:trer i ?kraft|gjeld(?:er)? fr[aå]|tek til å gjelde)(?: fr[aå])?(?: og med| den)? (?=\d)(.{6,20})",
    re.IGNORECASE,
)


def number(name: str, content: bytes) -> Numbered:
    """Raises Refusal for a file that cannot be read in full, since a missing ledd would shift the addresses."""
    numbered = number_marked_up(name, content) or number_document(_whole(name, read(name, content)))
    if not numbered.paragraphs:
        raise Refusal("Fant ingen regeltekst i «%(name)s». Velg en annen fil, eller lim inn teksten.", name=name)
    return numbered if numbered.title else replace(numbered, title=PurePath(name).stem)


def number_marked_up(name: str, content: bytes) -> Numbered | None:
    """Numbers a file that states its own structure, and gives None for any other."""
    if len(content) > limits.FILE_BYTES:
        return None  # for the reader to refuse
    try:
        if text_version.is_text_version(content):
            return text_version.number(decode(content))
        return lovdata.number(content) if lovdata.is_lovdata(content) else None
    except Refusal as cause:
        raise FileRefusal(name, cause) from None


def number_document(document: Document) -> Numbered:
    blocks = [replace(block, text=" ".join(block.text.split())) for block in document.blocks if block.text.strip()]
    paragraphs = paragraphs_of(place(lines_of(blocks)))
    return Numbered(_title(blocks), paragraphs, _in_force(paragraphs))


def _whole(name: str, documents: list[Document]) -> Document:
    if len(documents) > 1:
        raise Refusal("«%(name)s» inneholder flere filer. Legg inn ett regelverk om gangen.", name=name)
    document = documents[0]
    if document.unread:
        raise document.unread
    if not document.wholly_read:
        raise Refusal("Deler av «%(name)s» kunne ikke leses. Velg en annen fil, eller lim inn teksten.", name=name)
    return document


def _title(blocks: Sequence[Block]) -> str:
    top = [block for block in blocks[:12] if len(block.text) <= 250 and not re.match(r"[§\d]", block.text)]
    headings = [block for block in top if block.kind is Kind.HEADING]
    named = [block for block in (*headings, *top) if _TITLE.match(block.text) and not block.text.endswith((".", ":"))]
    return next((block.text for block in (*named, *headings)), "")


def _in_force(paragraphs: Sequence[Paragraph]) -> date | None:
    clauses = (clause for paragraph in paragraphs for clause in _IN_FORCE.findall(paragraph.text))
    stated = {found.value for clause in clauses for found in values.find(clause)[:1] if isinstance(found.value, date)}
    return stated.pop() if len(stated) == 1 else None
