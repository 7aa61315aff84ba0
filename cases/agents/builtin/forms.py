"""Sees the fields in a form whose file does not mark them: an answer under its question, or after it on the line."""

import re
from dataclasses import replace
from itertools import takewhile

from cases.agents.application import Application, File
from cases.agents.builtin.once import per_application
from lynus.documents.blocks import Block, Kind
from lynus.norwegian.cues import cue, says

ON_ONE_LINE = re.compile(r"(?P<label>[^.?!]{3,90}?(?:\?|(?= ?[._]{4}| \.{1,3} )))[ ._]+(?P<answer>\w.*)")
ASKS = re.compile(r"\d\d?[a-z]?[.)] .{3,90}(?<!\d{3})|(?:(?![.!?] [A-ZÆØÅ]).){3,90}[?:]")
FIGURE = re.compile(r"(?:kr\.? )?\d{1,3}(?:[ .]\d{3})+(?:,-| kr)?")
SHORT_ANSWER = 9  # words
HEADINGS_IN_A_FORM = 4


@per_application
def with_fields(application: Application) -> Application:
    """The same passages under the same numbers, with labels where the layout implies them."""
    return replace(application, files=tuple(replace(file, blocks=_fields(file)) for file in application.files))


def _fields(file: File) -> tuple[Block, ...]:
    pairs = list(zip((Block(""), *file.blocks), file.blocks, strict=False))
    headed = [at for at, (above, block) in enumerate(pairs) if above.kind is Kind.HEADING and _is_short(block)]
    answers = {at for at, (above, block) in enumerate(pairs) if _is_bare_figure(block) and _may_label(above)}
    answers |= set(headed[1:] if len(headed) >= HEADINGS_IN_A_FORM else []) | _alternating(file.blocks)
    return tuple(_field(above, block, at in answers) for at, (above, block) in enumerate(pairs))


def _alternating(blocks: tuple[Block, ...]) -> set[int]:
    """The answers where every other line is a bare label, from one that forms open with."""
    start = next((at for at, block in enumerate(blocks) if cue("own_name").fullmatch(block.text)), len(blocks))
    labels = list(takewhile(lambda at: _may_label(blocks[at]), range(start, len(blocks) - 1, 2)))
    return {at + 1 for at in labels} if len(labels) >= HEADINGS_IN_A_FORM else set()


def _is_bare_figure(block: Block) -> bool:
    """«38 900» alone on a line belongs to the word above it."""
    return bool(FIGURE.fullmatch(block.text)) and not block.label


def _may_label(block: Block) -> bool:
    return not block.label and _is_short(block) and block.text[:1].isupper() and not block.text.endswith(".")


def _is_short(block: Block) -> bool:
    return block.kind is Kind.TEXT and not says("stamp", block.text) and len(block.text.split()) <= SHORT_ANSWER


def _field(above: Block, block: Block, answers_heading: bool) -> Block:
    if block.label or block.kind is Kind.HEADING:
        return block
    if not answers_heading and (line := ON_ONE_LINE.fullmatch(block.text)):
        label, answer = line["label"], line["answer"]
    elif (
        block.kind is Kind.TEXT
        and not above.label
        and not ASKS.fullmatch(block.text)
        and (answers_heading or ASKS.fullmatch(above.text))
    ):
        label, answer = above.text.rstrip(":"), block.text
    else:
        return block
    return replace(block, kind=Kind.FIELD, label=label, text=f"{label}: {answer}")
