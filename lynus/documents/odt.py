"""Reads an OpenDocument text as LibreOffice shows it with all tracked changes accepted."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from lynus.documents.archives import bytes_of, open_archive, xml_member
from lynus.documents.blocks import Block, Notice, Reading
from lynus.documents.counters import whole
from lynus.documents.flow import Flow, as_notes
from lynus.documents.lines import box, field, is_box_sized, line_blocks
from lynus.documents.looks import Look, points
from lynus.documents.odt_styles import Counter, Styles
from lynus.documents.pictures import Picture, with_pictures
from lynus.documents.safe_xml import Attributes, Element, attributes, local_name, text_of
from lynus.documents.tables import Cell, table_blocks
from lynus.refusal import Refusal

CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
PASSED_OVER = {
    "tracked-changes", "forms", "annotation", "table-of-content", "number", "title", "desc", "binary-data",
    "placeholder", "script",
}  # fmt: skip
SPACE = re.compile(r"\s+")
BOX_FORM = re.compile("rect|ellipse")
BOXES = ("checkbox", "radio")
DEEPEST = 10


def read(content: bytes) -> Reading:
    archive = open_archive(content)
    if xml_member(archive, "META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
        raise Refusal("Filen er passordbeskyttet. Be om en kopi uten passord.")
    root = xml_member(archive, "content.xml")
    body = root.find("{*}body/{*}text")
    if body is None:
        raise Refusal("Filen er ikke et tekstdokument. Lagre den som PDF, og prøv igjen.")
    writer = _Writer(body, Styles(xml_member(archive, "styles.xml"), root))
    blocks = writer.flow(body, Look()).blocks
    pictures = (Picture(bytes_of(archive, name), area) for name, area in writer.pictures)
    return with_pictures([*blocks, *writer.notes], writer.notices, pictures)


class _Writer:
    def __init__(self, body: Element, styles: Styles) -> None:
        self.styles = styles
        self.notices = {Notice.STRUCK_OUT} if body.find(".//{*}deletion") is not None else set()
        self.controls = {attributes(control).get("id"): control for control in body.iterfind("{*}forms//*")}
        self.deletions = {attributes(change).get("id") for change in body.iterfind(".//{*}changed-region[{*}deletion]")}
        self.deleting = False
        self.notes: list[Block] = []
        self.pictures: list[tuple[str, float | None]] = []  # as member and area
        self.has_backdrop = next(body.iter("{*}image", "{*}custom-shape", "{*}rect"), None) is not None
        self.floating: list[Block] = []  # frames and fields, which follow the paragraph that they are anchored in
        self.lists: dict[str, Counter] = {}  # by id, and the latest of each style by the style's name
        self.open_lists: list[Counter] = []

    def flow(self, container: Element, look: Look) -> Flow:
        flow = Flow(self.notices)
        outer = self.floating, self.open_lists
        self.floating, self.open_lists = [], []
        self._children(container, look, flow)
        flow.end_paragraph()
        flow.blocks += self.floating
        self.floating, self.open_lists = outer
        return flow

    def _children(self, parent: Element, look: Look, flow: Flow) -> None:
        self._write(parent.text, look, flow)
        for child in parent:
            self._element(child, look, flow)
            self._write(child.tail, look, flow)

    def _write(self, text: str | None, look: Look, flow: Flow) -> None:
        if text and not self.deleting:
            flow.write(SPACE.sub(" ", text), look)

    def _element(self, element: Element, look: Look, flow: Flow) -> None:
        name, found = local_name(element), attributes(element)
        look = self.styles.restyled(look, found.get("style-name", "")) if name != "list" else look
        if found.get("display") == "none" or found.get("is-hidden") == "true":
            look = replace(look, hidden=True)
        match name:
            case "p" | "h":
                self._paragraph(element, found, look, flow)
            case "list":
                self._list(element, found, look, flow)
            case "table":
                flow.blocks += table_blocks(self._rows(element, look))
            case "change-start" | "change-end" if found.get("change-id") in self.deletions:
                self.deleting = name == "change-start"
            case _ if name in CHARACTERS:
                flow.write(CHARACTERS[name], look)
            case _ if name not in PASSED_OVER:
                self._anchored(element, found, look, flow)

    def _anchored(self, element: Element, found: Attributes, look: Look, flow: Flow) -> None:
        match local_name(element):
            case "note":
                self.notes += as_notes(
                    [b for body in element.iterfind("{*}note-body") for b in self.flow(body, look).blocks]
                )
            case "custom-shape" | "rect" | "ellipse" | "circle" | "frame" if _drew_box(element, found, look, flow):
                pass
            case "text-box" | "custom-shape":
                blocks = self.flow(element, replace(look, floats=self.has_backdrop)).blocks
                self.floating += blocks
            case "image" | "object" | "object-ole" if element.getprevious() is None and not look.hidden:
                self.pictures.append((found.get("href", "").removeprefix("./"), _area(element.getparent())))
            case "control" if found.get("control") in self.controls and look.notice is None:
                self._control(self.controls[found["control"]], found.get("anchor-type") == "as-char", look, flow)
            case _ if found.get("showing-place-holder") != "true":
                self._children(element, look, flow)

    def _control(self, control: Element, in_line: bool, look: Look, flow: Flow) -> None:
        """In a line of text the words beside a field are its label. Elsewhere it has only its own name."""
        found, kind, value = attributes(control), local_name(control), _value_of(control)
        if kind == "fixed-text":
            self.floating += line_blocks(found.get("label", ""))
        elif value is not None and in_line and kind in BOXES:
            flow.write(f" {value} {found.get('label', '')} ", look)
        elif value is not None and in_line and "".join(flow.pieces).strip():
            flow.write_answer(value, look)
        elif value is not None and (block := field(found.get("label") or found.get("name", ""), value)).text:
            self.floating.append(block)

    def _paragraph(self, paragraph: Element, found: Attributes, look: Look, flow: Flow) -> None:
        heading = min(whole(found.get("outline-level"), 1), DEEPEST) if local_name(paragraph) == "h" else 0
        style = self.styles[found.get("style-name", "")]
        numbered = heading in self.styles.outline.levels and style.get("list-style-name") != ""
        if numbered and not self.open_lists and found.get("is-list-header") != "true":
            flow.marker = self.styles.outline.advance(heading, found.get("start-value"))
        if any(attributes(mark).get("is-hidden") == "true" for mark in paragraph.iterfind("{*}hidden-paragraph")):
            look = replace(look, hidden=True)
        self._children(paragraph, look, flow)
        flow.end_numbered(heading or int("Title" in (style.get("name"), style.get("parent-style-name"))))
        flow.blocks += self.floating
        self.floating = []

    def _list(self, element: Element, found: Attributes, look: Look, flow: Flow) -> None:
        counter = self.open_lists[-1] if self.open_lists else self._counter(found)
        self.open_lists.append(counter)
        for entry in element:
            # An item that only holds a deeper list shows no number, and takes none.
            if local_name(entry) == "list-item" and len(entry) and local_name(entry[0]) != "list":
                flow.level = len(self.open_lists)
                flow.marker = counter.advance(flow.level, attributes(entry).get("start-value"))
            self._children(entry, look, flow)
        self.open_lists.pop()

    def _counter(self, found: Attributes) -> Counter:
        style = found.get("style-name", "")
        earlier = found.get("continue-list") or (style if found.get("continue-numbering") == "true" else None)
        counter = self.lists[earlier] if earlier in self.lists else self.styles.counter(style)
        self.lists[style] = self.lists[found.get("id", style)] = counter
        return counter

    def _rows(self, parent: Element, look: Look) -> Iterator[list[Cell]]:
        for child in parent:
            hidden = look.hidden or attributes(child).get("visibility") in ("collapse", "filter")
            if local_name(child) == "table-row":
                yield list(self._cells(child, replace(look, hidden=hidden)))
            elif local_name(child) == "table-header-rows":
                yield from ([replace(cell, stressed=True) for cell in row] for row in self._rows(child, look))
            else:
                yield from self._rows(child, look)

    def _cells(self, row: Element, look: Look) -> Iterator[Cell]:
        column = 0
        for element in row:
            found = attributes(element)
            if local_name(element) == "table-cell":
                flow = self.flow(element, self.styles.restyled(look, found.get("style-name", "")))
                span = whole(found.get("number-columns-spanned"), 1) or 1
                yield Cell(column, flow.blocks, span, flow.stressed)
            elif local_name(element) == "covered-table-cell":
                yield Cell(column, (), continued=True)
            column += whole(found.get("number-columns-repeated"), 1)


def _size(shape: Attributes) -> tuple[float, float]:
    return points(shape.get("width", ""), 0), points(shape.get("height", ""), 0)


def _area(frame: Element | None) -> float | None:
    return None if frame is None else math.prod(_size(attributes(frame))) or None


def _drew_box(shape: Element, found: Attributes, look: Look, flow: Flow) -> bool:
    forms = (attributes(form).get("type", "") for form in shape.iterfind("{*}enhanced-geometry"))
    if not is_box_sized(*_size(found)) or shape.find("{*}image") is not None or not all(map(BOX_FORM.search, forms)):
        return False
    drop = None if found.get("anchor-type") == "as-char" else points(found.get("y", ""), 0)
    return flow.draw_box("".join(map(text_of, shape.iter("{*}p"))), look, drop=drop)


def _value_of(control: Element) -> str | None:
    found, kind = attributes(control), local_name(control)
    if kind in BOXES:
        return box(found.get("current-state") == "checked" or found.get("current-selected") == "true")
    if kind == "listbox":
        options = map(attributes, control.iterfind("{*}option"))
        return ", ".join(option.get("label", "") for option in options if option.get("current-selected") == "true")
    return None if kind in ("button", "hidden", "password") else found.get("current-value", found.get("value", ""))
