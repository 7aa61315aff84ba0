"""Shortens her sentence to what a step is headed by."""

from lynus.norwegian.cues import cue, says
from procedures.drafting.clauses import BRACKETS, Demand, parts
from procedures.sentences import capitalised


def question(demand: Demand, attachment: str) -> str:
    if attachment:
        return f"Er {attachment} vedlagt?"
    statement = _statement(demand.main) or demand.whole
    if demand.branch and cue("modal").match(statement):
        statement = BRACKETS.sub("", demand.whole).partition(statement)[0].rpartition(": ")[2] + statement
    statement = _straightened(statement).rstrip(" .")
    return capitalised(statement) if statement.endswith("?") else f"{capitalised(statement)}."


def _statement(main: str) -> str:
    """The clause that makes the demand, less the talk before and after it."""
    clauses = parts(main)
    at = next((n for n, clause in enumerate(clauses) if says("modal", clause)), None)
    if at is None or says("discretion", main):
        return main
    start, end = main.find(clauses[at]), main.find(clauses[at]) + len(clauses[at])
    reason = cue("because").match(clauses[at])
    return main[start + reason.end() : end].strip() if reason else main[:end]


def _straightened(statement: str) -> str:
    """With «Så» gone, «slår jeg opp» must become «jeg slår opp»."""
    verb, _, rest = statement.partition(" ")
    subject, _, rest = rest.partition(" ")
    turned = cue("pronoun").fullmatch(subject) and verb.islower() and not cue("inverted").fullmatch(verb)
    return f"{subject} {verb} {rest}" if turned and not cue("link").fullmatch(verb) else statement
