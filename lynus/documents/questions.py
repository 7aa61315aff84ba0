"""Joins a form's question with the boxes that answer it, where they stand on lines of their own."""

import re
from collections.abc import Iterable
from dataclasses import replace

from lynus.documents.blocks import Block, Kind
from lynus.documents.lines import field, is_label

_OPTIONS = re.compile(r"(?:[☐☒] ?[^☐☒]{1,40}){2,}|(?:[^☐☒:?]{1,40}[☐☒]){2,}")
_ANSWER = re.compile(r"(Ja|Nei|Vet ikke|Veit ikkje): ([☐☒])", re.I)
_BARE_BOXES = re.compile(r"([☐☒])[ |]+([☐☒])")
_HEADINGS = re.compile(r"\b(Ja|Nei)[ |]+(Ja|Nei)$", re.I)


def with_answers(blocks: Iterable[Block]) -> list[Block]:
    joined: list[Block] = []
    headings = None  # "Ja" and "Nei" over two columns of boxes
    for block in blocks:
        if "☐" not in block.text and "☒" not in block.text:
            headings = _HEADINGS.search(block.text[-12:]) if block.text[-1:] in "aiAI" else None
            joined.append(block)
        elif headings and (boxes := _BARE_BOXES.fullmatch(block.text[len(block.label) + 2 :])):
            joined.append(replace(block, text=f"{block.label}: {boxes[1]} {headings[1]} {boxes[2]} {headings[2]}"))
        elif joined and (answered := _answered(joined[-1], block)):
            joined[-1] = answered
        else:
            joined.append(block)
    return joined


def _answered(question: Block, options: Block) -> Block | None:
    label, so_far = (
        (question.label, question.text[len(question.label) + 2 :]) if question.label else (question.text, "")
    )
    if answer := _ANSWER.fullmatch(options.text):
        value = f"{answer[2]} {answer[1]}"
        fits = not so_far or (so_far.startswith(("☐ ", "☒ ")) and answer[1] not in so_far)
    else:
        value = options.text
        fits = not so_far and not options.label and bool(_OPTIONS.fullmatch(value))
    if question.boxes and options.boxes and options.boxes[0].left > max(box.right for box in question.boxes):
        return None  # they do not stand under it
    if not (fits and is_label(label) and (question.label or label.endswith(("?", ":")))):
        return None
    made = field(label, f"{so_far} {value}")
    kind = Kind.ITEM if question.kind is Kind.ITEM else Kind.FIELD
    return replace(question, text=made.text, label=made.label, kind=kind, boxes=question.boxes + options.boxes)
