"""Reads a Word file as Word shows it with all tracked changes accepted."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from posixpath import dirname, join, normpath
from zipfile import ZipFile

from lynus.documents.archives import bytes_of, open_archive, xml_member
from lynus.documents.blocks import Block, Kind, Notice, Reading
from lynus.documents.counters import whole
from lynus.documents.flow import Flow, as_notes
from lynus.documents.lines import SYMBOLS, box, field
from lynus.documents.looks import Look
from lynus.documents.pictures import Picture, with_pictures
from lynus.documents.safe_xml import Element, local_name
from lynus.documents.tables import Cell, table_blocks
from lynus.documents.word_drawings import drawn_box, fill_of, pictures_in
from lynus.documents.word_styles import (
    OFF,
    Numbering,
    Place,
    Properties,
    Shading,
    Styles,
    attribute,
    is_on,
    properties,
    restyled,
    value_of,
)
from lynus.refusal import Refusal

CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
SIGNS = SYMBOLS | {"F0FC": box(ticked=True)}  # a tick that is typed is an answer, where a PDF's may be a bullet
PASSED_OVER = {"pPr", "rPr", "sdtPr", "sdtEndPr", "sectPr", "tcPr", "Fallback", "rt"}


def read(content: bytes) -> Reading:
    archive = open_archive(content)
    main = next(iter(_related(archive, "", "officeDocument").values()), "word/document.xml")
    body = xml_member(archive, main).find("{*}body")
    if body is None:
        raise Refusal("Filen er ikke et Word-dokument. Lagre den som DOCX eller PDF, og prøv igjen.")
    word = _Word(archive, main, body)
    blocks = [*word.letterhead(), *word.flow(body, Look()).blocks, *word.notes()]
    if any(word.fields):  # a field code that never ends has swallowed the text after it
        word.notices.add(Notice.UNREAD_PAGES)
    return with_pictures(blocks, word.notices, word.pictures)


def _related(archive: ZipFile, part: str, kind: str) -> dict[str, str]:
    """The names of the members of one kind that a part refers to, by id."""
    folder = dirname(part)
    relations = xml_member(archive, join(folder, "_rels", f"{part.rpartition('/')[2]}.rels"))
    return {
        relation.get("Id", ""): normpath(join(folder, relation.get("Target", ""))).lstrip("/")
        for relation in relations
        if relation.get("Type", "").endswith(f"/{kind}")
    }


class _Word:
    def __init__(self, archive: ZipFile, main: str, body: Element) -> None:
        self.archive, self.main, self.body = archive, main, body
        self.styles = Styles(self._part("styles"))
        self.numbering = Numbering(self._part("numbering"), self.styles)
        self.notices: set[Notice] = set()
        self.pictures: list[Picture] = []
        self.images = _related(archive, main, "image")
        self.cited_notes: list[tuple[str, str]] = []
        self.floating: list[Block] = []  # text boxes, which follow the paragraph that they are anchored in
        self.fields: list[bool] = []  # for each open field, whether its code is being read rather than its result

    def _part(self, kind: str) -> Element:
        return xml_member(
            self.archive, next(iter(_related(self.archive, self.main, kind).values()), f"word/{kind}.xml")
        )

    def letterhead(self) -> list[Block]:
        """The first page's own header, which says who wrote a letter. Running headers are left out."""
        section = next(self.body.iter("{*}sectPr"), None)
        if section is None or not is_on(properties(section), "titlePg"):
            return []
        headers = _related(self.archive, self.main, "header")
        first = (entry for entry in section.iterfind("{*}headerReference") if attribute(entry, "type") == "first")
        names = [headers[str(value)] for entry in first for value in entry.values() if value in headers]
        blocks = [block for name in names for block in self.flow(xml_member(self.archive, name), Look()).blocks]
        self.pictures.clear()  # they are logos
        return blocks

    def notes(self) -> Iterator[Block]:
        for kind in ("footnote", "endnote"):
            self.images = _related(self.archive, f"word/{kind}s.xml", "image")
            notes = {attribute(note, "id"): note for note in self._part(f"{kind}s")}
            for name in dict.fromkeys(name for cited, name in self.cited_notes if cited == kind and name in notes):
                yield from as_notes(self.flow(notes[name], Look()).blocks)

    def flow(self, container: Element, look: Look) -> Flow:
        flow = Flow(self.notices)
        self._walk(container, look, flow)
        flow.end_paragraph()
        return flow

    def _walk(self, parent: Element, look: Look, flow: Flow) -> None:
        for child in parent:
            match local_name(child):
                case "r":
                    self._run(child, look, flow)
                case "p":
                    self._paragraph(child, look, flow)
                case "tbl":
                    flow.end_paragraph()
                    flow.blocks += table_blocks(self._rows(child, look))
                case "sdt":
                    self._control(child, look, flow)
                case "del" | "moveFrom":
                    self.notices.add(Notice.STRUCK_OUT)
                case "altChunk":
                    self.notices.add(Notice.UNREAD_PAGES)
                case name if name not in PASSED_OVER:
                    self._walk(child, look, flow)

    def _paragraph(self, paragraph: Element, look: Look, flow: Flow) -> None:
        head = paragraph[0] if len(paragraph) and local_name(paragraph[0]) == "pPr" else None
        own = properties(head)
        found = self.styles[own.get("pStyle", "")] | own
        if found.get("name", "").startswith("toc "):
            return  # the table of contents would give each § twice
        mark = properties(head.find("{*}rPr")) if head is not None and "rPr" in own else {}
        self._walk(paragraph, restyled(look, found), flow)
        # Where the paragraph mark is deleted or hidden, the text runs on into the next paragraph.
        if "del" in mark or "moveFrom" in mark or is_on(mark, "vanish"):
            return
        flow.marker, flow.level = self.numbering.advance(found)
        outline = whole(found.get("outlineLvl"), 9)
        flow.end_numbered(outline + 1 if outline < 9 else 0)
        flow.blocks += self.floating
        self.floating = []

    def _run(self, run: Element, look: Look, flow: Flow) -> None:
        for child in run:
            name = local_name(child)
            if name == "rPr":
                own = properties(child)
                look = restyled(look, self.styles[own["rStyle"]] | own if "rStyle" in own else own)
            elif name == "fldChar":
                self._field(child, look, flow)
            elif not any(self.fields):
                self._content(child, name, look, flow)

    def _content(self, element: Element, name: str, look: Look, flow: Flow) -> None:
        if name == "t":
            flow.write(element.text or "", look)
        elif name in CHARACTERS:
            flow.write(CHARACTERS[name], look)
        elif name == "sym":
            flow.write(SIGNS.get(attribute(element, "char").upper(), " "), look)
        elif name in ("footnoteReference", "endnoteReference") and look.notice is None:
            self.cited_notes.append((name.removesuffix("Reference"), attribute(element, "id")))
        elif name == "ruby":
            self._walk(element, look, flow)
        elif len(element):
            drawn = drawn_box(element)
            if not (drawn and flow.draw_box(drawn[0], look, drop=drawn[1])):
                self._drawing(element, look)

    def _drawing(self, drawing: Element, look: Look) -> None:
        for child in drawing:
            if local_name(child) == "txbxContent":
                waiting, self.floating = self.floating, []
                fill = fill_of(child)
                own = (
                    Look(look.hidden, floats=self._has_backdrop) if fill is None else Look(look.hidden, background=fill)
                )
                blocks = self.flow(child, own).blocks
                self.floating = waiting + blocks
            elif local_name(child) != "Fallback":
                self.pictures += () if look.hidden else pictures_in(child, self._image)
                self._drawing(child, look)

    def _image(self, name: str) -> bytes:
        return bytes_of(self.archive, self.images.get(name, ""))

    @cached_property
    def _has_backdrop(self) -> bool:
        """Whether a picture or a filled shape may lie behind a box with no fill."""
        shapes = self.body.iterfind(".//{*}anchor//{*}spPr")
        filled = any(shape.find("{*}noFill") is None for shape in shapes)
        return filled or self.body.find(".//{*}blip") is not None

    def _field(self, character: Element, look: Look, flow: Flow) -> None:
        stage = attribute(character, "fldCharType")
        if stage == "begin":
            self.fields.append(True)
            flow.write(_form_value(character), look)
        elif self.fields:
            self.fields[-1:] = [False] if stage == "separate" else []

    def _control(self, control: Element, look: Look, flow: Flow) -> None:
        found = properties(control.find("{*}sdtPr"))
        start, alone = len(flow.blocks), not flow.pieces
        if "checkbox" in found and control.find("{*}sdtContent/{*}p") is None:
            flow.write(f" {box(value_of(control, 'sdtPr/checkbox/checked') in ('1', 'true'))} ", look)
        elif not is_on(found, "showingPlcHdr"):  # "Klikk her for å skrive" is no answer
            self._walk(control, look, flow)
        # A control that is a whole paragraph of the body has only its title to say what it holds.
        added = flow.blocks[start:]
        in_body = next(control.iterancestors("{*}tc"), None) is None
        if alone and in_body and found.get("alias") and [block.kind for block in added] == [Kind.TEXT]:
            flow.blocks[start] = field(found["alias"], added[0].text)

    def _rows(self, table: Element, look: Look) -> Iterator[list[Cell]]:
        look = restyled(look, properties(table.find("{*}tblPr")))
        shading, rows = Shading(table, self.styles), list(_within(table, "tr"))
        for index, row in enumerate(rows):
            found = properties(row.find("{*}trPr"))
            if "del" in found:
                self.notices.add(Notice.STRUCK_OUT)
            else:
                own = replace(look, hidden=True) if is_on(found, "hidden") else look
                yield list(self._cells(row, found, own, partial(shading.at, (index, len(rows)))))

    def _cells(self, row: Element, own: Properties, look: Look, shade: Callable[[Place], Properties]) -> Iterator[Cell]:
        column, elements = whole(own.get("gridBefore"), 0), list(_within(row, "tc"))
        for index, element in enumerate(elements):
            found = shade((index, len(elements))) | properties(element.find("{*}tcPr"))
            span = whole(found.get("gridSpan"), 1) or 1
            flow = self.flow(element, restyled(look, found))
            stressed = flow.stressed or is_on(own, "tblHeader")
            yield Cell(column, flow.blocks, span, stressed, continued=found.get("vMerge") in ("", "continue"))
            column += span


def _within(parent: Element, name: str) -> Iterator[Element]:
    """The rows or cells of a table, also those that a content control wraps."""
    for child in parent:
        if local_name(child) == name:
            yield child
        elif local_name(child) in ("sdt", "sdtContent", "customXml"):
            yield from _within(child, name)


def _form_value(character: Element) -> str:
    """What an old-style tick box or drop-down list shows. A text field's value follows as ordinary text."""
    if (tick := character.find("*/{*}checkBox")) is not None:
        found = properties(tick)
        return f" {box(found.get('checked', found.get('default', '0')) not in OFF)} "
    if (choice := character.find("*/{*}ddList")) is not None:
        entries = [attribute(entry) for entry in choice.iterfind("{*}listEntry")]
        chosen = whole(value_of(choice, "result") or value_of(choice, "default"), 0)
        return "".join(entries[chosen : chosen + 1])
    return ""
