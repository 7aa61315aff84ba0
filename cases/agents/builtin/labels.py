"""How well the words around a value fit the name that the caseworker has for it."""

import re

from cases.agents.builtin.mentions import Mention
from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import alike, terms
from procedures.drafting.calculations import YEAR

# Within each group the cues exclude one another: an income per month is not an income per year.
CONTRASTS = (
    ("per_year", "per_month", "per_week", "per_day", "per_head"),
    ("gross", "net"),
    ("with_tax", "without_tax"),
    ("one_way", "both_ways"),
    ("starting", "ending"),
)
# These change the meaning even where she has named nothing of their group.
MARKED = ("per_month", "per_day", "per_head", "net", "both_ways", "past")
STRAY_TERM = 0.08
NUMBERING = re.compile(r"^\s*(?:\d\d?[a-z]?|[A-Z])[.)]?\s+(?=[^\W\d])")


def subject(text: str) -> list[str]:
    return list(dict.fromkeys(terms(without("neutral", text)) or terms(text)))


def head(name: str) -> str:
    """The term that a name is mainly about: «kostnad» in «samlet byggekostnad for huset»."""
    return (subject(cue("preposition").split(without("relative_clause", name))[0]) or subject(name) or [""])[-1]


def holds(term: str, text: str) -> bool:
    return any(alike(term, other) for other in terms(text))


def coverage(name: str, text: str) -> float:
    sought = subject(name)
    return sum(holds(term, text) for term in sought) / len(sought) if sought else 0.0


def strays(name: str, label: str) -> int:
    """How many of a label's terms the name does not account for."""
    return sum(not holds(term, name) for term in terms(without("neutral", label)))


def fit(name: str, mention: Mention, title: str = "") -> float:
    """«Sum utgifter» under the title «Budsjett» fits «budsjetterte utgifter»."""
    return coverage(name, f"{mention.words} {title}") - STRAY_TERM * min(3, strays(name, mention.words))


def contradicts(name: str, words: str, setting: str = "") -> bool:
    """The setting, a sentence or a title, gives the year where the words themselves give none."""
    for group in CONTRASTS:
        asked, said = ({each for each in group if says(each, text)} for text in (name, words))
        if asked and said and not asked & said:
            return True
    years, stated = set(YEAR.findall(name)), set(YEAR.findall(words) or YEAR.findall(setting))
    if years and stated:
        return not years & stated
    return any(says(each, words) and not says(each, name) for each in MARKED if each != "past" or not years)


def bare(label: str) -> str:
    """A label less the form's numbering."""
    return NUMBERING.sub("", label).strip(" :")


def is_taught(hints: list[str], words: str) -> bool:
    """Whether a reviewer has pointed at these words before, in whatever spelling."""
    return bool(words) and any(_key(hint) == _key(words) for hint in hints)


def _key(words: str) -> tuple[list[str], list[str]]:
    return terms(words) or words.lower().split(), re.findall(r"\d+", bare(words))
