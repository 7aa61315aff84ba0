"""Finds the requirements in a regulation that no step covers, and drafts a step from one."""

import re
from collections.abc import Iterable
from functools import lru_cache

from procedures.drafting.builtin import calendar_of, step_of
from procedures.drafting.clauses import Demand
from procedures.drafting.requirements import full_text, requirement_in
from procedures.steps import Step
from regulations.paragraphs import Numbered
from regulations.rulebook import Place, Rule, Rulebook


def uncovered(steps: Iterable[Step], rulebook: Rulebook) -> list[Rule]:
    """Requirements on the applicant, in the regulation's order. A step on a lead-in covers its whole list."""
    covered = {place for step in steps for place in step.basis}
    required = (rulebook.at(place) for place in _requirements(tuple(rulebook.editions.values())))
    return [rule for rule in required if not _is_covered(rule, covered)]


@lru_cache(maxsize=8)
def _requirements(editions: tuple[Numbered, ...]) -> list[Place]:
    rules = Rulebook(editions).rules
    lead_ins = {rule.lead_in.place for rule in rules if rule.lead_in}
    return [rule.place for rule in rules if rule.place not in lead_ins and requirement_in(rule)]


def step_for(rule: Rule, rulebook: Rulebook) -> Step:
    """A step with the rule as its basis. Its id is for the caller to give."""
    words = re.sub(r"(?:,? (?:og|eller))?[,.]?$", "", requirement_in(rule) or full_text(rule))
    step = step_of(Demand.of(words), calendar_of("", rulebook))
    question = step.question if step.attachment else f"{words}."
    return step.model_copy(update={"basis": (rule.place,), "question": question})


def _is_covered(rule: Rule | None, covered: set[Place]) -> bool:
    return rule is not None and (rule.place in covered or _is_covered(rule.lead_in, covered))
