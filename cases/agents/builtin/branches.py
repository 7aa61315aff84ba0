"""Tells whether a step that is for some cases only is for this one."""

from dataclasses import replace

from cases.agents.answers import Task
from cases.agents.builtin import yes_no
from cases.agents.builtin.finding import facts_of, outcome_of, values_of
from cases.agents.builtin.mentions import Found, Mention
from lynus.norwegian.cues import cue, says
from procedures.checks import Wanted
from procedures.drafting.bounds import limits
from procedures.drafting.calculations import Calendar, check_of
from procedures.drafting.clauses import Demand
from procedures.steps import Outcome, WhenFact


def branch_of(fact: str, task: Task) -> Found:
    """Whether the case is one of those that the step is for."""
    if opposite := cue("denial").match(fact):
        found = branch_of(fact[opposite.end() :].strip(), task)
        return Found(tuple(replace(mention, value=not mention.value) for mention in found.mentions))
    if says("denial", fact):
        return Found()
    if not limits(fact):
        picked = yes_no.chosen(fact, task.application)
        return picked if picked.seen else yes_no.find(fact, [], task.application)
    check = check_of(Demand(fact, fact), Calendar())
    stated = values_of(check, (), task.application) if check else {}
    if not check or not all(each.mentions for each in stated.values()):
        return Found()
    outcome, first = outcome_of(check, facts_of(stated)), next(iter(stated.values())).mentions[0]
    return Found((Mention(first.passage, outcome is Outcome.MET),)) if outcome else Found()


def speaks_of_branch(task: Task, found: dict[Wanted, Found]) -> bool:
    """A partner's date of birth shows that there is a partner."""
    jointly = isinstance(task.step.applies, WhenFact) and says("jointly", task.step.applies.fact)
    return jointly and any(says("partner", m.words) for each in found.values() for m in each.mentions)
