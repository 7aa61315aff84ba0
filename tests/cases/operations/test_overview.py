from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.urls import reverse
from django.utils import timezone

from cases.models import Job
from cases.runs import leases
from cases.runs.scheduling import start_run
from lynus.accounts.models import Role
from lynus.audit.models import LastRun
from lynus.providers.administration import set_stopped
from tests.cases import scenes
from tests.factories import UnitFactory, member
from tests.processes import free_port


@pytest.fixture
def look(browser_of, unit):
    browser = browser_of(member(unit, Role.ADMINISTRATOR))
    return lambda: browser.get(reverse("operations:overview"))


@pytest.fixture
def started(procedure, user):
    start_run(case := scenes.opened(procedure, user), by=user)
    return case


def test_the_queue_is_counted_and_no_case_is_named(look, started):
    steps = Job.objects.count()
    _, broken = leases.claim(2, built_in=True)
    leases.set_aside(broken, Job.Status.FAILED, "Modellen svarte ikke.")
    page = look()
    assert [page.context["queue"][name] for name in ("waiting", "working", "stopped")] == [steps - 2, 1, 1]
    assert "Modellen svarte ikke." in page.text
    assert not [word for word in ("borettslag", "søknad.txt", str(started.pk)) if word in page.text]


def test_another_units_steps_are_not_counted(browser_of, started):
    outsider = browser_of(member(UnitFactory(), Role.ADMINISTRATOR))
    assert outsider.get(reverse("operations:overview")).context["queue"]["waiting"] == 0


def test_the_queue_stands_when_steps_wait_and_nobody_works(look, started):
    assert "Køen står" not in look().text
    Job.objects.update(due=timezone.now() - timedelta(minutes=3))
    assert "Køen står" in look().text
    leases.claim(1, built_in=True)
    assert "Køen står" not in look().text


def test_a_paused_model_is_shown(look, unit, user, model_server):
    assert look().context["paused"] == []
    set_stopped(unit, True, by=user)
    ((_, reason),) = look().context["paused"]
    assert reason in look().text


def test_backup_and_verification_say_never_failed_and_old(look):
    assert look().text.count("Aldri kjørt") == 2
    LastRun.note(LastRun.Task.BACKUP)
    LastRun.note(LastRun.Task.VERIFICATION, "En fil mangler.")
    assert all(words in look().text for words in ("I orden", "En fil mangler."))
    LastRun.objects.update(at=timezone.now() - timedelta(days=3))
    assert "Over to døgn siden" in look().text


def test_a_redis_that_is_down_is_shown_and_the_pages_stay_ready(look, client, settings):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"
    assert "Redis svarer ikke" in look().text
    assert client.get(reverse("operations:ready")).json() == {"ready": True}


def test_it_is_not_ready_without_its_files(db, client, monkeypatch):
    monkeypatch.setattr(default_storage, "listdir", lambda name: 1 / 0)
    answer = client.get(reverse("operations:ready"))
    assert (answer.status_code, answer.json()["failing"]) == (503, "files")
