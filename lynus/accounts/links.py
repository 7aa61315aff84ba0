"""The one-time links by which a person chooses her own password, and who may get to see one."""

import logging

from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from lynus.accounts.models import Role, Unit, User
from lynus.audit import log
from lynus.refusal import Refusal

LINK_SHOWN = log.Action("link.shown", "%(who)s fikk se en invitasjonslenke til %(record)s.")
STARTED_OVER = log.Action("login.started_over", "Den som drifter Lynus, nullstilte innloggingen til %(record)s.")

logger = logging.getLogger(__name__)


def path_for(person: User) -> str:
    """It holds until it expires, her password changes or she logs in."""
    return reverse("accounts:choose_password", args=[person.pk, default_token_generator.make_token(person)])


def may_be_shown(person: User, *, to: User) -> bool:
    """Only the link to an account that nobody has used, and that opens no door which she could not open anyway."""
    elsewhere = person.memberships.exclude(unit__in=to.units(Role.ADMINISTRATOR))
    return person.unopened and not elsewhere.exists()


@transaction.atomic
def hand_over(unit: Unit, person: User, *, by: User) -> str:
    """For an office with no e-mail set up: the administrator passes the link on. Earlier links stop working."""
    unit.lock()
    by.require(unit, Role.ADMINISTRATOR)
    person.lock()
    if not may_be_shown(person, to=by):
        raise Refusal(
            "Kontoen er tatt i bruk, eller hører også til en annen enhet. "
            "Den som drifter Lynus, kan lage en lenke med «lynus link %(email)s».",
            email=person.email,
        )
    person.set_unusable_password()
    person.link_shown_to = by
    person.save()
    log.record(LINK_SHOWN, unit.memberships.filter(user=person, ended=None).earliest("role"), by=by)
    return path_for(person)


def mail(person: User) -> bool:
    """Returns whether the mail server took it. The address in it never comes from a request."""
    text = render_to_string("accounts/link.txt", {"link": settings.PUBLIC_URL + path_for(person)})
    try:
        send_mail(_("Velg passord i Lynus"), text, None, [person.email])
    except OSError:
        logger.exception("The mail server took no link")
        return False
    return True


@transaction.atomic
def start_over(person: User) -> str:
    """The operator's way in for someone who has lost her password or her phone."""
    held = {membership.unit_id: membership for membership in person.memberships.filter(ended=None).order_by("unit")}
    for membership in held.values():
        log.record(STARTED_OVER, membership, by=None)
    shut(person)
    return path_for(person)


def shut(person: User) -> None:
    """Ends every way into the account: its password, sessions, links, code app and tie to the identity provider."""
    person.lock()
    person.set_unusable_password()
    person.link_shown_to = None
    person.save()
    Authenticator.objects.filter(user=person).delete()
    SocialAccount.objects.filter(user=person).delete()
