"""Which applicants are about to have waited a month with no word of when to expect an answer."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from cases.letters.models import Kind
from cases.models import Case
from cases.models.cases import OPEN
from cases.opening import TIME_TO_ANSWER

OFFERED_AFTER = TIME_TO_ANSWER - timedelta(weeks=1)


def owed_interim_reply(cases: QuerySet[Case]) -> QuerySet[Case]:
    waiting = cases.filter(state__in=OPEN, received__lte=timezone.localdate() - OFFERED_AFTER)
    return waiting.exclude(letters__kind=Kind.INTERIM)


def is_owed_interim_reply(case: Case) -> bool:
    return case.is_open and owed_interim_reply(Case.objects.filter(pk=case.pk)).exists()
