"""Hands each job to one holder at a time. A lease is short and is renewed, so a dead holder is soon replaced."""

import threading
from collections.abc import Collection
from datetime import timedelta
from uuid import uuid4

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from cases.models import Job

LEASE = timedelta(seconds=10)

something_to_do = threading.Event()


def nudge() -> None:
    """Saves this process's runner the wait for its next look."""
    something_to_do.set()


def claimable() -> QuerySet[Job]:
    now = timezone.now()
    return Job.objects.filter(Q(lease=None) | Q(leased_until__lt=now), status=Job.Status.QUEUED, due__lte=now)


def claim(free: int, *, built_in: bool) -> list[Job]:
    """Leases up to `free` jobs, the longest waiting first."""
    waiting = (claimable().filter if built_in else claimable().exclude)(choice="").order_by("due", "pk")
    if free < 1 or not (cases := list(waiting.values_list("case", flat=True)[: free + 1])):
        return []
    if not built_in and len(cases) > free and waiting.exclude(case=cases[0]).exists():
        # Nothing is cached until one call is answered. While slots are scarce, a case's other steps wait for it.
        leader = Job.objects.filter(
            case=OuterRef("case"), choice=OuterRef("choice"), leads=True, status=Job.Status.QUEUED
        )
        waiting = waiting.filter(Q(leads=True) | ~Exists(leader))
    with transaction.atomic():
        ids = list(waiting.select_for_update(skip_locked=True, of=["self"]).values_list("pk", flat=True)[:free])
        taken = Job.objects.filter(pk__in=ids)
        taken.update(lease=uuid4(), leased_until=timezone.now() + LEASE, claims=F("claims") + 1)
        return list(taken.select_related("case__unit", "case__version").order_by("due", "pk"))


def renew(jobs: Collection[Job]) -> None:
    leases = {job.lease for job in jobs}
    Job.objects.filter(pk__in=[job.pk for job in jobs], lease__in=leases).update(leased_until=timezone.now() + LEASE)


def held(job: Job) -> QuerySet[Job]:
    """The job's row, unless someone else has taken it over or nobody waits for it any more."""
    return Job.objects.filter(pk=job.pk, lease=job.lease)


def set_aside(job: Job, status: Job.Status, trouble: str) -> None:
    held(job).update(status=status, trouble=trouble, lease=None, leased_until=None, claims=0)
