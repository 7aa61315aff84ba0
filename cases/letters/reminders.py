"""Which applicants are about to have waited a month with no word of when to expect an answer."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from cases.letters.models import Kind
from cases.models import Case
from cases.models.cases import OPEN
from cases.opening import TIME_TO_ANSWER

OFFERED_AFTER = TIME_TO_ANSWER - timedelta(weeks=1)


def owed_interim_reply(cases: QuerySet[Case]) -> QuerySet[Case]:
    since = timezone.localdate() - OFFERED_AFTER
    # An appeal has the application's date as received, so its own wait is told by its due date.
    waited = Q(follows=None, received__lte=since) | Q(follows__isnull=False, due__lte=since + TIME_TO_ANSWER)
    waiting = cases.filter(waited, state__in=OPEN)
    return waiting.exclude(letters__kind=Kind.INTERIM)


def is_owed_interim_reply(case: Case) -> bool:
    return case.is_open and owed_interim_reply(Case.objects.filter(pk=case.pk)).exists()
