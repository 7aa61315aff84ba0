"""What a case is assessed under, and the two checksums that name it."""

import unicodedata
from decimal import Decimal
from functools import cached_property
from pathlib import Path

from pydantic import Field

from lynus import checksums
from lynus.frozen import Frozen
from lynus.providers.calls import Choice
from lynus.values import plain
from procedures.steps import Kind, Step, WhenOutcome


def prompt_text(name: str) -> str:
    return (Path(__file__).with_name("prompts") / f"{name}.txt").read_text(encoding="utf-8")


class Checklist(Frozen):
    """The legal content of a procedure. It names no provider, so its checksum holds in any installation."""

    steps: tuple[Step, ...]
    editions: tuple[str, ...]  # their checksums

    @cached_property
    def checksum(self) -> str:
        steps = [step.model_dump(exclude={"source"}) | {"notes": sorted(step.notes)} for step in renumbered(self.steps)]
        return checksums.of_json({"steps": _canonical(steps), "editions": sorted(set(self.editions))})


class Setup(Frozen):
    """A checklist and who proposes on it. None stands for the built-in agent."""

    checklist: Checklist
    model: Choice | None = None
    step_models: dict[str, Choice | None] = {}  # by step id, for the steps that do not use `model`
    second_reader: bool = False
    instructions: str = Field(default_factory=lambda: prompt_text("assess"))

    def model_for(self, step: Step) -> Choice | None:
        return self.step_models.get(step.id, self.model)

    def model_asked(self, step: Step) -> Choice | None:
        """No model is asked about a manual check, whatever is chosen for it."""
        return None if step.kind is Kind.MANUAL else self.model_for(step)

    @property
    def models(self) -> set[Choice]:
        return {model for step in self.checklist.steps if (model := self.model_for(step))}

    @cached_property
    def checksum(self) -> str:
        """Covers what has an effect: where no step uses a model, the instructions do not count."""
        models = [model.model_dump() if model else None for model in map(self.model_for, self.checklist.steps)]
        prompting = [self.instructions, self.second_reader] if self.models else None
        return checksums.of_json({"checklist": self.checklist.checksum, "models": models, "prompting": prompting})


def renumbered(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """The same steps, with their positions as ids."""
    return with_ids(steps, {step.id: str(position) for position, step in enumerate(steps, 1)})


def with_ids(steps: tuple[Step, ...], ids: dict[str, str]) -> tuple[Step, ...]:
    """The same steps under new ids, also where one depends on another."""

    def renamed(step: Step) -> Step:
        applies = step.applies
        if isinstance(applies, WhenOutcome):
            applies = WhenOutcome(step=ids[applies.step], outcome=applies.outcome)
        return step.model_copy(update={"id": ids[step.id], "applies": applies})

    return tuple(map(renamed, steps))


def _canonical(value: object) -> object:
    """Takes out what only spelling decides: 50000.0 is 50000, and a line break is a space."""
    match value:
        case dict():
            return {key: _canonical(inner) for key, inner in value.items()}
        case list() | tuple():
            return [_canonical(inner) for inner in value]
        case Decimal():
            return plain(value)
        case str():
            return " ".join(unicodedata.normalize("NFC", value).split())
    return value
