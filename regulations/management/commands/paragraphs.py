"""`lynus paragraphs FILE`: a regulation or an application as Lynus numbers it."""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from lynus import command
from lynus.documents.blocks import Document
from lynus.documents.reading import read
from regulations.paragraphs import Paragraph
from regulations.reading import number_document, number_marked_up


class Command(command.Command):
    help = "Viser et regelverk eller en søknad slik Lynus nummererer den."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FIL")
        parser.add_argument("--json", action="store_true", help="skriv JSON")

    def handle(self, *, file: Path, json: bool, **_: Any) -> None:
        name, content = command.named_bytes(file)
        marked_up = number_marked_up(name, content)
        paragraphs = marked_up.paragraphs if marked_up else self._paragraphs(read(name, content))
        if json:
            fields = ("number", "address", "text", "heading")
            self.print_json([{field: getattr(each, field) for field in fields} for each in paragraphs])
        else:
            self.stdout.write("\n".join(_for_people(paragraphs)).strip("\n"))

    def _paragraphs(self, documents: list[Document]) -> Sequence[Paragraph]:
        for remark in _remarks(documents):
            self.stderr.write(remark)
        as_rules = number_document(documents[0]).paragraphs if len(documents) == 1 else ()
        if any(paragraph.address for paragraph in as_rules):
            return as_rules
        blocks = [(document.name, block) for document in documents for block in document.blocks]
        return [Paragraph(number, None, block.text, name) for number, (name, block) in enumerate(blocks, 1)]


def _remarks(documents: list[Document]) -> Iterator[str]:
    for document in documents:
        if document.unread:
            yield str(document.unread)
        yield from (f"«{document.name}»: {notice.label}" for notice in sorted(document.notices))


def _for_people(paragraphs: Sequence[Paragraph]) -> Iterator[str]:
    heading = ""
    for paragraph in paragraphs:
        if paragraph.heading != heading:
            heading = paragraph.heading
            yield f"\n{heading}"
        yield f"{paragraph.number:>5}  {f'{paragraph.address}: ' if paragraph.address else ''}{paragraph.text}"
