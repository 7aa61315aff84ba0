"""What litellm really sends to each provider, and what Lynus makes of each provider's replies."""

import json
import subprocess
import sys
from decimal import Decimal

import pytest

from cases.agents.answers import Answer
from cases.agents.engine import assess
from cases.agents.results import Fault, Withheld
from lynus.providers import wire
from lynus.providers.calls import Declined, Failed, Prompt, TooLong
from lynus.providers.environment import trial_model
from lynus.providers.prices import Usage
from tests.cases.agents.scheme import task
from tests.scripted import Say, ScriptedServer

KEY = "sk-invented-0123456789"
SCHEMA = {
    "type": "object",
    "properties": {"met": {"type": "boolean"}},
    "required": ["met"],
    "additionalProperties": False,
}
STRICT = {"type": "json_schema", "json_schema": {"name": "Verdict", "strict": True, "schema": SCHEMA}}
PLAIN = "[R1] Minst ti medlemmer.\n\n[A1] Laget har 14 medlemmer.\n\nSe [R1]."
PROVIDERS = {
    "azure": ("azure/saksbehandling", ""),
    "mistral": ("mistral/mistral-small-latest", "/v1"),
    "anthropic": ("anthropic/claude-haiku-4-5", ""),
    "ollama": ("ollama/liten:8b", ""),
    "compatible": ("openai/liten", "/v1"),
}


@pytest.fixture
def model_of(model_server, monkeypatch):
    def model_of(provider):
        name, path = PROVIDERS[provider]
        monkeypatch.setenv("LYNUS_MODEL", name)
        monkeypatch.setenv("LYNUS_MODEL_URL", model_server.address + path)
        monkeypatch.setenv("LYNUS_MODEL_KEY", KEY)
        return trial_model()

    return model_of


@pytest.fixture
def request_to(model_server, model_of, ask):
    def request_to(provider):
        model_server.say({"met": True})
        reply = ask(model_of(provider))
        assert (json.loads(reply.text), reply.whole) == ({"met": True}, True)
        (request,) = model_server.requests
        assert reply.exchange.sent.split() == request.text.split()
        return request

    return request_to


def test_azure_gets_the_schema_whatever_the_deployment_is_called(request_to):
    request = request_to("azure")
    assert (request.path, request.headers["authorization"]) == ("/openai/v1/chat/completions", f"Bearer {KEY}")
    assert (request.body["model"], request.body["response_format"]) == ("saksbehandling", STRICT)
    assert request.body["max_completion_tokens"] == 4000
    assert request.body["messages"][1]["content"] == PLAIN


