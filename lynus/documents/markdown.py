"""Reads Markdown as the page that it stands for."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from lynus.documents.blocks import Reading
from lynus.documents.decoding import decode
from lynus.documents.html import read_markup
from lynus.documents.lines import COUNTED
from lynus.documents.wrapping import Wrapping, continues, opens_block

FRONT_MATTER = re.compile(r"\A---\n((?:[\w-]+:.*\n)(?:.+\n)*?)---\n")
OPENING_DATE = re.compile(rf"^( *\d\d?)\.(?= {COUNTED})", re.MULTILINE)
EMPHASIS = re.compile(r"\*\*|__")


def read(content: bytes) -> Reading:
    text = OPENING_DATE.sub(r"\1\\.", "\n".join(decode(content).replace("\xa0", " ").splitlines()) + "\n")
    # Indented lines are list items and quotations here, never program code.
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"]).disable("code")
    tokens = parser.parse(FRONT_MATTER.sub(lambda match: match[1].replace('"', "") + "\n", text))
    _keep_numbers(tokens)
    wrapping = Wrapping.of(text.splitlines())
    for token in tokens:
        _keep_lines(token, wrapping)
    return read_markup(parser.renderer.render(tokens, parser.options, {}))


def _keep_numbers(tokens: list[Token]) -> None:
    """Rules are cited by the numbers that were typed, gaps and all, unless every item was typed as "1."."""
    typed: dict[int, str] = {}
    for token in tokens:
        if token.type == "list_item_open" and token.info and token.info != typed.get(token.level):
            token.attrSet("value", token.info)
            typed[token.level] = token.info


def _keep_lines(token: Token, wrapping: Wrapping) -> None:
    """Markdown runs lines together, but one that is a field or an "a)" item was meant as a line."""
    breaks = [child for child in token.children or () if child.type in ("softbreak", "hardbreak")]
    lines = token.content.split("\n")
    plain, start = [EMPHASIS.sub("", line) or line for line in lines], 0
    for at, child in enumerate(breaks[: len(lines) - 1], 1):
        is_own = opens_block(plain[at]) or plain[at].endswith(":")
        after_heading = lines[at - 1].startswith("**") and lines[at - 1].endswith("**")
        if after_heading or (is_own and not continues(plain[start:at], plain[at], wrapping)):
            child.type, start = "hardbreak", at
