"""How a case ends."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from cases.models.cases import CaseRecord
from lynus.accounts.models import User


class Verdict(models.TextChoices):
    GRANTED = "granted", _("Innvilget")
    PARTLY_GRANTED = "partly_granted", _("Delvis innvilget")
    REFUSED = "refused", _("Avslag")
    DISMISSED = "dismissed", _("Avvist")
    WITHDRAWN = "withdrawn", _("Trukket")


class Recommendation(CaseRecord):
    """The caseworker's own. The latest one counts, and only while the case is recommended or closed on it."""

    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    verdict = models.CharField(max_length=20, choices=Verdict)
    amount = models.DecimalField(max_digits=14, decimal_places=2, null=True)
    duration = models.TextField(default="")
    conditions = models.TextField(default="")
    reasons = models.TextField(default="")
    rests_on = models.CharField(max_length=64)  # `Standing.grounds` when she wrote it


class SendBack(CaseRecord):
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    recommendation = models.OneToOneField(Recommendation, models.PROTECT, related_name="send_back")
    comment = models.TextField(default="")
    step_comments = models.JSONField(default=dict)  # by step id


class Decision(CaseRecord):
    """Closes the case: on a recommendation, or on none when the application was withdrawn."""

    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    verdict = models.CharField(max_length=20, choices=Verdict)
    recommendation = models.OneToOneField(Recommendation, models.PROTECT, null=True, related_name="decision")
    note = models.TextField(default="")

    class Meta(CaseRecord.Meta):
        constraints = [models.UniqueConstraint(fields=["case"], name="one_decision_to_a_case")]
