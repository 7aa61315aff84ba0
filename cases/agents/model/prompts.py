"""Writes the prompt. Every source is one line that opens with its id, and no other text can pose as such a line."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby

from cases.agents.answers import Shown, Task
from cases.agents.application import Passage
from cases.agents.ids import defused
from cases.agents.results import Fault
from cases.agents.wording import WORDING
from lynus.providers.calls import Prompt
from procedures.checks import SpanCheck
from procedures.computing import wanted
from procedures.sentences import sentence
from procedures.steps import Kind, Step, WhenFact
from regulations.rulebook import Rule

_HEADINGS, _STEP = WORDING["headings"], WORDING["step"]


def prompt(instructions: str, shown: Shown, fault: Fault | None = None) -> Prompt:
    """What is the same for all the steps of a case comes first, so that providers can bill it at a fraction."""
    task = shown.task
    whole_law = len(shown.rules) == len(task.rulebook.rules)
    law = rules_part(map(task.rulebook.numbered, sorted(shown.rules)), whole=whole_law)
    case = case_part((task.application.passages[n] for n in sorted(shown.passages)), whole=not shown.excerpted)
    parts = [(law, whole_law), (case, not shown.excerpted)]
    own = [*(part for part, whole in parts if not whole), step_part(task, _orders(task.step, fault), _outline(task))]
    return Prompt(instructions, tuple(part for part, whole in parts if whole), "\n\n".join(own))


def rules_part(rules: Iterable[Rule], *, whole: bool = True) -> str:
    lines = [_HEADINGS["rules" if whole else "some_rules"]]
    for title, of_regulation in groupby(rules, lambda rule: rule.regulation):
        lines.append(f"# {defused(title)}")
        for heading, of_section in groupby(of_regulation, lambda rule: rule.heading):
            lines += [f"## {defused(heading)}"] if heading else []
            lines += map(rule_line, of_section)
    return "\n".join(lines)


def case_part(passages: Iterable[Passage], *, whole: bool = True) -> str:
    lines = [_HEADINGS["case" if whole else "some_passages"], *map(passage_line, passages), _HEADINGS["end_of_case"]]
    return "\n".join(lines)


def rule_line(rule: Rule) -> str:
    return f"[R{rule.number}] {defused(f'{rule.address}: {rule.text}' if rule.address else rule.text)}"


def passage_line(passage: Passage) -> str:
    return f"[A{passage.number}] {defused(passage.text)}"


def step_part(task: Task, orders: Iterable[str], *outline: str) -> str:
    """The basis comes last, and nothing else here can hold an id."""
    basis = " ".join(f"[R{rule.number}]" for rule in task.basis)
    closing = _STEP["basis"].format(basis) if basis else _STEP["no_basis"]
    return "\n".join([_HEADINGS["step"], *map(defused, [*_described(task), *orders]), *outline, closing])


def _described(task: Task) -> Iterator[str]:
    step = task.step
    yield _STEP["question"].format(step.question)
    if step.attachment:
        yield _STEP["attachment"].format(step.attachment)
    if step.check:
        yield _STEP["check"].format(sentence(step.check))
    if isinstance(step.applies, WhenFact):
        yield _STEP["applies"].format(step.applies.fact)
    if task.earlier:
        yield _STEP["earlier"].format(task.earlier)
    yield from (_STEP["note"].format(note) for note in step.notes)


def _orders(step: Step, fault: Fault | None) -> Iterator[str]:
    yield WORDING["kinds"][step.kind]
    if step.check:
        yield from (_STEP["value"].format(value.name, value.label) for value in wanted(step.check))
    if isinstance(step.check, SpanCheck) and step.check.unit == "age":
        yield _STEP["age"]
    yield from (_STEP["hint"].format(hint.words) for hint in step.hints)
    if fault:
        yield _STEP["fault"].format(fault.label, WORDING["corrections"][fault])


def _outline(task: Task) -> str:
    """The usual reply to such a step, with gaps, so that a small model leaves alone the lists it has no use for."""
    step = task.step
    facts = (
        [{"name": value.name, "value": "...", "passage": "A..."} for value in wanted(step.check)] if step.check else []
    )
    return json.dumps(
        {
            "reasoning": "...",
            "rules": [f"R{rule.number}" for rule in task.basis],
            "evidence": ["A..."],
            "facts": facts,
            "missing": [],
            "look_up": [],
            "outcome": "..." if step.may_get_outcome and step.kind is not Kind.CALCULATION else None,
            "complete": True,
        }
    )
