"""Reasons not to compute with values that were found."""

from datetime import date, timedelta

from cases.agents.answers import Task
from cases.agents.builtin.finding import context_of, facts_of, outcome_of
from cases.agents.builtin.mentions import Found, is_wholly_read, mentions
from lynus import values
from lynus.norwegian.cues import cue, says
from lynus.norwegian.words import terms
from procedures.checks import Check, DateCheck, Wanted
from procedures.computing import form
from procedures.drafting.sentences import sentences
from procedures.steps import Outcome
from regulations.references import section_of

HALF_A_YEAR = timedelta(days=183)


def is_in_doubt(task: Task, check: Check, found: dict[Wanted, Found]) -> bool:
    """A figure has been corrected, a rival would turn the outcome, or the case holds what the rule leaves out."""
    if any(each.absent for each in found.values()) and not is_wholly_read(task.application):
        return True
    outcome = outcome_of(check, facts_of(found))
    rivals = [found | {value: Found(rival)} for value, each in found.items() for rival in each.rivals]
    if any(outcome_of(check, facts_of(rival)) not in (outcome, Outcome.MISSING_INFORMATION) for rival in rivals):
        return True
    if (
        outcome is Outcome.NOT_MET
        and says("cap_for_each", context_of(task))
        and says("per_head", " ".join(v.label for v in found))
    ):
        return True  # the sum may be for several
    if isinstance(check, DateCheck) and _is_another_year(task, check, found[check.value]):
        return True
    counts = form(check) == "number" and not all(says("applied", value.label) for value in found)
    left_out = _left_out(task) if counts else set()
    figured = {mention.passage for mention in mentions(task.application)}
    return any(says("corrected", p.text) or (left_out and left_out & set(terms(p.text))) for p in figured)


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
