"""Scores the built-in drafter and agent against answer keys, as they are and after teaching by pointing.

    python -m benchmarks.casework benchmarks/schemes/*/

A scheme is a folder laid out as fixtures/README.md describes. Only totals are printed, so that whoever tunes the
reader learns nothing about a scheme that is kept aside.
"""

import json
import sys
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from benchmarks import installation  # noqa: F401  # isort: skip

from cases import trial_files
from cases.agents.application import Application
from cases.agents.builtin.pointing import hint_from
from cases.agents.engine import assess
from cases.agents.results import Grounded
from cases.learning.pointing import sought
from cases.trial import Tried, trial
from procedures.drafting import draft
from procedures.steps import Outcome, Step
from regulations.rulebook import Rulebook

TAUGHT_ON = 3  # applications
WORST_FIRST = [Outcome.NOT_MET, Outcome.MISSING_INFORMATION, None, Outcome.MET, Outcome.NOT_APPLICABLE]

Marks = defaultdict[str, list[bool]]
Labels = dict[str, dict[str, Any]]  # by criterion


def holds(text: str, words: str) -> bool:
    return " ".join(words.casefold().split()) in " ".join(text.casefold().split())


@dataclass(frozen=True)
class Scheme:
    rulebook: Rulebook
    steps: tuple[Step, ...]
    criteria: dict[str, dict[str, Any]]
    cases: list[tuple[Application, Labels]]

    @classmethod
    def read(cls, folder: Path) -> "Scheme":
        key = json.loads((folder / "fasit.json").read_bytes())
        rulebook = Rulebook(trial_files.regulation(folder / name) for name in key["regulations"])
        steps = draft(trial_files.text(folder / key["procedure"]), rulebook).steps
        cases = [(Application.of(trial_files.documents(folder / n)), each) for n, each in key["applications"].items()]
        return cls(rulebook, steps, key["criteria"], cases)

    def criterion_of(self, step: Step) -> str | None:
        """A step that swallows two criteria stands for neither."""
        names = [name for name, criterion in self.criteria.items() if holds(step.source, criterion["phrase"])]
        return names[0] if len(names) == 1 else None

    def steps_for(self, criterion: str) -> list[Step]:
        return [step for step in self.steps if self.criterion_of(step) == criterion]

    def tried(self) -> list[tuple[Tried, Labels]]:
        applications, labels = zip(*self.cases, strict=True)
        return list(zip(trial(self.steps, self.rulebook, applications, lambda t, _: assess(t)), labels, strict=True))


def mark_checklist(scheme: Scheme, marks: Marks) -> None:
    for name, criterion in scheme.criteria.items():
        steps = scheme.steps_for(name)
        tied = [f"{scheme.rulebook.at(place).address} " for step in steps for place in step.basis]
        right = [address.startswith(tuple(f"{wanted} " for wanted in criterion["basis"])) for address in tied]
        marks["criteria found"].append(bool(steps))
        if criterion["basis"]:
            marks["basis found"].append(any(right))
            marks["tied bases right"] += right
        else:
            marks["house rules left untied"].append(bool(steps) and not tied)
        if criterion["kind"] in ("manual", "discretion"):
            marks["own work recognised"].append(any(step.kind == criterion["kind"] for step in steps))


def mark_proposals(scheme: Scheme, marks: Marks) -> None:
    for case, labels in scheme.tried():
        for name, criterion in scheme.criteria.items():
            steps = scheme.steps_for(name)
            outcomes = [case.outcome(step.id) for step in steps]
            if name not in labels or not criterion["basis"]:
                marks["left to the person"].append(not any(outcomes))
                continue
            outcome, label = min(outcomes, key=WORST_FIRST.index, default=None), labels[name]
            if outcome:
                marks["proposals right"].append(outcome == label["outcome"])
            if criterion["kind"] == "mechanical":
                marks["mechanical right"].append(outcome == label["outcome"])
            if label["evidence"]:
                marks["evidence in top 3"].append(any(holds(text, label["evidence"]) for text in _shown(case, steps)))


def _shown(case: Tried, steps: list[Step]) -> list[str]:
    results = [case.assessments[step.id].result for step in steps]
    numbers = [number for result in results if isinstance(result, Grounded) for number in result.evidence[:3]]
    return [case.application.passages[number].text for number in numbers]


def taught(scheme: Scheme) -> tuple[Step, ...]:
    """Where a proposal is absent or wrong, a reviewer points at the key's evidence, and the owner takes the hint."""
    steps = {step.id: step for step in scheme.steps}
    for case, labels in scheme.tried():
        for step in list(steps.values()):
            label = labels.get(scheme.criterion_of(step) or "")
            if label and label["evidence"] and case.outcome(step.id) != label["outcome"]:
                steps[step.id] = _pointed(step, case.application, label, scheme.rulebook)
    return tuple(steps.values())


def _pointed(step: Step, application: Application, label: dict[str, Any], rulebook: Rulebook) -> Step:
    """The key does not say which of a check's values its evidence is, so it is the one that gives the right outcome."""
    places = [number for number, passage in application.passages.items() if holds(passage.text, label["evidence"])]
    names = sought(step) if places else {}
    for name in names:
        if hint := hint_from(step, application, places[0], name):
            wiser = step.model_copy(update={"hints": tuple(dict.fromkeys([*step.hints, hint]))})
            alone = wiser.model_copy(update={"applies": None})
            [again] = trial([alone], rulebook, [application], lambda task, _: assess(task))
            if len(names) == 1 or again.outcome(step.id) == label["outcome"]:
                return wiser
    return step


def main(folders: list[str]) -> None:
    first_sight, before, after = (Marks(list) for _ in range(3))
    for scheme in map(Scheme.read, map(Path, folders)):
        mark_checklist(scheme, first_sight)
        mark_proposals(scheme, first_sight)
        rest = replace(scheme, cases=scheme.cases[TAUGHT_ON:])
        mark_proposals(rest, before)
        mark_proposals(replace(rest, steps=taught(replace(scheme, cases=scheme.cases[:TAUGHT_ON]))), after)
    for title, marks in {"As drafted": first_sight, "The rest, untaught": before, "The rest, taught": after}.items():
        print(title)
        for figure, marked in marks.items():
            print(f"  {figure:25} {sum(marked):4} of {len(marked):<4} {sum(marked) / max(len(marked), 1):.0%}")


if __name__ == "__main__":
    main(sys.argv[1:])
