from cases.archive.disposing import ROLES
from cases.models.cases import READERS
from tests.sweep import Route

ROUTES = {
    "cases:case_file": Route(set(READERS)),
    "cases:purge": Route(set(ROLES)),
    "cases:dispose": Route(set(ROLES)),
    "cases:answer_disposal": Route(set(ROLES), "post"),
}


def records(unit, user):
    return {}
