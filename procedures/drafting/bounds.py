"""Finds the limits in a clause: «ikke over 10 %», «19 år eller yngre», «mellom 6 og 19 år»."""

import re
from dataclasses import dataclass
from decimal import Decimal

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
MOST_VALUES = 12
RANGE = re.compile(r"\s*(?:kr\w*\.?|år|%)?\s*(?:(?P<and>og)|til(?: og med)?|[-–])\s*(?:kr\.?)?\s*")


@dataclass(frozen=True)
class Limit:
    bounds: tuple[tuple[Operator, Value], ...]
    before: str  # the clause up to the limit's words
    after: str  # the clause from the last value on
    words: str = ""  # "senest", "mer enn"

    @property
    def value(self) -> Value:
        return self.bounds[-1][1]


def limits(clause: str, sequel: str = "") -> list[Limit]:
    """The sequel is the next clause, which may say that the limit describes what is refused."""
    found: list[Limit] = []
    stated, start = values.find(clause)[:MOST_VALUES], 0
    while stated:
        value = stated.pop(0)
        if stated and _is_range(clause, value, stated[0]):
            upper = stated.pop(0)
            bounds = ((Operator.AT_LEAST, value), (Operator.AT_MOST, upper))
            found.append(Limit(bounds, clause[: value.span[0]], clause[upper.span[1] :]))
        elif limit := _one_sided(clause, start, value, sequel):
            found.append(limit)
        start = value.span[1]
    return found


def _is_range(clause: str, lower: Value, upper: Value) -> bool:
    joint = RANGE.fullmatch(clause[lower.span[1] : upper.span[0]].lower())
    falls = isinstance(lower.value, Decimal) and isinstance(upper.value, Decimal) and lower.value >= upper.value
    return bool(joint and not falls and (not joint["and"] or says("between", clause[: lower.span[0]])))


def _one_sided(clause: str, start: int, value: Value, sequel: str) -> Limit | None:
    lead, after = clause[: value.span[0]], clause[value.span[1] :]
    for operator in (Operator.AT_LEAST, Operator.AT_MOST):
        if (words := cue(f"{operator}_after").search(after)) and len(after[: words.start()].split()) < 2:
            side = OPPOSITE[operator] if _turned("", lead, after[words.end() :], sequel) else operator
            return Limit(((side, value),), lead, after[: words.start()] + after[words.end() :])
    near = [
        (words.start(), operator, words.end())
        for operator in OPPOSITE
        for words in cue(operator).finditer(lead, start)
        if _reaches(words[0], lead[words.end() :]) and not says("gross", lead[words.start() :])
    ]
    if not near:
        return None
    position, operator, end = min(near)
    said = lead[position:end]
    if cue("period_back").fullmatch(said) and (start or len(values.find(clause)) > 1):
        return None  # «forbruket de siste tre månedene» says what is measured
    if cue("period_back").fullmatch(said) and says("since", lead):
        operator = Operator.AT_LEAST  # «har bodd her de siste tre årene»
    if _turned(said, lead[:position], after, sequel):
        operator = OPPOSITE[operator]
    return Limit(((operator, value),), lead[:position] + _kept(said) + cue("filler").sub("", lead[end:]), after, said)


def _reaches(words: str, between: str) -> bool:
    """«Maks støtte er 50 000» reaches its value over a noun, but «over» must stand right before it."""
    return not cue("filler").sub("", between).strip(" :") or (says("far_reaching", words) and len(between.split()) < 5)


def _kept(words: str) -> str:
    """Words such as «fylt» and «eldre enn» also tell what is measured."""
    return (
        words
        if any(says(name, words) for name in ("age", "deadline", "dated", "applied", "personal", "arrival"))
        else ""
    )


def _turned(words: str, before: str, after: str, sequel: str) -> bool:
    """Whether the limit says what is refused: «ikke over 10», «er beløpet over 10, blir det avslag»."""
    if says("denial", re.split(r" og | men | som ", before)[-1]) or cue("denial").match(before):
        return not says("refusal", f"{after} {sequel}") or says("modal", before)
    if says("modal", before) or says("far_reaching", words) or says("otherwise", f"{after} {sequel}"):
        return False
    return (
        says("refusal", f"{before} {after} {sequel}")
        or says("denial", after)
        or bool(cue("gets_nothing").match(sequel))
    )
