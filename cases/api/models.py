"""A token lets another system into one unit."""

from django.db import models

from lynus.accounts.models import Unit, User
from lynus.audit.models import Logged


class Token(Logged):
    unit = models.ForeignKey(Unit, models.PROTECT, related_name="tokens")
    user = models.OneToOneField(User, models.PROTECT, related_name="+")  # whom the verbs and the log know it as
    sha256 = models.CharField(max_length=64, unique=True)  # the secret is random, so a slow hash would add nothing
    made = models.DateTimeField(auto_now_add=True)
    revoked = models.DateTimeField(null=True)

    class Meta:
        ordering = ["made"]

    def __str__(self) -> str:
        return self.user.name

    @property
    def chain(self) -> Unit:
        return self.unit
