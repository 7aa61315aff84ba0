"""The way in for any regulation: from the bytes of a file to its numbered paragraphs."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from itertools import takewhile
from pathlib import PurePath

from lynus import values
from lynus.documents import limits
from lynus.documents.blocks import Block, Document, Kind, Notice
from lynus.documents.decoding import decode
from lynus.documents.reading import FileRefusal, read
from lynus.refusal import Refusal
from regulations import lovdata, text_version
from regulations.headings import is_title
from regulations.layout import lines_of
from regulations.outline import paragraphs_of, place
from regulations.paragraphs import Numbered
from regulations.text_version import as_text

__all__ = ["as_text", "number"]

_TITLE = re.compile(r"(?:\w+ )?(?:lov|\w*forskrift|retningslin\w+|\w*regl\w+|vedtekt\w+)\b", re.IGNORECASE)
_TOP = 20  # blocks
_IN_FORCE_FIELD = re.compile(r"(?:[\w-]*ikraft\w+|i kraft|gjeld\w*|gyldig)(?: fr[aå])?:? \d", re.IGNORECASE)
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
    typed = _typed_pages(blocks)
    # The words in a picture on a typed page are no ledd.
    blocks = [
        replace(each, kind=Kind.FOOTNOTE) if each.machine_read and each.page in typed else each for each in blocks
    ]
    at = _title_at(blocks)
    # Fields above the title are a file's front matter.
    above = [block for block in blocks[: at or 0] if block.kind is not Kind.FIELD]
    paragraphs = paragraphs_of(place(lines_of(blocks if at is None else above + blocks[at + 1 :])))
    return Numbered("" if at is None else blocks[at].text, paragraphs, _in_force(blocks))


def _whole(name: str, documents: list[Document]) -> Document:
    if len(documents) > 1:
        raise Refusal("«%(name)s» inneholder flere filer. Legg inn ett regelverk om gangen.", name=name)
    document = documents[0]
    if document.unread:
        raise document.unread
    illustrations = {Notice.UNREAD_PICTURE} if _typed_pages(document.blocks) else set()
    if not replace(document, notices=document.notices - illustrations).wholly_read:
        raise Refusal("Deler av «%(name)s» kunne ikke leses. Velg en annen fil, eller lim inn teksten.", name=name)
    return document


def _typed_pages(blocks: Sequence[Block]) -> set[int | None]:
    """The pages that have more typed than machine-read text. A file without pages counts as one."""
    lead: Counter[int | None] = Counter()
    for block in blocks:
        lead[block.page] += -len(block.text) if block.machine_read else len(block.text)
    return set(+lead)


def _title_at(blocks: Sequence[Block]) -> int | None:
    """Above the first section: the line that names a kind of rules, or else the first heading."""
    top = takewhile(lambda block: not re.match(r"§|\d\d?[. ]+\D|Kap", block.text), blocks[:_TOP])
    short = {at: block for at, block in enumerate(top) if is_title(block.text) or block.kind is Kind.HEADING}
    headings = [at for at, block in short.items() if block.kind is Kind.HEADING]
    named = [at for at in (*headings, *short) if _TITLE.match(short[at].text) and short[at].kind is not Kind.FIELD]
    return next(iter(named or headings), None)


def _in_force(blocks: Sequence[Block]) -> date | None:
    """The last of the dates that the heading states, or the one date that the rules themselves give."""
    stated = _dates(block.text for block in blocks[:_TOP] if _IN_FORCE_FIELD.match(block.text))
    ruled = _dates(clause for block in blocks for clause in _IN_FORCE.findall(block.text))
    return max(stated or (ruled if len(ruled) == 1 else ()), default=None)


def _dates(texts: Iterable[str]) -> set[date]:
    return {found.value for text in texts for found in values.find(text)[:1] if isinstance(found.value, date)}
