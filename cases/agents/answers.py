"""What an agent is asked, and what it claims. Nothing in an answer has been checked."""

from collections.abc import Collection
from dataclasses import dataclass

from cases.agents.application import Application
from lynus.frozen import Frozen
from procedures.steps import Outcome, Step
from regulations.rulebook import Rule, Rulebook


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
    name: str
    value: str
    passage: str  # "A3"


class Answer(Frozen):
    """One schema serves every step, and it has no field for a quotation."""

    reasoning: str
    rules: tuple[str, ...]  # "R12"
    evidence: tuple[str, ...]  # "A3", the most telling first
    facts: tuple[Fact, ...]
    missing: tuple[str, ...]
    look_up: tuple[str, ...]
    outcome: Outcome | None
    complete: bool
