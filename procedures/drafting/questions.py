"""Shortens her sentence to what a step is headed by."""

import re
from datetime import date
from itertools import takewhile

from lynus.norwegian.cues import cue, says
from procedures.checks import Check, DateCheck
from procedures.drafting.clauses import BRACKETS, Demand, parts
from procedures.sentences import capitalised, sentence
from procedures.steps import Kind


def question(demand: Demand, kind: Kind, attachment: str, check: Check | None) -> str:
    if attachment:
        return f"Er {attachment} vedlagt?"
    if check and (cue("unnamed").match(demand.main) or _assumes_a_year(check, demand)):
        return sentence(check)
    if (matter := cue("what_she_asks").search(demand.main)) and (check is None or check.type == "answer"):
        return f"{'Vurder' if kind is Kind.DISCRETION else 'Kontroller'} {_first_clause(demand.main[matter.end() :])}."
    statement = _statement(demand.main) or demand.whole
    if demand.branch and cue("modal").match(statement):
        statement = BRACKETS.sub("", demand.whole).partition(statement)[0].rpartition(": ")[2] + statement
    statement = _addressed(_straightened(statement)).rstrip(" .,")
    return capitalised(statement) if statement.endswith("?") else f"{capitalised(statement)}."


def _assumes_a_year(check: Check, demand: Demand) -> bool:
    """The heading then spells the date out, so that she and every reviewer see which year was taken."""
    days = [bound.limit for bound in check.bounds] if isinstance(check, DateCheck) else [getattr(check, "end", None)]
    return any(isinstance(day, date) and f"{day:%y}" not in demand.whole for day in days)


def _addressed(statement: str) -> str:
    """What she tells of her own work becomes a task: «jeg slår opp» gives «slå opp»."""
    if told := cue("own_doing").match(statement):
        statement = _imperative(told["verb"]) + statement[told.end() :]
    return cue("myself").sub("du", statement).replace(" meg ", " deg ")


def _imperative(verb: str) -> str:
    return re.sub(r"(?<=\w{3})j?(?:[ea]r|e)$|(?<=[aeå])r$", "", verb)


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
