"""A round: cases that were started together. It holds no text, so its cases can be disposed of."""

from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from cases.models import Case
from cases.models.cases import Cases
from lynus.accounts.models import Unit, User
from lynus.audit.models import Chain


class Rounds(models.QuerySet["Round"]):
    def visible_to(self, user: User) -> Self:
        """Those with a case that she may see: an empty round would tell her of the cases that she may not."""
        places = Round.cases.through.objects.filter(round=models.OuterRef("pk"), case__in=Case.objects.visible_to(user))
        return self.filter(models.Exists(places))


class Round(Chain):
    unit = models.ForeignKey(Unit, models.PROTECT, related_name="rounds")
    number = models.PositiveIntegerField()
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    starts = models.DateTimeField()
    stopped = models.DateTimeField(null=True)
    cases = models.ManyToManyField(Case, related_name="rounds")

    objects = Rounds.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["unit", "number"], name="one_round_to_a_number")]

    def __str__(self) -> str:
        return gettext("Runde %(number)s") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("cases:round", args=[self.pk])

    @property
    def planned(self) -> bool:
        return self.stopped is None and self.starts > timezone.now()

    def cases_for(self, user: User) -> Cases:
        """Every page, count and export of a round starts here."""
        return Case.objects.visible_to(user).filter(rounds=self).order_by("year", "serial")

    def own_cases(self) -> Cases:
        """Those that no later round has taken over."""
        return Case.objects.filter(rounds=self).exclude(rounds__number__gt=self.number)
