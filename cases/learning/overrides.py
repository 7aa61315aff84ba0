"""Where reviewers differ from the proposal. It is counted for each step, and never for each employee."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from cases.learning.models import GoneThrough
from cases.models import Approval
from lynus.accounts.models import User
from lynus.audit import log
from procedures.editing import owning
from procedures.models import Procedure, ProcedureVersion
from procedures.steps import Step

GONE_THROUGH = log.Action("overrides.gone_through", "%(who)s gikk gjennom overstyringene.")

REMIND_AT, REMIND_AFTER = 10, timedelta(days=14)
CHARTED = 5000  # the latest approvals; older ones say little about today's steps, and would make the page slow

PROPOSED = Q(proposal__outcome__gt="")
# She chose another outcome, or corrected a value behind it. Doing a step that had no proposed outcome is neither.
DIFFERS = PROPOSED & (~Q(outcome=F("proposal__outcome")) | ~Q(corrected={}))


@dataclass(frozen=True)
class Bar:
    position: int
    step: Step
    approvals: int = 0
    proposed: int = 0
    differing: int = 0

    @property
    def percent(self) -> int:
        return round(100 * self.differing / self.proposed) if self.proposed else 0

    @property
    def unaided(self) -> int:
        return self.approvals - self.proposed


def approvals_of(procedure: Procedure) -> QuerySet[Approval]:
    return Approval.objects.filter(version__in=list(procedure.versions.values_list("pk", flat=True)))


def chart(approvals: QuerySet[Approval], version: ProcedureVersion) -> list[Bar]:
    """One bar for each of the version's steps. A step keeps its id from version to version."""
    for oldest in approvals.order_by("-at").values_list("at", flat=True)[CHARTED - 1 : CHARTED]:
        approvals = approvals.filter(at__gte=oldest)
    counts = approvals.values_list("step_id").annotate(
        all=Count("pk"), proposed=Count("pk", filter=PROPOSED), differing=Count("pk", filter=DIFFERS)
    )
    by_step = {step_id: numbers for step_id, *numbers in counts}
    return [Bar(n, step, *by_step.get(step.id, ())) for n, step in enumerate(version.setup.checklist.steps, 1)]


def gone_through_until(procedure: Procedure) -> datetime | None:
    return GoneThrough.objects.filter(procedure=procedure).values_list("until", flat=True).first()


def new_overrides(procedure: Procedure) -> QuerySet[Approval]:
    overrides, until = approvals_of(procedure).filter(DIFFERS).order_by(), gone_through_until(procedure)
    return overrides.filter(at__gt=until) if until else overrides


def reminder_due(procedure: Procedure) -> bool:
    """It stops at the tenth new override, however many there are."""
    times = list(new_overrides(procedure).values_list("at", flat=True)[:REMIND_AT])
    return len(times) == REMIND_AT or any(timezone.now() - at >= REMIND_AFTER for at in times)


def go_through(procedure: Procedure, seen: datetime, *, by: User) -> None:
    """`seen` is when her page was made. What has come since is still new."""
    with owning(procedure, by):
        seen = min(seen, timezone.now())
        until = max(seen, gone_through_until(procedure) or seen)
        GoneThrough.objects.update_or_create(procedure=procedure, defaults={"until": until})
        log.record(GONE_THROUGH, procedure, by=by)
