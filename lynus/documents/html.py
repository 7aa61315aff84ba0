"""Reads a web page as a browser shows it, with the values that its form fields hold."""

import re
from collections.abc import Iterator

from lxml import etree

from lynus.documents.blocks import Notice, Reading
from lynus.documents.counters import BULLET, numeral, whole
from lynus.documents.css import Styles, restyled
from lynus.documents.decoding import decode
from lynus.documents.flow import Flow, as_notes
from lynus.documents.lines import MARKER, clean
from lynus.documents.looks import Look
from lynus.documents.pictures import Picture, with_pictures
from lynus.documents.safe_xml import Element, text_of
from lynus.documents.tables import WIDEST_SPAN, Cell, table_blocks
from lynus.documents.text import text_blocks
from lynus.documents.web_forms import is_control, is_questions, write_control
from lynus.documents.web_pages import is_folded, is_menu, main_part, picture_of
from lynus.refusal import Refusal

UNREAD = {"head", "title", "script", "style", "template", "noscript", "nav", "svg", "iframe", "datalist"}
HEADINGS = {f"h{level}": level for level in range(1, 7)}
BLOCK_TAGS = {
    *HEADINGS, "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dt",
    "fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "legend", "li", "main", "p", "section",
    "summary", "td", "th", "tr", "table", "ol", "ul", "dl", "pre",
}  # fmt: skip
LIST_STYLES = {
    "decimal": "1", "lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A",
    "lower-roman": "i", "upper-roman": "I", "none": "none",
}  # fmt: skip
SPACE = re.compile(r"\s+")


def read(content: bytes) -> Reading:
    return read_markup(decode(content))


