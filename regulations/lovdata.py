"""Numbers Lovdata's XML by its markup, in both the consolidated and the Lovtidend dialect."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby, zip_longest

from lynus.documents.safe_xml import Element, parse_xml
from regulations.addresses import Address, Level, Part
from regulations.headings import point_opening, section_opening
from regulations.outline import MARKER, Placed, item_part, paragraphs_of
from regulations.paragraphs import Numbered

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = {"article", "section", "ol", "ul", "p", "div", "table", "blockquote", "footer", *_HEADINGS}
_BLOCK_CLASSES = {"miscHeadline", "futureLegalArticleHeader"}
_NOT_RULES = {"changesToParent", "footnotes", "footnote", "footnotereference", "data-originalId"}
_QUOTED = {"change", "document-change", "futureLegalArticle"}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class _Scope:
    heading: str = ""
    parts: tuple[Part, ...] = ()
    depth: int = 0

    def holding(self, text: str) -> Placed:
        return Placed(Address(self.parts) if self.parts else None, text, self.heading, self.depth)

    def inside(self, part: Part) -> "_Scope":
        return replace(self, parts=(*self.parts, part)) if self.parts else self


def is_lovdata(content: bytes) -> bool:
    return content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<") and bool(
        re.search(rb"<main[^>]{0,500}class=.documentBody", content)
    )


def number(content: bytes) -> Numbered:
    root = parse_xml(content)
    placed = [each for body in root.iter("main") for each in _body(body)]
    title = " ".join(_words(heading) for heading in root.iterfind(".//main/h1"))
    return Numbered(title.rstrip("."), paragraphs_of(placed), _in_force(root))


def _in_force(root: Element) -> date | None:
    """The words of a consolidated text hold from its last change."""
    dates = []
    for field in ("dateInForce", "lastChangeInForce"):
        with suppress(ValueError):  # "Kongen bestemmer", or one date for each part
            dates.append(date.fromisoformat((root.findtext(f".//dd[@class='{field}']") or "").strip()))
    return max(dates, default=None)


def _body(body: Element) -> Iterator[Placed]:
    has_sections = body.find(".//article[@class='legalArticle']") is not None
    lists = body.xpath("./ol | ./ul | ./article/ol | ./article/ul")
    # Numbered points are addresses only where no other list has the same numbers.
    points = lists[0] if isinstance(lists, list) and len(lists) == 1 and not has_sections else None
    for child in body:
        if child is points and all(point_opening(item.get("data-name", "")) for item in child):
            yield from (each for item in child for each in _point(item))
        elif child.tag != "h1":
            yield from _element(child, _Scope())


def _point(item: Element) -> Iterator[Placed]:
    section = Part(Level.POINT, item.get("data-name", "").strip("().: "))
    return _contents(item, _Scope(section.value, (section,)))


def _element(element: Element, scope: _Scope) -> Iterator[Placed]:
    kind = element.get("class")
    if kind in _NOT_RULES:
        return iter(())
    if kind == "legalArticle":
        return _section(element)
    if kind in _QUOTED:
        # The words of another act have no address in this one.
        return _contents(element, _Scope(scope.heading))
    if element.tag == "section":
        return _chapter(element)
    if element.tag in ("ol", "ul"):
        return _list(element, scope)
    if element.tag == "table":
        return (scope.holding(row) for row in _rows(element))
    return _contents(element, scope)


def _chapter(chapter: Element) -> Iterator[Placed]:
    heading = " ".join(_words(child) for child in chapter if child.tag in _HEADINGS)
    point = point_opening(heading)
    scope = _Scope(point.heading, (point.section,)) if point else _Scope(heading)
    return (each for child in chapter if child.tag not in _HEADINGS for each in _element(child, scope))


def _section(section: Element) -> Iterator[Placed]:
    header = " ".join(_words(child) for child in section if child.get("class") == "legalArticleHeader")
    opening = section_opening(header) or point_opening(header)
    whole = _Scope(opening.heading, (opening.section,)) if opening else _Scope(header)
    scope, count, marked = whole, 0, section.find("*[@class='numberedLegalP']") is not None
    for child in section:
        kind = child.get("class")
        if kind == "numberedLegalP":
            scope = _marked(child, whole)
        elif kind == "legalP" and not marked:
            count += 1
            scope = whole.inside(Part(Level.SUBSECTION, str(count)))
        if kind != "legalArticleHeader":
            subheading = kind == "defaultP" and child.find("table") is None
            yield from _beside(child, whole if subheading else scope, led_in=scope is not whole)


def _marked(subsection: Element, section: _Scope) -> _Scope:
    """Takes the mark out of the text: "(2)" is andre ledd, and "2." is nr. 2."""
    mark = re.match(r"\s*(\()?(\d{1,3})[.)]\s*", subsection.text or "")
    if not mark:
        return section
    subsection.text = mark.string[mark.end() :]
    return section.inside(Part(Level.SUBSECTION if mark[1] else Level.NUMBER, str(int(mark[2]))))


def _beside(element: Element, scope: _Scope, *, led_in: bool) -> Iterator[Placed]:
    hangs = led_in and element.tag in ("ol", "ul", "table")
    return _element(element, replace(scope, depth=scope.depth + hangs))


def _contents(element: Element, scope: _Scope) -> Iterator[Placed]:
    """Each run of words between the element's inner blocks is a paragraph."""
    led_in = False
    for is_words, group in groupby(_pieces(element), key=lambda piece: isinstance(piece, str)):
        pieces = list(group)
        if is_words and (text := _tidy("".join(map(str, pieces)))):
            led_in = True
            yield scope.holding(text)
        for block in (piece for piece in pieces if not isinstance(piece, str)):
            yield from _beside(block, scope, led_in=led_in)
            led_in = led_in or block.get("class") == "legalP"


