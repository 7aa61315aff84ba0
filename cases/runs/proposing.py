"""Does one job: asks the step's agent, and keeps what the gate let through."""

import logging
import secrets

from django.db import OperationalError, transaction

from cases.agents.answers import Task
from cases.agents.application import Application
from cases.agents.engine import assess
from cases.agents.results import Assessment, Grounded
from cases.inputs import application_of, frozen
from cases.models import Job, Proposal, Prose
from cases.runs import leases
from cases.runs.exchanges import Witnessed
from lynus.accounts.models import Unit
from lynus.audit import log
from lynus.providers.calls import Choice, Failed, Paused, Purpose
from lynus.providers.catalogue import open_model, pause_of
from lynus.refusal import gettext_noop
from procedures.steps import Outcome

PROPOSED = log.Action("step.proposed", "Lynus laget forslag til steg %(step)s.")
WITHHELD = log.Action("step.withheld", "Lynus holdt tilbake forslaget til steg %(step)s.")

MOST_CLAIMS = 5  # a job that keeps killing its process must not do so for ever
BROKEN = gettext_noop("Lynus klarte ikke å lage et forslag. Prøv igjen, eller vurder steget selv.")

logger = logging.getLogger(__name__)


def propose(job: Job) -> None:
    """Safe to repeat. No transaction is open while the agent works."""
    if job.claims > MOST_CLAIMS:
        return leases.set_aside(job, Job.Status.FAILED, BROKEN)
    try:
        application = application_of(job.case)
        # Asked after the documents were fetched: a file that came since the claim has replaced the job.
        if leases.held(job).exists():
            _keep(job, _assess(job, application))
    except Paused as pause:
        leases.set_aside(job, Job.Status.PAUSED, str(pause))
    except Failed as failure:
        leases.set_aside(job, Job.Status.FAILED, str(failure))
    except OperationalError:
        raise  # the database is away: the lease runs out, and the job is taken again
    except Exception:
        logger.exception("No proposal for job %s", job.pk)
        leases.set_aside(job, Job.Status.FAILED, BROKEN)
    return None


def follow_pauses() -> None:
    """Steps go on by themselves when a pause ends, also those whose failures brought it about."""
    stopped = Job.objects.filter(status__in=[Job.Status.PAUSED, Job.Status.FAILED]).exclude(choice="")
    for unit, invented, choice in stopped.values_list("case__unit", "case__invented", "choice").distinct():
        jobs = stopped.filter(case__unit=unit, case__invented=invented, choice=choice)
        if pause := pause_of(Unit.objects.get(pk=unit), Choice.model_validate_json(choice), invented=invented):
            jobs.exclude(trouble=str(pause)).update(status=Job.Status.PAUSED, trouble=str(pause))
        else:
            jobs.filter(status=Job.Status.PAUSED).update(status=Job.Status.QUEUED, trouble="")


def _assess(job: Job, application: Application) -> Assessment:
    case, version = job.case, frozen(job.case.version_id)
    step = version.setup.checklist.steps[job.position - 1]
    task = Task(step, version.rulebook, application, Outcome(job.earlier) if job.earlier else None)
    if not job.choice:
        return assess(task)
    choice = Choice.model_validate_json(job.choice)
    model = open_model(case.unit, choice, Purpose(str(case.pk), str(version.procedure_id), case.invented))
    witnessed = Witnessed(model, case, job.position, choice)
    return assess(task, witnessed, instructions=version.setup.instructions, second_reader=version.setup.second_reader)


@transaction.atomic
def _keep(job: Job, assessment: Assessment) -> None:
    case, result = job.case, assessment.result
    proposal = Proposal(case=case, version_id=case.version_id, step_id=job.step_id, inputs=job.inputs)
    prose = Prose(case=case, proposal=proposal, salt=secrets.token_hex(16))
    if isinstance(result, Grounded):
        proposal.outcome, prose.grounded = result.outcome or "", result.model_dump_json(exclude_defaults=True)
    else:
        proposal.fault = result.fault
    proposal.made_by = str(Choice.model_validate_json(job.choice)) if assessment.exchanges else ""
    proposal.second_reader_agrees = assessment.second_reader_agrees
    proposal.prose_digest = prose.digest()
    # The event comes first, since writing it locks the case.
    log.record(WITHHELD if proposal.fault else PROPOSED, proposal, by=None, step=job.position)
    if leases.held(job).delete()[0]:
        proposal.save()
        prose.save(force_insert=True)
    else:
        transaction.set_rollback(True)
