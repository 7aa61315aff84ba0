"""The everyday pages take a fixed number of queries, however many cases, steps and approvals there are."""

from functools import partial

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from cases.rounds.running import start_round, stop_round
from cases.runs.estimates import estimate_of
from cases.standing import standing_of
from lynus.audit import verification
from tests.cases import modelled, scenes
from tests.cases.pages import url

QUERIES = {
    "list": 26,
    "search": 27,
    "step": 14,
    "approval": 35,
    "documents": 10,
    "decision": 14,
    "report": 13,
    "log": 14,
}


@pytest.mark.parametrize("size", [1, 3])
def test_each_page_takes_its_number_of_queries(unit, user, browser_of, size):
    def steps(rulebook):
        return tuple(s.model_copy(update={"id": str(n)}) for n, s in enumerate(scenes.steps_for(rulebook) * size, 1))

    procedure, browser = scenes.published(unit, user, steps), browser_of(user)
    done, *_ = [scenes.reviewed(procedure, user) for _ in range(size)]
    case = scenes.proposed(procedure, user)
    requests = {
        "list": lambda: browser.get(url("list")),
        "search": lambda: browser.get(url("list"), {"q": "åsen"}),
        "step": lambda: browser.get(url("step", case, 2)),
        **{name: partial(browser.get, url(name, done)) for name in ("documents", "decision", "report", "log")},
    }
    for request in requests.values():
        request()  # the first look at a case is logged, and fills the caches
    approval = {"seen": standing_of(case).step("2").seen, "outcome": "met"}
    requests["approval"] = lambda: browser.post(url("step", case, 2), approval)
    assert {name: queries_of(request) for name, request in requests.items()} == QUERIES


def test_a_round_is_priced_started_and_stopped_in_the_same_queries_whatever_its_size(unit, user, model_server):
    procedure = modelled.published(unit, user, steps=2)

    def queries_for(size):
        ids = [scenes.opened(procedure, user).pk for _ in range(size)]
        with CaptureQueriesContext(connection) as queries:
            assert estimate_of(unit.cases.filter(pk__in=ids).prefetch_related("version")).calls == 2 * size
            stop_round(start_round(unit, ids, by=user), by=user)
        return len(queries)

    queries_for(1)  # fills the caches
    assert queries_for(2) == queries_for(5)
    assert list(verification.breaks()) == []


def queries_of(request):
    with CaptureQueriesContext(connection) as queries:
        assert request().status_code in (200, 302)
    return len(queries)


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)
