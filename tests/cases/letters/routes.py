from cases.letters import writing
from cases.letters.models import Kind
from cases.models.cases import READERS
from lynus.accounts.models import Role
from tests.cases import scenes
from tests.sweep import Route

READ = set(READERS)

ROUTES = {
    "cases:stationery": Route({Role.PROCEDURE_OWNER, Role.ADMINISTRATOR}),
    "cases:letters": Route(READ),
    "cases:decision_letter": Route(READ, posting={Role.CASEWORKER, Role.DECISION_MAKER}),
    "cases:request_letter": Route(READ, posting={Role.CASEWORKER}),
    "cases:interim_letter": Route(READ, posting={Role.CASEWORKER}),
    "cases:letter_pdf": Route(READ),
    "cases:letter_docx": Route(READ),
}


def records(unit, user):
    draft = writing.draft_of(scenes.opened(scenes.published(unit, user), user), Kind.INTERIM)
    return {"letter_id": writing.finish(draft, by=user, seen=writing.seen_of(draft)).pk}
