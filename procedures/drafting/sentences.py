"""Cuts a description into verbatim pieces: sentences, list items, and the halves of a sentence with two demands."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lynus.norwegian.cues import cue, says

MARKER = re.compile(r"\s*(?:[-–—•*#·▪◦●○■□☐✓>]+\s*|\[[ x]?\]\s*|(?:o|\(?\d\d?(?:\.\d\d?)*[.):]|\(?[a-z][.)])\s+)+")
STOP = re.compile(r"(?P<word>[\w.]*)[»\")]*(?:[.!?]+[»\")]*(?=\s+(?P<next>\S)))")
COMMENTS = ("habit", "own_work", "discretion")
NOTE_LENGTH = 120
JOINT = re.compile(r",? og |; ")


class Piece(NamedTuple):
    text: str
    listed: bool  # it opens an item in a list


def sentences(description: str) -> list[str]:
    return [piece.text for piece in pieces(description)]


def pieces(description: str) -> list[Piece]:
    found = []
    for paragraph in _paragraphs(description):
        marker = MARKER.match(paragraph)
        body = paragraph[marker.end() if marker else 0 :]
        # In a note-like item every full stop may be an abbreviation's.
        wholes = [body] if marker and body[:1].islower() and len(body) < NOTE_LENGTH else _sentences(body)
        texts = [half for whole in wholes for half in _demands(whole)]
        found += [Piece(text.strip(), bool(marker) and not n) for n, text in enumerate(texts) if re.search(r"\w", text)]
    return found


def _paragraphs(description: str) -> list[str]:
    paragraphs = [""]
    for line in description.splitlines(keepends=True):
        if _wraps(paragraphs[-1], line):
            paragraphs[-1] += line
        else:
            paragraphs.append(line)
    return paragraphs


def _wraps(above: str, line: str) -> bool:
    if not above.strip() or not line.strip():
        return False
    last = above.split()[-1]
    unfinished = last.endswith(",") or any(cue(name).fullmatch(last) for name in ("link", "at_most", "at_least"))
    if MARKER.match(line):
        return unfinished and line.lstrip()[0].isdigit()  # "senest" above "1. mars"
    return unfinished or (len(above) > 55 and (not line[0].isupper() or bool(re.search(r"[.!?]\s", line))))


def _sentences(paragraph: str) -> Iterator[str]:
    start = 0
    for stop in STOP.finditer(paragraph):
        ends = _ends_sentence(stop, uses_capitals=paragraph[:1].isupper())
        if (
            ends
            and not _in_brackets(paragraph[start : stop.end()])
            and not _goes_on(paragraph[stop.end() :][:NOTE_LENGTH])
        ):
            yield paragraph[start : stop.end()]
            start = stop.end()
    yield paragraph[start:]


def _ends_sentence(stop: re.Match[str], *, uses_capitals: bool) -> bool:
    word = stop["word"].rstrip(".")
    short = bool(cue("abbreviation").fullmatch(word)) or "." in word
    if stop["next"].isupper():
        return not short or word[-1].isdigit() or bool(cue("unit_abbreviation").fullmatch(word))
    if stop["next"] == "(" or (uses_capitals and stop["next"].islower()):
        return False
    return not short and not (word.isdigit() and len(word) < 3)


def _goes_on(rest: str) -> bool:
    """«Dette gjelder ikke barn.» and «Det slår jeg opp selv.» belong to the sentence before them."""
    following = re.split(r"[.!?]\s", rest.strip(), maxsplit=1)[0]
    comments = cue("refers_back").match(following) and any(says(name, following) for name in COMMENTS)
    return bool(cue("goes_on").match(following) or (comments and not says("new_matter", following)))


def _in_brackets(text: str) -> bool:
    return text.count("(") > text.count(")")


def _demands(sentence: str) -> Iterator[str]:
    start = 0
    for joint in JOINT.finditer(sentence):
        first = sentence[start : joint.start()]
        if cue("new_demand").match(sentence, joint.end()) and says("modal", first) and not _in_brackets(first):
            yield first
            start = joint.end()
    yield sentence[start:]
