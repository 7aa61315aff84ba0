from lynus.accounts.models import Role
from regulations import uploads
from regulations.editions import add_edition, add_regulation
from tests.sweep import ANY_MEMBER, Route

OWNER = {Role.PROCEDURE_OWNER}
ROUTES = {
    "regulations:list": Route(ANY_MEMBER),
    "regulations:add": Route(OWNER),
    "regulations:preview": Route(OWNER),
    "regulations:correct": Route(OWNER),
    "regulations:discard": Route(OWNER, "post"),
    "regulations:regulation": Route(ANY_MEMBER),
    "regulations:add_edition": Route(OWNER),
    "regulations:edition": Route(ANY_MEMBER),
    "regulations:changes": Route(ANY_MEMBER),
    "regulations:original": Route(ANY_MEMBER),
    "regulations:text": Route(ANY_MEMBER),
}


def records(unit, user):
    text = "# Regler for utlån av telt\n\n## § 1 Lånetid\n\nEt telt kan lånes i inntil {} dager.\n"
    regulation = add_regulation(unit, "telt.md", text.format(7).encode(), by=user).regulation
    return {
        "regulation_id": regulation.pk,
        "edition_id": add_edition(regulation, "telt.md", text.format(10).encode(), by=user).pk,
        "upload_id": uploads.upload(unit, "telt.md", text.format(14).encode(), by=user).pk,
    }
