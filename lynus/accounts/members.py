"""Founding a unit, and saying who holds which roles in it."""

from collections.abc import Collection

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from lynus.accounts.models import Role, Unit, User
from lynus.audit import log
from lynus.refusal import Refusal

UNIT_FOUNDED = log.Action("unit.founded", "%(who)s opprettet enheten.")
ROLE_GIVEN = log.Action("role.given", "%(who)s ga en rolle til %(record)s.")
ROLE_ENDED = log.Action("role.ended", "%(who)s avsluttet en rolle for %(record)s.")


@transaction.atomic
def found_unit(name: str, *, by: User, demo: bool = False) -> Unit:
    """The founder becomes its administrator."""
    unit = Unit.objects.create(name=name, demo=demo)
    log.record(UNIT_FOUNDED, unit, by=by)
    log.record(ROLE_GIVEN, unit.memberships.create(user=by, role=Role.ADMINISTRATOR), by=by)
    return unit


@transaction.atomic
def add_member(unit: Unit, email: str, name: str, roles: Collection[str], *, by: User) -> User:
    unit.lock()
    by.require(unit, Role.ADMINISTRATOR)
    if unit.members().filter(email=email).exists():
        raise Refusal("%(email)s er allerede med i enheten. Velg navnet i listen for å endre rollene.", email=email)
    former = User.objects.filter(email=email, system=False, memberships__unit=unit).first()
    person = former or account_for(email, name, by=by)
    set_roles(unit, person, roles, by=by)
    return person


def account_for(email: str, name: str, *, by: User | None) -> User:
    """A new account has no way in yet. Someone who has one, from another unit, keeps her name and log-in."""
    person = User.objects.get_or_create(email=email, defaults={"name": name, "password": make_password(None)})[0]
    person.lock()
    if person.system:
        raise Refusal("%(email)s hører til en integrasjon. Skriv adressen til en person.", email=email)
    if person.link_shown_to not in (None, by):
        raise Refusal(
            "En administrator i en annen enhet har sett invitasjonslenken til denne kontoen. "
            "Den som drifter Lynus, må først gi personen en ny med «lynus link %(email)s».",
            email=email,
        )
    return person


@transaction.atomic
def set_roles(unit: Unit, user: User, roles: Collection[str], *, by: User) -> None:
    """With no roles she is no longer a member, from her next request on."""
    unit.lock()
    by.require(unit, Role.ADMINISTRATOR)
    held = {membership.role: membership for membership in unit.memberships.filter(user=user, ended=None)}
    for role in Role:
        if role in roles and role not in held:
            log.record(ROLE_GIVEN, unit.memberships.create(user=user, role=role), by=by)
        elif role in held and role not in roles:
            held[role].ended = timezone.now()
            held[role].save()
            log.record(ROLE_ENDED, held[role], by=by)
    if not unit.members(Role.ADMINISTRATOR).exists():
        raise Refusal("Enheten må ha en administrator. Gi rollen til en annen først.")
