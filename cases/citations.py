"""Looks up the words behind a step's numbers. Every quotation on a page or in a letter comes from here."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from cases.agents.application import Application, Passage, Role
from cases.agents.ids import ID
from cases.agents.results import Grounded
from cases.inputs import application_of
from cases.standing import Standing, StepStanding
from regulations.rulebook import Rule


@dataclass(frozen=True)
class Piece:
    """A run of text: marked, or a reference that leads to its source."""

    text: str
    marked: bool = False
    source: str = ""  # "R12" or "A3"


@dataclass(frozen=True)
class Quote:
    passage: Passage
    pieces: list[Piece]

    @property
    def place(self) -> str:
        return place_of(self.passage)

    @property
    def source(self) -> str:
        return _link_to(self.passage)


@dataclass(frozen=True)
class Citations:
    step: StepStanding
    application: Application

    @cached_property
    def grounded(self) -> Grounded | None:
        return self.step.proposal.grounded if self.step.proposal else None

    @cached_property
    def basis(self) -> list[Rule]:
        return [self.step.case.version.rulebook.at(place) for place in self.step.step.basis]

    @cached_property
    def rules(self) -> list[Rule]:
        """The basis, then whatever else the proposal cites."""
        words = {rule.text for rule in self.basis}
        cited = map(self._rule, self.grounded.rules if self.grounded else ())
        return self.basis + [rule for rule in cited if rule.text not in words]

    @property
    def linked_rules(self) -> list[tuple[Rule, str]]:
        return [(rule, self._link_to(rule)) for rule in self.rules]

    @cached_property
    def quotes(self) -> list[Quote]:
        """The applicant's words, with the values that were found in them marked."""
        if not self.grounded:
            return []
        findings = self.grounded.findings
        numbers = dict.fromkeys([*self.grounded.evidence, *(finding.passage for finding in findings)])
        passages = (self.application.passages[number] for number in numbers)
        return [
            Quote(p, _marked(p.text, (f.span for f in findings if f.passage == p.number and f.span))) for p in passages
        ]

    @cached_property
    def reasoning(self) -> list[Piece]:
        """The proposal's prose, with each id replaced by the name of its source."""
        parts = ID.split(self.grounded.reasoning if self.grounded else "")
        pieces = [Piece(parts[0])]
        for letter, number, text in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            pieces += [self._reference(letter, int(number)), Piece(text)]
        return pieces

    @property
    def grounds(self) -> str:
        """Why the step has its approved outcome, in words that a person wrote or approved."""
        approval = self.step.approval
        if approval is None:
            return ""
        proposed = "".join(piece.text for piece in self.reasoning) if approval.follows_proposal else ""
        return " ".join(filter(None, [proposed, approval.calculation, approval.reasons]))

    def _link_to(self, rule: Rule) -> str:
        """Empty for a rule of an edition that the case has left."""
        rulebook = self.step.case.version.rulebook
        return f"R{rulebook.at(rule.place).number}" if rule.place.edition in rulebook.editions else ""

    def _rule(self, number: int) -> Rule:
        """A proposal's numbers are those of its own version, which an approval can outlive."""
        case, proposal = self.step.case, self.step.proposal
        version = proposal.version if proposal and proposal.version_id != case.version_id else case.version
        return version.rulebook.numbered(number)

    def _reference(self, letter: str, number: int) -> Piece:
        if letter == "A":
            passage = self.application.passages[number]
            return Piece(f"({place_of(passage)})", source=_link_to(passage))
        rule = self._rule(number)
        return Piece(rule.address or rule.regulation, source=self._link_to(rule))


def citations_of(standing: Standing) -> list[Citations]:
    application = application_of(standing.case)
    return [Citations(step, application) for step in standing.steps]


def place_of(passage: Passage) -> str:
    return f"{passage.document}, side {passage.block.page}" if passage.block.page else passage.document


def _link_to(passage: Passage) -> str:
    return "" if passage.role == Role.REGISTERED else f"A{passage.number}"


def _marked(text: str, spans: Iterable[tuple[int, int]]) -> list[Piece]:
    pieces, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            pieces += [Piece(text[done:start]), Piece(text[start:end], marked=True)]
            done = end
    return [*pieces, Piece(text[done:])]
