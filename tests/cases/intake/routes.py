from cases.intake import staging
from cases.intake.unpacking import read_drop
from lynus.accounts.models import Role
from tests.sweep import Route

ROUTES = {name: Route({Role.CASEWORKER}) for name in ("cases:intake", "cases:candidate", "cases:staged_file")}


def records(unit, user):
    staging.stage(unit, read_drop([("brev.txt", b"Vi ber om tilskudd.")])[0], by=user)
    candidate = staging.staged(unit, user).get()
    return {"candidate_id": candidate.pk, "staged_file_id": candidate.files.get().pk}
