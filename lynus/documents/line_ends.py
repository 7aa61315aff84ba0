"""Knows what the end and the start of a line say about whether a sentence runs on."""

import re
from collections.abc import Iterable

_ABBREVIATION = re.compile(
    r"(?:^|[ (])(?:jf|jfr|nr|kr|pkt|kap|ca|pr|kl|inkl|ekskl|evt|dvs|iht|f\.eks|bl\.a|org\.nr)\.$", re.I
)
SHARED_ENDING = re.compile(r"(?:og|eller|samt|and|or)\b|/")


def ends_sentence(text: str, following: str) -> bool:
    """A number's full stop ends one before "Søknaden", but not before "mars"."""
    text = text.rstrip('»")')
    if text[-2:-1].isdigit() and text[-1] == "." and not following[0].isupper():
        return False
    return text.endswith((".", "!", "?", ":")) and not _ABBREVIATION.search(text[-12:])


def unwrapped(lines: Iterable[str]) -> str:
    """Joins "til-/skudd", but keeps "barne-/og ungdom", "Nord-/Norge" and "covid-/19"."""
    parts: list[str] = []
    for line in lines:
        if parts:
            parts[-1] = _before(line, parts[-1])
        parts.append(line)
    return "".join(parts).replace("\xad", "")


def _before(line: str, last: str) -> str:
    if last.endswith("\xad"):
        last = last[:-1] + "-"
    if not last.endswith(("-", "–")) or not last[-2:-1].isalnum() or SHARED_ENDING.match(line):
        return last + " "
    is_split_word = last[-1] == "-" and line[:1].islower() and last[-3:-1].isalpha() and last[-2].islower()
    is_split_capitals = last[-1] == "-" and last[-3:-1].isalpha() and (last + line).isupper()
    return last[:-1] if is_split_word or is_split_capitals else last
