"""What a worker does with one file: finds its format, reads it and holds the result to the limits."""

import re
from dataclasses import replace

from lynus.documents import limits
from lynus.documents.blocks import Block, Reading
from lynus.documents.formats import format_of
from lynus.documents.questions import with_answers
from lynus.refusal import Refusal

# PostgreSQL refuses NUL, and half a surrogate pair cannot be written as UTF-8.
_UNSTORABLE = re.compile("[\0-\10\13-\37\177\ud800-\udfff]")


def open_file(name: str, content: bytes) -> tuple[str, Reading]:
    found = format_of(name, content)
    reading = found.read(content)
    if len(reading.blocks) > limits.BLOCKS:
        raise Refusal("Filen har over %(limit)s avsnitt eller celler. Del den opp.", limit=limits.BLOCKS)
    if not (reading.blocks or reading.parts or reading.notices):
        raise Refusal("Filen er tom. Kontroller at du valgte riktig fil.")
    blocks = tuple(
        block if block.text.isprintable() else _storable_block(block) for block in with_answers(reading.blocks)
    )
    return found.media_type, replace(reading, blocks=blocks, sender=storable(reading.sender))


def storable(text: str) -> str:
    return _UNSTORABLE.sub("", text)


def _storable_block(block: Block) -> Block:
    return replace(block, text=storable(block.text), label=storable(block.label))
