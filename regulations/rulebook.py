"""The editions that a procedure rests on, under one running numbering: the only source of a rule's words."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from regulations.paragraphs import Numbered


class Place(NamedTuple):
    """Where a paragraph stands, in terms that hold in any installation."""

    edition: str  # the edition's checksum
    paragraph: int


@dataclass(frozen=True, slots=True)
class Rule:
    """A paragraph as agents cite it: the rule with number 12 is [R12]."""

    number: int
    place: Place
    regulation: str
    address: str | None
    heading: str
    text: str
    lead_in: "Rule | None"


class Rulebook:
    def __init__(self, editions: Iterable[Numbered]) -> None:
        # Ordered by checksum, so that the numbers do not depend on the order in which the editions were given.
        self.editions = dict(sorted({edition.checksum: edition for edition in editions}.items()))
        self._at: dict[Place, Rule] = {}
        for checksum, edition in self.editions.items():
            for paragraph in edition.paragraphs:
                place = Place(checksum, paragraph.number)
                lead_in = self._at[Place(checksum, paragraph.lead_in)] if paragraph.lead_in else None
                self._at[place] = Rule(
                    len(self._at) + 1,
                    place,
                    edition.title,
                    paragraph.address,
                    paragraph.heading,
                    paragraph.text,
                    lead_in,
                )
        self.rules = tuple(self._at.values())

    def at(self, place: Place) -> Rule:
        return self._at[place]

    def numbered(self, number: int) -> Rule:
        return self.rules[number - 1]
