"""Where each step of a case stands. It is worked out from the records every time, and never stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar
from uuid import UUID

from django.db.models import QuerySet, prefetch_related_objects
from django.utils import timezone

from cases.inputs import inputs_of
from cases.models import Approval, Case, Job, Proposal, Recusal
from lynus import checksums
from lynus.refusal import Refusal
from procedures.steps import Outcome, Step, WhenOutcome

Row = TypeVar("Row", Approval, Proposal, Recusal, Job)


@dataclass(frozen=True)
class StepStanding:
    case: Case
    step: Step
    position: int
    inputs: str
    earlier: "StepStanding | None"  # the step that this one depends on
    approval: Approval | None
    stale: Approval | None  # the last approval, when its inputs have changed since
    proposal: Proposal | None
    job: Job | None

    @property
    def outcome(self) -> Outcome | None:
        """The approved outcome. A proposal is never one."""
        return Outcome(self.approval.outcome) if self.approval else None

    @property
    def blocked(self) -> bool:
        return self.earlier is not None and self.earlier.approval is None

    @property
    def waits(self) -> bool:
        """For its own approval, and not for another step's."""
        return not self.approval and not self.blocked

    @property
    def working(self) -> bool:
        return self.job is not None and self.job.status == Job.Status.QUEUED and self.job.due <= timezone.now()

    @property
    def seen(self) -> str:
        """Names what is on the reviewer's screen, so that she cannot approve something else."""
        records = (self.approval, self.stale, self.proposal)
        return checksums.of_json([self.case.version_id, self.inputs, [record and record.pk for record in records]])

    @property
    def shown(self) -> str:
        """Changes whenever her screen should."""
        return f"{self.seen}{self.working}{self.job.status if self.job else ''}"


@dataclass(frozen=True)
class Standing:
    case: Case
    steps: tuple[StepStanding, ...]

    @property
    def approved(self) -> int:
        return sum(step.approval is not None for step in self.steps)

    @property
    def complete(self) -> bool:
        return self.approved == len(self.steps)

    @property
    def working(self) -> bool:
        return any(step.working for step in self.steps)

    @property
    def expecting(self) -> bool:
        """Whether proposals may yet come by themselves."""
        return any(step.job for step in self.steps)

    @property
    def grounds(self) -> str:
        """Names the approvals, and what they were given on."""
        return checksums.of_json([[step.inputs, step.approval and step.approval.pk] for step in self.steps])

    def with_outcome(self, outcome: Outcome) -> list[StepStanding]:
        return [step for step in self.steps if step.outcome == outcome]

    def step(self, step_id: str) -> StepStanding:
        for step in self.steps:
            if step.step.id == step_id:
                return step
        raise Refusal("Steget er ikke med i den versjonen av rutinen som saken følger nå.")

    def next_step(self, after: int = 0) -> StepStanding | None:
        """The next one that a person can approve, going round from the top."""
        order = self.steps[after:] + self.steps[:after]
        return next((step for step in order if step.waits), None)


def standing_of(case: Case) -> Standing:
    return standings_of([case])[0]


def standings_of(cases: Sequence[Case]) -> list[Standing]:
    """In the same few queries, however many the cases are."""
    prefetch_related_objects(cases, "version")
    approvals = _by_case(Approval.objects.select_related("by"), cases)
    proposals = _by_case(Proposal.objects.select_related("prose"), cases)
    by_id = {proposal.pk: proposal for proposal in chain(*proposals)}
    for approval in chain(*approvals):
        approval.proposal = by_id[approval.proposal_id] if approval.proposal_id else None
    recusals, jobs = _by_case(Recusal.objects.all(), cases), _by_case(Job.objects.all(), cases)
    return list(map(_standing, cases, approvals, recusals, proposals, jobs))


def progress_of(cases: Sequence[Case]) -> list[Standing]:
    """Tells which steps are approved, and nothing of proposals and jobs. A list of cases needs no more."""
    approvals = _by_case(Approval.objects.only("case", "step_id", "inputs", "outcome", "by"), cases)
    return list(map(_standing, cases, approvals, _by_case(Recusal.objects.all(), cases)))


def _by_case(rows: QuerySet[Row], cases: Sequence[Case]) -> list[list[Row]]:
    found: dict[UUID, list[Row]] = {case.pk: [] for case in cases}
    for row in rows.filter(case__in=list(found)):
        found[row.case_id].append(row)
    return [found[case.pk] for case in cases]


def _standing(
    case: Case,
    approvals: list[Approval],
    recusals: list[Recusal],
    proposals: Sequence[Proposal] = (),
    jobs: Sequence[Job] = (),
) -> Standing:
    recused = {recusal.by_id for recusal in recusals if recusal.voids_approvals}
    latest = {approval.step_id: approval for approval in approvals}
    usable = {(p.step_id, p.inputs): p for p in proposals if p.version_id == case.version_id and hasattr(p, "prose")}
    queued = {job.step_id: job for job in jobs}

    steps: dict[str, StepStanding] = {}
    for position, step in enumerate(case.version.setup.checklist.steps, 1):
        earlier = steps[step.applies.step] if isinstance(step.applies, WhenOutcome) else None
        inputs = inputs_of(case, step, earlier.outcome if earlier else None)
        last = latest[step.id] if step.id in latest and latest[step.id].by_id not in recused else None
        current, stale = (last, None) if last and last.inputs == inputs else (None, last)
        proposal = current.proposal if current and proposals else usable.get((step.id, inputs))
        steps[step.id] = StepStanding(
            case, step, position, inputs, earlier, current, stale, proposal, queued.get(step.id)
        )
    return Standing(case, tuple(steps.values()))
