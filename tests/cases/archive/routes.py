from cases.archive.disposing import ROLES
from cases.models.cases import READERS
from lynus.accounts.models import Role
from tests.sweep import Route

ROUTES = {
    "cases:case_file": Route(set(READERS)),
    "cases:purge": Route({Role.CASEWORKER}),
    "cases:dispose": Route(set(ROLES)),
    "cases:answer_disposal": Route(set(ROLES), "post"),
}


def records(unit, user):
    return {}
