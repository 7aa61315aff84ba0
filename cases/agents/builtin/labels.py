"""How well the words around a value fit the name that the caseworker has for it."""

import re

from cases.agents.builtin.mentions import Mention
from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.names import coverage, head, holds, strays, subject
from lynus.norwegian.words import stem, terms
from procedures.drafting.times import YEAR

# Within each group the cues exclude one another: an income per month is not an income per year.
CONTRASTS = (
    ("per_year", "per_month", "per_week", "per_day", "per_head"),
    ("gross", "net"),
    ("with_tax", "without_tax"),
    ("one_way", "both_ways"),
    ("starting", "ending"),
)
# These change the meaning even where she has named nothing of their group.
MARKED = ("per_month", "per_day", "per_head", "net", "both_ways", "over_years")
THINGS = (
    "own_funds",
    "whole_cost",
    "built",
    "departure",
    "purchase",
    "attendance",
    "area",
    "starting",
    "ending",
    "settled",
    "founded",
)
DISTINCT = ("built", "settled", "purchase", "long", "wide", "high")
STRAY_TERM = 0.08
NUMBERING = re.compile(r"^\s*(?:\d\d?[a-z]?|[A-Z])[.)]?\s+(?=[^\W\d])")


def fit(name: str, mention: Mention, title: str = "") -> float:
    """«Sum utgifter» under the title «Budsjett» fits «budsjetterte utgifter»."""
    if _same_thing(name, mention.words):
        return 1.0 - STRAY_TERM * min(3, strays(name, without(_same_thing(name, mention.words), mention.words)))
    return coverage(name, f"{mention.words} {title}") - STRAY_TERM * min(3, strays(name, mention.words))


def likeness(name: str, words: str) -> float:
    return 1.0 if _same_thing(name, words) else coverage(name, words)


def is_about(name: str, words: str) -> bool:
    return bool(_same_thing(name, words)) or holds(head(name), words)


def _same_thing(name: str, words: str) -> str:
    """Which of the things with many names both are, when the name is little else."""
    both = (thing for thing in THINGS if says(thing, name) and says(thing, words))
    return next((thing for thing in both if len(subject(without(thing, name))) <= 1 + (thing == "settled")), "")


def is_another_thing(name: str, words: str) -> bool:
    """A width is no length, and the year of moving in or of an extension is not the year of building."""
    asked, said = ({thing for thing in DISTINCT if says(thing, text)} for text in (name, words))
    return bool(asked) and (bool(said and not asked & said) or _is_of_a_part(words, name))


def _is_of_a_part(words: str, name: str) -> bool:
    return any(not holds(term, name) for part in cue("a_part").findall(words) for term in terms(part))


def contradicts(name: str, words: str, setting: str = "", context: str = "", is_year: bool = False) -> bool:
    """The setting, a sentence or a title, gives the year where the words give none; the context fills out the name."""
    for group in CONTRASTS:
        asked, said = ({each for each in group if says(each, text)} for text in (name, words))
        asked = asked or {each for each in group if says(each, context) and group[0] != "starting"}
        if asked and said and not asked & said:
            return True
    years, stated = set(YEAR.findall(name)), set(YEAR.findall(words) or YEAR.findall(setting))
    if _is_of_a_part(words, f"{name} {context}"):
        return True
    if says("hourly", name) and not says("hourly", words):
        return True
    if is_year:
        return says("rebuilt", words)
    if years and stated:
        return not years & stated
    # An income is always last year's.
    marked = MARKED if years or says("personal", name) else (*MARKED, "past")
    return any(says(each, words) and not says(each, f"{name} {context}" if each != "past" else name) for each in marked)


def bare(label: str) -> str:
    """A label less the form's numbering."""
    return NUMBERING.sub("", label).strip(" :•*-")


def is_taught(hints: list[str], words: str) -> bool:
    """Whether a reviewer has pointed at these words before, in whatever spelling."""
    return bool(words) and any(_key(hint) == _key(words) for hint in hints)


def is_like(hint: str, label: str) -> bool:
    """The same subject matter in other words, as in another edition of the form or in its export."""
    own = bare(label).rpartition(" – ")[2]
    return bool(subject(hint)) and any(set(subject(hint)) == set(subject(words)) for words in (bare(label), own))


def _key(words: str) -> list[str]:
    """Synonyms do not count here: a budget's «Sum utgifter» is not the accounts' «Sum kostnader»."""
    return [stem(word) for word in re.findall(r"\w+", without("currency", YEAR.sub("", bare(words).lower())))]
