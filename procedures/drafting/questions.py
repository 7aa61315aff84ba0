"""Shortens her sentence to what a step is headed by."""

from itertools import takewhile

from lynus.norwegian.cues import cue, says
from procedures.checks import Check
from procedures.drafting.clauses import BRACKETS, Demand, parts
from procedures.sentences import capitalised, sentence


def question(demand: Demand, attachment: str, check: Check | None) -> str:
    if attachment:
        return f"Er {attachment} vedlagt?"
    if check and cue("unnamed").match(demand.main):
        return sentence(check)
    statement = _statement(demand.main) or demand.whole
    if demand.branch and cue("modal").match(statement):
        statement = BRACKETS.sub("", demand.whole).partition(statement)[0].rpartition(": ")[2] + statement
    statement = _straightened(statement).rstrip(" .,")
    return capitalised(statement) if statement.endswith("?") else f"{capitalised(statement)}."


def _statement(main: str) -> str:
    """The clause that makes the demand, less the talk before and after it."""
    clauses = parts(main)
    at = next((n for n, clause in enumerate(clauses) if says("modal", clause)), None)
    if at is None or says("discretion", main):
        return main
    start, end = main.find(clauses[at]), main.find(clauses[at]) + len(clauses[at])
    for clause in takewhile(lambda clause: not says("aside", clause) and len(clause.split()) < 5, clauses[at + 1 :]):
        end = main.find(clause, end) + len(clause)  # the rest of a list
    reason = cue("because").match(clauses[at])
    return main[start + reason.end() : end].strip() if reason else main[:end]


def _straightened(statement: str) -> str:
    """With «Så» gone, «slår jeg opp» must become «jeg slår opp»."""
    verb, _, rest = statement.partition(" ")
    subject, _, rest = rest.partition(" ")
    turned = cue("pronoun").fullmatch(subject) and verb.islower() and not cue("inverted").fullmatch(verb)
    return f"{subject} {verb} {rest}" if turned and not cue("link").fullmatch(verb) else statement
