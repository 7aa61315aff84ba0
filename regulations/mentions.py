"""Finds the addresses that running text mentions, with lists and ranges spelled out: "§§ 3 til 5", "bokstav a og c"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from regulations.addresses import (
    COUNTED_WORD,
    ORDINAL,
    PART,
    POINT_LABEL,
    SECTION_LABEL,
    TOP_LEVELS,
    Address,
    Level,
    Part,
    counted_level,
    part,
    part_in,
)

_AND = r"(?:\s*,\s*|,?\s+(?:og/eller|og|eller|samt)\s+)"
_THROUGH = r"(?:\s+til(?: og med)?\s+|\s*[–—]\s*|\s-\s|-(?=[a-z]\b))"
_LINK = re.compile(
    rf"\)?(?:(?P<through>{_THROUGH})|,?\s+jfr?\.?\s+(?:også\s+)?|(?P<comma>,\s*(?!og|eller|samt|\s))|{_AND})"
)
_GAP = re.compile(r"\)?\s*(?:(?:ny|nytt|nye|nåværende|noverande)\s+)?")
# "første" in "første og andre ledd" takes its level from the end of the list.
_EARLY_COUNT = re.compile(
    rf"\b(?P<count>{ORDINAL})(?=(?:(?:{_AND}|{_THROUGH}){ORDINAL}){{1,12}}\s*(?P<counted>{COUNTED_WORD}))",
    re.IGNORECASE,
)
_START = re.compile(rf"§|\b(?:paragraf|art|punkt|pkt|bokstav|litra|nr|{ORDINAL})", re.IGNORECASE)
_ENDS_PHRASE = rf"(?=\s*$|[.,;:)]\B|[.,;:)]$|{_AND}|{_THROUGH}|\s+{ORDINAL}|\s+(?:i|bokstav|nr|gjeld\w*|skal|kan|er)\b)"
_BARE = {
    Level.SECTION: re.compile(rf"(?>{SECTION_LABEL})(?:(?<=-\d)|(?<=-\d\d)|{_ENDS_PHRASE})", re.IGNORECASE),
    Level.ARTICLE: re.compile(rf"(?>{SECTION_LABEL}){_ENDS_PHRASE}", re.IGNORECASE),
    Level.POINT: re.compile(rf"(?>{POINT_LABEL})(?:(?<=\.\d)|{_ENDS_PHRASE})"),
    Level.LETTER: re.compile(rf"[a-hj-z]\b(?!\.\w|-\w\w)|i(?=[.,;)]|$|{_AND})"),
    Level.NUMBER: re.compile(rf"\d{{1,2}}\b{_ENDS_PHRASE}"),
}
# A letter without its word: "§ 2 første ledd b)", "andre ledd a nr. 3", "første ledd a-e".
_LOOSE_LETTER = re.compile(r"(?<=\s)[a-zæøå](?=\)|\snr\.|[-–][a-z]\b)")
_LETTERED = re.compile(r"(?P<number>.*\d)[ .](?P<letter>[a-z])")
# An address that is cut short after its count: "§ 4 andre".
_LAST_COUNT = re.compile(rf"(?!\d){ORDINAL}$", re.IGNORECASE)
_PLURAL_SECTION = re.compile(SECTION_LABEL, re.IGNORECASE)


class Mention(NamedTuple):
    start: int
    end: int
    address: Address  # has no § where the text gives none: "andre ledd"
    through: Address | None = None  # the far end of a range


class _Piece(NamedTuple):
    part: Part
    end: int


def chains(text: str) -> Iterator[list[Mention]]:
    """Mentions that are joined by "og", "til" or "jf." come together, since they are to the same act."""
    at = 0
    while found := _START.search(text, at):
        chain = _chain(text, found.start())
        at = chain[-1].end if chain else found.end()
        if chain:
            yield chain


def _chain(text: str, start: int) -> list[Mention]:
    first = _piece(text, start)
    if first is None:
        return []
    chain = [_deepened(text, Mention(start, first.end, Address((first.part,))))]
    plural = text.startswith("§§", start)
    while link := _LINK.match(text, chain[-1].end):
        before = chain[-1].through or chain[-1].address
        piece = _piece(text, link.end()) or _bare(text, link.end(), before, plural=plural)
        address = piece and _continued(before, piece.part, loosely="jf" in link[0])
        if not piece or not address:
            break
        plural = plural or text.startswith("§§", link.end())
        mention = _deepened(text, Mention(link.end(), piece.end, address))
        if link["through"] and piece.part.level is before.parts[-1].level:
            chain[-1] = chain[-1]._replace(end=mention.end, through=mention.address)
        else:
            chain.append(mention)
    return chain


def _piece(text: str, at: int) -> _Piece | None:
    if found := PART.match(text, at):
        return _Piece(part_in(found), found.end())
    if found := _EARLY_COUNT.match(text, at):
        return _Piece(part(counted_level(found["counted"]), found["count"]), found.end())
    return None


def _bare(text: str, at: int, before: Address, *, plural: bool) -> _Piece | None:
    """A value that leaves out its word: the "5" of "§§ 3 og 5"."""
    for level, _ in reversed(before.parts):
        pattern = _PLURAL_SECTION if plural and level is Level.SECTION else _BARE.get(level)
        if pattern and (found := pattern.match(text, at)):
            return _Piece(part(level, found[0]), found.end())
    return None


def _deepened(text: str, mention: Mention) -> Mention:
    """Takes in the parts that narrow an address, also after a comma as in "§ 6, annet ledd"."""
    mention = _with_letter_apart(text, mention)
    while True:
        link = _LINK.match(text, mention.end)
        gap = link if link and link["comma"] else _GAP.match(text, mention.end)
        piece = gap and (_piece(text, gap.end()) or _unnamed(text, gap.end(), mention.address))
        inner = piece and _as_inner(piece.part, mention.address)
        if not piece or not inner:
            return mention
        mention = mention._replace(end=piece.end, address=Address((*mention.address.parts, inner)))


def _with_letter_apart(text: str, mention: Mention) -> Mention:
    """The b of "§ 2 b)" is a list item's, unless the bracket closes one that is open, as in "(jf. § 2 b)"."""
    *outer, last = mention.address.parts
    lettered = _LETTERED.fullmatch(last.value) if not outer else None
    closing = len(text) - mention.end - len(text[mention.end :].lstrip(")"))
    open_before = text.rfind("(", 0, mention.start) > text.rfind(")", 0, mention.start)
    if not lettered or closing <= open_before:
        return mention
    return mention._replace(
        address=Address((Part(last.level, lettered["number"]), Part(Level.LETTER, lettered["letter"])))
    )


def _unnamed(text: str, at: int, outer: Address) -> _Piece | None:
    if found := _LOOSE_LETTER.match(text, at):
        return _Piece(Part(Level.LETTER, found[0]), found.end())
    if found := _LAST_COUNT.match(text, at):
        return _Piece(
            part(Level.SENTENCE if outer.value_of(Level.SUBSECTION) else Level.SUBSECTION, found[0]), found.end()
        )
    return None


def _as_inner(new: Part, address: Address) -> Part | None:
    if new.level is Level.POINT and new.value.isdigit() and address.parts[0].level is not Level.POINT:
        new = Part(Level.NUMBER, new.value)
    return None if new.level in TOP_LEVELS or address.value_of(new.level) else new


def _continued(before: Address, new: Part, *, loosely: bool) -> Address | None:
    """The address of a list's next member, which borrows what it leaves out from the one before."""
    if new.level in TOP_LEVELS:
        return Address((new,))
    levels = [each.level for each in before.parts]
    if new.level in levels:
        return Address((*before.parts[: levels.index(new.level)], new))
    if len(levels) == 1 or loosely:
        return None
    outer = [each for each in before.parts if each.level in TOP_LEVELS or each.level is Level.SUBSECTION]
    return Address((*outer, new))
