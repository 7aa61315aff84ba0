import threading
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from redis import Redis

from cases.models import Job, Proposal
from cases.opening import add_documents
from cases.runs import leases, runner
from cases.runs.proposing import follow_pauses, propose
from cases.runs.runner import drain_here
from cases.runs.scheduling import start_run
from cases.standing import standing_of
from lynus.providers import door
from lynus.providers.administration import set_stopped
from procedures.steps import Outcome
from tests import processes
from tests.cases import modelled, scenes
from tests.scripted import Say


@pytest.fixture
def procedure(unit, user, model_server):
    model_server.script = modelled.meets
    return modelled.published(unit, user, steps=5)


def started(procedure, user, **options):
    case = scenes.opened(procedure, user, **options)
    start_run(case, by=user)
    return case


def work():
    while jobs := leases.claim(1, built_in=False):
        propose(jobs[0])


def outcomes(case):
    return [step.proposal and step.proposal.outcome for step in standing_of(case).steps]


def test_starting_again_asks_only_about_unfinished_steps(procedure, user, model_server):
    case = started(procedure, user)
    for job in leases.claim(2, built_in=False):
        propose(job)
    start_run(case, by=user)
    work()
    assert modelled.steps_asked(model_server) == [1, 2, 3, 4, 5]
    assert outcomes(case) == ["met"] * 5


@pytest.mark.django_db(transaction=True)
def test_a_holder_whose_lease_was_taken_over_cannot_write(procedure, user, model_server):
    started(procedure, user)
    [late] = leases.claim(1, built_in=False)

    def taken_over_in_mid_call(request):
        Job.objects.update(leased_until=timezone.now() - timedelta(seconds=1))
        leases.claim(1, built_in=False)
        connection.close()
        return modelled.meets(request)

    model_server.script = taken_over_in_mid_call
    propose(late)
    assert (len(model_server.requests), Proposal.objects.count(), Job.objects.count()) == (1, 0, 5)


def test_a_lease_is_taken_over_only_when_it_has_run_out(procedure, user):
    started(procedure, user)
    first = leases.claim(9, built_in=False)
    assert leases.claim(9, built_in=False) == []
    Job.objects.update(leased_until=timezone.now() - timedelta(seconds=1))
    leases.renew(first[:2])
    assert leases.claim(9, built_in=False) == first[2:]


def test_a_runner_keeps_the_lease_of_a_slow_call(procedure, user, monkeypatch):
    answered = threading.Event()
    monkeypatch.setattr(runner, "propose", lambda job: answered.wait(60))
    started(procedure, user)
    slow = runner.Runner()
    slow.turn()
    Job.objects.update(leased_until=timezone.now())
    slow.renewed -= leases.LEASE.total_seconds()
    slow.turn()
    answered.set()
    assert list(Job.objects.values_list("claims", flat=True)) == [1] * 5
    assert leases.claim(9, built_in=False) == []


def test_a_model_outside_the_eea_gets_a_demo_case_only_until_a_file_is_added(
    procedure, user, model_server, monkeypatch
):
    monkeypatch.setenv("LYNUS_MODEL_LOCATION", "other")
    started(procedure, user)
    work()
    assert model_server.requests == []
    demo_case = started(procedure, user, invented=True)
    work()
    assert len(model_server.requests) == 5
    add_documents(demo_case, scenes.documents({"ekte.txt": "En ekte legeattest."}), by=user)
    work()
    assert len(model_server.requests) == 5


def test_a_proposal_on_the_old_documents_is_not_kept(procedure, user):
    case = started(procedure, user)
    [job] = leases.claim(1, built_in=False)
    add_documents(case, scenes.documents({"nytt.txt": "Vi ettersender dette."}), by=user)
    propose(job)
    assert not Proposal.objects.exists()


def test_with_scarce_slots_each_case_sends_one_step_ahead(procedure, user):
    cases = [started(procedure, user) for _ in range(3)]
    assert [job.case for job in leases.claim(8, built_in=False)] == cases


def test_a_lone_case_sends_all_at_once(procedure, user):
    started(procedure, user)
    assert len(leases.claim(4, built_in=False)) == 4


def test_a_run_set_for_tonight_waits(procedure, user):
    start_run(scenes.opened(procedure, user), by=user, at=timezone.now() + timedelta(hours=6))
    assert (Job.objects.count(), leases.claim(9, built_in=False)) == (5, [])


def test_a_stopped_run_stays_stopped_when_a_step_is_assessed_by_hand(procedure, user):
    case = started(procedure, user)
    Job.objects.all().delete()
    scenes.approve_step(case, "1", user)
    assert not Job.objects.exists()


def test_a_paused_step_says_why_can_be_assessed_by_hand_and_goes_on(procedure, unit, user, model_server):
    set_stopped(unit, True, by=user)
    case = started(procedure, user)
    work()
    follow_pauses()
    assert {(job.status, "administrator" in job.trouble) for job in Job.objects.all()} == {("paused", True)}
    scenes.approve_step(case, "1", user)
    set_stopped(unit, False, by=user)
    follow_pauses()
    work()
    assert modelled.steps_asked(model_server) == [2, 3, 4, 5]


def test_a_model_that_is_down_gives_no_outcome_and_the_case_can_still_be_finished(
    procedure, user, model_server, monkeypatch
):
    monkeypatch.setattr(door, "BACKOFF_SECONDS", ())
    model_server.script = lambda request: Say(status=503)
    case = started(procedure, user)
    work()
    drain_here()
    assert outcomes(case) == [None] * 5
    assert all(job.trouble for job in Job.objects.all())
    assert "Krav nummer 1" in case.exchanges.first().sent
    assert standing_of(scenes.approve_all(case, user)).with_outcome(Outcome.MET) == list(standing_of(case).steps)


def test_a_job_that_keeps_killing_its_process_is_set_aside(procedure, user, model_server):
    started(procedure, user)
    Job.objects.update(claims=5)
    work()
    assert (model_server.requests, {job.status for job in Job.objects.all()}) == ([], {"failed"})


@pytest.mark.services
@pytest.mark.django_db(transaction=True)
def test_with_redis_the_workers_do_the_run(procedure, user, model_server):
    case = started(procedure, user)
    with processes.redis() as redis, processes.server(REDIS_URL=redis.url):
        processes.until(lambda: Redis.from_url(redis.url).llen("rq:queue:default"))
        assert model_server.requests == []
        with processes.worker(REDIS_URL=redis.url):
            processes.until(lambda: not Job.objects.exists())
    assert outcomes(case) == ["met"] * 5
    assert sorted(modelled.steps_asked(model_server)) == [1, 2, 3, 4, 5]
