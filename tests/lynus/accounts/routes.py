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
}


def records(unit, user):
    return {"unit_id": unit.pk, "user_id": user.pk}
