"""Tells what a line of text is: a list item, a labelled value, a section's heading or plain text."""

import re
import unicodedata
from dataclasses import replace
from datetime import date, timedelta

from lynus.documents.blocks import Block, Kind

LONGEST_LABEL = 120
LONGEST_HEADING = 100
SMALLEST_BOX, LARGEST_BOX = 6.5, 26  # the side of a tick box, in points

MONTH = r"(?i:jan(?:uar)?|feb(?:ruar)?|mars?|apr(?:il)?|mai|ju[nl]i?|aug(?:ust)?|sept?|okt|nov|des|\w+[mo]ber)\b"
# What makes "1." a date or a count, and no list marker.
COUNTED = rf"(?:{MONTH}|(?:og|til|eller|[-–]) \d|(?:ledd|punktum|klasse|trinn|kvartal|halvår|etasje|gangs?)\b)"
MARKER = re.compile(
    r"(?:[•◦▪●○■·*–-]"
    r"|\(?(?:\d{1,3}[a-z]?|[a-zæøåA-Z]|[ivx]{2,5}|[IVX]{2,5})\)"
    rf"|(?:\d{{1,3}}[a-z]?|[a-zæøåA-Z]|[ivx]{{2,5}}|[IVX]{{2,5}})\.(?!\s+{COUNTED})"
    r"|[1-9]\d?(?:\.[1-9]\d?){1,4}\.?(?!\s+(?:mill|kr\b|prosent|%))"
    r")(?=\s|$)"
)
SECTION = re.compile(r"(?:§|(?i:kapittel|kap\.))\s*(?:\d+(?:-\d+)*(?: ?[a-z]\b)?|[IVX]+\b)[.:]?(?:\s+(?![a-zæøå])|$)")
REFERRING = re.compile(r"(?:§|\b(?:punkt|pkt\.?|nr\.|bokstav|kapittel|kap\.|jf\.))$")  # a number comes next
BOX = re.compile(r"[☐☑☒]|\[[ xX]?\]")
TICK = re.compile(r"[xXvV×✓✔✗✘☒☑]")  # what people type in a box that is drawn
# Word takes its bullets and boxes from symbol fonts, which have them at private code points.
_SIGNS = {"•": "B7 A7 D8 76", "–": "2D", "☐": "A8 6F 71 72 A3", "☒": "FE FD FB 78 52 54", "✓": "FC"}
SYMBOLS = {f"F0{code}": sign for sign, codes in _SIGNS.items() for code in codes.split()}
PLAIN_SIGNS = {int(code, 16): sign for code, sign in SYMBOLS.items()}
COLON = re.compile(r":(?: |$)|(?<=[^\W\d]{3}):(?=\d)")
SENTENCE_BREAK = re.compile(r"[a-zæøå]{5}[.!] [A-ZÆØÅ]")
GAP = re.compile(r"\t\s*| {3}\s*|[._…]{4,}|___")
FIELD_SIGNS = (":", "\t", "   ", "..", "__", "…", "[", "☐", "☑", "☒")  # far quicker to rule out than the patterns
# A spreadsheet's date that has lost its format is a count of days. Only the label tells it from an amount.
SERIAL = re.compile(r"[1-5]\d{4}(?:[.,]\d{4,}|[.,]\d)?")
DATE_LABEL = re.compile(
    r"(?i)(?<!til )(?<!per )(?<!pr\. )\b(?:\w*dato|date|\w*frist|født|fødd)(?: (?:for|mottatt|motteke|sendt)\b[^–]*)?$"
)
DAY_ZERO = date(1899, 12, 30)
UNSEEN = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\U000e0000-\U000e007f]")


def clean(text: str) -> str:
    """One line with single spaces, less the characters that take no room."""
    if not text.isprintable() or "  " in text:  # most text is spared these slow steps
        text = " ".join(UNSEEN.sub("", text).split())
    return unicodedata.normalize("NFC", text.strip())


