"""Decides which blocks open a § or a punkt, and which only happen to start with a number."""

import re
from collections.abc import Sequence
from itertools import pairwise

from lynus.documents.blocks import Block, Kind
from regulations.addresses import ORDINAL, Level
from regulations.headings import Opening, is_title, point_opening, section_opening
from regulations.outline import MARKER

Openings = dict[int, Opening]  # by the index of the block

_LONGEST_JUMP = 5  # templates leave out the points that do not apply
_GOES_ON = re.compile(rf"{ORDINAL}|(?:bokstav|nr|og|eller|til|i|er|gjeld\w*|skal|kan|får|blir|oppheves|jf)\b")


def openings_in(blocks: Sequence[Block]) -> Openings:
    sections, points = _sections(blocks), _points(blocks)
    if len(sections) < 2 and (points or not any(is_title(each.rest) for each in sections.values())):
        return points
    # Some rules number the parts of § 3 as 3.1, 3.2.
    for (start, section), (end, _) in pairwise([*sections.items(), (len(blocks), sections[min(sections)])]):
        inner = _candidates(blocks[start:end], Level.POINT).items()
        sections |= {start + at: each for at, each in inner if each.order[:-1][:1] == section.order}
    return sections


def _candidates(blocks: Sequence[Block], level: Level) -> Openings:
    """The blocks that open with a label, and do not go on as a sentence about it: "§ 5 gjelder ..."."""
    opening = point_opening if level is Level.POINT else section_opening
    found = {at: opening(block.text) for at, block in enumerate(blocks) if is_running_text(block)}
    return _without_contents({at: each for at, each in found.items() if each and _may_open(each, blocks[at])})


def is_running_text(block: Block) -> bool:
    is_cell = block.kind in (Kind.FIELD, Kind.TEXT) and block.level > 0
    return not is_cell and block.kind is not Kind.FOOTNOTE


def _may_open(opening: Opening, block: Block) -> bool:
    if opening.section.level is Level.POINT and block.kind is not Kind.HEADING:
        bare_number = block.text.startswith(f"{opening.section.value} ") and len(opening.order) == 1
        if not opening.rest or (bare_number and not is_title(opening.rest)):
            return False
    if opening.section.level is not Level.POINT and opening.rest[:1].islower():
        return is_title(opening.rest) and len(opening.rest.split()) <= 6 and not _GOES_ON.match(opening.rest)
    return not opening.rest or opening.rest[0].isupper() or bool(re.match(r"[(«\"]\w", opening.rest))


def _without_contents(openings: Openings) -> Openings:
    """A table of contents is a run of labels with nothing between them, which all come again."""
    last = {each.section: at for at, each in openings.items()}
    first = {each.section: at for at, each in reversed(openings.items())}
    repeated = {at for section, at in first.items() if last[section] > at and is_title(openings[at].rest)}
    first_lasting = min(openings.keys() - repeated, default=0)
    listed = {at for at in repeated if at < first_lasting and repeated & {at - 1, at + 1}}
    return {at: each for at, each in openings.items() if at not in listed}


def _sections(blocks: Sequence[Block]) -> Openings:
    """A label that was used before, or is quoted from another act, opens nothing."""
    sections: Openings = {}
    seen, before = set(), None
    for at, opening in _candidates(blocks, Level.SECTION).items():
        titled = blocks[at].kind is Kind.HEADING or (is_title(opening.rest) and not opening.rest[:1].islower())
        quoted = at > 0 and blocks[at - 1].text.endswith(("lyde:", "lyder:"))
        if opening.section not in seen and not quoted and (titled or before is None or opening.order > before.order):
            sections[at] = before = opening
            seen.add(opening.section)
    return sections


def _points(blocks: Sequence[Block]) -> Openings:
    if 3 * sum(block.kind is Kind.FIELD and is_running_text(block) for block in blocks) > len(blocks):
        return {}  # a form, however its parts are numbered
    candidates = _candidates(blocks, Level.POINT)
    firm = {at for at, each in candidates.items() if len(each.order) > 1 or blocks[at].kind is Kind.HEADING}
    points: Openings = {}
    before: tuple[tuple[int, str], ...] = ((0, ""),)
    inner = 0  # how far a numbered list inside the open point has come
    for at, opening in candidates.items():
        top = opening.order[0][0]
        if at not in firm and points and top == inner + 1 and not (top > 1 and _is_point_title(blocks, at)):
            inner = top
        elif opening.order > before and top <= before[0][0] + (_LONGEST_JUMP if at in firm else 1):
            points[at], before, inner = opening, opening.order, 0
        elif blocks[at].kind is Kind.HEADING and len(opening.order) == 1 and top <= before[0][0]:
            break  # the numbers start again, as in an appendix
    return points if len(points) > 1 and (len(firm & points.keys()) > 1 or _carries_text(points, blocks)) else {}


def _is_point_title(blocks: Sequence[Block], at: int) -> bool:
    """A short line with running text under it, between list items that are not like that."""
    return (
        is_title(blocks[at].text)
        and at + 1 < len(blocks)
        and not is_title(blocks[at - 1].text)
        and (not MARKER.match(blocks[at + 1].text))
    )


def _carries_text(points: Openings, blocks: Sequence[Block]) -> bool:
    """Whether plain numbers 1, 2, 3 are the document's own division, and not just a list in it."""
    first, last = min(points), max(points)
    outside = [*blocks[:first], *blocks[last + 1 :]]
    divided = any(block.kind is Kind.HEADING for block in blocks[first:last] if not point_opening(block.text))
    return not divided and 2 * sum(len(block.text) for block in outside) < sum(len(block.text) for block in blocks)