@pytest.mark.parametrize("provider", ["mistral", "compatible"])
def test_chat_completions_get_a_strict_schema_and_no_cache_marks(request_to, provider):
    request = request_to(provider)
    assert (request.path, request.headers["authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert request.body["response_format"] == STRICT
    assert request.body["max_tokens"] <= 8192
    assert request.body["messages"][1]["content"] == PLAIN


def test_anthropic_gets_a_cache_mark_after_each_shared_part(request_to):
    request = request_to("anthropic")
    assert (request.path, request.headers["x-api-key"]) == ("/v1/messages", KEY)
    assert request.body["output_format"] == {"type": "json_schema", "schema": SCHEMA}
    assert ["cache_control" in block for block in request.body["messages"][0]["content"]] == [True, True, False]


def test_ollama_is_told_its_context_and_not_to_cut(request_to):
    request = request_to("ollama")
    assert (request.path, request.body["format"], request.body["truncate"]) == ("/api/chat", SCHEMA, False)
    assert request.body["options"] == {"num_ctx": 32_000, "num_predict": 4000, "temperature": 0}


def test_a_prompt_that_ollama_would_cut_is_not_sent(model_server, model_of, ask):
    assert isinstance(ask(model_of("ollama"), "ord " * 30_000), TooLong)
    assert not model_server.requests


def chat(finish_reason="stop", **message):
    choice = {"index": 0, "finish_reason": finish_reason, "message": {"role": "assistant", "content": None, **message}}
    return Say(body={"id": "1", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice]})


def error(message, status=400, **fields):
    return Say(status=status, body={"error": {"message": message, **fields}})


FILTERED = "The response was filtered due to the prompt triggering Azure OpenAI's content management policy."
MISTRAL_LONG = (
    "Prompt contains 140000 tokens and 0 draft tokens, too large for model with 131072 maximum context length"
)


@pytest.mark.parametrize(
    ("provider", "reply", "refusal"),
    [
        ("azure", chat(refusal="I cannot help with that."), Declined),
        ("azure", chat("content_filter"), Declined),
        (
            "azure",
            error(FILTERED, code="content_filter", innererror={"code": "ResponsibleAIPolicyViolation"}),
            Declined,
        ),
        (
            "azure",
            error("This model's maximum context length is 128000 tokens.", code="context_length_exceeded"),
            TooLong,
        ),
        ("compatible", chat(refusal="I cannot help with that."), Declined),
        ("compatible", chat("content_filter"), Declined),
        ("compatible", error("the request exceeds the available context size, try increasing it"), TooLong),
        ("compatible", error("This model's maximum context length is 8192 tokens."), TooLong),
        ("mistral", Say(status=400, body={"object": "error", "message": MISTRAL_LONG}), TooLong),
        ("anthropic", Say("", finish_reason="refusal"), Declined),
        ("anthropic", error("Output blocked by content filtering policy", type="invalid_request_error"), Declined),
        (
            "anthropic",
            error("prompt is too long: 210000 tokens > 200000 maximum", type="invalid_request_error"),
            TooLong,
        ),
        ("anthropic", error("Request exceeds the maximum size", 413, type="request_too_large"), TooLong),
        ("ollama", Say(status=400, body={"error": "the input length exceeds the context length"}), TooLong),
        ("ollama", Say({"met": True}, usage={"prompt_eval_count": 32_000, "eval_count": 5}), TooLong),
    ],
)
def test_a_refusal_is_named_and_not_retried(model_server, model_of, ask, provider, reply, refusal):
    model_server.say(reply)
    result = ask(model_of(provider))
    assert type(result) is refusal
    assert "14 medlemmer" in result.exchange.sent
    assert len(model_server.requests) == 1


@pytest.mark.parametrize(
    ("provider", "reason"),
    [
        *((provider, "length") for provider in ("azure", "compatible", "mistral", "ollama")),
        ("mistral", "model_length"),
        ("anthropic", "max_tokens"),
        ("anthropic", "model_context_window_exceeded"),
    ],
)
def test_a_reply_that_was_cut_off_is_not_whole(model_server, model_of, ask, provider, reason):
    model_server.say(Say('{"met": tr', finish_reason=reason))
    assert ask(model_of(provider)).whole is False


@pytest.mark.parametrize("provider", PROVIDERS)
def test_retry_after_is_obeyed(model_server, model_of, ask, provider):
    model_server.say(Say(status=429, headers={"Retry-After": "0.2"}), {"met": True})
    assert ask(model_of(provider)).whole
    first, second = model_server.requests
    assert second.arrived - first.answered >= 0.2


@pytest.mark.parametrize("wait", ["3600", "Fri, 01 Jan 2100 00:00:00 GMT"])
def test_a_long_retry_after_is_not_waited_for(model_server, ask, wait):
    model_server.say(Say(status=429, headers={"Retry-After": wait}))
    assert isinstance(ask(trial_model()), Failed)
    assert len(model_server.requests) == 1


@pytest.mark.parametrize("provider", PROVIDERS)
@pytest.mark.parametrize("first", [Say(status=500), Say(status=529)])
def test_a_broken_server_gets_three_requests_and_no_more(model_server, model_of, ask, provider, first):
    model_server.say(first, Say(body="<html>"), Say(body={}))
    assert type(ask(model_of(provider))) is Failed
    assert len(model_server.requests) == 3


def test_an_error_in_the_middle_of_mistrals_reply_is_retried(model_server, model_of, ask):
    model_server.say(Say('{"me', finish_reason="error"), {"met": True})
    assert json.loads(ask(model_of("mistral")).text) == {"met": True}


def test_a_call_that_times_out_is_not_sent_again_and_its_cost_is_unknown(model_server, model_of, ask, monkeypatch):
    monkeypatch.setitem(wire.TIMEOUT_SECONDS, "local", 0.3)
    model_server.say(Say("", delay=1))
    model = model_of("mistral")
    assert "i tide" in str(ask(model))
    assert [entry.cost for entry in model.ledger.entries] == [None]


@pytest.mark.parametrize("provider", PROVIDERS)
def test_the_key_is_in_no_error_log_or_exchange(model_server, model_of, ask, provider, caplog, capfd):
    caplog.set_level("DEBUG")
    model_server.say(error(f"Incorrect API key provided: {KEY}", 401), f"Du sendte {KEY}")
    model = model_of(provider)
    failure, reply = ask(model), ask(model)
    assert "nøkkelen" in str(failure)
    assert KEY not in repr(
        [failure, failure.exchange, failure.__context__, reply, model, caplog.text, capfd.readouterr()]
    )


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_redirect_is_not_followed(model_server, model_of, ask, provider):
    with ScriptedServer() as elsewhere:
        model_server.script = lambda request: Say(status=307, headers={"Location": elsewhere.address + request.path})
        assert isinstance(ask(model_of(provider)), Failed)
    assert not elsewhere.requests


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_server_with_no_key_is_not_sent_one_from_the_environment(model_server, model_of, ask, provider, monkeypatch):
    model_of(provider)
    monkeypatch.delenv("LYNUS_MODEL_KEY")
    for name in ("OPENAI", "AZURE", "MISTRAL", "ANTHROPIC", "OLLAMA"):
        monkeypatch.setenv(f"{name}_API_KEY", KEY)
    ask(trial_model())
    assert KEY not in str(model_server.requests[0].headers)


def test_cached_tokens_are_priced_as_such(model_server, model_of, ask):
    usage = {
        "input_tokens": 100,
        "cache_read_input_tokens": 9000,
        "cache_creation_input_tokens": 900,
        "output_tokens": 50,
    }
    model_server.say(Say({"met": True}, usage=usage))
    model = model_of("anthropic")
    ask(model)
    (entry,) = model.ledger.entries
    assert entry.usage == Usage(input=10_000, output=50, cache_read=9000, cache_written=900)
    assert entry.cost == Decimal(100 * 1 + 900 + 1125 + 50 * 5) / 10**6


def test_a_reply_with_no_usage_has_an_unknown_cost(model_server, model_of, ask):
    model_server.say(chat(content='{"met": true}'))
    model = model_of("mistral")
    ask(model)
    assert [(entry.usage, entry.cost) for entry in model.ledger.entries] == [(None, None)]


WATCHED = """
import os, sys
from concurrent.futures import ThreadPoolExecutor
from lynus.frozen import Frozen
from lynus.providers.calls import Prompt
from lynus.providers.environment import trial_model

def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        host, port = (arguments[1] if event == "socket.connect" else arguments)[:2]
        if f"http://{host}:{port}" != sys.argv[1]:
            print("elsewhere", host, port)
            raise OSError

class Verdict(Frozen):
    met: bool

sys.addaudithook(watch)
for name, path in zip(sys.argv[2::2], sys.argv[3::2]):
    os.environ.update(LYNUS_MODEL=name, LYNUS_MODEL_URL=sys.argv[1] + path)
    model = trial_model()
    replies = ThreadPoolExecutor(4).map(lambda _: model.ask(Prompt("a", ("b",), "c"), Verdict), range(4))
    print(all(reply.whole for reply in replies))
"""


def test_a_fresh_process_connects_to_the_model_and_nowhere_else(model_server, monkeypatch):
    model_server.script = lambda request: {"met": True}
    monkeypatch.setenv("HTTP_PROXY", "http://proxy.invalid:3128")
    monkeypatch.setenv("no_proxy", "")
    arguments = [model_server.address, *(word for provider in PROVIDERS.values() for word in provider)]
    run = subprocess.run([sys.executable, "-c", WATCHED, *arguments], capture_output=True, text=True)
    assert (run.stdout.split(), run.stderr) == (["True"] * 5, "")
    assert len(model_server.requests) == 20


@pytest.mark.parametrize(
    ("provider", "location", "bounded"),
    [
        *((provider, "local", provider in ("ollama", "compatible")) for provider in PROVIDERS),
        ("compatible", "eea", False),
        ("ollama", "eea", True),
    ],
)
def test_only_a_server_of_ones_own_is_sent_bounds(model_server, model_of, monkeypatch, provider, location, bounded):
    monkeypatch.setenv("LYNUS_MODEL_LOCATION", location)
    model_server.say("{}")
    model_of(provider).ask(Prompt("a", (), "b"), Answer)
    sent = json.dumps(model_server.requests[0].body)
    assert [keyword in sent for keyword in ("maxItems", "pattern")] == [bounded] * 2
    assert not any(keyword in sent for keyword in ("$ref", "bounds", "title", "description"))


@pytest.mark.parametrize("provider", ["mistral", "ollama"])
def test_where_a_refusal_is_only_words_it_is_a_reply_for_the_gate_to_withhold(model_server, model_of, provider):
    model_server.script = lambda request: "I cannot help with that."
    assert assess(task(), model_of(provider)).result == Withheld(Fault.MALFORMED)
