"""Scores texts by how much of a query's subject matter they hold, with rare terms weighing most."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from math import log

from lynus.norwegian.lists import rows
from lynus.norwegian.words import alike, terms

SAME, COMPOUND, SAME_TOPIC = 1.0, 0.7, 0.35
SHORTEST_PART = 4  # letters
USUAL_LENGTH = 12  # terms; a longer text holds more words by chance


class Texts:
    def __init__(self, texts: Sequence[str]) -> None:
        held = [set(terms(text)) for text in texts]
        self._damping = [max(1, len(own) / USUAL_LENGTH) ** 0.3 for own in held]
        self._holders: dict[str, list[int]] = defaultdict(list)
        for at, own in enumerate(held):
            for term in own:
                self._holders[term].append(at)
        self._with_end: dict[str, list[str]] = defaultdict(list)
        for term in self._holders:
            for end in _ends(term):
                self._with_end[end].append(term)

    def scores(self, query: str) -> list[float]:
        """A term that one text alone holds adds about 1 to that text's score."""
        totals = [0.0] * len(self._damping)
        for term in sorted(set(terms(query))):
            found = self._nearest(term)
            rarity = log(1 + len(totals) / max(1, sum(near**2 for near in found.values()))) / log(2 + len(totals))
            for at, near in found.items():
                totals[at] += near * rarity / self._damping[at]
        return totals

    def nearness(self, query: str) -> float:
        """How close the closest of the query's terms comes to any text."""
        return max((near for term in terms(query) for near in self._nearest(term).values()), default=0.0)

    def _nearest(self, term: str) -> dict[int, float]:
        """Only the vocabulary's words with the same ends can be compounds of the term, or parts of it."""
        kin = {other for end in _ends(term) for other in self._with_end.get(end, ()) if alike(term, other)}
        related = [(SAME_TOPIC, _topic_of(term)), (COMPOUND, kin), (SAME, {term})]
        return {at: near for near, others in related for other in others for at in self._holders.get(other, ())}


def _ends(term: str) -> tuple[str, str]:
    return f"^{term[:SHORTEST_PART]}", f"{term[-SHORTEST_PART:]}$"


@cache
def _topics() -> list[set[str]]:
    return [set(terms(" ".join(row))) for row in rows("topics")]


@lru_cache(maxsize=2000)
def _topic_of(term: str) -> set[str]:
    return set().union(*(topic for topic in _topics() if term in topic))
