"""What a new edition does to each step: the basis that moved, the limit that changed, the rule that is gone."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from lynus import values
from lynus.values import DayOfYear, spell
from procedures.checks import AnswerCheck, Check, IdCheck
from procedures.sentences import sentence
from procedures.steps import Step
from regulations.changes import Change, Kind, compare
from regulations.paragraphs import Numbered
from regulations.rulebook import Place

Figures = dict[Any, Any]  # a number or a date in the old words, and the one that stands in its place in the new


@dataclass(frozen=True)
class Effect:
    before: Step
    rebased: Step  # with its basis in the new edition, and nothing else changed
    amended: Step  # with the new limits as well
    changes: tuple[Change, ...]  # to its basis, and to the lead-ins and items that go with it

    @property
    def lost_basis(self) -> bool:
        return bool(self.before.basis) and not self.rebased.basis

    @property
    def reworded(self) -> bool:
        return any(change.kind is not Kind.MOVED for change in self.changes)

    @property
    def limits(self) -> tuple[str, str] | None:
        """The check, or else the question, before and after."""
        old, new = self.rebased, self.amended
        if old.check and new.check and old.check != new.check:
            return sentence(old.check), sentence(new.check)
        return None if old == new else (old.question, new.question)


def effects(steps: Sequence[Step], old: Numbered, new: Numbered) -> list[Effect]:
    changes = compare(old, new)
    return [_effect(step, changes, old.checksum, new.checksum) for step in steps]


def _effect(step: Step, changes: list[Change], old: str, new: str) -> Effect:
    own = {place.paragraph for place in step.basis if place.edition == old}
    basis = [change for change in changes if change.old and change.old.number in own]
    moved = {Place(old, c.old.number): c.new and Place(new, c.new.number) for c in basis if c.old}
    rebased = step.model_copy(update={"basis": tuple(filter(None, (moved.get(at, at) for at in step.basis)))})
    touching = [change for change in changes if change.kind is not Kind.SAME and _touches(change, basis)]
    figures = {was: now for change in touching for was, now in _successors(change).items()}
    amended = {"question": _reworded(step.question, figures), "check": step.check and _relimited(step.check, figures)}
    return Effect(step, rebased, rebased.model_copy(update=amended), tuple(touching))


def _touches(change: Change, basis: list[Change]) -> bool:
    """A list's item and its lead-in are read together, so new words in the one change the other."""
    pairs = [pair for own in basis for pair in ((own.old, change.old), (own.new, change.new))]
    related = any(
        one and other and (one.lead_in == other.number or other.lead_in == one.number) for one, other in pairs
    )
    return change in basis or (related and change.kind is not Kind.MOVED)


def _successors(change: Change) -> Figures:
    """Only a figure between the very same words counts: "3 uker" does not become "2" through "2 måneder"."""
    if not (change.old and change.new):
        return {}
    before, after = _in_context(change.old.text), _in_context(change.new.text)
    successors = defaultdict(set)
    for context, figures in before.items():
        for figure in figures:
            successors[figure].add(after[context][0] if len(figures) == len(after[context]) == 1 else None)
    return {was: now for was, (now, *others) in successors.items() if not others and None not in (was, now)}


def _in_context(text: str) -> dict[tuple[str, ...], list[Any]]:
    found = defaultdict(list)
    for value in values.find(text):
        before, after = (
            re.findall(r"[^\W\d]+", part.lower()) for part in (text[: value.span[0]], text[value.span[1] :])
        )
        found[value.kind, *before[-2:], "|", *after[:1]].append(value.value)
    return found


def _successor(figure: Any, figures: Figures) -> Any:
    """A rule that says "1. mars" holds for the step's date in whichever year."""
    day = figures.get(DayOfYear(figure.month, figure.day)) if isinstance(figure, date) else None
    if day and day != DayOfYear(2, 29):
        return figure.replace(month=day.month, day=day.day)
    return figures.get(figure, figure)


def _relimited(check: Check, figures: Figures) -> Check:
    if isinstance(check, AnswerCheck | IdCheck):
        return check
    bounds = tuple(bound.model_copy(update={"limit": _successor(bound.limit, figures)}) for bound in check.bounds)
    days = {name: _successor(day, figures) for name, day in check if isinstance(day, date)}
    return check.model_copy(update={"bounds": bounds, **days})


def question_following(step: Step, before: Check | None) -> Step:
    """A question that states a limit must not go on stating the old one."""
    if not (step.check and before) or step.check.type != before.type:
        return step
    old, new = ({bound.operator: bound.limit for bound in getattr(c, "bounds", ())} for c in (before, step.check))
    figures = {limit: new[operator] for operator, limit in old.items() if operator in new}
    return step.model_copy(update={"question": _reworded(step.question, figures)})


def _reworded(text: str, figures: Figures) -> str:
    for value in reversed(values.find(text)):
        if (now := _successor(value.value, figures)) != value.value:
            unit = " prosent" if value.kind is values.Kind.PERCENTAGE else ""
            text = f"{text[: value.span[0]]}{spell(now)}{unit}{text[value.span[1] :]}"
    return text
