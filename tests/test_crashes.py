"""Real processes die in the middle of a round, and nothing is lost or done twice."""

import errno
import re
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from unittest.mock import Mock

import dj_database_url
import pytest
from django.conf import settings
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import connection, connections, transaction
from django.db.utils import load_backend
from django.urls import reverse

from cases.approvals import approve
from cases.models import Approval, Case, Job, Proposal
from cases.runs.scheduling import start_run
from cases.standing import standing_of, standings_of
from lynus.accounts.models import Role
from lynus.audit import verification
from lynus.audit.models import Event
from lynus.refusal import Refusal
from procedures.steps import Outcome
from tests import processes
from tests.cases import modelled, scenes
from tests.cases.pages import new_case, upload, words
from tests.factories import UnitFactory, member
from tests.postgres import postgres

pytestmark = pytest.mark.django_db(transaction=True)

CASES, STEPS = 4, 5
SLOWLY = {"LYNUS_CONCURRENCY": "2"}


class Round:
    """Started at once. `midway` returns when some steps are finished, and one of them is approved."""

    def __init__(self, unit, user, model_server):
        model_server.script, model_server.delay = modelled.meets, 0.3
        self.user, self.model = user, model_server
        procedure = modelled.published(unit, user, STEPS)
        self.cases = [scenes.opened(procedure, user, files={"søknad.txt": f"Søknad nummer {n}"}) for n in range(CASES)]
        with transaction.atomic():
            for case in self.cases:
                start_run(case, by=user)

    def midway(self):
        processes.until(lambda: Proposal.objects.count() >= 4)
        first = Proposal.objects.first()
        self.approval = scenes.approve_step(first.case, first.step_id, self.user)
        self.finished = [(self.cases.index(each.case), int(each.step_id)) for each in Proposal.objects.all()]
        assert Job.objects.exists()

    def ends_whole(self):
        processes.until(lambda: not Job.objects.exists(), seconds=120)
        cases = [int(re.search(r"Søknad nummer (\d+)", request.text)[1]) for request in self.model.requests]
        asked = Counter(zip(cases, modelled.steps_asked(self.model), strict=True))
        assert [asked[step] for step in self.finished] == [1] * len(self.finished)
        assert Proposal.objects.count() == CASES * STEPS
        assert all(step.proposal for standing in standings_of(self.cases) for step in standing.steps)
        assert Approval.objects.get() == self.approval
        assert list(verification.breaks()) == []


@pytest.fixture
def round(unit, user, model_server):
    return Round(unit, user, model_server)


@pytest.mark.crash
def test_the_web_server_is_killed(round):
    with processes.server(**SLOWLY) as server:
        round.midway()
        server.kill()
    with processes.server():
        round.ends_whole()


@pytest.mark.crash
@pytest.mark.services
def test_a_worker_is_killed(round):
    with processes.redis() as redis, processes.server(REDIS_URL=redis.url):
        with processes.worker(REDIS_URL=redis.url, **SLOWLY) as worker:
            round.midway()
            worker.kill()
        with processes.worker(REDIS_URL=redis.url):
            round.ends_whole()


@pytest.mark.crash
@pytest.mark.services
def test_redis_is_killed_and_loses_its_data(round):
    with processes.redis() as redis, processes.server(REDIS_URL=redis.url):
        with processes.worker(REDIS_URL=redis.url, **SLOWLY):
            round.midway()
            redis.kill()
            redis.wait()
        # The worker is gone too, so the round can only go on through the new, empty Redis.
        with processes.redis(redis.port), processes.worker(REDIS_URL=redis.url):
            round.ends_whole()


@pytest.fixture
def own_postgres():
    """Points this process and its children at a server of their own, whichever database the other tests use."""
    original, url = connections["default"], settings.DATABASE_URL
    with postgres() as server:
        options = original.settings_dict | dj_database_url.parse(server.url) | {"OPTIONS": {}}
        connections["default"], settings.DATABASE_URL = (
            load_backend(options["ENGINE"]).DatabaseWrapper(options),
            server.url,
        )
        try:
            call_command("migrate", verbosity=0)
            yield server
        finally:
            connections["default"].close()
            connections["default"], settings.DATABASE_URL = original, url


