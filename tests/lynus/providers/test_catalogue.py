from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from decimal import Decimal
from subprocess import PIPE, Popen

import pytest
from django.db import connection
from django.utils import timezone

from lynus.audit import log, verification
from lynus.providers import administration, catalogue, wire
from lynus.providers.calls import Paused, Purpose, Reply
from lynus.providers.models import Call, State
from lynus.providers.spending import dollars
from tests import processes
from tests.factories import UnitFactory
from tests.scripted import Say, ScriptedServer

USAGE = {"prompt_tokens": 100, "completion_tokens": 1000, "total_tokens": 1100}


@pytest.fixture
def server():
    with ScriptedServer(lambda request: Say({"ready": True}, usage=USAGE)) as server:
        yield server


@pytest.fixture
def model(unit, user, server):
    return administration.add_provider(unit, "openai", server.url, "eea", model="liten", key="invented-key", by=user)


@pytest.fixture
def call(unit, model, ask):
    return lambda **purpose: ask(catalogue.open_model(unit, model.choice, Purpose(**purpose)))


def set_price(model, user, output):
    administration.change_model(model, {"input_price": 0, "output_price": output}, by=user)


def test_the_three_states_come_one_by_one_and_an_edit_resets_them(unit, user, model):
    def standing():
        (offer,) = catalogue.offers(unit)
        return offer.state, offer.publishable

    assert standing() == (State.SET_UP, False)
    administration.make_test_call(model, by=user)
    assert standing() == (State.ANSWERED, False)
    catalogue.record_sample_case(unit, model.choice, by=user)
    assert standing() == (State.SAMPLED, True)
    administration.change_provider(model.provider, model.provider.address, "eea", by=user)
    assert standing() == (State.SAMPLED, True)
    administration.change_provider(model.provider, model.provider.address, "eea", key="new", by=user)
    assert standing() == (State.SET_UP, False)
    assert list(verification.breaks()) == []


def test_outside_the_eea_only_invented_cases_are_sent(unit, user, model, server, call):
    administration.change_provider(model.provider, server.url, "other", by=user)
    catalogue.record_sample_case(unit, model.choice, by=user)
    assert not catalogue.offers(unit)[0].publishable
    assert "utenfor EØS" in str(call())
    assert catalogue.pause_of(unit, model.choice) and not server.requests
    assert isinstance(call(invented=True), Reply)
    assert catalogue.pause_of(unit, model.choice, invented=True) is None


def test_a_model_that_was_opened_before_an_edit_sends_nothing(unit, user, model, server, ask):
    opened = catalogue.open_model(unit, model.choice, Purpose())
    administration.change_provider(model.provider, server.url, "other", by=user)
    assert isinstance(ask(opened), Paused) and not server.requests


def test_a_frozen_choice_never_comes_to_mean_another_model(unit, user, model, server):
    frozen = model.choice
    assert catalogue.pause_of(UnitFactory(), frozen)
    administration.change_provider(model.provider, f"{server.address}/other", "eea", key="new", by=user)
    with pytest.raises(Paused, match="ikke satt opp"):
        catalogue.open_model(unit, frozen, Purpose())


def test_a_removed_model_pauses_until_the_same_one_is_back(unit, user, model, server):
    administration.remove_model(model, by=user)
    assert isinstance(catalogue.pause_of(unit, model.choice), Paused)
    assert not unit.providers.get().sealed_key
    administration.add_provider(unit, "openai", server.url, "eea", model="liten", by=user)
    assert catalogue.pause_of(unit, model.choice) is None


def test_the_variables_model_is_offered_under_the_same_states_and_fuses(unit, user, model_server, monkeypatch, ask):
    choice = catalogue.default_choice(unit)
    assert [(offer.choice, offer.publishable) for offer in catalogue.offers(unit)] == [(choice, False)]
    catalogue.record_sample_case(unit, choice, by=user)
    assert catalogue.offers(unit)[0].publishable
    administration.set_stopped(unit, True, by=user)
    assert isinstance(ask(catalogue.open_model(unit, choice, Purpose())), Paused) and not model_server.requests
    monkeypatch.delenv("LYNUS_MODEL_LOCATION")
    assert "LYNUS_MODEL_LOCATION" in str(catalogue.pause_of(unit, choice, invented=True))
    assert catalogue.offers(unit)[0].state == State.SET_UP
    monkeypatch.setenv("LYNUS_MODEL", "openai/another")
    assert "ikke satt opp" in str(catalogue.pause_of(unit, choice))
    monkeypatch.delenv("LYNUS_MODEL")
    assert (catalogue.default_choice(unit), catalogue.offers(unit)) == (None, [])


def test_a_password_in_the_variables_url_is_not_shown(unit, model_server, monkeypatch):
    monkeypatch.setenv("LYNUS_MODEL_URL", model_server.url.replace("//", "//me:secret@") + "?key=secret")
    assert "secret" not in repr([catalogue.offers(unit), log.lines(unit)])


def test_the_switch_stops_every_call_until_it_is_lifted(unit, user, model, server, call):
    administration.set_stopped(unit, True, by=user)
    assert str(call()) == str(catalogue.pause_of(unit, model.choice))
    with pytest.raises(Paused, match="stanset"):
        administration.make_test_call(model, by=user)
    assert not server.requests
    administration.set_stopped(unit, False, by=user)
    assert isinstance(call(), Reply)


