"""Turns of phrase that signal something, such as a duty or a denial, by their names in cues.toml."""

import re
import tomllib
from functools import cache
from pathlib import Path

from lynus.norwegian.lists import rows

_PHRASES: dict[str, str] = tomllib.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))
_FORMS = {row[0]: f"(?:{'|'.join(row)})" for row in rows("nynorsk")}


@cache
def cue(name: str) -> re.Pattern[str]:
    """Matches any of the named phrases as whole words, in bokmål or nynorsk."""
    return re.compile(rf"(?:(?<!\w)|(?!\w)){_pattern(name)}(?:(?!\w)|(?<!\w))", re.IGNORECASE)


def says(name: str, text: str) -> bool:
    return cue(name).search(text) is not None


def without(name: str, text: str) -> str:
    return " ".join(cue(name).sub(" ", text).split())


def _pattern(name: str) -> str:
    phrases = "|".join(re.split(r"\s*\n\s*| \| ", _PHRASES[name].strip()))
    # A word whose last letter is optional gets no other forms, which would make all of it optional.
    pattern = re.sub(r"<(\w+)>|P<\w+>|\\\w|\[.*?\]|[a-zæøå]+\??", _spelled_out, phrases)
    return f"(?:{pattern})"


def _spelled_out(piece: re.Match[str]) -> str:
    return _pattern(piece[1]) if piece[1] else _FORMS.get(piece[0], piece[0])
