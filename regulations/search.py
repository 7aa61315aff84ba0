"""Finds the paragraphs behind a sentence in everyday words, with no model."""

import heapq
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from lynus.norwegian.words import stem, terms
from regulations.paragraphs import Numbered
from regulations.rulebook import Rule, Rulebook

_SATURATION = 1.2
_LENGTH_WEIGHT = 0.75
_GRAM = 4

# What counts beside the query's own words, which count 1.
_LEGAL_WORDS, _TERMS, _SECTION = 0.5, 0.5, 0.3
# Holds back text with no address, and a list's further items, so that twenty hits show twenty rules.
_HELD_BACK = 0.7


class Hit(NamedTuple):
    rule: Rule
    score: float


class Index:
    """BM25 over pieces of words, which lets inflections, compounds and both written standards meet.

    Only the vocabulary is cut into pieces, not every text, so a long law is quick to load.
    """

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts_with: dict[str, list[int]] = defaultdict(list)
        lengths = []
        for at, text in enumerate(texts):
            words = _words(text)
            lengths.append(sum(map(len, words)))
            for word in words:
                self._texts_with[word].append(at)
        self._words_with: dict[str, list[str]] = defaultdict(list)
        for word in self._texts_with:
            for gram in _grams(word):
                self._words_with[gram].append(word)
        usual = sum(lengths) / len(lengths) if any(lengths) else 1
        self._damping = [_SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * length / usual) for length in lengths]

    def scores(self, query: str) -> list[float]:
        """One score for each text, in their order; 0 where nothing matches."""
        scores = [0.0] * len(self._damping)
        for gram in dict.fromkeys(gram for word in _words(query) for gram in _grams(word)):
            counts = Counter(at for word in self._words_with.get(gram, ()) for at in self._texts_with[word])
            rarity = math.log(1 + (len(scores) - len(counts) + 0.5) / (len(counts) + 0.5))
            for at, count in counts.items():
                scores[at] += rarity * count / (count + self._damping[at])
        return scores


class _Views:
    """The same rules seen three ways: as written, as folded terms, and section by section."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self._written = Index(
            f"{rule.heading} {rule.lead_in.text if rule.lead_in else ''} {rule.text}" for rule in rules
        )
        self._terms = Index(" ".join(terms(f"{rule.heading} {rule.text}")) for rule in rules)
        sections: dict[tuple[str, str], list[str]] = {}
        for rule in rules:
            sections.setdefault((rule.place.edition, rule.heading), [rule.heading]).append(rule.text)
        places = {key: at for at, key in enumerate(sections)}
        self._section_of = [places[rule.place.edition, rule.heading] for rule in rules]
        self._sections = Index(map(" ".join, sections.values()))

    def scores(self, query: str) -> list[float]:
        written, legal = self._written.scores(query), self._written.scores(_legal_words(query))
        own = _scaled([one + _LEGAL_WORDS * other for one, other in zip(written, legal, strict=True)])
        folded, sections = _scaled(self._terms.scores(" ".join(terms(query)))), _scaled(self._sections.scores(query))
        return [
            score + _TERMS * term + _SECTION * sections[section] if score or term else 0
            for score, term, section in zip(own, folded, self._section_of, strict=True)
        ]


def search(rulebook: Rulebook, query: str, limit: int = 20) -> list[Hit]:
    scores = _views(tuple(rulebook.editions.values())).scores(unicodedata.normalize("NFC", query))
    found = sorted(
        (Hit(*each) for each in zip(rulebook.rules, scores, strict=True) if each[1]), key=_score, reverse=True
    )
    shown: Counter[int] = Counter()
    hits = []
    for rule, score in found:
        subsection = _outermost(rule).number
        hits.append(Hit(rule, score * _HELD_BACK ** (min(shown[subsection], 2) + (rule.address is None))))
        shown[subsection] += 1
    return heapq.nlargest(limit, hits, key=_score)


@lru_cache(maxsize=8)
def _views(editions: tuple[Numbered, ...]) -> _Views:
    return _Views(Rulebook(editions).rules)


def _score(hit: Hit) -> float:
    return hit.score


def _outermost(rule: Rule) -> Rule:
    return _outermost(rule.lead_in) if rule.lead_in else rule


def _scaled(scores: list[float]) -> list[float]:
    best = max(scores, default=0) or 1
    return [score / best for score in scores]


def _legal_words(query: str) -> str:
    return " ".join(_thesaurus().get(stem(word), "") for word in _words(query))


@cache
def _thesaurus() -> dict[str, str]:
    lines = Path(__file__).with_name("everyday_words.txt").read_text(encoding="utf-8").splitlines()
    pairs = (line.split("=") for line in lines if not line.startswith("#"))
    return {stem(word): legal for everyday, legal in pairs for word in everyday.split()}


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _grams(word: str) -> list[str]:
    padded = f" {word} "
    return [padded[at : at + _GRAM] for at in range(max(1, len(padded) - _GRAM + 1))]
