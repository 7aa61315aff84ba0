"""Joins the lines that a typist or an editor broke, and keeps apart the lines that were meant as lines."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from lynus.documents.blocks import Block, Kind
from lynus.documents.line_ends import SHARED_ENDING
from lynus.documents.lines import BOX, MARKER, REFERRING, SECTION, clean, field, is_label, line_blocks

NARROWEST, WIDEST = 30, 130  # columns at which text is wrapped
SLACK = 12  # how far short of the margin a wrapped line may end
ENOUGH = 20  # lines that run on, to show the margin by themselves
ENDINGS = (".", ":", "!", "?", ";")


class Wrapping(NamedTuple):
    """How a text is broken into lines."""

    width: int | None = None  # the column that a line's next word would have passed
    tight: bool = False  # only a short last line tells where a paragraph ends
    indented: bool = False  # a paragraph's first line is

    @classmethod
    def of(cls, lines: Sequence[str]) -> "Wrapping":
        if (width := _margin(lines)) is None:
            return cls()
        if any(line[:1].isspace() and after[:1].islower() and _is_prose(line) for line, after in pairwise(lines)):
            return cls(width, indented=True)
        # After a short line that ends a sentence: does the next paragraph come at once, or after a blank line?
        at_once = [
            bool(following)
            for line, following, third in zip(lines, lines[1:], [*lines[2:], ""], strict=False)
            if line.endswith(".") and not _is_full(line, following or third, width) and _is_prose(following or third)
        ]
        return cls(width, 2 * sum(at_once) > len(at_once))


UNWRAPPED = Wrapping()


def paragraph_blocks(lines: Sequence[str], wrapping: Wrapping = UNWRAPPED) -> list[Block]:
    """The blocks of lines that no blank line parts."""
    if len(lines) == 1:
        return line_blocks(lines[0])
    groups: list[list[str]] = []
    for line in filter(str.strip, lines):
        if groups and continues(groups[-1], line, wrapping):
            groups[-1].append(line)
        else:
            groups.append([line])
    return _with_blank_fields(
        [
            replace(block, doubtful=_doubtful(group)) if wrapping.tight else block
            for group in groups
            for block in line_blocks(_joined(group))
        ]
    )


def opens_block(line: str) -> bool:
    """Whether the line is something of its own, wherever it stands."""
    text = clean(line)
    return bool(BOX.match(text) or SECTION.match(text)) or any(block.kind != Kind.TEXT for block in line_blocks(line))


def _margin(lines: Sequence[str]) -> int | None:
    """None where sentences do not run on from line to line. A heading or a web address that sticks out is no margin."""
    broken = sorted(len(line) for line, following in pairwise(lines) if _runs_on(line.strip(), following.strip()))
    if not broken or (longest := broken[len(broken) * 19 // 20]) > WIDEST:
        return None
    widths = [len(line) for line in lines if not _is_heading(line)]
    if sum(width > longest + SLACK for width in widths) > len(broken):
        return None
    return longest if len(broken) >= ENOUGH else max(longest, *(w for w in [0, *widths] if w <= longest + SLACK))


def _is_full(line: str, following: str, width: int) -> bool:
    return len(line) + 1 + len(following.strip().partition(" ")[0]) > width


def _is_prose(line: str) -> bool:
    return line.strip()[:1].isupper() and not opens_block(line) and not line.isupper()


def _doubtful(group: list[str]) -> int:
    """The length of what follows the first line that ends a sentence, since a paragraph may have ended there too."""
    ends = (at for at in range(1, len(group)) if group[at - 1].endswith(".") and _is_prose(group[at]))
    return next((len(clean(_joined(group[at:]))) for at in ends), 0)


def _runs_on(line: str, following: str) -> bool:
    return (
        len(line) >= NARROWEST and not line.endswith(ENDINGS) and following[:1].islower() and not opens_block(following)
    )


def continues(group: list[str], line: str, wrapping: Wrapping) -> bool:
    """Whether the line goes on with the paragraph that these lines have begun."""
    last, text, width = group[-1].strip(), line.strip(), wrapping.width
    full = width is not None and _is_full(group[-1], text, width)
    if MARKER.match(text):
        return full and (bool(REFERRING.search(last)) or _ends_on_a_number(group, line))
    if SECTION.match(text):
        in_prose = not MARKER.match(group[0].strip()) or not _is_heading(line)
        return full and (bool(REFERRING.search(last)) or (last[-1].islower() and in_prose))
    if opens_block(line) or _is_prompt(text):
        # A whole sentence before a list is the end of its paragraph, where a blank line would have begun a new one.
        leads_in = _is_prompt(text) and len(text.split()) > 4 and not wrapping.tight
        return full and (leads_in or not last.endswith(ENDINGS)) and not _is_field(group[0]) and not BOX.match(text)
    if len(group) == 1 and _is_heading(last):
        return full and text[0].islower()
    if len(group) == 1 and _is_prompt(last):
        return True
    if wrapping.indented and line[0].isspace() and last.endswith(".") and not MARKER.match(group[0].strip()):
        return False
    # People who break their own lines leave a ragged margin.
    may_be_ragged = not last.endswith(ENDINGS) or not wrapping.tight
    full = full or (width is not None and may_be_ragged and _is_full(group[-1], text, width - SLACK))
    return full or _runs_on(last, text)


def _ends_on_a_number(group: list[str], line: str) -> bool:
    """Whether the "40." that opens the line is the last word of a sentence, and no list item."""
    if group[-1].endswith((*ENDINGS, ",")) or not re.match(r"\s*(?:(?!1\.)\d+\.\s|\w+\.$)", line):
        return False
    return not MARKER.match(group[0].strip()) or _indent(line) > _indent(group[0]) + 1


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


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
    if line.endswith("-") and line[-2:-1].isalpha() and not SHARED_ENDING.match(following):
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
