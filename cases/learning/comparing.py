"""Holds a trial's results against the key and against the published version."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q

from cases.citations import Citations
from cases.demo.schemes import schemes
from cases.inputs import requirements
from cases.learning.models import Result, Trial, TrialRow
from cases.models import Approval, Case, Proposal, State
from cases.standing import Standing, StepStanding, standings_of
from lynus.accounts.models import User
from procedures.models import ProcedureVersion
from procedures.steps import Outcome, Step


@dataclass(frozen=True)
class Cell:
    position: int
    step: Step
    draft: Result
    published: Result | None  # None where there is nothing to compare with
    approval: Approval | None
    demo_key: Outcome | None

    @property
    def key(self) -> Outcome | None:
        return self.demo_key or (Outcome(self.approval.outcome) if self.approval else None)

    @property
    def verdict(self) -> str:
        return self.verdict_of(self.draft)

    @property
    def changed(self) -> bool:
        return self.published is not None and self.published.outcome != self.draft.outcome

    def verdict_of(self, result: Result) -> str:
        if result.fault:
            return "withheld"
        if result.outcome is None:
            return "open" if self.step.may_get_outcome else "own"
        return "no_key" if self.key is None else "agrees" if result.outcome == self.key else "differs"


@dataclass(frozen=True)
class Table:
    trial: Trial
    rows: list[tuple[TrialRow, list[Cell]]]

    @property
    def cells(self) -> list[Cell]:
        return [cell for _, cells in self.rows for cell in cells]

    @property
    def draft(self) -> Counter[str]:
        return Counter(cell.verdict for cell in self.cells)

    @property
    def published(self) -> Counter[str]:
        return Counter(cell.verdict_of(cell.published) for cell in self.cells if cell.published)

    @property
    def keyed(self) -> bool:
        return any(cell.key for cell in self.cells)

    @property
    def changed(self) -> int:
        return sum(cell.changed for cell in self.cells)

    @property
    def stops(self) -> list[str]:
        results = (result for cell in self.cells for result in (cell.draft, cell.published) if result)
        return sorted({result.stop for result in results if result.stop})

    @property
    def removed(self) -> list[Step]:
        kept = {step.id for step in self.trial.draft.setup.checklist.steps}
        before = self.trial.published.setup.checklist.steps if self.trial.published else ()
        return [step for step in before if step.id not in kept]


def table_of(trial: Trial, user: User) -> Table:
    """Of a finished trial. A case that she has lost the right to see since is left out."""
    visible = Exists(Case.objects.visible_to(user).filter(pk=OuterRef("case")))
    rows = list(trial.rows.filter(Q(case=None) | visible).select_related("case"))
    decided = standings_of([row.case for row in rows if row.case and row.case.state == State.CLOSED])
    standings: dict[object, Standing] = {standing.case.pk: standing for standing in decided}
    return Table(trial, [(row, _cells(trial, row, standings.get(row.case_id))) for row in rows])


def _cells(trial: Trial, row: TrialRow, decided: Standing | None) -> list[Cell]:
    approvals = {step.step.id: step.approval for step in decided.steps} if decided else {}
    return [
        Cell(n, step, row.draft[step.id], row.published.get(step.id), approvals.get(step.id), _demo_key(row, step))
        for n, step in enumerate(trial.draft.setup.checklist.steps, 1)
    ]


def _demo_key(row: TrialRow, step: Step) -> Outcome | None:
    for scheme in schemes() if row.case and row.case.invented else ():
        for application in scheme.cases:
            if scheme.case_id(application) == row.case_id:
                return scheme.key_for(application, step)
    return None


def key_is_older(row: TrialRow, cell: Cell) -> bool:
    """Whether the step asked for something else in the case, so that a difference from the key may be meant."""
    asked = requirements(row.case.version).get(cell.step.id) if row.case else None
    return asked not in (None, requirements(row.trial.draft)[cell.step.id])


def citations_for(row: TrialRow, version: ProcedureVersion, step_id: str, result: Result) -> Citations:
    """On records that are never saved, so that a trial's words are looked up by the same code as a case's."""
    [(position, step)] = [(n, step) for n, step in enumerate(version.setup.checklist.steps, 1) if step.id == step_id]
    proposal = Proposal(version=version)
    proposal.grounded = result.grounded
    unapproved = {"earlier": None, "approval": None, "stale": None, "job": None}
    standing = StepStanding(Case(version=version), step, position, inputs="", proposal=proposal, **unapproved)
    return Citations(standing, row.application)
