from cases.api.tokens import issue
from lynus.accounts.models import Role
from tests.sweep import ANYONE, TOKEN, Route

ROUTES = {
    "cases:tokens": Route({Role.ADMINISTRATOR}),
    "cases:revoke_token": Route({Role.ADMINISTRATOR}, "post"),
    "api:api-root": Route(ANYONE),
    "api:openapi-json": Route(ANYONE),
    "api:procedures": Route(TOKEN),
    "api:open_case": Route(TOKEN, "post"),
    "api:add_documents": Route(TOKEN, "post"),
    "api:run": Route(TOKEN, "post"),
    "api:case": Route(TOKEN),
    "api:file": Route(TOKEN),
    "api:letter": Route(TOKEN),
}


def records(unit, user):
    issue(unit, "Skjemasystemet", by=user)
    return {"token_id": unit.tokens.get().pk, "ending": "pdf"}
