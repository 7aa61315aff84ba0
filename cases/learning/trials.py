"""Starts a trial of a draft on cases and samples, and sees to it that nothing of it stays."""

import threading
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import Truncator

from cases.agents.application import Application
from cases.learning.models import FILES, KEPT_HOURS, Trial, TrialRow
from cases.learning.trying import require_allowed, run_in_thread
from cases.models import Case, State
from cases.models.cases import OPEN
from lynus.accounts.models import Role, User
from lynus.audit import log
from lynus.refusal import Refusal
from procedures.editing import owning
from procedures.models import Procedure
from procedures.publishing import draft_setup
from procedures.setups import Setup

STARTED = log.Action("trial.started", "%(who)s prøvde utkastet. Saker: %(cases)s. Eksempelsøknader: %(samples)s.")
TRIED = log.Action("case.tried", "%(who)s prøvde et utkast til rutinen på saken. Saken ble ikke endret.")
FORGOTTEN = log.Action("trial.forgotten", "%(who)s slettet prøven og eksempelsøknadene sine.")

MOST = 40  # applications in a trial


def triable(procedure: Procedure, user: User) -> QuerySet[Case]:
    cases = Case.objects.visible_to(user).filter(unit=procedure.unit_id, version__procedure=procedure)
    return cases.exclude(state=State.DISPOSED)


def require_count(applications: int) -> None:
    if not 0 < applications <= MOST:
        raise Refusal("Velg fra 1 til %(most)s saker eller eksempelsøknader å prøve på.", most=MOST)


@transaction.atomic
def start_trial(procedure: Procedure, cases: Sequence[Case], samples: Sequence[Application], *, by: User) -> Trial:
    """It takes the place of her last trial, which stops if it is still running."""
    require_count(len(cases) + len(samples))
    Case.objects.filter(pk__in=[case.pk for case in cases]).lock()  # before the procedure, as everywhere else
    for case in cases:
        case.enter(by, Role.PROCEDURE_OWNER, states=(*OPEN, State.CLOSED))
        log.record(TRIED, case, by=by)
    with owning(procedure, by):
        setup = draft_setup(procedure)
        _require_ready(procedure, setup, invented=not samples and all(case.invented for case in cases))
        procedure.trials.filter(by=by).delete()
        trial = _create(procedure, setup, [*(TrialRow(case=case) for case in cases), *map(_sample_row, samples)], by)
        log.record(STARTED, procedure, by=by, cases=len(cases), samples=len(samples))
    transaction.on_commit(threading.Thread(target=run_in_thread, args=[trial.pk], daemon=True).start)
    return trial


def _require_ready(procedure: Procedure, setup: Setup, *, invented: bool) -> None:
    if not setup.checklist.steps:
        raise Refusal("Utkastet har ingen steg. Legg til minst ett før du prøver det.")
    for choice in sorted(setup.models, key=str):
        require_allowed(procedure.unit, choice, invented=invented)


def _sample_row(sample: Application) -> TrialRow:
    files = FILES.dump_json(sample.files, exclude_defaults=True).decode()
    name = Truncator(", ".join(file.name for file in sample.files)).chars(60)
    return TrialRow(name=name, files=files, received=sample.received)


def _create(procedure: Procedure, setup: Setup, rows: list[TrialRow], by: User) -> Trial:
    published = procedure.published if procedure.published and procedure.published.checksum != setup.checksum else None
    steps = len(setup.checklist.steps) + (len(published.setup.checklist.steps) if published else 0)
    trial = procedure.trials.create(
        by=by,
        setup_data=setup.model_dump(mode="json"),
        edition_ids=[str(edition.pk) for edition in procedure.editions.all()],
        published=published,
        total=len(rows) * steps,
    )
    for place, row in enumerate(rows):
        row.trial, row.place = trial, place
    TrialRow.objects.bulk_create(rows)
    return trial


def forget(procedure: Procedure, *, by: User) -> None:
    with owning(procedure, by):
        if procedure.trials.filter(by=by).delete()[0]:
            log.record(FORGOTTEN, procedure, by=by)


def forget_old() -> None:
    """For the sweeper. It writes only when there is something to erase."""
    old = Trial.objects.filter(alive__lt=timezone.now() - timedelta(hours=KEPT_HOURS))
    if old.exists():
        old.delete()
