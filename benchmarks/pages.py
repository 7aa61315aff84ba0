"""Server time of the everyday pages with 100 and with 100,000 cases stored.

    python -m benchmarks.pages
    python -m tests.postgres python -m benchmarks.pages

A hundred eight-step cases are made through the real verbs: 60 decided and 40 open. SQL then copies them, with their
documents, proposals, approvals and events, until there are 100,000, of which 2,000 are open.
"""

import statistics
import time
from collections.abc import Callable
from typing import Any

from benchmarks import installation  # isort: skip

from django.db import connection, models, transaction
from django.test import Client
from django.urls import reverse

from cases import deciding
from cases.approvals import approve
from cases.models import Approval, Case, Decision, Document, Proposal, Prose, Recommendation, State, Verdict
from cases.runs.runner import drain_here
from cases.standing import standing_of
from lynus.accounts.models import User
from lynus.audit.models import Event
from lynus.server import warm_up
from procedures.steps import Outcome

CASES, DECIDED, STORED, COPIES_OF_THE_OPEN = 100, 60, 100_000, 49
SAMPLES = 100
COPIED: list[type[models.Model]] = [Case, Document, Proposal, Prose, Approval, Recommendation, Decision, Event]
NEW_IDS = {"id", "case_id", "proposal_id", "recommendation_id", "chain", "record_id"}


def originals() -> tuple[User, list[Case]]:
    unit, user = installation.office()
    procedure = installation.procedure_of(unit, user, steps=8)
    procedure.second_review = False
    procedure.save()
    cases = installation.cases_of(procedure, user, CASES, pages=1)
    installation.start(cases, user)
    drain_here()
    for case in cases[:DECIDED]:
        for step in standing_of(case).steps:
            approve(case, step.step.id, Outcome.MET, by=user, seen=step.seen)
        terms = deciding.Terms(Verdict.GRANTED)
        deciding.decide(case, by=user, seen=deciding.recommend(case, terms, by=user, seen=standing_of(case).grounds).pk)
    return user, cases


@transaction.atomic
def multiply(cases: list[Case]) -> None:
    """A copy's ids are its original's, with the copy's number in the first eight digits."""
    stored, copy = len(cases), 0
    while stored < STORED:
        copy += 1
        chosen = (cases if copy <= COPIES_OF_THE_OPEN else cases[:DECIDED])[: STORED - stored]
        for model in COPIED:
            _copy(model, chosen, copy)
        stored += len(chosen)
        if connection.vendor == "postgresql" and (copy in (5, 100) or stored == STORED):
            connection.cursor().execute("ANALYZE")  # as autovacuum would


def _copy(model: type[models.Model], cases: list[Case], copy: int) -> None:
    fields = [field for field in model._meta.concrete_fields if not isinstance(field, models.AutoField)]
    columns = [str(field.column) for field in fields]
    cast = "::uuid" if connection.vendor == "postgresql" else ""
    changed = {name: f"('{copy:08x}' || substr(CAST({name} AS text), 9)){cast}" for name in NEW_IDS}
    changed |= {"serial": f"serial + {copy * CASES}", "folded": f"'kopi {copy}'"}
    values = ", ".join(changed.get(column, f'"{column}"') for column in columns)
    owner = {Case: "id", Event: "chain"}.get(model, "case_id")
    table, ids = model._meta.db_table, ", ".join(f"'{case.pk.hex}'" for case in cases)
    names = ", ".join(f'"{column}"' for column in columns)
    connection.cursor().execute(f"INSERT INTO {table} ({names}) SELECT {values} FROM {table} WHERE {owner} IN ({ids})")


def timed(request: Callable[[int], Any]) -> tuple[float, float]:
    """The median and the 95th percentile, in milliseconds."""
    times = []
    for sample in range(SAMPLES + 1):
        start = time.perf_counter()
        assert request(sample).status_code in (200, 302)
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times[1:]), statistics.quantiles(times[1:], n=20)[-1]


def measure(user: User, cases: list[Case]) -> dict[str, tuple[float, float]]:
    client = Client(SERVER_NAME="localhost")
    client.force_login(user)
    steps = [step for case in cases for step in standing_of(case).steps]
    pages = [reverse("cases:step", args=[step.case.pk, step.position]) for step in steps]
    figures = {
        "work list": timed(lambda _: client.get(reverse("cases:list"))),
        "closed cases": timed(lambda _: client.get(reverse("cases:list"), {"vis": "avsluttet"})),
        "search": timed(lambda n: client.get(reverse("cases:list"), {"q": f"søker {n % 90 + 10}"})),
        "case page": timed(lambda n: client.get(pages[n])),
        "approval": timed(lambda n: client.post(pages[n], {"seen": steps[n].seen, "outcome": "met"})),
    }
    assert Approval.objects.filter(case__in=cases).count() == SAMPLES + 1
    return figures


def main() -> None:
    user, cases = originals()
    warm_up()
    small = measure(user, cases[DECIDED:][:20])
    multiply(cases)
    large = measure(user, cases[DECIDED:][20:])
    print(f"{connection.vendor}: {Case.objects.count()} cases, {Case.objects.exclude(state=State.CLOSED).count()} open")
    for name, (median, p95) in large.items():
        before = small[name][0]
        print(
            f"{name:13} {before:5.1f} -> {median:5.1f} ms ({median / before:.2f} times), 95th percentile {p95:.0f} ms"
        )


if __name__ == "__main__":
    main()
