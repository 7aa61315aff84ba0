from cases.models.cases import READERS
from cases.rounds.running import start_round
from cases.runs.scheduling import RUNNERS
from tests.cases import scenes
from tests.sweep import Route

READ, RUN = set(READERS), set(RUNNERS)

ROUTES = {
    "cases:rounds": Route(READ),
    "cases:new_round": Route(RUN),
    "cases:round": Route(READ),
    "cases:round_table": Route(READ),
    "cases:round_export": Route(READ, "post"),
    "cases:round_log": Route(READ),
    "cases:stop_round": Route(RUN, "post"),
    "cases:run_rest": Route(RUN, "post"),
    "cases:across": Route(READ),
}


def records(unit, user):
    case = scenes.opened(scenes.published(unit, user), user)
    return {"round_id": start_round(unit, [case.pk], by=user).pk}
