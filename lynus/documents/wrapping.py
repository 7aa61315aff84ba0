"""Joins the lines that a typist or an editor broke, and keeps apart the lines that were meant as lines."""

import re
from collections.abc import Sequence
from itertools import pairwise

from lynus.documents.blocks import Block, Kind
from lynus.documents.lines import BOX, MARKER, REFERRING, SECTION, clean, field, is_label, line_blocks

NARROWEST, WIDEST = 30, 130  # columns at which text is wrapped
SLACK = 12  # how far short of the margin a wrapped line may end
ENDINGS = (".", ":", "!", "?", ";")
HANGING_HYPHEN = re.compile(r"(?:og|eller)\b")


def margin(lines: Sequence[str]) -> int | None:
    """The column at which the text is wrapped, if its sentences do run on from line to line."""
    broken = [len(line.rstrip()) for line, following in pairwise(lines) if _runs_on(line.strip(), following.strip())]
    if not broken or (longest := max(broken)) > WIDEST:
        return None
    widths = [len(line.rstrip()) for line in lines]
    if sum(width > longest + SLACK for width in widths) > len(broken):
        return None
    return max(width for width in widths if width <= longest + SLACK)


def paragraph_blocks(lines: Sequence[str], width: int | None = None, level: int = 0) -> list[Block]:
    """The blocks of lines that no blank line parts."""
    if len(lines) == 1:
        return line_blocks(lines[0], level)
    groups: list[list[str]] = []
    for line in filter(str.strip, lines):
        if groups and _continues(groups[-1], line, width):
            groups[-1].append(line)
        else:
            groups.append([line])
    return _with_blank_fields([block for group in groups for block in line_blocks(_joined(group), level)])


def opens_block(line: str) -> bool:
    """Whether the line is something of its own, wherever it stands."""
    text = clean(line)
    return bool(BOX.match(text) or SECTION.match(text)) or any(block.kind != Kind.TEXT for block in line_blocks(line))


def _runs_on(line: str, following: str) -> bool:
    return (
        len(line) >= NARROWEST and not line.endswith(ENDINGS) and following[:1].islower() and not opens_block(following)
    )


def _continues(group: list[str], line: str, width: int | None) -> bool:
    last, text = group[-1].strip(), line.strip()
    full = width is not None and len(group[-1].rstrip()) + 1 + len(text.split()[0]) > width
    if MARKER.match(text):
        return full and bool(REFERRING.search(last))
    if SECTION.match(text):
        in_prose = not MARKER.match(group[0].strip()) or not _is_heading(line)
        return full and (bool(REFERRING.search(last)) or (last[-1].islower() and in_prose))
    if opens_block(line) or _is_prompt(text):
        return full and not last.endswith(ENDINGS) and not _is_field(group[0]) and not BOX.match(text)
    if len(group) == 1 and _is_heading(last):
        return full and text[0].islower()
    if len(group) == 1 and _is_prompt(last):
        return True
    return (full and not _is_indented(line, group)) or _runs_on(last, text)


def _is_indented(line: str, group: list[str]) -> bool:
    """Whether a first-line indent opens a new paragraph here."""
    return line[0].isspace() and not group[-1][0].isspace() and len(group) > 1


def _is_prompt(text: str) -> bool:
    return text.endswith(":") and text[0].isupper() and is_label(text)


def _is_heading(line: str) -> bool:
    return line.isupper() or any(block.kind == Kind.HEADING for block in line_blocks(line))


def _is_field(line: str) -> bool:
    return any(block.kind == Kind.FIELD for block in line_blocks(line))


def _joined(group: list[str]) -> str:
    if len(group) == 1:
        return group[0]
    lines = [clean(line) for line in group]
    return "".join(line + _joint(line, following) for line, following in pairwise(lines)) + lines[-1]


def _joint(line: str, following: str) -> str:
    if line.endswith("-") and line[-2:-1].isalpha() and not HANGING_HYPHEN.match(following):
        return ""
    return " "


def _with_blank_fields(blocks: list[Block]) -> list[Block]:
    """Among a form's fields, a label with nothing after it was left blank. Before a list, it leads in."""
    kinds = [None, *(block.kind for block in blocks), None]
    return [
        field(block.text, "")
        if block.kind == Kind.TEXT and _is_prompt(block.text) and Kind.FIELD in (before, after) and after != Kind.ITEM
        else block
        for before, block, after in zip(kinds, blocks, kinds[2:], strict=False)
    ]
