from cases.learning.transitions import CHOOSERS
from cases.learning.trials import start_trial
from cases.learning.trying import run
from lynus.accounts.models import Role
from tests.cases import scenes
from tests.sweep import ANY_MEMBER, Route

OWNER = {Role.PROCEDURE_OWNER}

ROUTES = {
    "cases:point": Route({Role.REVIEWER}),
    "cases:trial": Route(ANY_MEMBER, posting=OWNER),
    "cases:trial_progress": Route(OWNER),
    "cases:trial_forget": Route(OWNER, "post"),
    "cases:trial_cell": Route(OWNER),
    "cases:transition": Route(ANY_MEMBER, posting=set(CHOOSERS)),
    "cases:learning": Route(ANY_MEMBER),
    "cases:gone_through": Route(OWNER, "post"),
    "cases:procedure_cost": Route(ANY_MEMBER),
}


def records(unit, user):
    procedure = scenes.published(unit, user)
    trial = start_trial(procedure, [scenes.opened(procedure, user)], [], by=user)
    run(trial)
    return {"trial_row_id": trial.rows.get().pk}
