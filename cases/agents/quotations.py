"""Finds what an agent's prose sets out as a quotation, and holds it against the sources."""

import html
import re
from collections.abc import Iterator, Sequence

from cases.agents.wording import pattern

_DOUBLE = re.compile(r"""[«»"“”„‟‹›「」『』《》〈〉❝❞〝〞]|<<|>>|</?q>|''|,,|′′""")
_SINGLE = r"['‘’‚‛`′\u0301]"  # the last is what is left of "´" after normalising
_IN_SINGLE = re.compile(rf"(?<!\w){_SINGLE}(?:(\S.*?){_SINGLE}(?!\w)|([^\W\d].*))")
_IN_BLOCK = re.compile(r"(?:^|: )> ([^\W\d][^.]*)")
_ELLIPSIS = re.compile(r"[\[(]?(?:\.\.\.|…)[\])]?")
_NEGATION = pattern("negation")


def are_true(said: str, sources: Sequence[str]) -> bool:
    """Whether every quotation stands in one of the sources. All are on one line and in lower case."""
    sources = [_bare(source) for source in sources]
    for quotation in _quotations(html.unescape(said)):
        pieces = [_bare(piece).strip(" .,;:!?") for piece in _ELLIPSIS.split(quotation)]
        if not any(_holds_in_order(source, pieces) for source in sources):
            return False
    return True


def _quotations(said: str) -> Iterator[str]:
    yield from _in_double_marks(said)
    yield from (found[1] or found[2] for found in _IN_SINGLE.finditer(_DOUBLE.sub("", said)))
    yield from _IN_BLOCK.findall(said)


def _in_double_marks(said: str) -> Iterator[str]:
    """The outermost. Writers mix the marks, so where one stands tells whether it opens or closes."""
    depth = start = 0
    for mark in _DOUBLE.finditer(said):
        before, after = said[: mark.start()][-1:], said[mark.end() :][:1]
        if not depth and (not before.isalnum() or after.isalnum()):
            depth, start = 1, mark.end()
        elif depth and before in " (" and after.isalnum():
            depth += 1
        elif depth > 1:
            depth -= 1
        else:  # a mark that nothing opened closes all that goes before it
            yield said[start : mark.start()]
            depth, start = 0, mark.end()
    if depth:
        yield said[start:]


def _bare(text: str) -> str:
    """A model is shown square brackets as round ones, may open with «[m]edlemskap», and swaps the inner marks."""
    return " ".join(re.sub(rf"[][()]|{_DOUBLE.pattern}|{_SINGLE}", "", text).split())


def _holds_in_order(source: str, pieces: Sequence[str]) -> bool:
    """Whole words only, so that «mulig» is not quoted from "umulig", and with no "ikke" left out between them."""
    at = 0
    for piece in filter(None, pieces):
        found = re.compile(rf"(?<!\w){re.escape(piece)}(?!\w)").search(source, at)
        if not found or (at and _NEGATION.search(source, at, found.start())):
            return False
        at = found.end()
    return True
