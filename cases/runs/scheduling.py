"""Says which steps want a proposal. A run is no more than these jobs, so resuming it takes nothing."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from cases.models import Case, Job, State
from cases.models.cases import UNDER_REVIEW
from cases.runs.leases import nudge
from cases.standing import Standing, StepStanding, standing_of
from lynus.accounts.models import Role, User
from lynus.audit import log
from lynus.refusal import Refusal
from procedures.steps import Kind

STARTED = log.Action("run.started", "%(who)s startet vurderingen.")
ASKED_AGAIN = log.Action("step.asked_again", "%(who)s ba om nytt forslag til steg %(step)s.")
REOPENED = log.Action("case.reopened", "Innstillingen falt bort fordi grunnlaget for den er endret.")


@transaction.atomic
def start_run(case: Case, *, by: User, at: datetime | None = None) -> None:
    """Also takes up a run that was stopped or failed. Steps that have their proposal are left alone."""
    case.enter(by, Role.CASEWORKER, Role.REVIEWER, states=(State.NEW, *UNDER_REVIEW))
    if case.state == State.NEW:
        case.move(State.ASSESSING)
    case.jobs.filter(lease=None).delete()
    log.record(STARTED, case, by=by)
    schedule(standing_of(case), at)


@transaction.atomic
def ask_again(case: Case, step_id: str, *, by: User) -> None:
    case.enter(by, Role.CASEWORKER, Role.REVIEWER, states=UNDER_REVIEW)
    step = standing_of(case).step(step_id)
    if step.approval or step.blocked or step.working:
        raise Refusal("Steget kan ikke få nytt forslag nå. Det er godkjent, venter på et annet eller er underveis.")
    case.jobs.filter(step_id=step_id).delete()
    _job(step, timezone.now()).save()
    log.record(ASKED_AGAIN, case, by=by, step=step.position)
    transaction.on_commit(nudge)


def reassess(case: Case) -> None:
    """Follows any change to what the steps rest on. The caller holds the case's lock."""
    standing = standing_of(case)
    if case.state == State.RECOMMENDED and not _recommendation_holds(standing):
        case.move(State.ASSESSING)
        log.record(REOPENED, case, by=None)
    if case.under_review:
        schedule(standing)


def _recommendation_holds(standing: Standing) -> bool:
    recommendation = standing.case.recommendations.latest("at")
    recused = standing.case.recusals.filter(by=recommendation.by).exists()
    return recommendation.rests_on == standing.grounds and not recused


def schedule(standing: Standing, at: datetime | None = None, following: str | None = None) -> None:
    """Drops the jobs that nobody waits for, so that their holders cannot write, and adds those that are missing.

    When `following` names a step, only those that depend on it are added, so that a stopped run stays stopped.
    """
    waiting = [step for step in standing.steps if not step.approval and not step.blocked]
    kept = {step.step.id for step in waiting if step.job and step.job.inputs == step.inputs}
    standing.case.jobs.exclude(step_id__in=kept).delete()
    jobs: list[Job] = []
    due = at or timezone.now()
    for step in waiting:
        wanted = following is None or (step.earlier and step.earlier.step.id == following)
        if wanted and step.step.id not in kept and not step.proposal:
            job = _job(step, due)
            job.leads = all(other.choice != job.choice for other in jobs)
            jobs.append(job)
    Job.objects.bulk_create(jobs)
    transaction.on_commit(nudge)


def _job(step: StepStanding, due: datetime) -> Job:
    choice = step.case.version.setup.model_for(step.step) if step.step.kind != Kind.MANUAL else None
    job = Job(case=step.case, step_id=step.step.id, position=step.position, inputs=step.inputs, due=due)
    job.choice = choice.model_dump_json() if choice else ""
    job.earlier = (step.earlier and step.earlier.outcome) or ""
    return job
