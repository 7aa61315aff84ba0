"""Where reviewers differ from the proposal. It is counted for each step, and never for each employee."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from cases.learning.models import GoneThrough
from cases.models import Approval, Case
from lynus.accounts.models import User
from lynus.audit import log
from procedures.editing import owning
from procedures.models import Procedure, ProcedureVersion
from procedures.steps import Step

GONE_THROUGH = log.Action("overrides.gone_through", "%(who)s gikk gjennom overstyringene.")

REMIND_AT, REMIND_AFTER = 10, timedelta(days=14)
CHARTED = 5000  # the latest approvals; older ones say little about today's steps, and would make the page slow

PROPOSED = Q(proposal__outcome__gt="")
DIFFERS = Q(overrides=True)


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


def chart(versions: Sequence[ProcedureVersion], steps: Sequence[Step]) -> list[Bar]:
    """A step keeps its id from version to version."""
    approvals = Approval.objects.filter(version__in=versions)
    for oldest in approvals.order_by("-at").values_list("at", flat=True)[CHARTED - 1 : CHARTED]:
        approvals = approvals.filter(at__gte=oldest)
    counts = approvals.values_list("step_id").annotate(
        all=Count("pk"), proposed=Count("pk", filter=PROPOSED), differing=Count("pk", filter=DIFFERS)
    )
    by_step = {step_id: numbers for step_id, *numbers in counts}
    return [Bar(n, step, *by_step.get(step.id, ())) for n, step in enumerate(steps, 1)]


def latest(versions: Sequence[ProcedureVersion], step_id: str | None, user: User, count: int) -> list[Approval]:
    """The newest overrides in cases that she may see. Each version is asked alone, so that an index sorts them."""
    visible = Exists(Case.objects.visible_to(user).filter(pk=OuterRef("case")))
    rows = Approval.objects.filter(DIFFERS, visible, Q(step_id=step_id) if step_id else Q()).select_related("proposal")
    found = [approval for version in versions for approval in rows.filter(version=version).order_by("-at")[:count]]
    return sorted(found, key=lambda approval: approval.at, reverse=True)[:count]


def gone_through_until(procedure: Procedure) -> datetime | None:
    return GoneThrough.objects.filter(procedure=procedure).values_list("until", flat=True).first()


def new_overrides(procedure: Procedure) -> QuerySet[Approval]:
    versions = list(procedure.versions.values_list("pk", flat=True))
    overrides, until = Approval.objects.filter(DIFFERS, version__in=versions).order_by(), gone_through_until(procedure)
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
