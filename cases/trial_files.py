"""Reads the files and folders that `lynus trial` is given."""

from pathlib import Path

from cases.intake.litter import is_litter
from lynus.documents import formats, limits
from lynus.documents.blocks import Document
from lynus.documents.decoding import decode
from lynus.documents.reading import read, read_all
from lynus.refusal import Refusal
from procedures.checklist_file import is_checklist
from regulations.paragraphs import Numbered
from regulations.reading import number


def regulation(path: Path) -> Numbered:
    return number(path.name, _content(path))


def text(path: Path) -> str:
    """A description or checklist. A text file keeps its own lines; any other file gives one paragraph a block."""
    content = _content(path)
    documents = read(path.name, content)
    if documents and documents[0].media_type in (formats.TEXT.media_type, formats.MARKDOWN.media_type):
        return decode(content)
    if not all(document.wholly_read for document in documents):
        raise Refusal("«%(name)s» kunne ikke leses helt. Lagre beskrivelsen som tekst eller Word-fil.", name=path.name)
    return "\n\n".join(block.text for document in documents for block in document.blocks)


def documents(path: Path) -> list[Document]:
    """An application: one file, or the files in a folder and in the folders below it."""
    if not path.is_dir():
        return read_all([(path.name, _content(path))])
    names = sorted(file.relative_to(path) for file in path.rglob("*") if file.is_file())
    names = [name for name in names if not is_litter(name.as_posix())]
    if not names:
        raise Refusal("Mappen «%(name)s» er tom. Oppgi en mappe med søknadens filer.", name=str(path))
    return read_all((name.as_posix(), _content(path / name)) for name in names)


def require_replaceable(path: Path) -> None:
    """One slip in the arguments must not cost her the description or the regulation."""
    if path.is_file() and (content := _content(path)) and not is_checklist(decode(content)):
        raise Refusal("«%(name)s» finnes fra før og er ikke en sjekkliste. Velg et annet navn.", name=str(path))


def _content(path: Path) -> bytes:
    if not path.exists() or path.is_dir():
        raise Refusal("Fant ikke filen «%(name)s». Kontroller navnet.", name=str(path))
    with path.open("rb") as file:
        return file.read(limits.FILE_BYTES + 1)  # enough for the reader to refuse a file that is too large
