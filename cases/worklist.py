"""Which cases a person has before her, the most pressing first."""

import re

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from cases.models import Case, Recommendation, State
from cases.models.cases import OPEN
from lynus.accounts.models import Role, Unit, User

NEWEST_FIRST = ("-year", "-serial")
FEW = 500
VIEWS = {
    "venter": _("Venter på meg"),
    "mine": _("Mine"),
    "vent": _("På vent"),
    "forfalt": _("Over fristen"),
    "apne": _("Alle åpne"),
    "avsluttet": _("Avsluttet"),
}


def views_for(user: User, unit: Unit) -> dict[str, QuerySet[Case]]:
    """The cases under each of the names in VIEWS."""
    cases = unit.cases.visible_to(user)
    still_open = cases.filter(state__in=OPEN).order_by("due", "year", "serial")
    today, held = timezone.localdate(), Q(state=State.ON_HOLD)
    return {
        "venter": still_open.filter(_waiting_for(user, unit)),
        "mine": still_open.filter(owner=user),
        "vent": still_open.filter(held),
        "forfalt": still_open.filter(held & Q(held_until__lt=today) | ~held & Q(due__lt=today)),
        "apne": still_open,
        "avsluttet": cases.filter(state__in=[State.CLOSED, State.DISPOSED]).order_by(*NEWEST_FIRST),
    }


def matching(query: str, user: User, unit: Unit) -> QuerySet[Case]:
    """By case number, or by every word of the applicant's name."""
    cases = unit.cases.visible_to(user).order_by(*NEWEST_FIRST)
    if number := re.fullmatch(r"(?:20)?(\d\d) ?[/-] ?(\d{1,9})", query.strip()):
        return cases.filter(year=2000 + int(number[1]), serial=int(number[2]))
    words = [Q(folded__contains=word) for word in query.casefold().split()[:10]]
    # A rare name is quickest found in the index; a common one fills its page from the newest cases.
    found = list(unit.cases.filter(*words).values_list("pk", flat=True)[:FEW])
    if len(found) < FEW:
        return Case.objects.visible_to(user).filter(pk__in=found).order_by(*NEWEST_FIRST)
    return cases.filter(*words)


def _waiting_for(user: User, unit: Unit) -> Q:
    roles = user.roles.get(unit, set())
    hers = Q(owner=user) | ~Q(owner__in=unit.members(Role.CASEWORKER)) | Q(owner=None)
    recommended = Q(state=State.RECOMMENDED)
    by_her = Q(
        pk__in=Recommendation.objects.filter(by=user, case__state=State.RECOMMENDED, send_back=None).values("case")
    )
    waiting = Q(pk=None)
    if Role.CASEWORKER in roles:
        unanswered = Q(state=State.ON_HOLD, held_until__lt=timezone.localdate())
        waiting |= hers & (Q(state__in=[State.NEW, State.ASSESSING]) | unanswered)
        waiting |= recommended & by_her & Q(version__procedure__second_review=False)
    if Role.REVIEWER in roles:
        waiting |= Q(state=State.ASSESSING) & ~Q(owner__in=unit.members(Role.REVIEWER))
    if Role.DECISION_MAKER in roles:
        waiting |= recommended & ~by_her
    return waiting
