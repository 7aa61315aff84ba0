"""Answers one step from the case's own words, or says that it is unsure and shows where to look."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from cases.agents.answers import Answer, Fact, Task
from cases.agents.application import Application, Passage
from cases.agents.builtin import dates, enclosures, evidence, labels, numbers, quantities, yes_no
from cases.agents.builtin.forms import with_fields
from cases.agents.builtin.mentions import Found, Mention, agreed, content, written
from cases.agents.builtin.quantities import MONEY
from lynus import values
from lynus.norwegian.cues import cue, says
from lynus.norwegian.words import terms
from procedures import identifiers
from procedures.checks import Check, DateCheck, IdCheck, NumberCheck, ShareCheck, Wanted
from procedures.computing import compute, form, wanted
from procedures.drafting.bounds import limits
from procedures.drafting.calculations import YEAR, Calendar, check_of
from procedures.drafting.clauses import Demand
from procedures.drafting.sentences import sentences
from procedures.steps import Hint, Kind, Outcome, WhenFact
from regulations.references import section_of

SHOWN = 3
HALF_A_YEAR = timedelta(days=183)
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
    branch = _branch(step.applies.fact, task) if isinstance(step.applies, WhenFact) else None
    if branch and branch.mentions and not branch.mentions[0].value and step.may_get_outcome:
        return _answer(task, NOT_APPLICABLE, [branch.mentions[0].passage], Outcome.NOT_APPLICABLE)
    applies = branch is None or bool(branch.mentions)
    if step.kind is Kind.DOCUMENT:
        return _document(task, applies)
    if step.kind is Kind.CALCULATION and step.check:
        return _calculation(task, step.check, applies)
    return _unsure(task)


def _document(task: Task, applies: bool) -> Answer:
    attachment = task.step.attachment or task.step.question
    found = enclosures.find(attachment, _hints(task.step.hints, None), task.application)
    if found.mentions:
        return _answer(task, ATTACHED, [*(mention.passage for mention in found.mentions), *found.seen], Outcome.MET)
    if found.absent and applies:
        shown = _topped_up(found.seen, task)
        return _answer(task, NOT_ATTACHED, shown, Outcome.MISSING_INFORMATION, missing=[attachment])
    return _unsure(task, found.seen)


def _calculation(task: Task, check: Check, applies: bool) -> Answer:
    found = _values(check, task.step.hints, task.application)
    seen = [passage for each in found.values() for passage in (*(m.passage for m in each.mentions), *each.seen)]
    facts = _facts(found)
    missing = [value.label for value, each in found.items() if each.absent]
    if any(not each.mentions and not each.absent for each in found.values()) or _is_in_doubt(task, check, found):
        return _unsure(task, seen)
    # Where the step may not apply at all, only an answer that satisfies it shows that it does.
    if not applies and _outcome(check, facts) is not Outcome.MET and not _speaks_of_branch(task, found):
        return _unsure(task, seen)
    cited = [mention.passage for each in found.values() for mention in each.mentions]
    return _answer(task, "", _topped_up(seen, task) if missing else cited + seen, facts=facts, missing=missing)


def _values(check: Check, hints: Sequence[Hint], application: Application) -> dict[Wanted, Found]:
    return {value: _find(value, check, _hints(hints, value.name), application) for value in wanted(check)}


def _find(value: Wanted, check: Check, hints: list[str], application: Application) -> Found:
    if isinstance(check, IdCheck):
        return _identifier(check, hints, application)
    if isinstance(check, NumberCheck):
        is_year = not check.unit and YEAR.fullmatch(str(check.bounds[0].limit))
        unit = quantities.YEAR if is_year else MONEY if says("currency", check.unit) else check.unit
        return numbers.find(numbers.Sought(value.label, unit, hints, check.bounds), application)
    if isinstance(check, ShareCheck):
        unit = "" if says("counted", check.whole.label) else MONEY
        return numbers.find(numbers.Sought(value.label, unit, hints), application)
    if form(check) == "date":
        return dates.find(value, hints, application)
    return yes_no.find(value.label, hints, application)


def _identifier(check: IdCheck, hints: list[str], application: Application) -> Found:
    named = [p for p in written(application) if labels.is_taught(hints, p.block.label) or says(check.of, p.text)]
    fields = [passage for passage in named if passage.block.label]
    return agreed([Mention(passage, identifiers.digits(content(passage))) for passage in fields or named])


def _branch(fact: str, task: Task) -> Found:
    """Whether the case is one of those that the step is for."""
    if opposite := cue("denial").match(fact):
        found = _branch(fact[opposite.end() :].strip(), task)
        return Found(tuple(replace(mention, value=not mention.value) for mention in found.mentions))
    if says("denial", fact):
        return Found()
    if not limits(fact):
        picked = yes_no.chosen(fact, task.application)
        return picked if picked.seen else yes_no.find(fact, [], task.application)
    check = check_of(Demand(fact, fact), Calendar())
    stated = _values(check, (), task.application) if check else {}
    if not check or not all(each.mentions for each in stated.values()):
        return Found()
    outcome, first = _outcome(check, _facts(stated)), next(iter(stated.values())).mentions[0]
    return Found((Mention(first.passage, outcome is Outcome.MET),)) if outcome else Found()


def _speaks_of_branch(task: Task, found: dict[Wanted, Found]) -> bool:
    """A partner's date of birth shows that there is a partner."""
    jointly = isinstance(task.step.applies, WhenFact) and says("jointly", task.step.applies.fact)
    return jointly and any(says("partner", m.words) for each in found.values() for m in each.mentions)