def _list(items: Element, scope: _Scope) -> Iterator[Placed]:
    before = ""
    for position, item in enumerate(items, 1):
        name = item.get("data-name", "-").strip()
        marker = MARKER.match(f"{name if name[-1:] in '.)' or not name.isalnum() else name + '.'} x")
        value = (marker["value"] or marker["dotted"] or "").lower() if marker else ""
        part = Part(Level.LETTER, value) if before.isalpha() and len(value) == 1 else item_part(value, position)
        before = value if part.level is Level.LETTER else ""
        for index, placed in enumerate(_contents(item, scope.inside(part) if marker else scope)):
            unspoken = not index and not (marker and (scope.parts or not value))
            yield placed._replace(text=_tidy(f"{name} {placed.text}")) if unspoken else placed


def _rows(table: Element) -> Iterator[str]:
    """Each row as one line, with its cells under their column headings where the columns line up."""
    yield from (_words(caption) for caption in table.iterfind("caption"))
    heads = table.findall("thead/tr")
    labels = [_words(cell) for cell in heads[0]] if len(heads) == 1 else []
    rows = [[_words(cell) for cell in row] for row in table.iter("tr")]
    labelled = len(rows) > 1 and all(len(row) == len(labels) for row in rows)
    for row in rows[labelled:]:
        cells = zip_longest(labels if labelled else (), row)
        yield "; ".join(f"{label}: {cell}" if label else cell for label, cell in cells if cell)


def _pieces(element: Element) -> Iterator[str | Element]:
    yield element.text or ""
    for child in element:
        if child.get("class") in _NOT_RULES:
            pass
        elif child.tag in _BLOCKS or child.get("class") in _BLOCK_CLASSES:
            yield child
        elif child.tag == "sup":
            yield _words(child).translate(_RAISED)
        else:
            yield from " " if child.tag == "br" else _pieces(child)
        yield child.tail or ""


def _words(element: Element) -> str:
    return _tidy("".join(piece if isinstance(piece, str) else f" {_words(piece)} " for piece in _pieces(element)))


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace("\u00ad", "").split())
