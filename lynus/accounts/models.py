"""The unit is the access boundary: everything belongs to one, and a person sees it through her roles there."""

from functools import cached_property
from uuid import uuid4

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.exceptions import PermissionDenied
from django.db import models
from django.utils.translation import gettext_lazy as _

from lynus.audit.models import Chain, Logged


class Role(models.TextChoices):
    CASEWORKER = "caseworker", _("Saksbehandler")
    REVIEWER = "reviewer", _("Kontrollør")
    DECISION_MAKER = "decision_maker", _("Beslutter")
    PROCEDURE_OWNER = "procedure_owner", _("Fagansvarlig")
    AUDITOR = "auditor", _("Revisor")
    ADMINISTRATOR = "administrator", _("Administrator")


class Unit(Chain):
    name = models.CharField(_("Navn på enheten"), max_length=200)
    demo = models.BooleanField(default=False, editable=False)

    def __str__(self) -> str:
        return self.name

    def members(self, *roles: Role) -> "models.QuerySet[User]":
        held = self.memberships.filter(ended=None, role__in=roles or Role.values)
        return User.objects.filter(pk__in=held.values("user"), system=False).order_by("name")


class Users(BaseUserManager["User"]):
    def people(self) -> "models.QuerySet[User]":
        """Those who may be given a way in: real people who hold a role somewhere."""
        held = Membership.objects.filter(ended=None, unit__demo=False)
        return self.filter(pk__in=held.values("user"), system=False)


class User(AbstractBaseUser):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    email = models.EmailField(_("E-post"), unique=True)
    name = models.CharField(_("Navn"), max_length=200)
    system = models.BooleanField(default=False, editable=False)  # another program, which acts by its API token
    # She could have used the link herself, so no other administrator's unit can trust this account.
    link_shown_to = models.ForeignKey("self", models.PROTECT, null=True, editable=False, related_name="+")

    objects = Users()
    USERNAME_FIELD = EMAIL_FIELD = "email"

    def __str__(self) -> str:
        return self.name

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        """Whether Django lets her log in."""
        return not self.system

    @property
    def unopened(self) -> bool:
        return self.last_login is None and not self.has_usable_password()

    def lock(self) -> None:
        self.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))

    @cached_property
    def roles(self) -> dict[Unit, set[str]]:
        """For showing a page. What she may do is asked afresh, by `units` and `require`."""
        roles: dict[Unit, set[str]] = {}
        for membership in self.memberships.filter(ended=None).select_related("unit").order_by("unit__name"):
            roles.setdefault(membership.unit, set()).add(membership.role)
        return roles

    def units(self, *roles: Role) -> "models.QuerySet[Unit]":
        """Where she holds one of these roles, or any role. Every `visible_to` filters on this."""
        held = self.memberships.filter(ended=None, role__in=roles or Role.values)
        return Unit.objects.filter(pk__in=held.values("unit"))

    def require(self, unit: Unit, *roles: Role) -> None:
        if not self.memberships.filter(ended=None, unit=unit, role__in=roles).exists():
            raise PermissionDenied


class Membership(Logged):
    """One role that one person holds in one unit. An ended one is kept, for the log to name."""

    unit = models.ForeignKey(Unit, models.PROTECT, related_name="memberships")
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role)
    ended = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "unit", "role"], condition=models.Q(ended=None), name="one_of_each_role"
            )
        ]

    def __str__(self) -> str:
        return f"{self.user} ({self.get_role_display().lower()})"

    @property
    def chain(self) -> Unit:
        return self.unit


class Attempts(models.Model):
    """The table of Django's database cache, in which every process counts attempts to log in."""

    cache_key = models.CharField(max_length=255, primary_key=True)
    value = models.TextField()
    expires = models.DateTimeField(db_index=True)
