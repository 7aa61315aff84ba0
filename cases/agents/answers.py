"""What an agent is asked, and what it claims. Nothing in an answer has been checked."""

from dataclasses import dataclass

from cases.agents.application import Application
from lynus.frozen import Frozen
from procedures.steps import Outcome, Step
from regulations.rulebook import Rulebook


@dataclass(frozen=True)
class Task:
    step: Step
    rulebook: Rulebook
    application: Application
    earlier: Outcome | None = None  # the approved outcome of the step that this one depends on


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
