"""A regulation as Markdown that a person can correct, and that numbers back to the same paragraphs.

One line is one paragraph. Ledd and items are counted, so a line can be added, split or joined freely.
Where counting would give another address, the line opens with its own: "{§ 7 andre ledd} ...", or "{} ..." for none.
"""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date

from lynus.refusal import Refusal
from regulations.addresses import Level, parse
from regulations.headings import point_opening, section_opening
from regulations.outline import Line, Placed, Position, Role, paragraphs_of
from regulations.paragraphs import Numbered, Paragraph

FIRST_LINE = "<!-- Lynus: hver linje er ett avsnitt -->"
_INDENT = "  "
_TOP = re.compile(r"\s*(?:#(?!#)(?P<title>.*)\s*)?(?:I kraft:(?P<date>.*))?")
_PIN = re.compile(r"\{([^{}]*)\}\s*")


def as_text(numbered: Numbered) -> str:
    in_force = [f"I kraft: {numbered.in_force}"] if numbered.in_force else []
    return "\n\n".join([FIRST_LINE, f"# {numbered.title}", *in_force, *_written(numbered.paragraphs)]) + "\n"


def is_text_version(content: bytes) -> bool:
    return content.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(FIRST_LINE.encode())


def number(text: str) -> Numbered:
    text = unicodedata.normalize("NFC", text).replace(FIRST_LINE, "", 1)
    top = _TOP.match(text)
    assert top  # every part of the pattern is optional
    position, placed = Position(), []
    for written in filter(str.strip, text[top.end() :].splitlines()):
        position, paragraph = position.after(_read(written, position))
        placed += [paragraph] if paragraph else []
    return Numbered(" ".join((top["title"] or "").split()), paragraphs_of(placed), _date(top["date"]))


def _date(written: str | None) -> date | None:
    try:
        return date.fromisoformat(written.strip()) if written else None
    except ValueError:
        raise Refusal("Skriv datoen etter «I kraft:» som år-måned-dag, for eksempel 2027-01-31.") from None


def _read(written: str, position: Position) -> Line:
    text = " ".join(written.split())
    indent = (len(written) - len(written.lstrip())) // len(_INDENT)
    if heading := re.fullmatch(r"#+(?: (.*))?", text):
        opening = section_opening(heading[1] or "") or point_opening(heading[1] or "")
        return Line(Role.HEADING, heading[1] or "", opening.address if opening else None)
    if pin := _PIN.match(text):
        address = parse(pin[1])
        if pin[1].strip() and address is None:
            raise Refusal(
                "«%(pin)s» er ingen adresse. Skriv for eksempel {§ 4 andre ledd}, eller {} for ingen.", pin=pin[0]
            )
        return Line(Role.PINNED, text[pin.end() :], address, indent)
    point = point_opening(text)
    in_list = (
        position.section is not None
        and point is not None
        and len(point.order) == 1
        and (indent > 0 or position.section.level is not Level.POINT)
    )
    if point and point.rest and not point.rest[0].islower() and not in_list:
        return Line(Role.TEXT, point.rest, point.address)
    return Line(Role.TEXT, text, indent=indent)


def _written(paragraphs: tuple[Paragraph, ...]) -> Iterator[str]:
    position = Position()
    depths: dict[int | None, int] = {None: -1}
    for paragraph in paragraphs:
        if paragraph.heading != position.heading:
            heading = f"## {paragraph.heading}".strip()
            position, _ = position.after(_read(heading, position))
            yield heading
        depth = depths[paragraph.number] = depths[paragraph.lead_in] + 1
        wanted = Placed(parse(paragraph.address or ""), paragraph.text, paragraph.heading, depth)
        line = next(line for line in _spellings(wanted) if position.after(_read(line, position))[1] == wanted)
        position, _ = position.after(_read(line, position))
        yield line


def _spellings(paragraph: Placed) -> Iterator[str]:
    """Ways to write a paragraph, the plainest first. The last one always reads back right."""
    indent = _INDENT * paragraph.depth
    if not _PIN.match(paragraph.text) and not paragraph.text.startswith("I kraft:"):
        yield indent + paragraph.text
    level, value = paragraph.address.parts[-1] if paragraph.address else (Level.BULLET, "")
    markers = {Level.POINT: value, Level.SUBSECTION: f"({value})", Level.LETTER: f"{value})", Level.NUMBER: f"{value}."}
    yield f"{indent}{markers.get(level, '-')} {paragraph.text}"
    yield f"{indent}{{{paragraph.address or ''}}} {paragraph.text}"
