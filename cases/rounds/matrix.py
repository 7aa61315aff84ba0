"""A round as tables of cases by steps, one for each procedure."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext

from cases.rounds.report import Mark, mark_of
from cases.standing import Standing, StepStanding
from procedures.models import Procedure
from procedures.steps import Outcome


@dataclass(frozen=True)
class Cell:
    position: int
    text: str  # says by itself whether it is a proposal, so that neither colour nor a legend is needed
    outcome: str = ""
    approved: bool = False


@dataclass
class Column:
    step_id: str
    question: str
    position: int  # in the newest version that has it
    waiting: int = 0  # cases in which it can be approved now


@dataclass(frozen=True)
class Matrix:
    procedure: Procedure
    columns: list[Column]
    rows: list[tuple[Standing, list[Cell | None]]]  # None where the case's version has no such step


def matrices_of(standings: Iterable[Standing]) -> list[Matrix]:
    by_procedure = defaultdict(list)
    for standing in standings:
        by_procedure[standing.case.version.procedure].append(standing)
    return [_matrix(procedure, own) for procedure, own in by_procedure.items()]


def awaits_review(step: StepStanding) -> bool:
    return step.case.under_review and step.waits


def _matrix(procedure: Procedure, standings: Sequence[Standing]) -> Matrix:
    columns: dict[tuple[str, str], Column] = {}
    for standing in sorted(standings, key=lambda each: -each.case.version.number):
        for step in standing.steps:
            column = columns.setdefault(_key(step), Column(*_key(step), step.position))
            column.waiting += awaits_review(step)
    cells = ({_key(step): _cell(step) for step in standing.steps} for standing in standings)
    rows = [(standing, [own.get(key) for key in columns]) for standing, own in zip(standings, cells, strict=True)]
    return Matrix(procedure, list(columns.values()), rows)


def _key(step: StepStanding) -> tuple[str, str]:
    """A reworded step gets a column of its own: "met" must not stand under a question that was never asked."""
    return step.step.id, step.step.question


def _cell(step: StepStanding) -> Cell:
    mark = mark_of(step)
    if step.outcome:
        return Cell(step.position, gettext(step.outcome.label), step.outcome, approved=True)
    if step.proposal and mark in (Mark.PROPOSED, Mark.MISSING, Mark.DISPUTED):
        outcome = Outcome(step.proposal.outcome)
        text = gettext("Forslag: %(outcome)s") % {"outcome": gettext(outcome.label).lower()}
        return Cell(step.position, text, outcome)
    return Cell(step.position, str(mark.label))
