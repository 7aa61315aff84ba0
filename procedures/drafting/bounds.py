"""Finds the limits in a clause: «ikke over 10 %», «19 år eller yngre», «mellom 6 og 19 år»."""

import re
from dataclasses import dataclass

from lynus import values
from lynus.norwegian.cues import cue, says
from lynus.values import Value
from procedures.checks import Operator

OPPOSITE = {
    Operator.MORE_THAN: Operator.AT_MOST,
    Operator.AT_MOST: Operator.MORE_THAN,
    Operator.LESS_THAN: Operator.AT_LEAST,
    Operator.AT_LEAST: Operator.LESS_THAN,
}
RANGE = re.compile(r"\s*(?:kr\w*\.?|år|%)?\s*(?:(?P<and>og)|til(?: og med)?|[-–])\s*(?:kr\.?)?\s*")


@dataclass(frozen=True)
class Limit:
    bounds: tuple[tuple[Operator, Value], ...]
    before: str  # the clause up to the limit's words
    after: str  # the clause from the last value on

    @property
    def value(self) -> Value:
        return self.bounds[-1][1]


def limits(clause: str) -> list[Limit]:
    found: list[Limit] = []
    stated, start = values.find(clause), 0
    while stated:
        value = stated.pop(0)
        if stated and _is_range(clause, value, stated[0]):
            upper = stated.pop(0)
            bounds = ((Operator.AT_LEAST, value), (Operator.AT_MOST, upper))
            found.append(Limit(bounds, clause[: value.span[0]], clause[upper.span[1] :]))
        elif limit := _one_sided(clause, start, value):
            found.append(limit)
        start = value.span[1]
    return found


def _is_range(clause: str, lower: Value, upper: Value) -> bool:
    joint = RANGE.fullmatch(clause[lower.span[1] : upper.span[0]])
    return bool(joint and (not joint["and"] or says("between", clause[: lower.span[0]])))


def _one_sided(clause: str, start: int, value: Value) -> Limit | None:
    lead, after = clause[: value.span[0]], clause[value.span[1] :]
    for operator in (Operator.AT_LEAST, Operator.AT_MOST):
        if (words := cue(f"{operator}_after").search(after)) and len(after[: words.start()].split()) < 2:
            return Limit(((operator, value),), lead, after[: words.start()] + after[words.end() :])
    near = [
        (words.start(), operator, words.end())
        for operator in OPPOSITE
        for words in cue(operator).finditer(lead, start)
        if _reaches(words[0], lead[words.end() :])
    ]
    if not near:
        return None
    position, operator, end = min(near)
    if _turned(operator, lead[:position], after):
        operator = OPPOSITE[operator]
    return Limit(((operator, value),), lead[:position] + _kept(lead[position:end]) + lead[end:], after)


def _reaches(words: str, between: str) -> bool:
    """«Maks støtte er 50 000» reaches its value over a noun, but «over» must stand right before it."""
    return not cue("filler").sub("", between).strip(" :") or (says("far_reaching", words) and len(between.split()) < 5)


def _kept(words: str) -> str:
    """Words such as «fylt» and «eldre enn» also tell what is measured."""
    return words if says("age", words) or says("deadline", words) or says("dated", words) else ""


def _turned(operator: Operator, before: str, after: str) -> bool:
    """Whether the limit says what is refused: «ikke over 10», «søknader over 10 avslås»."""
    if says("denial", re.split(r" og | men | som ", before)[-1]) or cue("denial").match(before):
        return True
    strict = operator in (Operator.MORE_THAN, Operator.LESS_THAN)
    return strict and not says("modal", before) and (says("refusal", before + after) or says("denial", after))