def read_markup(markup: str, *, shows_linked: bool = True) -> Reading:
    """A mail program does not show the pictures that are only linked to."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(markup.encode(errors="replace"), parser)
    if root is None:
        return Reading()
    page = _Page(root)
    flow = Flow(page.notices)
    try:
        page.walk(root, Look(), flow)
    except RecursionError as error:
        raise Refusal("Siden har for mange nivåer til å leses. Lagre den som PDF og prøv igjen.") from error
    flow.end_paragraph()
    end = page.main_end or len(flow.blocks)
    pictures = [picture for picture in page.pictures if picture.content or shows_linked]
    return with_pictures(flow.blocks[:end] + as_notes(flow.blocks[end:]), page.notices, pictures)


class _Page:
    def __init__(self, root: Element) -> None:
        self.styles = Styles(root)
        self.notices: set[Notice] = set()
        self.pictures: list[Picture] = []
        self.heading = 0
        self.main = main_part(root)
        self.main_end = 0  # the blocks from here on are no part of the last section

    def walk(self, element: Element, look: Look, flow: Flow) -> None:
        if element.tag in UNREAD or is_menu(element) or _is_note_mark(element):
            return
        style = self.styles.of(element)
        if style.get("display") == "none" and is_folded(element):
            style["display"] = "block"
        around, look = look, restyled(look, style)
        if is_control(element):
            write_control(element, look, around, flow)
            if element.get("aria-checked"):
                self._children(element, look, flow)
        elif element.tag in ("img", "object", "embed"):
            self.pictures += filter(None, [] if look.hidden else [picture_of(element, style)])
        elif element.tag == "br":
            flow.write("\n", look)
        elif is_questions(element, style):
            flow.end_paragraph(self.heading)
            cells = [self._cell(child, self._look(child, look), at % 2) for at, child in enumerate(element)]
            flow.blocks += table_blocks(zip(cells[::2], cells[1::2], strict=True))
        elif element.tag in BLOCK_TAGS or style.get("display") in ("block", "flex", "grid"):
            flow.end_paragraph(self.heading)
            self._block(element, look, flow)
        else:
            self._children(element, look, flow)

    def _look(self, element: Element, inherited: Look) -> Look:
        return restyled(inherited, self.styles.of(element))

    def _block(self, element: Element, look: Look, flow: Flow) -> None:
        outer, start = self.heading, len(flow.blocks)
        self.heading = HEADINGS.get(element.tag, outer)
        match element.tag:
            case "table":
                flow.blocks += table_blocks(self._rows(element, look, flow))
            case "ol" | "ul":
                self._list(element, look, flow)
            case "dl":
                flow.blocks += table_blocks(self._definitions(element, look))
            case "pre" if look.notice is None and self._all_shown(element, look):
                flow.blocks += text_blocks(text_of(element))
            case _:
                self._children(element, look, flow)
        flow.end_paragraph(self.heading)
        self.heading = outer
        if element.tag in ("footer", "aside"):
            flow.blocks[start:] = as_notes(flow.blocks[start:])
        if element is self.main and next(element.iterancestors("table", "dl"), None) is None:
            self.main_end = len(flow.blocks)

    def _children(self, element: Element, look: Look, flow: Flow) -> None:
        flow.write(SPACE.sub(" ", element.text or ""), look)
        for child in element:
            self.walk(child, look, flow)
            flow.write(SPACE.sub(" ", child.tail or ""), look)

    def _all_shown(self, parent: Element, look: Look) -> bool:
        looks = ((child, self._look(child, look)) for child in parent)
        return all(
            child.tag not in {*UNREAD, "br"} and not own.notice and self._all_shown(child, own) for child, own in looks
        )

    def _list(self, element: Element, look: Look, flow: Flow) -> None:
        number = whole(element.get("start"), 1) - 1
        level = 1 + sum(1 for _ in element.iterancestors("ol", "ul"))
        flow.write(element.text or "", look)
        for child in element:
            if child.tag == "li" and not self._look(child, look).hidden:
                flow.end_paragraph()
                number = whole(child.get("value"), number + 1)
                flow.marker, flow.level = self._marker(element, child, number), level
            self.walk(child, look, flow)
            flow.marker = ""
            flow.write(child.tail or "", look)

    def _marker(self, parent: Element, entry: Element, number: int) -> str:
        declared = self.styles.of(parent) | self.styles.of(entry)
        names = (declared.get("list-style-type") or declared.get("list-style", "")).split()
        style = next((LIST_STYLES[name] for name in names if name in LIST_STYLES), parent.get("type", "1"))
        if style == "none" or (parent.tag == "ul" and MARKER.match(clean(text_of(entry)))):
            return ""
        return f"{numeral(number, style)}." if parent.tag == "ol" else BULLET

    def _rows(self, table: Element, look: Look, flow: Flow) -> Iterator[list[Cell]]:
        reach: dict[int, int] = {}  # for each column, the last row that a cell from above takes up
        for index, (row, row_look) in enumerate(self._within(table, look, {"tr"}, flow)):
            cells, column = [], 0
            for element, cell_look in self._within(row, row_look, {"td", "th"}, flow):
                while reach.get(column, -1) >= index:
                    cells.append(Cell(column, (), continued=True))
                    column += 1
                cells.append(cell := self._cell(element, cell_look, column))
                reach |= dict.fromkeys(range(column, column + cell.span), index + whole(element.get("rowspan"), 1) - 1)
                column += cell.span
            yield cells

    def _within(self, parent: Element, look: Look, tags: set[str], flow: Flow) -> Iterator[tuple[Element, Look]]:
        """The rows or cells of a table. What else it holds is shown before it, as browsers do."""
        flow.write(parent.text or "", look)
        for child in parent:
            if child.tag in tags:
                yield child, self._look(child, look)
            elif child.tag in ("thead", "tbody", "tfoot", "form"):
                yield from self._within(child, self._look(child, look), tags, flow)
            else:
                self.walk(child, look, flow)
            flow.write(child.tail or "", look)

    def _cell(self, element: Element, look: Look, column: int) -> Cell:
        flow = Flow(self.notices)
        self._children(element, look, flow)
        flow.end_paragraph()
        return Cell(column, flow.blocks, min(whole(element.get("colspan"), 1), WIDEST_SPAN) or 1, flow.stressed)

    def _definitions(self, parent: Element, look: Look) -> Iterator[list[Cell]]:
        term: list[Cell] = []
        answered = True
        for child in parent:
            child_look = self._look(child, look)
            if child.tag == "div" and child.find("dt") is not None:
                yield from self._definitions(child, child_look)
            elif child.tag == "dt":
                yield [] if answered else term
                term, answered = [self._cell(child, child_look, 0)], False
            elif child.tag not in UNREAD:
                yield [*term, self._cell(child, child_look, 1)]
                answered = True
        yield [] if answered else term


def _is_note_mark(element: Element) -> bool:
    """A raised link to a footnote, which would turn "§ 6" into "§ 61"."""
    return element.tag == "sup" and len(text_of(element)) < 6 and element.find("a") is not None