def is_box_sized(width: float, height: float) -> bool:
    return SMALLEST_BOX <= min(width, height) <= LARGEST_BOX and max(width, height) < 1.35 * min(width, height)


def box(ticked: bool) -> str:
    return "☒" if ticked else "☐"


def field(label: str, value: str, level: int = 0) -> Block:
    label = clean(label).rstrip(": ")
    if not label:
        return Block(clean(value))
    value = clean(value)
    if SERIAL.fullmatch(value) and DATE_LABEL.search(label):
        value = f"{DAY_ZERO + timedelta(int(value[:5])):%d.%m.%Y} ({value})"
    return Block(f"{label}: {value}", Kind.FIELD, level, label)


def is_label(text: str) -> bool:
    return len(text) <= LONGEST_LABEL and any(map(str.isalpha, text)) and not SENTENCE_BREAK.search(text)


def is_title(text: str) -> bool:
    """Whether the line is short and open-ended enough to be a heading, if it is set like one."""
    return len(text) <= LONGEST_HEADING and not text.endswith((".", ",", ";", ":")) and any(map(str.isalpha, text))


def may_head(text: str) -> bool:
    """For a line that is set like a heading. A numbered one may end in a full stop: "§ 1. Lovens formål."."""
    return is_title(text.removesuffix(".") if re.match(r"§|\d\d?\.? ", text) and len(text) < 80 else text)


def line_blocks(line: str, level: int = 0) -> list[Block]:
    """The blocks of one paragraph: one, or several where a form has fields side by side."""
    text = clean(line)
    if not text:
        return []
    if section := SECTION.match(text):
        return [Block(text, Kind.HEADING if section.end() == len(text) or is_title(text) else Kind.TEXT)]
    if MARKER.match(text):
        return [item(text, level)]
    if not any(sign in line for sign in FIELD_SIGNS):
        return [Block(text)]
    return _spaced_fields(line) or [_labelled(text) or _ticked(text) or Block(text)]


def item(text: str, level: int) -> Block:
    """A list item. It has a label too if it is a form's numbered question with its answer."""
    return replace(_labelled(text) or Block(text), kind=Kind.ITEM, level=level)


def _labelled(text: str) -> Block | None:
    colon = COLON.search(text, 0, LONGEST_LABEL + 3)
    label, value = (text[: colon.start()], text[colon.end() :]) if colon else ("", "")
    if not colon and (first := BOX.search(text)):
        start = _first_option(text, first.start())
        label, value = text[:start], text[start:]
    return field(label, value) if value and is_label(label) and not BOX.match(label) else None


def _first_option(text: str, first_box: int) -> int:
    """In "Eier du båten? Ja ☐ Nei ☒" each box follows its words, so the first words are no part of the question."""
    *captions, last = re.split(r"[☐☑☒]|\[[ xX]\]", text)
    if last.strip() or len(captions) < 2:
        return first_box
    return captions[0].rfind("?") + 1 or captions[0].rstrip().rfind(" ") + 1


def _ticked(text: str) -> Block | None:
    first = BOX.match(text)
    if first and len(BOX.findall(text)) == 1 and text[first.end() :].strip(": "):
        return field(text[first.end() :], box(first[0].strip("[ ]☐") != ""))
    return None


def _spaced_fields(line: str) -> list[Block]:
    """Fields that are set apart by tabs, wide spaces or dotted lines."""
    parts = [text for part in GAP.split(line) if (text := clean(part))]
    if len(parts) < 2 or BOX.search(line):
        return []
    if len(parts) == 2 and ":" not in line and is_label(parts[0]) and is_title(parts[0]) and len(parts[1]) < 40:
        return [field(parts[0], parts[1])]
    joined = re.sub(r":\n(?![^\n]*:(?:\s|$))", ": ", "\n".join(parts)).split("\n")
    fields = [field(part, "") if part.endswith(":") and is_label(part) else _labelled(part) for part in joined]
    return [block for block in fields if block] if all(fields) else []
