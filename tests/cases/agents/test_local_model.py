"""A whole case against a real model. It tests the wire and the gate, not the quality of the verdicts."""

import os
import socket
import subprocess
import time
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener

import pytest

from cases.agents.answers import Answer
from cases.agents.engine import assess
from cases.trial import trial
from lynus.providers.environment import trial_model
from tests.cases.agents.scheme import ATTACHED, CONDITION, COUNT, RULEBOOK, document, step, task

pytestmark = pytest.mark.local_model
CONTEXT = 4096


@pytest.fixture(scope="module")
def llama_server():
    """Started from the PATH. It reads its model from LLAMA_ARG_MODEL, and any other LLAMA_ARG_ setting."""
    assert os.environ.get("LLAMA_ARG_MODEL"), "Set LLAMA_ARG_MODEL to a GGUF file; see docs/local-model.md."
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [
        "llama-server",
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
        "--ctx-size",
        str(CONTEXT),
        "--parallel",
        "1",
    ]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            wait_until_loaded(server, f"http://127.0.0.1:{port}/health")
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def wait_until_loaded(server, url):
    deadline = time.monotonic() + 300
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), build_opener(ProxyHandler({})).open(url, timeout=5):
            return
        time.sleep(0.5)
    pytest.fail("llama-server did not load the model")


@pytest.fixture
def model(llama_server, monkeypatch):
    settings = {"": "openai/local", "_URL": llama_server, "_KEY": "", "_LOCATION": "local", "_CONTEXT": str(CONTEXT)}
    for name, value in settings.items():
        monkeypatch.setenv(f"LYNUS_MODEL{name}", value)
    return trial_model()


def test_every_step_of_a_case_gets_a_whole_reply_in_the_schema_and_is_judged(model):
    kinds = [CONDITION, ATTACHED, COUNT, step("discretion", 1)]
    steps = [each.model_copy(update={"id": str(position)}) for position, each in enumerate(kinds, 1)]
    [tried] = trial(steps, RULEBOOK, [task().application], lambda task, case: assess(task, model.for_case(case)))
    print(*(assessment.result for assessment in tried.assessments.values()), sep="\n")
    assert not tried.stops
    assert tried.outcome("4") is None
    assert all(assessment.exchanges for assessment in tried.assessments.values())
    for exchange in (each for assessment in tried.assessments.values() for each in assessment.exchanges):
        Answer.model_validate_json(exchange.received, strict=True)


def test_a_case_longer_than_the_context_is_sent_in_excerpts(model):
    minutes = document("referat.txt", *["Styret drøftet innkjøp av kaffe og kopper."] * 2000, "Koret øver i kommunen.")
    answered = [exchange for exchange in assess(task(CONDITION, minutes), model).exchanges if exchange.received]
    assert "[A2003] Koret øver i kommunen." in answered[0].sent
