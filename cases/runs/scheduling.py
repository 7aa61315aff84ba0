"""Says which steps want a proposal. A run is no more than these jobs, so resuming it takes nothing."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from cases.models import Case, Job, State
from cases.models.cases import UNDER_REVIEW
from cases.runs.leases import nudge
from cases.standing import Standing, StepStanding, standing_of, standings_of
from lynus.accounts.models import Role, User
from lynus.audit import log
from lynus.refusal import Refusal

STARTED = log.Action("run.started", "%(who)s startet vurderingen.")
ASKED_AGAIN = log.Action("step.asked_again", "%(who)s ba om nytt forslag til steg %(step)s.")
REOPENED = log.Action("case.reopened", "Innstillingen falt bort fordi grunnlaget for den er endret.")
RUNNERS = (Role.CASEWORKER, Role.REVIEWER)
RUNNABLE = (State.NEW, *UNDER_REVIEW)


@transaction.atomic
def start_run(case: Case, *, by: User, at: datetime | None = None) -> None:
    case.enter(by, *RUNNERS, states=RUNNABLE)
    run([case], at)
    log.record(STARTED, case, by=by)


def run(cases: Sequence[Case], at: datetime | None) -> None:
    """Also takes up runs that were stopped or failed. The caller holds the locks of these runnable cases."""
    new = [case for case in cases if case.state == State.NEW]
    for case in new:
        case.state = State.ASSESSING
    Case.objects.filter(pk__in=[case.pk for case in new]).update(state=State.ASSESSING)
    Job.objects.filter(case__in=cases, lease=None).delete()
    schedule(standings_of(cases), at)


@transaction.atomic
def ask_again(case: Case, step_id: str, *, by: User) -> None:
    case.enter(by, *RUNNERS, states=UNDER_REVIEW)
    step = standing_of(case).step(step_id)
    if not step.waits or step.working:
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
        schedule([standing])


def _recommendation_holds(standing: Standing) -> bool:
    recommendation = standing.case.recommendations.latest("at")
    recused = standing.case.recusals.filter(by=recommendation.by).exists()
    return recommendation.rests_on == standing.grounds and not recused


def schedule(standings: Sequence[Standing], at: datetime | None = None, following: str | None = None) -> None:
    """Drops the jobs that nobody waits for, so that their holders cannot write, and adds those that are missing.

    When `following` names a step, only those that depend on it are added, so that a stopped run stays stopped.
    """
    kept = [job.pk for standing in standings for step in standing.steps if (job := _live_job(step))]
    Job.objects.filter(case__in=[standing.case for standing in standings]).exclude(pk__in=kept).delete()
    due = at or timezone.now()
    Job.objects.bulk_create(job for standing in standings for job in _missing_jobs(standing, due, following))
    transaction.on_commit(nudge)


def _live_job(step: StepStanding) -> Job | None:
    return step.job if step.waits and step.job and step.job.inputs == step.inputs else None


def _missing_jobs(standing: Standing, due: datetime, following: str | None) -> list[Job]:
    jobs: list[Job] = []
    for step in standing.steps:
        wanted = following is None or (step.earlier and step.earlier.step.id == following)
        if wanted and step.waits and not _live_job(step) and not step.proposal:
            job = _job(step, due)
            job.leads = all(other.choice != job.choice for other in jobs)
            jobs.append(job)
    return jobs


def _job(step: StepStanding, due: datetime) -> Job:
    choice = step.case.version.setup.model_asked(step.step)
    job = Job(case=step.case, step_id=step.step.id, position=step.position, inputs=step.inputs, due=due)
    job.choice = choice.model_dump_json() if choice else ""
    job.earlier = (step.earlier and step.earlier.outcome) or ""
    return job
