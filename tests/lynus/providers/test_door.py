from concurrent.futures import ThreadPoolExecutor

import pytest

from lynus.providers import breaker
from lynus.providers.calls import Failed, Paused, Reply
from lynus.providers.environment import trial_model
from lynus.refusal import Refusal
from tests.scripted import Say, ScriptedServer


@pytest.fixture
def ask_all(ask):
    """Asks once for each of these cases, 16 at a time."""

    def ask_all(model, cases):
        with ThreadPoolExecutor(16) as pool:
            return list(pool.map(lambda case: ask(model.for_case(str(case)), f"[A1] Sak {case}."), cases))

    return ask_all


def test_with_no_variables_there_is_no_model():
    assert trial_model() is None


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("LYNUS_MODEL_LOCATION", value) for value in ("", "other", "norge")),
        ("LYNUS_MODEL_URL", "localhost:8080"),
        ("LYNUS_MODEL_CONTEXT", "8k"),
        ("LYNUS_CONCURRENCY", "0"),
    ],
)
def test_a_variable_that_will_not_do_is_named(model_server, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(Refusal, match=name):
        trial_model()


def test_a_name_that_litellm_cannot_route_is_no_reason_to_retry(model_server, monkeypatch, ask):
    monkeypatch.setenv("LYNUS_MODEL", "nobody/nothing")
    assert "navnet på modellen" in str(ask(trial_model()))
    assert not model_server.requests


def test_what_leaves_the_machine_is_masked_and_the_reply_is_filled_in(model_server, monkeypatch, ask):
    monkeypatch.setenv("LYNUS_MODEL_LOCATION", "EEA")
    model_server.say("Nummeret er [FNR_1].")
    reply = ask(trial_model(), "[A1] Fødselsnummer: 01819012345")
    assert "01819012345" not in str(model_server.requests[0].body)
    assert reply.text == "Nummeret er 01819012345."
    assert (reply.exchange.sent, reply.exchange.received) == (model_server.requests[0].text, "Nummeret er [FNR_1].")


def test_a_model_on_this_machine_reads_the_text_as_it_is(model_server, ask):
    model_server.say("a\0b")
    assert ask(trial_model(), "[A1] 01819012345").exchange.received == "ab"
    assert "01819012345" in model_server.requests[0].text


def test_no_more_calls_are_in_flight_than_allowed(model_server, monkeypatch, ask_all):
    monkeypatch.setenv("LYNUS_CONCURRENCY", "3")
    model_server.script = lambda request: Say({"met": True}, delay=0.05)
    ask_all(trial_model(), range(12))
    assert 1 < model_server.most_at_once <= 3


@pytest.mark.parametrize(("status", "steps_a_case"), [(400, 1), (401, 200), (429, 10), (503, 50), (500, 200)])
def test_a_provider_that_is_down_gets_at_most_60_calls_for_200_steps(model_server, ask_all, status, steps_a_case):
    model_server.script = lambda request: Say(status=status)
    results = ask_all(trial_model(), [step // steps_a_case for step in range(200)])
    assert len(model_server.requests) <= 60
    assert all(isinstance(result, Failed | Paused) for result in results)
    assert isinstance(results[-1], Paused) or steps_a_case == 200


def test_a_provider_that_cannot_be_reached_is_paused_even_by_one_case(monkeypatch, ask):
    with ScriptedServer() as gone:
        for name, value in gone.environment.items():
            monkeypatch.setenv(name, value)
    model = trial_model()
    results = [ask(model) for _ in range(3)]
    assert "ikke kontakt" in str(results[0])
    assert isinstance(results[2], Paused)


@pytest.mark.parametrize("status", [429, 500])
def test_every_call_in_flight_may_fail_once_with_no_harm(model_server, ask_all, status):
    model_server.say(*[Say(status=status, delay=0.1)] * 16)
    model_server.script = lambda request: {"met": True}
    assert all(isinstance(result, Reply) for result in ask_all(trial_model(), range(16)))


@pytest.mark.parametrize(
    "odd", [*(Say(status=status) for status in (400, 403, 429, 500)), Say(finish_reason="content_filter")]
)
def test_one_odd_application_cannot_pause_the_others(model_server, ask_all, odd):
    model_server.script = lambda request: odd if "Sak odd" in request.text else {"met": True}
    model = trial_model()
    assert all(isinstance(result, Failed) for result in ask_all(model, ["odd"] * 6))
    assert all(isinstance(result, Reply) for result in ask_all(model, range(5)))


def test_a_case_that_has_rested_may_ask_again(model_server, monkeypatch, ask):
    model = trial_model()
    for _ in range(5):
        ask(model)
    assert len(model_server.requests) == 3
    monkeypatch.setattr(breaker, "CASE_REST_SECONDS", 0)
    model_server.say({"met": True})
    assert isinstance(ask(model), Reply)


@pytest.mark.parametrize(
    ("verdicts", "paused"),
    [("aabbc", True), ("abc", True), ("aaaaaaaaab", False), ("aabb+cc", False)],
)
def test_the_gate_must_fail_in_a_row_across_three_cases_to_pause(model_server, ask, verdicts, paused):
    model = trial_model()
    for case in verdicts:
        model.for_case(case).judged(passed=case == "+")
    model_server.say({"met": True})
    assert isinstance(ask(model), Paused) is paused
    assert len(model_server.requests) == (0 if paused else 1)
