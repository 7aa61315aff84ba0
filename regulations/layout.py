"""Tells headings, ledd and the rest apart among the blocks of a PDF, a Word file, a web page or plain text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from lynus.documents.blocks import Block, Kind
from regulations.addresses import Level
from regulations.headings import LONGEST_TITLE, Opening, is_title, point_opening, section_opening
from regulations.openings import is_running_text, openings_in
from regulations.outline import MARKER, Line, Role, follows

_CHAPTER = re.compile(
    r"(?i:kap(?:ittel|itel|\.)?|del|avsnitt)\s+(?:\d+|[IVX]+)\b|[IVX]+\.\s|(?i:vedlegg|merknad[ea]r|kommentar[ea]r)\b"
)
_HISTORY = re.compile(
    r"(?:0 )?(?:Endr(?:et|a)|Tilføy(?:d|et)|Føy(?:d|et) til|Opphev(?:et|a)) (?:ved|med) (?:lov|forskr|vedtak)"
)
_SHORT_LINE = re.compile(r"(?:(?!(?:er|skal|kan|må|har|gjeld\w*|trer) )\S+ ){0,13}\S+\.")
_SIGNATURE = re.compile(
    r"(?:Vedtatt|Vedtek\w+|Godkjen[td]|Fastse?a?tt|Sist (?:endr|revider|oppdater)\w+)\b.{0,80}\d{4}"
    r"|[A-ZÆØÅ]\w+, (?:den )?\d\d?\. ?\w+[. ]+\d{4}$"
)


def lines_of(blocks: Sequence[Block]) -> Iterator[Line]:
    blocks = [block for block in blocks if not _HISTORY.match(block.text)]
    openings = openings_in(blocks)
    outermost = [each for each in openings.values() if _is_outermost(each)]
    titled = 2 * sum(bool(each.rest) and is_title(each.rest) for each in outermost) > len(outermost)
    for start, end in pairwise([*sorted({0, *openings}), len(blocks)]):
        if opening := openings.get(start):
            divided = end in openings and opening.order == openings[end].order[: len(opening.order)]
            first = blocks[start]
            # Where the other sections have titles, a short line is one even if it ends in a full stop.
            if titled and _is_outermost(opening) and end > start + 1 and _SHORT_LINE.fullmatch(opening.rest):
                first = replace(first, kind=Kind.HEADING)
            yield from _section(opening, first, blocks[start + 1 : end], divided=divided)
        else:
            yield from _outside(blocks[start:end])


def _is_outermost(opening: Opening) -> bool:
    return opening.section.level is not Level.POINT or len(opening.order) == 1


def _section(opening: Opening, first: Block, blocks: Sequence[Block], *, divided: bool) -> Iterator[Line]:
    if not opening.rest and len(blocks) > 1 and is_title(blocks[0].text) and not _leads_list(blocks):
        opening, blocks = opening._replace(rest=blocks[0].text), blocks[1:]
    end = next((at for at in range(len(blocks)) if _ends_section(blocks, at, first)), len(blocks))
    if not opening.rest or ((end or divided) and _is_heading(opening, first, blocks[:end])):
        yield Line(Role.HEADING, opening.heading, opening.address)
    elif opening.section.level is not Level.POINT:
        yield Line(Role.HEADING, opening._replace(rest="").heading, opening.address)
        yield from _ledd(opening.rest, first)
    else:
        yield Line(Role.TEXT, opening.rest, opening.address)
    yield from _body(blocks[:end], counted=opening.section.level is not Level.POINT)
    if end < len(blocks):
        yield Line(Role.HEADING, "")
        yield from _outside(blocks[end:])


def _leads_list(blocks: Sequence[Block]) -> bool:
    """Whether the first block is a sentence that a list completes: "Det gis ikke tilskudd til", "a) reiser"."""
    marker = MARKER.match(blocks[1].text) if len(blocks) > 1 and blocks[0].kind is not Kind.HEADING else None
    return marker is not None and marker.string[marker.end()].islower()


def _is_heading(opening: Opening, block: Block, body: Sequence[Block]) -> bool:
    if block.kind is Kind.HEADING:
        return len(opening.rest) <= 2 * LONGEST_TITLE
    if opening.section.level is Level.POINT and len(opening.order) > 1 and body and MARKER.match(body[0].text):
        return False
    few_words = len(opening.rest.split()) <= 2 and len(opening.order) == 1 and not opening.rest.endswith(":")
    return (few_words or is_title(opening.rest)) and not _leads_list([block, *body[:1]])


def _ends_section(body: Sequence[Block], at: int, first: Block) -> bool:
    block = body[at]
    if _SIGNATURE.match(block.text) and len(block.text) <= LONGEST_TITLE:
        return True
    if block.kind is not Kind.HEADING:
        chapter = _CHAPTER.match(block.text) and is_title(block.text) and block.kind is not Kind.FIELD
        return bool(chapter) and (block.kind is Kind.TEXT or at == len(body) - 1)
    outranks = first.kind is Kind.HEADING and 0 < block.level <= first.level and (at > 0 or block.level < first.level)
    labelled = _CHAPTER.match(block.text) or section_opening(block.text) or point_opening(block.text)
    return outranks or bool(labelled) or at == len(body) - 1


def _body(blocks: Sequence[Block], *, counted: bool) -> Iterator[Line]:
    inside = _between_items(blocks)
    for at, block in enumerate(blocks):
        if block.kind is Kind.FOOTNOTE:
            yield Line(Role.PINNED, block.text)
        elif not is_running_text(block) or at in inside:
            yield Line(Role.INSIDE, block.text)
        elif block.kind is Kind.HEADING and is_title(block.text) and not MARKER.match(block.text):
            yield Line(Role.SUBHEADING, block.text)
        elif counted:
            yield from _ledd(block.text, block)
        else:
            yield Line(Role.TEXT, block.text, indent=block.level)


def _ledd(text: str, block: Block) -> Iterator[Line]:
    sure = max(len(text) - block.doubtful, 0) or len(text)
    yield Line(Role.TEXT, text[:sure].rstrip(), indent=block.level)
    if text[sure:]:
        yield Line(Role.DOUBTFUL, text[sure:])


def _between_items(blocks: Sequence[Block]) -> set[int]:
    """The blocks that stand between one item and the next in the same list, and so are no ledd."""
    markers = {at: MARKER.match(block.text) for at, block in enumerate(blocks)}
    values = {at: (each["value"] or each["dotted"] or "").lower() for at, each in markers.items() if each}
    gaps = (range(one + 1, other) for one, other in pairwise(values) if follows(values[other], values[one]))
    return {at for gap in gaps for at in gap}


def _outside(blocks: Sequence[Block]) -> Iterator[Line]:
    """A heading with no text under it is kept as text, unless it only names a chapter."""
    for at, block in enumerate(blocks):
        last = at == len(blocks) - 1
        heads = block.kind is Kind.HEADING and (last or blocks[at + 1].kind is not Kind.HEADING)
        if is_title(block.text) and (heads or _CHAPTER.match(block.text)):
            yield Line(Role.HEADING, block.text)
        else:
            yield Line(Role.TEXT, block.text, indent=block.level)
