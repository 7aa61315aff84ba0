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
LONGEST_CHECKLIST = 100  # how far down the queue one looks to see whether a case is alone in it
QUEUED = Job.Status.QUEUED

something_to_do = threading.Event()


def nudge() -> None:
    """Saves this process's runner the wait for its next look."""
    something_to_do.set()


def claimable() -> QuerySet[Job]:
    now = timezone.now()
    return Job.objects.filter(Q(lease=None) | Q(leased_until__lt=now), status=QUEUED, due__lte=now)


def claim(free: int, *, built_in: bool) -> list[Job]:
    """Leases up to `free` jobs, the longest waiting first."""
    waiting = (claimable().filter if built_in else claimable().exclude)(choice="").order_by("due", "pk")
    if free < 1 or not (cases := list(waiting.values_list("case", flat=True)[: free + LONGEST_CHECKLIST])):
        return []
    if not built_in and len(cases) > free and len(set(cases)) > 1:
        # Nothing is cached until one call is answered. While slots are scarce, a case's other steps wait for it.
        leader = Job.objects.filter(case=OuterRef("case"), choice=OuterRef("choice"), leads=True, status=QUEUED)
        waiting = waiting.filter(Q(leads=True) | ~Exists(leader))
    with transaction.atomic():
        jobs = list(waiting.select_related("case__unit").select_for_update(skip_locked=True, of=["self"])[:free])
        lease = uuid4()
        for job in jobs:
            job.lease, job.claims = lease, job.claims + 1
        taken = Job.objects.filter(pk__in=[job.pk for job in jobs])
        taken.update(lease=lease, leased_until=timezone.now() + LEASE, claims=F("claims") + 1)
    return jobs


def renew(jobs: Collection[Job]) -> None:
    leases = {job.lease for job in jobs}
    Job.objects.filter(pk__in=[job.pk for job in jobs], lease__in=leases).update(leased_until=timezone.now() + LEASE)


def held(job: Job) -> QuerySet[Job]:
    """The job's row, unless someone else has taken it over or nobody waits for it any more."""
    return Job.objects.filter(pk=job.pk, lease=job.lease)


def set_aside(job: Job, status: Job.Status, trouble: str) -> None:
    held(job).update(status=status, trouble=trouble, lease=None, leased_until=None, claims=0)