@pytest.mark.crash
@pytest.mark.services
def test_postgresql_is_killed(own_postgres, model_server):
    round = Round(unit := UnitFactory(), member(unit, *Role), model_server)
    with processes.server(**SLOWLY):
        round.midway()
        own_postgres.kill()
        connection.close()
        time.sleep(1)  # long enough for the calls in flight to find it gone
        own_postgres.start()
        round.ends_whole()


def test_of_two_people_racing_on_one_step_one_is_told(unit, user):
    case = scenes.proposed(scenes.published(unit, user), user)
    seen, gun, refusals = standing_of(case).step("1").seen, threading.Barrier(2), []

    def race(reviewer):
        own = Case.objects.get(pk=case.pk)
        gun.wait()
        try:
            approve(own, "1", Outcome.MET, by=reviewer, seen=seen)
        except Refusal as refusal:
            refusals.append(str(refusal))
        connection.close()

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(race, [user, member(unit, Role.REVIEWER)]))
    assert [text.split(".")[0] for text in refusals] == [f"{Approval.objects.get().by} har alt godkjent dette steget"]
    assert list(verification.breaks()) == []


def test_a_disk_that_fills_under_an_upload_leaves_no_half_case(unit, user, browser_of, monkeypatch):
    procedure, saved, save = scenes.published(unit, user), [], default_storage.save

    def room_for_one(name, content):
        if not content.size:
            return save(name, content)
        if saved:
            raise OSError(errno.ENOSPC, "No space left on device")
        saved.append(save(name, content))
        return saved[0]

    monkeypatch.setattr(default_storage, "save", room_for_one)
    page = new_case(browser_of(user), procedure, *(upload(name, text) for name, text in scenes.FILES.items()))
    assert "disken er full" in words(page) and 'value="Åsen borettslag"' in page.text
    assert (Case.objects.count(), default_storage.exists(saved[0])) == (0, False)
    assert list(verification.breaks()) == []


def test_a_full_disk_under_a_plain_button_is_said_too(unit, user, browser_of, monkeypatch):
    case = scenes.opened(scenes.published(unit, user), user)
    monkeypatch.setattr(Job.objects, "bulk_create", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
    assert "disken er full" in words(browser_of(user).post(reverse("cases:start", args=[case.pk])))
    assert Case.objects.get().state == "new"


def test_a_full_database_keeps_neither_the_approval_nor_its_event(unit, user, browser_of):
    case = scenes.proposed(scenes.published(unit, user), user)
    typed = {"seen": standing_of(case).step("4").seen, "outcome": "met", "reasons": "Mange får nytte av det. " * 400}
    browser, address = browser_of(user), reverse("cases:step", args=[case.pk, 4])
    browser.get(address)
    events = Event.objects.count()
    with full_database():
        page = browser.post(address, typed)
    assert "disken er full" in words(page) and typed["reasons"].strip() in page.text
    assert (Approval.objects.count(), Event.objects.count()) == (0, events)


@contextmanager
def full_database():
    """SQLite is really held to its size. PostgreSQL has no such limit, and is made to raise its own error."""
    if connection.vendor == "sqlite":
        fill, free = ["VACUUM", "PRAGMA max_page_count = 1"], "PRAGMA max_page_count = 1000000000"
    else:
        fill = [
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'",
            "CREATE TRIGGER no_room BEFORE INSERT ON audit_salt EXECUTE FUNCTION no_room()",
        ]
        free = "DROP FUNCTION no_room CASCADE"
    for statement in fill:
        connection.cursor().execute(statement)
    try:
        yield
    finally:
        connection.cursor().execute(free)
