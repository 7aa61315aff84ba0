"""The ids that agents cite by, [R12] and [A3]: resolving them, and keeping other text from posing as one."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

from cases.agents.answers import Shown
from cases.agents.application import Passage
from cases.agents.results import Fault, Rejected
from regulations.rulebook import Rule

ID = re.compile(r"\[([RA])(\d+)\]")
_LOOSE = re.compile(r"\b([RA])(\d+)\b|(?<=\[) ?([RAra]) ?-?(\d+)\b")
_RUN = re.compile(r"(?<=\[)([RA])\d+(?:(?:, ?|[-–])\d+)+(?=\])")
_GROUP = re.compile(rf"[\[(【] ?((?:{ID.pattern}(?:[ ,;–-]|og)*)+)[\])】]")
_NESTING = re.compile(rf"\[((?:[^][]*{ID.pattern})+[^][]*)\]")
_LOOK_ALIKE = re.compile(r"\[ ?(?:[^\W\d]{0,2}\W?\d[^]\s]{0,3}|[RA]\W*\w?) ?\](?!\w)")  # "[1]", "[B3]", "[A3a]"
_UNUSUAL = re.compile(r"[^\w .,:;()/§-]")
_SQUARE = re.compile("SQUARE BRACKET|LENTICULAR BRACKET|TORTOISE SHELL BRACKET")


def bracketed(text: str) -> str:
    """Spells every id alike, so that "(A3, A4)", "[A3-5]" and "[r 12]" are checked and shown like "[A3]"."""
    text = _RUN.sub(lambda run: re.sub(r"\b(?=\d)", run[1], run[0]), text)
    spelled = _LOOSE.sub(lambda id: f"[{(id[1] or id[3]).upper()}{int((id[2] or id[4])[:12])}]", text)
    return _NESTING.sub(r"(\1)", _GROUP.sub(lambda group: group[1].strip(), spelled))


def within(text: str) -> dict[str, list[str]]:
    """The ids in a bracketed text, by their letter."""
    if _LOOK_ALIKE.search(ID.sub("", text)):
        raise Rejected(Fault.UNKNOWN_SOURCE)
    return {letter: [id[0] for id in ID.finditer(text) if id[1] == letter] for letter in "RA"}


def rules(ids: Iterable[str], shown: Shown) -> list[Rule]:
    return [shown.task.rulebook.numbered(number) for number in _numbers(ids, "R", shown.rules)]


def passages(ids: Iterable[str], shown: Shown) -> list[Passage]:
    return [shown.task.application.passages[number] for number in _numbers(ids, "A", shown.passages)]


def _numbers(ids: Iterable[str], letter: str, shown: Collection[int]) -> list[int]:
    matches = [re.fullmatch(rf"\[?{letter}(\d{{1,9}})\]?", id.strip()) for id in ids]
    numbers = [int(match[1]) for match in matches if match and int(match[1]) in shown]
    if len(numbers) < len(matches):
        raise Rejected(Fault.UNKNOWN_SOURCE)
    return list(dict.fromkeys(numbers))


def defused(text: str) -> str:
    """The text on one line, with no invisible characters, no tags and nothing that looks like a square bracket."""
    visible = _UNUSUAL.sub(lambda character: _harmless(character[0]), text)
    # Chat templates mark whose turn it is with tags, which local servers also read inside a message.
    return re.sub(r"<(?=[^\s\d=])", "‹", " ".join(visible.split()))


@lru_cache(maxsize=1024)
def _harmless(character: str) -> str:
    if character.isspace():
        return " "
    if _SQUARE.search(name := unicodedata.name(character, "")):
        return "(" if "LEFT" in name else ")"
    return character if character.isprintable() else ""
