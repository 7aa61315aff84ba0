"""When a new version is published, a person chooses old or new for each open case. Decided cases never change."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, QuerySet
from django.utils import timezone

from cases.learning.models import Transition
from cases.models import Case, State
from cases.models.cases import OPEN
from cases.runs.scheduling import reassess
from cases.standing import Standing, StepStanding, standings_of
from lynus.accounts.models import Role, User
from lynus.audit import log
from lynus.refusal import Refusal
from procedures.models import Procedure, ProcedureVersion

CHOOSERS = (Role.CASEWORKER, Role.DECISION_MAKER, Role.PROCEDURE_OWNER)
MOVED = log.Action("case.moved", "%(who)s flyttet saken fra versjon %(old)s til versjon %(new)s av rutinen.")
KEPT = log.Action("case.kept", "%(who)s lot saken bli på versjon %(old)s av rutinen, og ikke gå til versjon %(new)s.")


def on_older_versions(procedure: Procedure, user: User) -> QuerySet[Any]:
    """Her open cases that do not follow the published version. `kept` says that someone has chosen so."""
    older = procedure.versions.exclude(pk=procedure.published_id) if procedure.published_id else []
    cases = Case.objects.visible_to(user).filter(unit=procedure.unit_id, state__in=OPEN, version__in=older)
    kept = Transition.objects.filter(case=OuterRef("pk"), old=OuterRef("version"), moved=False)
    return cases.annotate(kept=Exists(kept.filter(new=procedure.published_id)))


def awaiting(procedure: Procedure, user: User) -> int:
    return on_older_versions(procedure, user).filter(kept=False).count()


@dataclass(frozen=True)
class Forecast:
    """A case as it stands, and as it would stand under the new version."""

    now: Standing
    then: Standing

    @property
    def stale(self) -> list[StepStanding]:
        """The steps, as the new version numbers them, whose approval would have to be given again."""
        approved = {step.step.id for step in self.now.steps if step.approval}
        return [step for step in self.then.steps if step.step.id in approved and not step.approval]

    @property
    def loses_recommendation(self) -> bool:
        return self.now.case.state == State.RECOMMENDED and self.now.grounds != self.then.grounds


def forecasts(cases: Sequence[Case], new: ProcedureVersion) -> list[Forecast]:
    moved = [copy(case) for case in cases]
    for case in moved:
        case.version = new
    return list(map(Forecast, standings_of(cases), standings_of(moved)))


@transaction.atomic
def choose(
    cases: Sequence[Case], old: ProcedureVersion, new: ProcedureVersion, reasons: str, *, move: bool, by: User
) -> None:
    """For all the cases or none. `old` and `new` are the versions that she compared."""
    if not reasons.strip():
        raise Refusal("Skriv hvorfor sakene skal følge denne versjonen.")
    Case.objects.filter(pk__in=[case.pk for case in cases]).lock()
    for case in cases:
        case.enter(by, *CHOOSERS, states=tuple(State))
        _require_as_seen(case, old, new)
        record = Transition.objects.create(case=case, by=by, old=old, new=new, moved=move, reasons=reasons.strip())
        log.record(MOVED if move else KEPT, record, by=by, old=old.number, new=new.number)
        if move:
            _move(case, new)


def _require_as_seen(case: Case, old: ProcedureVersion, new: ProcedureVersion) -> None:
    if not case.is_open:
        raise Refusal("Sak %(case)s er avsluttet, og kan ikke endres. Se over listen, og velg på nytt.", case=str(case))
    if case.version != old or old == new:
        raise Refusal("Sak %(case)s er allerede flyttet. Se over listen, og velg på nytt.", case=str(case))
    if not Procedure.objects.filter(pk=old.procedure_id, published=new).exists():
        raise Refusal("En annen versjon er publisert siden du åpnet siden. Se over endringene, og velg på nytt.")


def _move(case: Case, new: ProcedureVersion) -> None:
    """The waiting jobs name the old version's models, and so are made anew. A run that is set for later stays so."""
    later = case.jobs.filter(due__gt=timezone.now()).aggregate(due=Max("due"))["due"]
    case.jobs.all().delete()
    case.version = new
    case.save()
    reassess(case)
    if later:
        case.jobs.update(due=later)
