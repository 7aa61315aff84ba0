"""Times every page that can be opened, and verifying, in a small and in a large installation.

    python -m benchmarks.every_page path/to/a-long-law.xml

The large one has that law in two editions, a checklist of 40 steps, a round of 300 cases, and a case of 300 pages.
"""

import io
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks import installation  # isort: skip

from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from cases.approvals import approve
from cases.rounds.running import start_round
from cases.runs.runner import drain
from cases.standing import standing_of
from lynus.server import warm_up
from procedures.steps import Outcome
from regulations import editions, uploads
from regulations.reading import as_text
from tests.test_access import ARGUMENTS

SHOWN = 20  # the slowest


def installed(law: bytes, name: str, steps: int, cases: int, pages: int) -> tuple[Client, dict[str, Any]]:
    """A log-in, and a value for each of the URLs' arguments."""
    unit, user = installation.office()
    first = editions.add_regulation(unit, name, law, by=user)
    procedure = installation.procedure_of(unit, user, steps, first)
    changed = as_text(editions.numbered_of(first)).replace(" skal ", " må ", 50).encode()
    second = editions.add_edition(first.regulation, "endret.md", changed, by=user)
    [case], others = (installation.cases_of(procedure, user, *size) for size in ((1, pages), (cases, 1)))
    round = start_round(unit, [each.pk for each in (case, *others)], by=user)
    drain()
    for step in standing_of(case).steps:
        approve(case, step.step.id, Outcome.MET, "Sett.", by=user, seen=step.seen)
    (client := Client(SERVER_NAME="localhost")).force_login(user)
    records = {"case": case, "round": round, "procedure": procedure, "version": case.version}
    records |= {"regulation": first.regulation, "edition": second, "new_edition": second}
    records |= {"document": case.documents.get(), "upload": uploads.upload(unit, name, law, by=user)}
    return client, {f"{key}_id": record.pk for key, record in records.items()} | {"position": 1, "draft_step_id": "1"}


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """The first time, and the median of three more, in milliseconds."""
    times = []
    for _ in range(4):
        start = time.perf_counter()
        work()
        times.append((time.perf_counter() - start) * 1000)
    return times[0], statistics.median(times[1:])


def measure(client: Client, values: dict[str, Any]) -> dict[str, tuple[float, float]]:
    figures = {}
    for name, arguments in ARGUMENTS.items():
        if values.keys() >= set(arguments):
            address, statuses = reverse(name, kwargs={key: values[key] for key in arguments}), set()
            figure = timed(lambda: statuses.add(client.get(address).status_code))  # noqa: B023
            figures |= {name: figure} if statuses == {200} else {}
    figures["lynus verify"] = timed(lambda: call_command("verify", stdout=io.StringIO()))
    return figures


def main(law: Path) -> None:
    small_one = installed(installation.regulation_file(), "forskrift.md", steps=8, cases=10, pages=3)
    warm_up()
    small = measure(*small_one)
    large = measure(*installed(law.read_bytes(), law.name, steps=40, cases=300, pages=300))
    print(f"{len(large)} pages and commands, in ms: small; large; large the first time")
    for name in sorted(large, key=lambda name: -large[name][1])[:SHOWN]:
        print(f"{name:28} {small[name][1]:6.0f} {large[name][1]:6.0f} {large[name][0]:6.0f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
