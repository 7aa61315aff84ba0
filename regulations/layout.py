"""Finds the sections among the blocks of a PDF, a Word file, a web page or plain text."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from lynus.documents.blocks import Block, Kind
from regulations.addresses import Level
from regulations.headings import Opening, point_opening, section_opening
from regulations.outline import MARKER, Line, Role, follows

Openings = dict[int, Opening]  # by the index of the block

_LONGEST_TITLE = 160
_LONGEST_JUMP = 5  # templates leave out the points that do not apply
_CHAPTER = re.compile(
    r"(?i:kap(?:ittel|itel|\.)?|del|avsnitt)\s+(?:\d+|[IVX]+)\b|[IVX]+\.\s|(?i:vedlegg|merknad[ea]r|kommentar[ea]r)\b"
)
_HISTORY = re.compile(
    r"(?:0 )?(?:Endr(?:et|a)|Tilføy(?:d|et)|Føy(?:d|et) til|Opphev(?:et|a)) (?:ved|med) (?:lov|forskr|vedtak)"
)
_SIGNATURE = re.compile(
    r"(?:Vedtatt|Vedtek\w+|Godkjen[td]|Fastse?a?tt|Sist (?:endr|revider|oppdater)\w+)\b.{0,80}\d{4}"
)


def lines_of(blocks: Sequence[Block]) -> Iterator[Line]:
    blocks = [block for block in blocks if not _HISTORY.match(block.text)]
    openings = _openings(blocks)
    starts = sorted({0, *openings})
    for start, end in pairwise([*starts, len(blocks)]):
        if start in openings:
            yield from _section(openings[start], blocks[start], blocks[start + 1 : end])
        else:
            yield from map(_outside, blocks[start:end])


def _openings(blocks: Sequence[Block]) -> Openings:
    sections, points = _sections(blocks), _points(blocks)
    if len(sections) < 2 and (points or not any(_is_title(each.rest) for each in sections.values())):
        return points
    # Some rules number the parts of § 3 as 3.1, 3.2.
    for (start, section), (end, _) in pairwise([*sections.items(), (len(blocks), sections[min(sections)])]):
        inner = _candidates(blocks[start:end], Level.POINT).items()
        sections |= {start + at: each for at, each in inner if each.order[:-1][:1] == section.order}
    return sections


def _candidates(blocks: Sequence[Block], level: Level) -> Openings:
    """The blocks that open with a label, and do not go on as a sentence about it: "§ 5 gjelder ..."."""
    opening = point_opening if level is Level.POINT else section_opening
    found = {at: opening(block.text) for at, block in enumerate(blocks) if _is_running_text(block)}
    return _without_contents({at: each for at, each in found.items() if each and _may_open(each, blocks[at])})


def _is_running_text(block: Block) -> bool:
    is_cell = block.kind is Kind.FIELD and block.level > 0
    return not is_cell and block.kind is not Kind.FOOTNOTE


def _may_open(opening: Opening, block: Block) -> bool:
    if opening.section.level is Level.POINT and block.kind is not Kind.HEADING:
        bare_number = block.text.startswith(f"{opening.section.value} ") and len(opening.order) == 1
        if not opening.rest or (bare_number and not _is_title(opening.rest)):
            return False
    return not opening.rest or opening.rest[0].isupper() or bool(re.match(r"[(«\"]\w", opening.rest))


def _without_contents(openings: Openings) -> Openings:
    """A table of contents is a run of labels with nothing between them, which all come again."""
    last = {each.section: at for at, each in openings.items()}
    repeated = {at for at, each in openings.items() if last[each.section] > at and _is_title(each.rest)}
    first_lasting = min(openings.keys() - repeated, default=0)
    listed = {at for at in repeated if at < first_lasting and repeated & {at - 1, at + 1}}
    return {at: each for at, each in openings.items() if at not in listed}


def _sections(blocks: Sequence[Block]) -> Openings:
    """A label that was used before, or is quoted from another act, opens nothing."""
    sections: Openings = {}
    seen, before = set(), None
    for at, opening in _candidates(blocks, Level.SECTION).items():
        titled = blocks[at].kind is Kind.HEADING or _is_title(opening.rest)
        quoted = at > 0 and blocks[at - 1].text.endswith(("lyde:", "lyder:"))
        if opening.section not in seen and not quoted and (titled or before is None or opening.order > before.order):
            sections[at] = before = opening
            seen.add(opening.section)
    return sections


def _points(blocks: Sequence[Block]) -> Openings:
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
        elif blocks[at].kind is Kind.HEADING and points:
            break  # the numbers start again, as in an appendix
    return points if len(points) > 1 and (len(firm & points.keys()) > 1 or _carries_text(points, blocks)) else {}


def _is_point_title(blocks: Sequence[Block], at: int) -> bool:
    """A short line with running text under it, between list items that are not like that."""
    return (
        _is_title(blocks[at].text)
        and at + 1 < len(blocks)
        and not _is_title(blocks[at - 1].text)
        and (not MARKER.match(blocks[at + 1].text))
    )


def _carries_text(points: Openings, blocks: Sequence[Block]) -> bool:
    """Whether plain numbers 1, 2, 3 are the document's own division, and not just a list in it."""
    first, last = min(points), max(points)
    outside = [*blocks[:first], *blocks[last + 1 :]]
    divided = any(block.kind is Kind.HEADING for block in blocks[first:last] if not point_opening(block.text))
    return not divided and 2 * sum(len(block.text) for block in outside) < sum(len(block.text) for block in blocks)


