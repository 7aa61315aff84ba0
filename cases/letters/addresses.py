"""Suggests where a letter should go."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from cases.letters.wording import WORDS
from cases.models import Case
from lynus.documents.blocks import Block

NEAR = 5  # blocks after the applicant's name; an address further off may be the doctor's or the office's own
_TOWN = re.compile(r",? (?=\d{4} [^\W\d][^\d]*$)")


def address_for(case: Case) -> str:
    """The last letter's, or the one that the documents give beside the applicant's name. Two that differ give none."""
    if earlier := case.letters.exclude(address="").last():
        return earlier.address
    found = (each for document in case.documents.all() for each in _beside(case.applicant, document.file.blocks))
    different = {address.casefold(): address for address in found}
    return different.popitem()[1] if len(different) == 1 else ""


def _beside(applicant: str, blocks: Sequence[Block]) -> Iterator[str]:
    for at, block in enumerate(blocks):
        if _value(block).casefold() == applicant.casefold():
            after = blocks[at + 1 : at + 1 + NEAR]
            if address := _in_fields(after) if block.label else _in_lines(after):
                yield _TOWN.sub("\n", address)


def _in_fields(blocks: Sequence[Block]) -> str:
    for at, block in enumerate(blocks):
        if _is("street", block):
            town = takewhile(lambda later: _is("town", later), blocks[at + 1 :])
            return " ".join(map(_value, [block, *town])).strip()
    return ""


def _in_lines(blocks: Sequence[Block]) -> str:
    """Under the name at the head of a letter: street and town, on one line or two."""
    lines = [block.text for block in takewhile(lambda block: not block.label and len(block.text) < 60, blocks[:2])]
    candidates = (" ".join(lines[:count]) for count in (1, 2))
    return next((text for text in candidates if _TOWN.search(text) and text.count(",") < 2), "")


def _is(sort: str, block: Block) -> bool:
    return re.fullmatch(WORDS[sort], block.label.casefold()) is not None


def _value(block: Block) -> str:
    return block.text.partition(f"{block.label}:")[2].strip() if block.label else block.text
