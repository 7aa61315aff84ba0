"""CPU for each model step, beside LlamaIndex's citation engine under LangGraph, against the same scripted server.

python -m venv /tmp/peer
/tmp/peer/bin/pip install llama-index-core llama-index-llms-openai-like langgraph langgraph-checkpoint-sqlite
python -m benchmarks.step_cpu /tmp/peer/bin/python
"""

import json
import multiprocessing
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from benchmarks import installation  # isort: skip

from cases.models import Proposal
from cases.runs.runner import drain
from tests.scripted import ScriptedServer

STEPS, CASES = 10, 20
TURNS = 5  # the two take turns, and the medians count


def lynus(pages: int) -> float:
    unit, user = installation.office()
    procedure = installation.procedure_of(unit, user, STEPS)
    for count in (1, CASES):
        cases = installation.cases_of(procedure, user, count, pages)
        start = time.process_time()
        installation.start(cases, user)
        drain()
    seconds = time.process_time() - start
    assert Proposal.objects.filter(case__in=cases, outcome="met").count() == CASES * STEPS
    return seconds / CASES / STEPS


def peer(python: str, url: str, pages: int) -> float:
    task = {
        "url": url,
        "regulation": installation.regulation(),
        "cases": [installation.application(number, pages) for number in range(CASES + 1)],
        "questions": [f"Oppfyller søkeren krav {n}? [R{n}]" for n in range(1, STEPS + 1)],
    }
    script = Path(__file__).with_name("citation_engine.py")
    return float(subprocess.check_output([python, "-I", script], input=json.dumps(task).encode()))


def main(python: str) -> None:
    server = ScriptedServer(installation.meets)
    # In a process of its own, so that its CPU is counted on neither side.
    multiprocessing.get_context("fork").Process(target=server.serve_forever, daemon=True).start()
    os.environ.update(server.environment)
    for pages in (1, 6):
        turns = [(lynus(pages), peer(python, server.url, pages)) for _ in range(TURNS)]
        ours, theirs = map(statistics.median, zip(*turns, strict=True))
        print(f"{pages} pages: Lynus {ours * 1000:.1f} ms, the peer {theirs * 1000:.1f} ms, {ours / theirs:.2f} times")


if __name__ == "__main__":
    main(sys.argv[1])
