"""Shortens her sentence to what a step is headed by."""

from itertools import takewhile

from lynus.norwegian.cues import cue, says
from procedures.checks import Check
from procedures.drafting.clauses import BRACKETS, Demand, parts
from procedures.sentences import capitalised, sentence
from procedures.steps import Kind


def question(demand: Demand, kind: Kind, attachment: str, check: Check | None) -> str:
    if attachment:
        return f"Er {attachment} vedlagt?"
    if check and cue("unnamed").match(demand.main):
        return sentence(check)
    if (matter := cue("what_she_asks").search(demand.main)) and (check is None or check.type == "answer"):
        return f"{'Vurder' if kind is Kind.DISCRETION else 'Kontroller'} {_first_clause(demand.main[matter.end() :])}."
    statement = _statement(demand.main) or demand.whole
    if demand.branch and cue("modal").match(statement):
        statement = BRACKETS.sub("", demand.whole).partition(statement)[0].rpartition(": ")[2] + statement
    statement = _straightened(statement).rstrip(" .,")
    return capitalised(statement) if statement.endswith("?") else f"{capitalised(statement)}."


def _statement(main: str) -> str:
    """The clause that makes the demand, less the talk before and after it."""
    clause = next((clause for clause in parts(main) if says("modal", clause)), None)
    if clause is None or says("discretion", main):
        return main
    before, _, after = main.partition(clause)
    statement, reason = _first_clause(clause + after), cue("because").match(clause)
    return statement[reason.end() :].strip() if reason else before + statement


def _first_clause(text: str) -> str:
    """With the rest of a list, if it ends in one."""
    first, *rest = parts(text) or [text]
    end = text.find(first) + len(first)
    for clause in takewhile(lambda clause: not says("aside", clause) and len(clause.split()) < 5, rest):
        end = text.find(clause, end) + len(clause)
    return text[:end].strip()


def _straightened(statement: str) -> str:
    """With «Så» gone, «slår jeg opp» must become «jeg slår opp»."""
    verb, _, rest = statement.partition(" ")
    subject, _, rest = rest.partition(" ")
    turned = cue("pronoun").fullmatch(subject) and verb.islower() and not cue("inverted").fullmatch(verb)
    return f"{subject} {verb} {rest}" if turned and not cue("link").fullmatch(verb) else statement