def _is_in_doubt(task: Task, check: Check, found: dict[Wanted, Found]) -> bool:
    """A figure has been corrected, a rival would turn the outcome, or the case holds what the rule leaves out."""
    passages = written(task.application)
    outcome = _outcome(check, _facts(found))
    rivals = [found | {value: Found(rival)} for value, each in found.items() for rival in each.rivals]
    if any(_outcome(check, _facts(rival)) not in (outcome, Outcome.MISSING_INFORMATION) for rival in rivals):
        return True
    if isinstance(check, DateCheck) and _is_another_year(task, check, found[check.value]):
        return True
    counts = form(check) == "number" and not all(says("applied", value.label) for value in found)
    left_out = _left_out(task) if counts else set()
    return any(says("corrected", p.text) or (left_out & set(terms(p.text)) and values.find(p.text)) for p in passages)


def _is_another_year(task: Task, check: DateCheck, found: Found) -> bool:
    """She wrote «1. mars» with no year, and the case is so far from it that the checklist may have the wrong one."""
    yearless = any(value.kind is values.Kind.DAY_OF_YEAR for value in values.find(task.step.source))
    days = [mention.value for mention in found.mentions if isinstance(mention.value, date)]
    return yearless and any(all(abs(day - bound.limit) > HALF_A_YEAR for bound in check.bounds) for day in days)


def _left_out(task: Task) -> set[str]:
    """«Dugnad» from «Dugnad regnes ikke med», in the section that the step rests on."""
    rules = [other for rule in task.basis for other in section_of(rule, task.rulebook)]
    said = [sentence for rule in rules for sentence in sentences(rule.text) if says("exclusion", sentence)]
    subjects = [terms(cue("exclusion").split(sentence)[0]) for sentence in said]
    return {subject[-1] for subject in subjects if subject} - set(terms(task.step.question))


def _facts(found: dict[Wanted, Found]) -> list[Fact]:
    return [
        Fact(
            name=value.name,
            value=m.value if isinstance(m.value, str) else values.plain(m.value),
            passage=_id(m.passage),
        )
        for value, each in found.items()
        for m in each.mentions
        if m.value is not None
    ]


def _outcome(check: Check, facts: list[Fact]) -> Outcome | None:
    return compute(check, {v.name: [f.value for f in facts if f.name == v.name] for v in wanted(check)}).outcome


def _hints(hints: Sequence[Hint], value: str | None) -> list[str]:
    return [hint.words for hint in hints if hint.value == value]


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
