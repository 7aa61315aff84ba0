"""Puts each case of a round in exactly one group. Only a proposal or an approval counts as work done."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _

from cases.models import Job, Proposal
from cases.standing import Standing, StepStanding
from procedures.steps import Kind, Outcome, Step


class Group(models.TextChoices):
    NO_TRACE = "no_trace", _("Ingen spor")
    DECISION = "decision", _("Trenger en avgjørelse")
    READY = "ready", _("Klar til gjennomgang")


class Mark(models.TextChoices):
    """Where one step stands."""

    APPROVED = "approved", _("Godkjent")
    PROPOSED = "proposed", _("Forslag klart")
    OWN = "own", _("Vurder selv")
    BLOCKED = "blocked", _("Venter på et annet steg")
    MOOT = "moot", _("Ikke vurdert")  # the case was closed first
    MISSING = "missing", _("Noe ser ut til å mangle")
    DISPUTED = "disputed", _("Den andre leseren er uenig")
    UNSURE = "unsure", _("Fant ikke svaret")
    WITHHELD = "withheld", _("Holdt tilbake")
    FAILED = "failed", _("Fikk ikke forslag")
    PAUSED = "paused", _("På pause")
    WORKING = "working", _("Lager forslag")
    PLANNED = "planned", _("Planlagt")
    SILENT = "silent", _("Ikke kjørt")


IN_ORDER = {Mark.APPROVED, Mark.PROPOSED, Mark.OWN, Mark.BLOCKED, Mark.MOOT}
UNHEARD = {Mark.WORKING, Mark.PLANNED, Mark.SILENT}
SET_ASIDE = {Job.Status.FAILED: Mark.FAILED, Job.Status.PAUSED: Mark.PAUSED}


@dataclass(frozen=True)
class Line:
    standing: Standing
    remarks: dict[Mark, list[int]]  # the positions of the steps that are not in order

    @property
    def group(self) -> Group:
        if UNHEARD & self.remarks.keys():
            return Group.NO_TRACE
        return Group.DECISION if self.remarks else Group.READY


def mark_of(step: StepStanding) -> Mark:
    if step.approval:
        return Mark.APPROVED
    if not step.case.is_open:
        return Mark.MOOT
    if step.blocked:
        return Mark.BLOCKED
    if step.job:
        return SET_ASIDE.get(Job.Status(step.job.status)) or (Mark.WORKING if step.working else Mark.PLANNED)
    if not (proposal := step.proposal):
        return Mark.SILENT
    if proposal.fault:
        return Mark.WITHHELD
    if not proposal.outcome:
        return Mark.UNSURE if _should_answer(step.step, proposal) else Mark.OWN
    if proposal.second_reader_agrees is False:
        return Mark.DISPUTED
    return Mark.MISSING if proposal.outcome == Outcome.MISSING_INFORMATION else Mark.PROPOSED


def _should_answer(step: Step, proposal: Proposal) -> bool:
    """Without a model a condition is mostly hers to read, and counting it would put every case in one group."""
    return step.may_get_outcome and bool(proposal.made_by or step.kind != Kind.CONDITION)


def line_of(standing: Standing) -> Line:
    remarks = defaultdict(list)
    for step in standing.steps:
        if (mark := mark_of(step)) not in IN_ORDER:
            remarks[mark].append(step.position)
    return Line(standing, dict(remarks))


def report_of(standings: Iterable[Standing]) -> dict[Group, list[Line]]:
    groups: dict[Group, list[Line]] = {group: [] for group in Group}
    for line in map(line_of, standings):
        groups[line.group].append(line)
    return groups
