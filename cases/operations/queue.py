"""How a unit's steps are getting on, in counts that name no case."""

from datetime import timedelta
from typing import Any

from django.db.models import Count, Min, Q, QuerySet
from django.utils import timezone

from cases.models import Job
from lynus.accounts.models import Unit

STALLED_AFTER = timedelta(minutes=2)


def counts(unit: Unit) -> dict[str, Any]:
    now = timezone.now()
    queued, held = Q(status=Job.Status.QUEUED), Q(leased_until__gte=now)
    waiting = queued & ~held & Q(due__lte=now)
    found = Job.objects.filter(case__unit=unit).aggregate(
        waiting=Count("pk", filter=waiting),
        waiting_since=Min("due", filter=waiting),
        working=Count("pk", filter=queued & held),
        planned=Count("pk", filter=queued & Q(due__gt=now)),
        stopped=Count("pk", filter=~queued),
    )
    # A long queue is no fault while some process is working, also for another unit.
    overdue = found["waiting"] and now - found["waiting_since"] > STALLED_AFTER
    return found | {"stalled": bool(overdue) and not Job.objects.filter(held).exists()}


def stopped(unit: Unit) -> QuerySet[Job, Any]:
    """The steps that are paused or have failed, by cause."""
    jobs = Job.objects.filter(case__unit=unit).exclude(status=Job.Status.QUEUED)
    causes = jobs.values("status", "trouble")
    return causes.annotate(steps=Count("pk"), cases=Count("case", distinct=True), since=Min("due")).order_by("since")