def _is_title(text: str) -> bool:
    ends_sentence = re.search(r"[.:,;]$", text) and not re.search(r"\b(?:m\. ?[mv]|mv|m\. ?fl|o\. ?l|osv|\))\.$", text)
    return len(text) <= _LONGEST_TITLE and not ends_sentence


def _section(opening: Opening, first: Block, body: Sequence[Block]) -> Iterator[Line]:
    has_body = bool(body) and not _ends_section(body, 0, first)
    if not opening.rest and has_body and _is_title(body[0].text) and len(body) > 1 and not _leads_list(body):
        opening, body = opening._replace(rest=body[0].text), body[1:]
    if _is_heading(opening, first, body):
        yield Line(Role.HEADING, opening.heading, opening.address)
    elif opening.section.level is Level.POINT:
        yield Line(Role.TEXT, opening.rest, opening.address)
    else:
        yield Line(Role.HEADING, opening._replace(rest="").heading, opening.address)
        yield Line(Role.TEXT, opening.rest)
    end = next((at for at in range(len(body)) if _ends_section(body, at, first)), len(body))
    yield from _body(body[:end])
    if end < len(body):
        yield Line(Role.HEADING, "")
        yield from map(_outside, body[end:])


def _leads_list(blocks: Sequence[Block]) -> bool:
    """Whether the first block is a sentence that a list completes: "Det gis ikke tilskudd til", "a) reiser"."""
    marker = MARKER.match(blocks[1].text) if len(blocks) > 1 and blocks[0].kind is not Kind.HEADING else None
    return marker is not None and marker.string[marker.end()].islower()


def _is_heading(opening: Opening, block: Block, body: Sequence[Block]) -> bool:
    if not opening.rest or (block.kind is Kind.HEADING and len(opening.rest) <= 2 * _LONGEST_TITLE):
        return True
    if opening.section.level is Level.POINT:
        return (
            _is_title(opening.rest) and not _leads_list([block, *body[:1]]) and (bool(body) or len(opening.order) == 1)
        )
    few_words = len(opening.rest.split()) <= 3 and bool(body)
    return few_words or (_is_title(opening.rest) and not _leads_list([block, *body[:1]]))


def _ends_section(body: Sequence[Block], at: int, first: Block) -> bool:
    block = body[at]
    if _SIGNATURE.match(block.text) and len(block.text) <= _LONGEST_TITLE:
        return True
    if block.kind is not Kind.HEADING:
        chapter = _CHAPTER.match(block.text) and _is_title(block.text) and block.kind is not Kind.FIELD
        return bool(chapter) and (block.kind is Kind.TEXT or at == len(body) - 1)
    outranks = first.kind is Kind.HEADING and 0 < block.level <= first.level and (at > 0 or block.level < first.level)
    labelled = _CHAPTER.match(block.text) or section_opening(block.text) or point_opening(block.text)
    return outranks or bool(labelled) or at == len(body) - 1


def _body(blocks: Sequence[Block]) -> Iterator[Line]:
    inside = _between_items(blocks)
    for at, block in enumerate(blocks):
        if block.kind is Kind.FOOTNOTE:
            yield Line(Role.PINNED, block.text)
        elif not _is_running_text(block) or at in inside:
            yield Line(Role.INSIDE, block.text)
        elif block.kind is Kind.HEADING and _is_title(block.text) and not MARKER.match(block.text):
            yield Line(Role.SUBHEADING, block.text)
        else:
            yield Line(Role.TEXT, block.text, indent=block.level)


def _between_items(blocks: Sequence[Block]) -> set[int]:
    """The blocks that stand between one item and the next in the same list, and so are no ledd."""
    markers = {at: MARKER.match(block.text) for at, block in enumerate(blocks)}
    values = {at: (each["value"] or each["dotted"] or "").lower() for at, each in markers.items() if each}
    gaps = (range(one + 1, other) for one, other in pairwise(values) if follows(values[other], values[one]))
    return {at for gap in gaps for at in gap}


def _outside(block: Block) -> Line:
    if block.kind is Kind.HEADING:
        return Line(Role.HEADING, block.text)
    return Line(Role.TEXT, block.text, indent=block.level)
