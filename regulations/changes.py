"""Compares two editions paragraph by paragraph, and follows each paragraph through a renumbering."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import StrEnum
from typing import NamedTuple

from lynus.refusal import gettext_noop
from regulations.addresses import parse
from regulations.headings import point_opening, section_opening
from regulations.paragraphs import Numbered, Paragraph

_ALIKE = 0.6  # of the words, for two paragraphs to be the same rule
_SAME_PLACE = 0.25  # counts towards that where they stand at the same address, or under the same title
_CANDIDATES = 12


class Kind(StrEnum):
    SAME = "same"
    MOVED = "moved"  # the same words at another address
    REWORDED = "reworded"  # other words, at the same address or another
    ADDED = "added"
    REMOVED = "removed"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Kind.SAME: gettext_noop("Uendret"),
    Kind.MOVED: gettext_noop("Flyttet"),
    Kind.REWORDED: gettext_noop("Endret"),
    Kind.ADDED: gettext_noop("Nytt"),
    Kind.REMOVED: gettext_noop("Fjernet"),
}


class Run(NamedTuple):
    """Words that were kept, added or removed together."""

    kind: Kind
    text: str


@dataclass(frozen=True, slots=True)
class Change:
    old: Paragraph | None
    new: Paragraph | None

    @property
    def kind(self) -> Kind:
        if self.old is None or self.new is None:
            return Kind.ADDED if self.new else Kind.REMOVED
        if self.old.text != self.new.text:
            return Kind.REWORDED
        return Kind.SAME if self.old.address == self.new.address else Kind.MOVED

    def runs(self) -> Iterator[Run]:
        """The two texts woven together, word by word. An amount such as "50 000" is one word."""
        old, new = (
            re.findall(r"\d{1,3}(?: \d{3})+\b\S*|\S+", each.text if each else "") for each in (self.old, self.new)
        )
        for tag, old_from, old_to, new_from, new_to in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            if old_to > old_from:
                yield Run(Kind.SAME if tag == "equal" else Kind.REMOVED, " ".join(old[old_from:old_to]))
            if new_to > new_from and tag != "equal":
                yield Run(Kind.ADDED, " ".join(new[new_from:new_to]))


def compare(old: Numbered, new: Numbered) -> list[Change]:
    """Every paragraph of both editions once, in the new one's order, with a removed one where it used to stand."""
    pairs = _Pairs(old, new)
    # Identical words pair up from the surest sign to the least sure, since short paragraphs repeat.
    pairs.match_equal(lambda each: (each.text, _title(each), each.address))
    pairs.match_equal(lambda each: (each.text, _title(each)))
    pairs.match_equal(lambda each: (each.text, each.address))
    pairs.match_equal(lambda each: each.text, only_unique=True)
    pairs.match_alike()
    return pairs.in_order()


class _Pairs:
    def __init__(self, old: Numbered, new: Numbered) -> None:
        self._old = {each.number: each for each in old.paragraphs}  # those not yet paired
        self._new = {each.number: each for each in new.paragraphs}
        self._paired: list[tuple[Paragraph, Paragraph]] = []

    def match_equal(self, key: Callable[[Paragraph], Hashable], *, only_unique: bool = False) -> None:
        groups: dict[Hashable, tuple[list[Paragraph], list[Paragraph]]] = defaultdict(lambda: ([], []))
        for side, paragraphs in enumerate((self._old, self._new)):
            for paragraph in paragraphs.values():
                groups[key(paragraph)][side].append(paragraph)
        for olds, news in groups.values():
            if not only_unique or len(olds) == len(news) == 1:
                for old, new in zip(olds, news, strict=False):
                    self._pair(old, new)

    def match_alike(self) -> None:
        scored = [(_likeness(old, new), old, new) for old, new in self._candidates()]
        for likeness, old, new in sorted(scored, key=lambda each: -each[0]):
            if likeness >= _ALIKE and old.number in self._old and new.number in self._new:
                self._pair(old, new)

    def in_order(self) -> list[Change]:
        placed = [((new.number, 0), Change(old, new)) for old, new in self._paired]
        placed += [((new.number, 0), Change(None, new)) for new in self._new.values()]
        moved_to, after = {old.number: new.number for old, new in self._paired}, 0
        for number in sorted([*moved_to, *self._old]):
            after = moved_to.get(number, after)
            if number in self._old:
                placed.append(((after, number), Change(self._old[number], None)))
        return [change for _, change in sorted(placed, key=lambda each: each[0])]

    def _candidates(self) -> Iterator[tuple[Paragraph, Paragraph]]:
        """Weighing every pair would take minutes for two long laws, so only those that share the rarest words are."""
        holders: dict[str, list[Paragraph]] = defaultdict(list)
        for new in self._new.values():
            for sign in _signs(new):
                holders[sign].append(new)
        for old in self._old.values():
            rarest = sorted(filter(None, map(holders.get, _signs(old))), key=len)
            sharing = {new.number: new for group in rarest[:_CANDIDATES] for new in group[:_CANDIDATES]}
            yield from ((old, new) for new in list(sharing.values())[:_CANDIDATES])

    def _pair(self, old: Paragraph, new: Paragraph) -> None:
        self._paired.append((self._old.pop(old.number), self._new.pop(new.number)))


def _words(paragraph: Paragraph) -> list[str]:
    return re.findall(r"\d{1,3}(?: \d{3})+\b|\w+", paragraph.text.lower())


def _signs(paragraph: Paragraph) -> list[str]:
    return list(dict.fromkeys([paragraph.address or "", _title(paragraph), *_words(paragraph)]))


def _title(paragraph: Paragraph) -> str:
    """A heading without its number, which is what a renumbering leaves alone."""
    opening = section_opening(paragraph.heading) or point_opening(paragraph.heading)
    return (opening and opening.rest) or paragraph.heading


def _likeness(old: Paragraph, new: Paragraph) -> float:
    before, after = _words(old), _words(new)
    shared = sum(block.size for block in SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks())
    # A ledd that gains or loses a sentence is still itself, so the shorter text counts most.
    shorter, longer = sorted((len(before) or 1, len(after) or 1))
    same_title = _title(old) == _title(new)
    inner = [address.parts[1:] if (address := parse(each.address or "")) else None for each in (old, new)]
    same_place = old.address == new.address if not same_title else inner[0] == inner[1]
    return (shared / shorter + shared / longer) / 2 + _SAME_PLACE * (same_title + same_place) / 2
