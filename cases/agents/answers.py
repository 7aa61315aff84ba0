"""What an agent is asked, and what it claims. Nothing in an answer has been checked."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated

from cases.agents.application import Application
from lynus.frozen import Frozen
from lynus.providers.schemas import bounds
from procedures.steps import Outcome, Step
from regulations.rulebook import Rule, Rulebook

# For a model that can be held to bounds. What reaches one may have been cut there.
LONGEST_REASONING, MOST_FACTS = 500, 10
_RuleId = Annotated[str, bounds(pattern="^R[1-9][0-9]{0,5}$")]
_PassageId = Annotated[str, bounds(pattern="^A[1-9][0-9]{0,5}$")]
# Plain words on one line. Left free, a small model fills a string with escaped line breaks, JSON or quotations.
_PLAIN = r'[^"\\\x00-\x1F{}«»]'
_FewWords = Annotated[str, bounds(pattern=f"^{_PLAIN}{{1,80}}$")]
_Sentences = Annotated[str, bounds(pattern=f"^[A-ZÆØÅ]{_PLAIN}{{0,{LONGEST_REASONING - 1}}}$")]


@dataclass(frozen=True)
class Task:
    step: Step
    rulebook: Rulebook
    application: Application
    earlier: Outcome | None = None  # the approved outcome of the step that this one depends on

    @property
    def basis(self) -> tuple[Rule, ...]:
        return tuple(self.rulebook.at(place) for place in self.step.basis)


@dataclass(frozen=True)
class Shown:
    """The numbers of the rules and passages that an agent was given, and so may cite."""

    task: Task
    rules: Collection[int]
    passages: Collection[int]

    @classmethod
    def everything(cls, task: Task) -> "Shown":
        return cls(task, range(1, len(task.rulebook.rules) + 1), task.application.passages.keys())

    @property
    def excerpted(self) -> bool:
        return len(self.passages) < len(self.task.application.passages)


class Fact(Frozen):
    name: _FewWords
    value: _FewWords
    passage: _PassageId  # "A3"


class Answer(Frozen):
    """One schema serves every step, and it has no field for a quotation."""

    reasoning: _Sentences
    rules: Annotated[tuple[_RuleId, ...], bounds(maxItems=6)]  # "R12"
    evidence: Annotated[tuple[_PassageId, ...], bounds(maxItems=8)]  # the most telling first
    facts: Annotated[tuple[Fact, ...], bounds(maxItems=MOST_FACTS)]
    missing: Annotated[tuple[_FewWords, ...], bounds(maxItems=4)]
    look_up: Annotated[tuple[_FewWords, ...], bounds(maxItems=3)]
    outcome: Outcome | None
    complete: bool
