"""The case file's first page: the whole case, for a reader who has only a browser."""

from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils import timezone

from cases.agents.application import Application
from cases.citations import Citations, citations_of
from cases.inputs import application_of
from cases.models import Approval, Case, Proposal
from cases.standing import StepStanding, standing_of
from lynus.audit import log


@dataclass(frozen=True)
class Member:
    """A file in the ZIP, and what the page calls it."""

    title: str
    path: str
    content: bytes


def overview(case: Case, groups: dict[str, list[Member]]) -> str:
    standing, application = standing_of(case), application_of(case)
    records: list[Proposal | Approval] = [*case.proposals.select_related("prose"), *case.approvals.select_related("by")]
    context = {
        "case": case,
        "now": timezone.now(),
        "groups": {heading: members for heading, members in groups.items() if members},
        "standing": standing,
        "steps": citations_of(standing),
        "documents": case.documents.defer("blocks"),
        "history": [_as_it_stood(case, record, application) for record in sorted(records, key=lambda row: row.at)],
        "log": log.lines(case)[::-1],
    }
    return render_to_string("cases/archive/index.html", context)


def _as_it_stood(case: Case, record: Proposal | Approval, application: Application) -> Citations:
    """The step of the record's own version, with that record alone."""
    steps = enumerate(record.version.setup.checklist.steps, 1)
    position, step = next((position, step) for position, step in steps if step.id == record.step_id)
    approval, proposal = (record, None) if isinstance(record, Approval) else (None, record)
    alone = StepStanding(
        case, step, position, record.inputs, earlier=None, approval=approval, stale=None, proposal=proposal, job=None
    )
    return Citations(alone, application)
