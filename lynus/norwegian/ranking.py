"""Scores texts by how much of a query's subject matter they hold, with rare terms weighing most."""

from collections.abc import Sequence
from functools import cache
from math import log

from lynus.norwegian.lists import rows
from lynus.norwegian.words import alike, terms

SAME, COMPOUND, SAME_TOPIC = 1.0, 0.7, 0.35
USUAL_LENGTH = 12  # terms; a longer text holds more words by chance


def scores(query: str, texts: Sequence[str]) -> list[float]:
    """A term that one text alone holds adds about 1 to that text's score."""
    held = [set(terms(text)) for text in texts]
    vocabulary = set().union(*held)
    totals = [0.0] * len(texts)
    for term in sorted(set(terms(query))):
        related = {other: closeness for other in vocabulary if (closeness := _closeness(term, other))}
        found = [max((related[other] for other in own & related.keys()), default=0.0) for own in held]
        rarity = log(1 + len(texts) / max(1, sum(closeness**2 for closeness in found))) / log(2 + len(texts))
        totals = [total + closeness * rarity for total, closeness in zip(totals, found, strict=True)]
    return [total / max(1, len(own) / USUAL_LENGTH) ** 0.3 for total, own in zip(totals, held, strict=True)]


def _closeness(term: str, other: str) -> float:
    if alike(term, other):
        return SAME if term == other else COMPOUND
    return SAME_TOPIC if other in _topic_of(term) else 0.0


@cache
def _topics() -> list[set[str]]:
    return [set(terms(" ".join(row))) for row in rows("topics")]


def _topic_of(term: str) -> set[str]:
    return set().union(*(topic for topic in _topics() if term in topic))
