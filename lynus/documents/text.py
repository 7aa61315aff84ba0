"""Reads plain text, whether it is hard-wrapped or has one paragraph to a line."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from lynus.documents.blocks import Block, Kind, Reading
from lynus.documents.decoding import decode
from lynus.documents.lines import MARKER, SECTION, is_title
from lynus.documents.tables import grid_blocks
from lynus.documents.wrapping import Wrapping, paragraph_blocks

RULE = re.compile(r"\s*[-=_*]{3}[-=_*\s]*")
COLUMN_BREAK = re.compile(r"\t| \| ")


def read(content: bytes) -> Reading:
    return Reading(tuple(text_blocks(decode(content))))


def text_blocks(text: str) -> Iterator[Block]:
    lines = ["" if RULE.fullmatch(line) else line.rstrip() for line in text.splitlines()]
    wrapping = Wrapping.of(lines)
    for filled, paragraph in groupby(lines, key=bool):
        if filled:
            yield from map(_headed, _paragraph(list(paragraph), wrapping))


def _paragraph(lines: list[str], wrapping: Wrapping) -> list[Block]:
    rows = [COLUMN_BREAK.split(line.strip()) for line in lines]
    in_columns = sum(len(row) > 1 and not MARKER.match(row[0]) and not SECTION.match(row[0]) for row in rows)
    if in_columns >= max(2, len(rows) - 1) and not any(":" in row[0] for row in rows):
        return grid_blocks(rows)
    return paragraph_blocks(lines, wrapping)


def _headed(block: Block) -> Block:
    """Capitals are the only headings that plain text has."""
    if not block.label and block.text.isupper() and is_title(block.text) and re.search(r"[^\W\d]{4}", block.text):
        return replace(block, kind=Kind.HEADING)
    return block
