"""Names a rule so that it can be found again in the same regulations elsewhere, and finds it."""

import re
from collections import defaultdict
from functools import lru_cache

from lynus.refusal import Refusal
from regulations.references import look_up, references
from regulations.rulebook import Rule, Rulebook
from regulations.search import search

OPENING_WORDS = 8
_CITATION = re.compile(
    r"""(?P<address>.*?) ?(?:[«"“](?P<words>.*?)(?: ?…| ?\.\.\.)?[»"”])? ?(?:\((?P<nth>\d+)\. treff\))?"""
    r" ?(?:\[(?P<title>.*)\])?"
)


def cite(rule: Rule, rulebook: Rulebook) -> str:
    """The address, and only as much more as it takes: the opening words, which hit it is, and the regulation."""
    title = _spaced(rule.regulation) if len(rulebook.editions) > 1 else ""
    address, words = rule.address or "", ""
    if not address or len(_matches(rulebook, address, "", title)) > 1:
        words = " ".join(re.sub('[«»"“”]', " ", rule.text).split()[:OPENING_WORDS])
    hits = _matches(rulebook, address, words, title)
    nth = f"({hits.index(rule) + 1}. treff)" if len(hits) > 1 else ""
    return " ".join(filter(None, [address, words and f"«{words} …»", nth, title and f"[{title}]"]))


def find(citation: str, rulebook: Rulebook) -> list[Rule]:
    """An address with no opening words gives all the paragraphs at it, or under it."""
    parts = _CITATION.fullmatch(_spaced(citation))
    assert parts, "every part of the pattern is optional"
    address, words, title = (parts[name] or "" for name in ("address", "words", "title"))
    hits = _matches(rulebook, address, words, title)
    if parts["nth"]:
        hits = hits[int(parts["nth"]) - 1 :][:1]
    if not hits and not words and all(each.rules for each in references(address, rulebook)):
        named = (rule for each in references(address, rulebook) for rule in each.rules)
        hits = [rule for rule in named if _key(title) in _key(rule.regulation)]
    if not hits:
        raise Refusal(
            "Fant ikke «%(basis)s» i regelverket. Rett hjemmelen, eller oppgi rett regelverk.", basis=citation
        )
    if len({rule.place if words else rule.place.edition for rule in hits}) > 1:
        example = cite(hits[0], rulebook)
        raise Refusal(
            "«%(basis)s» finnes flere steder. Skriv for eksempel: %(example)s", basis=citation, example=example
        )
    return hits


def candidates(text: str, rulebook: Rulebook) -> list[Rule]:
    """The rules that a text may rest on: those that it names, and then the best hits."""
    return list(dict.fromkeys([*look_up(text, rulebook), *(hit.rule for hit in search(rulebook, text))]))


def _matches(rulebook: Rulebook, address: str, words: str, title: str) -> list[Rule]:
    address, words, title = _key(address), _key(words), _key(title)
    hits = [
        rule
        for rule in _by_address(rulebook).get(address, ())
        if (not words or _key(rule.text).startswith(words)) and title in _key(rule.regulation)
    ]
    return [rule for rule in hits if _key(rule.regulation) == title] or hits


@lru_cache(maxsize=8)
def _by_address(rulebook: Rulebook) -> dict[str, list[Rule]]:
    rules = defaultdict(list)
    for rule in rulebook.rules:
        rules[_key(rule.address or "")].append(rule)
    return rules


def _key(text: str) -> str:
    return re.sub(r'[\s«»"“”]', "", text.lower())


def _spaced(text: str) -> str:
    return " ".join(text.split())
