"""Finds the paragraphs behind a sentence in everyday words, with no model."""

import heapq
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from regulations.paragraphs import Numbered
from regulations.rulebook import Rule, Rulebook

_SATURATION = 1.2
_LENGTH_WEIGHT = 0.75
_GRAM_SIZES = (3, 4, 5)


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
        damping = self._damping
        scores = [0.0] * len(damping)
        grams = dict.fromkeys(gram for word in _words(query) for gram in _grams(word))
        # Pieces that stand in the very same words score alike, so they are counted together.
        for words, times in Counter(tuple(self._words_with.get(gram, ())) for gram in grams).items():
            counts = Counter(at for word in words for at in self._texts_with[word])
            weight = times * math.log(1 + (len(scores) - len(counts) + 0.5) / (len(counts) + 0.5))
            for at, count in counts.items():
                scores[at] += weight * count / (count + damping[at])
        return scores


def search(rulebook: Rulebook, query: str, limit: int = 20) -> list[Hit]:
    scores = _index(tuple(rulebook.editions.values())).scores(query)
    best = heapq.nlargest(limit, range(len(scores)), key=scores.__getitem__)
    return [Hit(rulebook.rules[at], scores[at]) for at in best if scores[at] > 0]


@lru_cache(maxsize=8)
def _index(editions: tuple[Numbered, ...]) -> Index:
    return Index(f"{each.heading} {each.text}" for edition in editions for each in edition.paragraphs)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", unicodedata.normalize("NFC", text).lower())


def _grams(word: str) -> list[str]:
    padded = f" {word} "
    return [padded[at : at + size] for size in _GRAM_SIZES for at in range(len(padded) - size + 1)]
