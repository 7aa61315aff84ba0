from lynus.accounts.models import Role
from tests.sweep import ANYONE, Route

ROUTES = {
    "operations:health": Route(ANYONE),
    "operations:ready": Route(ANYONE),
    "operations:overview": Route({Role.ADMINISTRATOR}),
}


def records(unit, user):
    return {}
