"""Cuts a description into verbatim pieces: sentences, list items, and the halves of a sentence with two demands."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import terms
from lynus.values.words import MONTHS
from procedures.drafting.bounds import limits

BULLET = r"[-–—•*#·▪◦●○■□☐✓✔➢→>|\uf000-\uf0ff]+\s*|\[[ x]?\]\s*"  # Word's own bullets are private characters
NUMBER = r"o|\d\d?(?:\.\d\d?)+(?= +[A-ZÆØÅ])|\(?\d\d?[a-z]?(?:\.\d\d?)*[.):]|\(?[a-z][.)]"
LABEL = (
    r"(?i:steg|trinn|punkt|pkt\.?) \d\d?[.:)]|\d\d? \||\[?\d\d:\d\d\]? \w+:"  # also a table's row, and a chat's line
)
MARKER = re.compile(rf"\s*(?:{BULLET}|(?:{NUMBER}|{LABEL})\s+)+")
SPEAKER = re.compile(r"^[A-ZÆØÅ]\w*: ", re.MULTILINE)
STOP = re.compile(r"(?P<word>[\w.]*)[»\")]*(?:[.!?]+[»\")]*(?=\s+(?=(?P<following>\w*))(?P<next>\S)))")
COMMENTS = ("habit", "own_work", "discretion")
NOTE_LENGTH = 120
NARROWEST, WIDEST, LONGEST_WRAP = 55, 80, 30  # a margin in characters, and a paragraph in lines
JOINT = re.compile(r",? og |[;,] ")


class Piece(NamedTuple):
    text: str
    listed: bool  # it opens an item in a list
    runs_on: bool  # it follows another piece in its paragraph
    earlier: str  # what its own sentence says before it, when that is cut in two


def whole_sentences(text: str) -> list[str]:
    """Whole sentences, for text that is not hers: an application's or a rule's."""
    return [sentence.strip() for sentence in _sentences(text) if sentence.strip()]


def sentences(description: str) -> list[str]:
    return [piece.text for piece in pieces(description)]


def pieces(description: str) -> list[Piece]:
    found = []
    speakers = tuple(
        name
        for name, turns in Counter(SPEAKER.findall(description)).items()
        if turns > 2 and not says("topic_label", name)
    )
    for paragraph in _paragraphs(description):
        marker = SPEAKER.match(paragraph) if paragraph.startswith(speakers) else MARKER.match(paragraph)
        is_item = bool(marker) or paragraph.startswith("\t")
        body = paragraph[marker.end() if marker else 0 :]
        # In a note-like item every full stop may be an abbreviation's.
        wholes = [body] if marker and body[:1].islower() and len(body) < NOTE_LENGTH else _sentences(body)
        halves = [(whole, half.strip()) for whole in wholes for half in _demands(whole) if re.search(r"\w", half)]
        found += [
            Piece(text, is_item and not n, n > 0, whole.partition(text)[0].strip())
            for n, (whole, text) in enumerate(halves)
        ]
    return found


def _paragraphs(description: str) -> list[str]:
    paragraphs: list[str] = []
    lines = description.splitlines(keepends=True)
    width = max((len(line.rstrip()) for line in lines), default=0)
    for at, line in enumerate(lines):
        if at and _wraps(lines[at - 1], lines[at:], width):
            paragraphs[-1] += line
        else:
            paragraphs.append(line)
    return paragraphs


def _wraps(above: str, below: list[str], width: int) -> bool:
    """Prose that is broken at the margin goes on to a full stop. In notes, each line stands alone."""
    line = below[0]
    if not above.strip() or not line.strip():
        return False
    last = above.split()[-1]
    dangles = any(cue(name).fullmatch(last) for name in ("link", "at_most", "at_least"))
    unfinished = last.endswith(",") or (dangles and not says("closing_particle", above.rstrip()))
    if MARKER.match(line):
        return unfinished and line.lstrip()[0].isdigit()  # "senest" above "1. mars"
    rest = "".join([line, *takewhile(lambda other: other.strip() and not MARKER.match(other), below[1:LONGEST_WRAP])])
    is_full = len(above) > NARROWEST and len(above) + len(line.split()[0]) > min(width, WIDEST) * 0.8
    ends = rest.rstrip()[-1] in ".!?:" and not rest[0].isupper()
    hangs = line[0].isspace() and line.lstrip()[0].islower() and not above[0].isspace()
    stops = rest.rstrip()[-1] in ".!?:" and bool(re.search(r"[.!?]\s", line))
    return (unfinished and not line.lstrip()[0].isupper()) or (is_full and (ends or hangs or stops or unfinished))


def _sentences(paragraph: str) -> Iterator[str]:
    start = 0
    for stop in STOP.finditer(paragraph):
        ends = _ends_sentence(stop, uses_capitals=paragraph[:1].isupper())
        if (
            ends
            and not _in_brackets(paragraph[start : stop.end()])
            and not _goes_on(paragraph[stop.end() :][:NOTE_LENGTH], asked="?" in stop[0])
        ):
            yield paragraph[start : stop.end()]
            start = stop.end()
    yield paragraph[start:]


def _ends_sentence(stop: re.Match[str], *, uses_capitals: bool) -> bool:
    word = stop["word"].rstrip(".")
    short = bool(cue("abbreviation").fullmatch(word)) or "." in word
    if word.isdigit() and stop["following"].lower() in MONTHS:
        return False
    if stop["next"].isupper():
        return not short or word[-1].isdigit() or bool(cue("unit_abbreviation").fullmatch(word))
    if stop["next"] == "(" or (uses_capitals and stop["next"].islower()):
        return False
    return not short and not (word.isdigit() and len(word) < 3)


def _goes_on(rest: str, *, asked: bool) -> bool:
    """«Dette gjelder ikke barn.» and «Det slår jeg opp selv.» belong to the sentence before them."""
    following = re.split(r"[.!?]\s", rest.strip(), maxsplit=1)[0]
    is_short = len(following.split()) < 4 and not says("checking", following)
    is_remark = cue("refers_back").match(following) or is_short or (asked and "?" not in rest[: len(following) + 1])
    if says("habit", following) and not (says("modal", following) or says("attached", following) or limits(following)):
        return not says("new_matter", following.partition(",")[0]) and not says("requiring", following)
    comments = is_remark and any(says(name, following) for name in COMMENTS)
    return bool(cue("goes_on").match(following) or (comments and not says("new_matter", following)))


def _in_brackets(text: str) -> bool:
    return text.count("(") > text.count(")")


def _demands(sentence: str) -> Iterator[str]:
    start = 0
    for joint in JOINT.finditer(sentence):
        first, rest = sentence[start : joint.start()], sentence[joint.end() :]
        if not _in_brackets(first) and (_has_two_duties(first, joint[0], rest) or _has_two_checks(first, rest)):
            yield first
            start = joint.end()
    yield sentence[start:]


def _has_two_duties(first: str, joint: str, rest: str) -> bool:
    if rest.startswith("at ") and says("that", first):  # «at ..., at ... og at ...»
        return True
    if cue("further_verb").match(rest) and (says("modal", first) or cue("further_verb").match(first)):
        return bool(limits(JOINT.split(rest, maxsplit=1)[0])) and not says("either", first)
    return joint != ", " and bool(cue("new_demand").match(rest)) and says("modal", first) and not says("so", first)


def _has_two_checks(first: str, rest: str) -> bool:
    """Each half has a limit or an attachment of its own, and neither is the other's condition."""
    second = JOINT.split(rest, maxsplit=1)[0]
    is_condition = "," not in first and any(cue(opening).match(first) for opening in ("if", "inverted", "case_heading"))
    if is_condition or cue("dependent").match(second) or says("exception", second):
        return False
    if says("attached", second) and says("known_paper", second):
        return bool(limits(first)) and not says("attached", first)
    # «Minst 6 og høyst 19 år» names nothing before its second limit.
    named = [limit for limit in limits(second) if terms(limit.before)]
    counted = [limit for limit in limits(second) if terms(without("measure", limit.after))]
    has_own = (
        named
        or (counted and not limits(first))
        or any(terms(one.after) or one.value.kind is not each.value.kind for each in counted for one in limits(first))
    )
    return bool(has_own) and (says("attached", first) or bool(limits(first)))
