from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret

from lynus.accounts.models import Role
from tests.sweep import ANY_MEMBER, ANYONE, Route

ROUTES = {
    "accounts:home": Route(ANY_MEMBER),
    "accounts:login": Route(ANYONE),
    "accounts:logout": Route(ANY_MEMBER, "post"),
    "accounts:first_start": Route(ANYONE),
    "accounts:language": Route(ANYONE),
    "accounts:choose_unit": Route(ANY_MEMBER, "post"),
    "accounts:members": Route({Role.ADMINISTRATOR}),
    "accounts:member": Route({Role.ADMINISTRATOR}),
    "accounts:invite": Route({Role.ADMINISTRATOR}, "post"),
    "accounts:to_provider": Route(ANYONE, "post"),
    "accounts:forgotten": Route(ANYONE),
    "accounts:choose_password": Route(ANYONE),
    "account_login": Route(ANYONE),
    "mfa_authenticate": Route(ANYONE),
    "openid_connect_callback": Route(ANYONE),
    "mfa_index": Route(ANY_MEMBER),
    "account_reauthenticate": Route(ANY_MEMBER),
    "account_change_password": Route(ANY_MEMBER),
    "mfa_activate_totp": Route(ANY_MEMBER),
    "mfa_deactivate_totp": Route(ANY_MEMBER),
}


def records(unit, user):
    TOTP.activate(user, generate_totp_secret())
    return {"unit_id": unit.pk, "user_id": user.pk}