def test_a_tripped_breaker_is_logged_and_waits_for_a_person(unit, user, model, server, call):
    server.say(*[Say(status=401)] * 3)
    assert [type(call()).__name__ for _ in range(4)] == ["Failed", "Failed", "Paused", "Paused"]
    assert log.lines(unit)[0].sentence == f"Lynus satte {model.provider} på pause."
    administration.make_test_call(model, by=user)
    assert catalogue.pause_of(unit, model.choice)
    administration.set_paused(model.provider, False, by=user)
    assert isinstance(call(), Reply)


def test_the_hourly_cap_lifts_by_itself(unit, user, model, call):
    administration.set_caps(unit, 1, None, by=user)
    assert [type(call()) for _ in range(2)] == [Reply, Paused]
    Call.objects.update(at=timezone.now() - timedelta(minutes=61))
    assert catalogue.pause_of(unit, model.choice) is None


def test_a_step_that_the_cost_cap_turned_away_waits_until_there_is_room(unit, user, model, call):
    set_price(model, user, 1000)  # a call costs 1 dollar, and could cost 4
    administration.set_caps(unit, 100, 5, by=user)
    assert [type(call()) for _ in range(3)] == [Reply, Reply, Paused]
    assert "kostnadstak" in str(catalogue.pause_of(unit, model.choice))
    Call.objects.update(at=timezone.now() - timedelta(days=32))
    assert catalogue.pause_of(unit, model.choice) is None


def test_a_cost_cap_needs_a_price(unit, user, model, call):
    administration.set_caps(unit, 100, 5, by=user)
    assert "ingen kjent pris" in str(call())
    set_price(model, user, 0)
    assert isinstance(call(), Reply)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("calls", "dollars", "most"), [(3, None, 3), (100, 9, 2)])
def test_caps_hold_with_calls_in_flight(unit, user, model, server, call, monkeypatch, calls, dollars, most):
    def send_outside_a_transaction(*arguments, send=wire.send):
        assert not connection.in_atomic_block
        return send(*arguments)

    def call_on_its_own_connection(_):
        try:
            return call()
        finally:
            connection.close()

    monkeypatch.setattr(wire, "send", send_outside_a_transaction)
    server.script = lambda request: Say("", delay=0.1, usage={**USAGE, "completion_tokens": 4000})
    set_price(model, user, 1000)
    administration.set_caps(unit, calls, dollars, by=user)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(call_on_its_own_connection, range(8)))
    assert len(server.requests) == most


ASKING = """
import sys
from lynus.accounts.models import Unit
from lynus.providers import administration, calls, catalogue, wire

wire.send = lambda *request: print("sent") or wire.Result("{}", whole=True)
unit = Unit.objects.get()
model = catalogue.open_model(unit, catalogue.offers(unit)[0].choice, calls.Purpose())
print("ready", flush=True)
sys.stdin.readline()
for _ in range(40):
    try:
        model.ask(administration.TEST_PROMPT, administration.Ready)
    except calls.Paused:
        pass
"""


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("calls", "dollars"), [(30, None), (1000, 120)])
def test_caps_hold_across_processes(unit, user, server, calls, dollars):
    model = administration.add_provider(unit, "openai", server.url, "eea", model="liten", by=user)
    set_price(model, user, 1000)  # a call with no usage counts as 4 dollars
    administration.set_caps(unit, calls, dollars, by=user)
    command = [*processes.MANAGE, "shell", "--no-imports", "--command", ASKING]
    both = [Popen(command, env=processes.environment(), stdin=PIPE, stdout=PIPE, text=True) for _ in range(2)]
    assert [process.stdout.readline() for process in both] == ["ready\n"] * 2
    with ThreadPoolExecutor() as pool:
        said = list(pool.map(lambda process: process.communicate("go\n")[0], both))
    assert "".join(said).count("sent") == Call.objects.count() == 30


def test_cost_is_summed_for_each_case_and_procedure_and_unknown_is_never_zero(unit, user, model, call):
    call(case="a", procedure="p")
    assert (catalogue.spent(unit, case="a").cost, str(catalogue.spent(unit, case="a"))) == (None, "ukjent")
    assert str(catalogue.estimate(unit, model.choice, 9000, 10)) == "ukjent"
    set_price(model, user, 1500)
    call(case="b", procedure="p")
    assert catalogue.spent(unit, case="b").cost == Decimal("1.5")
    assert str(catalogue.spent(unit, procedure="p")) == "1,50\u00a0USD, og 1 kall med ukjent kostnad"
    assert catalogue.spent(unit, procedure="p").tokens == "2\u00a0200"
    assert catalogue.estimate(unit, model.choice, 9000, 10).cost == Decimal("4.5")
    assert catalogue.spent(UnitFactory()).calls == 0


def test_a_small_cost_is_not_rounded_to_nothing():
    assert dollars(Decimal("0.0004")) == "under 0,01\u00a0USD"


def test_a_key_under_another_secret_pauses_the_model(unit, model, settings):
    settings.SECRET_KEY = "another"
    assert "legge den inn på nytt" in str(catalogue.pause_of(unit, model.choice))
