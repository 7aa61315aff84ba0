"""Gathers a word processor's or a web page's paragraph, piece by piece, and makes blocks of it."""

import re
from dataclasses import dataclass, field, replace

from lynus.documents.blocks import Block, Kind, Notice
from lynus.documents.counters import BULLET
from lynus.documents.lines import LONGEST_HEADING, PLAIN_SIGNS, TICK, box, clean, item, may_head
from lynus.documents.looks import Look, shown
from lynus.documents.wrapping import paragraph_blocks

DATE = re.compile(r"\d\.\d\d?\.\d{4}|\d\. \w+ \d{4}")
_LINE = 11  # points


@dataclass
class Flow:
    """The blocks of a body, a cell or a note, and the paragraph that is being read."""

    notices: set[Notice]
    blocks: list[Block] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    marker: str = ""  # the automatic number or bullet that the next paragraph opens with
    level: int = 0
    afloat: list[tuple[bool, str]] = field(default_factory=list)  # boxes, and whether each lies below the paragraph
    bold: bool = True  # whether all of the paragraph is
    stressed: bool = True  # whether all of the flow is

    def write(self, text: str, look: Look) -> None:
        text = shown(text if text.isprintable() else text.translate(PLAIN_SIGNS), look, self.notices)
        self.pieces.append(text)
        if not look.bold and text.strip():
            self.bold = self.stressed = False

    def write_answer(self, value: str, look: Look) -> None:
        """What stands last before a field is its label, also when it has a paragraph of its own."""
        written = "".join(self.pieces).rstrip()
        if not written and self.blocks and _is_caption(self.blocks[-1]):
            written = self.blocks.pop().text
        self.pieces = [written.removesuffix(":") + ":"] if written else []
        self.write(f" {clean(value)}\n", replace(look, bold=False))

    def draw_box(self, held: str, look: Look, *, drop: float | None) -> bool:
        """Takes a small shape for a tick box, unless it holds words. `drop` is how far down a floating one lies."""
        if held.strip() and not TICK.fullmatch(held.strip()):
            return False
        sign = box(bool(held.strip()))
        if drop is None:
            self.write(f" {sign} ", look)
        elif look.notice is None:
            # Only a drawn page shows what it stands beside, and whether some strokes lie on it.
            self.notices.add(Notice.UNREAD_PICTURE)
            self.afloat.append((drop > _LINE, sign))
        return True

    def end_paragraph(self, heading: int = 0) -> None:
        text = "".join(self.pieces)
        if any(map(str.isalnum, text)) or clean(text):
            text = self._with_box(text) if self.afloat else text
            self.blocks += self._blocks(text, heading)
            self.marker, self.level = "", 0
        else:
            self.afloat = [(False, sign) for _, sign in self.afloat]
        self.pieces, self.bold = [], True

    def end_numbered(self, heading: int) -> None:
        """In a word processor a number stands also where no text follows it, as "§ 4" does above its paragraphs."""
        if self.marker not in ("", BULLET) and not clean("".join(self.pieces)):
            self.pieces, self.marker = [self.marker], ""
        self.end_paragraph(heading)
        self.marker = ""

    def _with_box(self, text: str) -> str:
        """Of several floating boxes on a line none is known to be the ticked one, so the line counts as unanswered."""
        here = [sign for below, sign in self.afloat if not below]
        self.afloat = [(False, sign) for below, sign in self.afloat if below]
        return f"{here[0] if len(here) == 1 else box(False)} {text}" if here else text

    def _blocks(self, text: str, heading: int) -> list[Block]:
        if heading and not _is_prose(title := clean(f"{self.marker} {text}")):
            return [Block(title, Kind.HEADING, heading)]
        first, *rest = paragraph_blocks(f"{self.marker} {text.strip()}".split("\n"))
        if self.marker and first.kind != Kind.HEADING and not self.marker.startswith("§"):
            first = item(first.text, self.level)
        if self.bold and not rest and _can_be_heading(first):
            first = replace(first, kind=Kind.HEADING, level=0)
        return [first, *rest]


def as_notes(blocks: list[Block]) -> list[Block]:
    return [replace(block, kind=Kind.FOOTNOTE, level=0) for block in blocks]


def _is_caption(block: Block) -> bool:
    return block.kind in (Kind.TEXT, Kind.HEADING) and not block.level and not block.text.endswith(".")


def _is_prose(text: str) -> bool:
    """Writers set whole paragraphs in a heading's style to get its numbering."""
    return text.endswith(".") and len(text) > (LONGEST_HEADING if text.startswith("§") else 40)


def _can_be_heading(block: Block) -> bool:
    numbered_or_plain = block.kind == Kind.TEXT or block.text[0].isdigit()
    return numbered_or_plain and not block.label and may_head(block.text) and not DATE.search(block.text)
