from lynus.accounts.models import Role
from procedures.hints import offer_hint
from procedures.notes import WRITERS, write_note
from procedures.publishing import publish
from procedures.steps import Hint
from tests.procedures.office import garden_procedure
from tests.sweep import ANY_MEMBER, Route

OWNER = {Role.PROCEDURE_OWNER}
READ = ("list", "detail", "versions", "version", "public", "compare", "export")
FORMS = ("new", "import", "describe", "add_step", "step", "basis", "models", "settings", "supersede_note")
BUTTONS = ("use_sentence", "cover", "restore", "publish", "act_on_step", "editions", "approve_note", "hint")

ROUTES = {
    **{f"procedures:{name}": Route(ANY_MEMBER) for name in READ},
    **{f"procedures:{name}": Route(OWNER) for name in FORMS},
    **{f"procedures:{name}": Route(OWNER, "post") for name in BUTTONS},
    "procedures:notes": Route(ANY_MEMBER, posting=set(WRITERS)),
    "procedures:new_edition": Route(ANY_MEMBER, posting=OWNER),
}


def records(unit, user):
    procedure = garden_procedure(unit, user)
    return {
        "procedure_id": procedure.pk,
        "version_id": publish(procedure, by=user).pk,
        "draft_step_id": "1",
        "new_edition_id": procedure.editions.get().pk,
        "note_id": write_note(procedure, "1", "rule", "Poststempelet teller ikke.", "Fagmøte", by=user).pk,
        "hint_id": offer_hint(procedure, "2", Hint(words="Økonomiplan"), by=user).pk,
    }
