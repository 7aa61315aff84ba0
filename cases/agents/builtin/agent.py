"""Answers one step from the case's own words, or says that it is unsure and shows where to look."""

from collections.abc import Sequence
from dataclasses import replace

from cases.agents import attachments
from cases.agents.answers import Answer, Fact, Task
from cases.agents.application import Passage
from cases.agents.builtin import enclosures, evidence, stances
from cases.agents.builtin.amounts import is_of_two
from cases.agents.builtin.branches import branch_of, speaks_of_branch
from cases.agents.builtin.doubts import is_in_doubt
from cases.agents.builtin.finding import context_of, facts_of, hinted, outcome_of, values_of
from cases.agents.builtin.forms import with_fields
from lynus.norwegian.cues import says
from procedures.checks import RECEIVED, Check
from procedures.steps import Kind, Outcome, WhenFact

SHOWN = 3
UNSURE = "Lynus kan ikke avgjøre dette sikkert. Her er avsnittene som ser ut til å gjelde steget."
NOTHING = "Lynus fant ingen avsnitt som ser ut til å gjelde steget. Se selv i saken."
DISCRETION = "Dette er ditt skjønn. Her er avsnittene som ser ut til å ha betydning."
MANUAL = "Dette kontrollerer du selv, utenfor sakens dokumenter."
NOT_APPLICABLE = "Steget gjelder bare i noen saker, og søknaden viser at denne ikke er en av dem."
ATTACHED = "Vedlegget ligger i saken."
NOT_ATTACHED = "Ingen av filene i saken er dette vedlegget."


def answer(task: Task) -> Answer:
    task = replace(task, application=with_fields(task.application))
    step = task.step
    if step.kind is Kind.MANUAL:
        return _answer(task, MANUAL)
    branch = branch_of(step.applies.fact, task) if isinstance(step.applies, WhenFact) else None
    if branch and not branch.mentions and isinstance(step.applies, WhenFact):
        branch = stances.taught(step.applies.fact, task)
    if branch and branch.mentions and not branch.mentions[0].value and step.may_get_outcome:
        return _answer(task, NOT_APPLICABLE, [branch.mentions[0].passage, *branch.seen[:2]], Outcome.NOT_APPLICABLE)
    applies = branch is None or bool(branch.mentions)
    if step.kind is Kind.DOCUMENT:
        return _document(task, applies)
    if step.kind is Kind.CALCULATION and step.check:
        return _calculation(task, step.check, applies)
    return _unsure(task)


def _document(task: Task, applies: bool) -> Answer:
    attachment = task.step.attachment or task.step.question
    found = enclosures.find(attachment, hinted(task.step.hints, None), task.application)
    titles = [mention.passage for mention in found.mentions]
    if titles and says("for_each", context_of(task)) and is_of_two(task.application):
        return _unsure(task, titles)
    if titles and attachments.among([*titles, *found.seen][: SHOWN + 1], task):
        return _answer(task, ATTACHED, [*titles, *found.seen], Outcome.MET)
    if found.absent and applies:
        shown = _topped_up(found.seen, task)
        return _answer(task, NOT_ATTACHED, shown, Outcome.MISSING_INFORMATION, missing=[attachment])
    return _unsure(task, found.seen)


def _calculation(task: Task, check: Check, applies: bool) -> Answer:
    found = values_of(check, task.step.hints, task.application, context_of(task))
    seen = [passage for each in found.values() for passage in (*(m.passage for m in each.mentions), *each.seen)]
    facts = facts_of(found)
    missing = [value.label for value, each in found.items() if each.absent]
    if unfound := [each for each in found.values() if not each.mentions and not each.absent]:
        known = [m.passage for value, each in found.items() if value != RECEIVED for m in each.mentions]
        return _unsure(task, [*(passage for each in unfound for passage in each.seen), *known])
    if is_in_doubt(task, check, found):
        return _unsure(task, seen)
    # Where the step may not apply at all, only an answer that satisfies it shows that it does.
    shows_it = outcome_of(check, facts) is Outcome.MET and check.type != "span"
    if not applies and not shows_it and not speaks_of_branch(task, found):
        return _unsure(task, seen)
    cited = [mention.passage for each in found.values() for mention in each.mentions]
    return _answer(task, "", _topped_up(seen, task) if missing else cited + seen, facts=facts, missing=missing)


def _unsure(task: Task, seen: Sequence[Passage] = ()) -> Answer:
    shown = _topped_up(seen, task)
    return _answer(task, NOTHING if not shown else DISCRETION if task.step.kind is Kind.DISCRETION else UNSURE, shown)


def _topped_up(seen: Sequence[Passage], task: Task) -> list[Passage]:
    return list(dict.fromkeys([*list(dict.fromkeys(seen))[: SHOWN - 1], *evidence.ranked(task)]))[:SHOWN]


def _id(passage: Passage) -> str:
    return f"A{passage.number}"


def _answer(
    task: Task,
    reasoning: str,
    passages: Sequence[Passage] = (),
    outcome: Outcome | None = None,
    *,
    facts: Sequence[Fact] = (),
    missing: Sequence[str] = (),
) -> Answer:
    return Answer(
        reasoning=reasoning,
        rules=tuple(f"R{rule.number}" for rule in task.basis),
        evidence=tuple(dict.fromkeys(map(_id, passages)))[: SHOWN + 1],
        facts=tuple(facts),
        missing=tuple(missing),
        look_up=(),
        outcome=outcome,
        complete=True,
    )
