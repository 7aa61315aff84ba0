"""Tells whether a step that is for some cases only is for this one."""

import re
from dataclasses import replace

from cases.agents.answers import Task
from cases.agents.application import Passage
from cases.agents.builtin import stances, yes_no
from cases.agents.builtin.finding import facts_of, outcome_of, values_of
from cases.agents.builtin.mentions import Found, Mention, agreed, content, is_blank, own
from lynus import values
from lynus.norwegian import names
from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import opposites_of, terms
from procedures.checks import Wanted
from procedures.drafting.bounds import limits
from procedures.drafting.calculations import check_of
from procedures.drafting.clauses import Demand
from procedures.drafting.times import Calendar
from procedures.steps import Outcome, WhenFact

OPTION = re.compile(r"(?:(?P<ticked>[☒☑]|[\[(][xX][\])])|☐|[\[(] ?[\])])\s*(?P<words>[^☒☑☐\[(]+)")


def branch_of(fact: str, task: Task) -> Found:
    """Whether the case is one of those that the step is for."""
    if says("denial", fact):
        if len(cue("denial").findall(fact)) > 1 or says("conjunction", fact) or says("either", fact):
            return Found()
        found = branch_of(without("denial", fact), task)
        return Found(tuple(replace(mention, value=not mention.value) for mention in found.mentions))
    if not limits(fact):
        picked = agreed(_picked(fact, own(task.application)))
        told = picked if picked.seen else stances.find(fact, task)
        found = told if told.seen else yes_no.find(fact, [], task.application)
        return Found(seen=found.seen) if any(_is_turned(fact, m.passage) for m in found.mentions) else found
    check = check_of(Demand(fact, fact), Calendar())
    stated = values_of(check, (), task.application) if check else {}
    if not check or not all(each.mentions for each in stated.values()):
        return Found()
    outcome, first = outcome_of(check, facts_of(stated)), next(iter(stated.values())).mentions[0]
    return Found((Mention(first.passage, outcome is Outcome.MET),)) if outcome else Found()


def _is_turned(fact: str, passage: Passage) -> bool:
    """A no to «Bor du i kommunen?» is a yes to living in another."""
    label = passage.block.label
    is_answer = bool(label) and stances.opening_answer(content(passage)) is not None
    return is_answer and says("someone_elses", fact) != says("someone_elses", label)


def speaks_of_branch(task: Task, found: dict[Wanted, Found]) -> bool:
    """A partner's date of birth shows that there is a partner."""
    jointly = isinstance(task.step.applies, WhenFact) and says("jointly", task.step.applies.fact)
    return jointly and any(says("partner", m.words) for each in found.values() for m in each.mentions)


def _picked(fact: str, passages: list[Passage]) -> list[Mention]:
    """What the applicant has said among alternatives: with a box, in a word, or as «søker som ...»."""
    if says("jointly", fact):
        return [Mention(passage, False) for passage in passages if says("alone", content(passage))]
    if says("granted_before", fact) and (earlier := _earlier_grants(passages)):
        return earlier
    if says("in_role", fact):
        role = cue("in_role").split(fact)[-1]
        return _boxes(role, passages) or _roles(role, passages)
    return _boxes(without("applying", fact), passages) or _sides(fact, passages)


def _boxes(fact: str, passages: list[Passage]) -> list[Mention]:
    return [
        Mention(passage, bool(option["ticked"]))
        for passage in passages
        if any(option["ticked"] for option in OPTION.finditer(passage.text))
        for option in OPTION.finditer(passage.text)
        if names.coverage(fact, option["words"]) == 1
    ]


def _roles(role: str, passages: list[Passage]) -> list[Mention]:
    found = []
    for passage in passages:
        for words in cue("in_role").finditer(passage.text):
            said = " ".join(re.split(r"[.,]", passage.text[words.end() :])[0].split()[:2])
            if terms(said) and (passage.block.label or len(terms(said)) == 1):
                found.append(Mention(passage, names.holds(names.head(role), said)))
    return found


def _sides(fact: str, passages: list[Passage]) -> list[Mention]:
    """A one-word answer such as «Eier» settles a fact about renting."""
    named = {term: True for term in terms(fact) if opposites_of(term)}
    sides = {other: False for term in named for other in opposites_of(term)} | named
    answers = [(p, terms(_ticked(content(p)))) for p in passages if p.block.label and not says("denial", content(p))]
    is_plain = len(terms(without("framing_a_case", fact))) <= 2
    return [Mention(p, sides[said[0]]) for p, said in answers if is_plain and len(said) == 1 and said[0] in sides]


def _ticked(text: str) -> str:
    options = list(OPTION.finditer(text))
    return " ".join(option["words"] for option in options if option["ticked"]) if options else text


def _earlier_grants(passages: list[Passage]) -> list[Mention]:
    """Forms ask whether, or how much; a letter says that it is the first time."""
    asked = [p for p in passages if says("granted_before", p.block.label) and not says("known_paper", p.block.label)]
    said = [
        Mention(p, _is_something(content(p))) for p in asked if not is_blank(p) and not says("reported", p.block.label)
    ]
    return said or [Mention(passage, False) for passage in passages if says("first_time", content(passage))]


def _is_something(text: str) -> bool | None:
    if (plain := values.answer(text)) is not None:
        return plain
    amount = values.number(text)
    return False if cue("denial").match(text) else None if amount is None else amount > 0
