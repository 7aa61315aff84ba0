"""Does a trial's work: the draft, then the published version, through the same engine and fuses as a real run."""

import logging
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import dataclass, field, replace
from uuid import UUID

from django.db import connection
from django.utils import timezone

from cases.agents.answers import Task
from cases.agents.engine import assess
from cases.agents.results import Assessment, Grounded
from cases.learning.models import RESULTS, SILENCE, Result, Trial, TrialRow
from cases.runs.exchanges import Witnessed
from cases.trial import Tried, trial
from lynus import checksums
from lynus.accounts.models import Unit
from lynus.providers.calls import Choice, Model, Paused, Purpose
from lynus.providers.catalogue import offers, open_model, pause_of
from lynus.providers.door import concurrency
from procedures.models import ProcedureVersion
from procedures.setups import Setup

REPORT_EVERY = 0.5  # seconds

logger = logging.getLogger(__name__)


def require_allowed(unit: Unit, choice: Choice, *, invented: bool) -> None:
    """Nobody knows what an uploaded sample holds, so only the demo's own cases count as invented."""
    if pause := pause_of(unit, choice, invented=invented):
        raise Paused(pause.message, **pause.details)
    if not invented and not any(offer.publishable for offer in offers(unit) if offer.choice == choice):
        raise Paused(
            "%(model)s har ikke fullført en eksempelsak. "
            "Be administratoren kjøre en under Modeller, eller velg en annen.",
            model=str(choice),
        )


def run_in_thread(trial_id: int) -> None:
    with closing(connection):
        if found := Trial.objects.filter(pk=trial_id).first():
            try:
                run(found)
            except Exception:
                logger.exception("Trial %s broke off", trial_id)
                Trial.objects.filter(pk=trial_id).update(alive=timezone.now() - SILENCE)


def run(record: Trial) -> None:
    """Results are only ever written into rows that still stand, so what is erased meanwhile stays erased."""
    attempt = Attempt(record, record.procedure.unit, list(record.rows.select_related("case")))
    for column, version in {"draft_data": record.draft, "published_data": record.published}.items():
        if version:
            for row, tried in zip(attempt.rows, attempt.under(version), strict=True):
                TrialRow.objects.filter(pk=row.pk).update(**{column: _as_json(tried)})
    attempt.report(finished=True)


@dataclass
class Attempt:
    record: Trial
    unit: Unit
    rows: list[TrialRow]
    done: int = 0
    # A step that the draft has not changed is asked once. That is cheaper, and a model's whim makes no difference.
    answers: dict[tuple[UUID, str], Assessment] = field(default_factory=dict)

    def under(self, version: ProcedureVersion) -> list[Tried]:
        # Objects of their own, so that a task's application tells its row.
        applications = [replace(row.application) for row in self.rows]
        rows, before = dict(zip(map(id, applications), self.rows, strict=True)), self.done
        with ThreadPoolExecutor(1) as thread:
            work = thread.submit(
                trial,
                version.setup.checklist.steps,
                version.rulebook,
                applications,
                lambda task, _case: self._propose(task, version.setup, rows[id(task.application)]),
                concurrency=concurrency() if version.setup.models else 1,
                progress=lambda done, _total: setattr(self, "done", before + done),
            )
            while wait([work], REPORT_EVERY).not_done:
                self.report()
        return work.result()

    def report(self, *, finished: bool = False) -> None:
        Trial.objects.filter(pk=self.record.pk).update(done=self.done, alive=timezone.now(), finished=finished)

    def _propose(self, task: Task, setup: Setup, row: TrialRow) -> Assessment:
        key = (row.pk, _question(task, setup))
        if key not in self.answers:
            choice = setup.model_asked(task.step)
            self.answers[key] = self._ask(task, setup, row, choice) if choice else assess(task)
        return self.answers[key]

    def _ask(self, task: Task, setup: Setup, row: TrialRow, choice: Choice) -> Assessment:
        with closing(connection):  # this thread's own
            if not TrialRow.objects.filter(pk=row.pk).exists():
                raise Paused("Prøven er stoppet.")
            invented = bool(row.case and row.case.invented)
            require_allowed(self.unit, choice, invented=invented)
            # The cost is the procedure's, and not the case's.
            purpose = Purpose(f"trial {row.pk}", str(self.record.procedure_id), invented)
            model: Model = open_model(self.unit, choice, purpose)
            if row.case:
                position = setup.checklist.steps.index(task.step) + 1
                model = Witnessed(model, row.case, position, choice)
            return assess(task, model, instructions=setup.instructions, second_reader=setup.second_reader)


def _question(task: Task, setup: Setup) -> str:
    """Names all that a step's answer about one application depends on."""
    step = task.step.model_dump(mode="json", exclude={"source"})
    choice = setup.model_for(task.step)
    asked = [choice.model_dump(), setup.instructions, setup.second_reader] if choice else None
    return checksums.of_json([step, list(task.rulebook.editions), task.earlier, asked])


def _as_json(tried: Tried) -> str:
    results = {id: _result(assessment, str(tried.stops.get(id, ""))) for id, assessment in tried.assessments.items()}
    return RESULTS.dump_json(results, exclude_defaults=True).decode()


def _result(assessment: Assessment, stop: str) -> Result:
    if isinstance(assessment.result, Grounded):
        return Result(grounded=assessment.result, second_reader_agrees=assessment.second_reader_agrees)
    return Result(fault=assessment.result.fault, stop=stop)
