"""A throwaway installation with one unit, for the benchmarks to measure. Import it before any model."""
# ruff: noqa: E402

import atexit
import os
import re
import shutil
import tempfile
from datetime import date
from random import Random
from typing import Any

import django

os.environ["LYNUS_HOME"] = tempfile.mkdtemp(prefix="lynus-benchmark-")
os.environ["DJANGO_SETTINGS_MODULE"] = "lynus.settings"
atexit.register(shutil.rmtree, os.environ["LYNUS_HOME"], ignore_errors=True)
django.setup()

from django.db import transaction

from cases.models import Case
from cases.opening import open_case
from cases.runs.scheduling import start_run
from lynus.accounts.members import found_unit, set_roles
from lynus.accounts.models import Role, Unit, User
from lynus.documents.reading import read
from lynus.providers.administration import set_caps
from lynus.providers.catalogue import default_choice, record_sample_case
from lynus.server import prepare_database
from procedures.authoring import adopt, choose_models
from procedures.models import Procedure
from procedures.publishing import publish
from procedures.steps import Kind, Step
from regulations.editions import add_regulation, rulebook_of
from regulations.models import Edition

PAGE = 2500  # characters
WORDS = re.findall(r"\w+", "laget driver med trening kurs turer for barn unge voksne hele året i bygda")


def prose(seed: int, characters: int) -> str:
    """Invented filler that differs from seed to seed."""
    words = Random(seed).choices(WORDS, k=characters // 5)
    return " ".join(words)[:characters].strip().capitalize() + "."


def regulation() -> list[str]:
    return [f"## § {n} Krav {n}\n\nSøkeren skal oppfylle krav {n}. {prose(-n, 300)}" for n in range(1, 21)]


def regulation_file() -> bytes:
    return "\n\n".join(["# Forskrift", *regulation()]).encode()


def application(number: int, pages: int) -> list[str]:
    return [f"Søknad nummer {number}", *(prose(number * 1000 + n, PAGE // 5) for n in range(pages * 5))]


def office() -> tuple[Unit, User]:
    prepare_database()
    user = User.objects.create(name="Testperson", email=f"{User.objects.count()}@example.org")
    unit = found_unit("Testenhet", by=user)
    set_roles(unit, user, Role.values, by=user)
    return unit, user


def procedure_of(unit: Unit, user: User, steps: int, edition: Edition | None = None) -> Procedure:
    """Independent conditions, proposed on by the model that the variables name, or else by the built-in agent."""
    edition = edition or add_regulation(unit, "forskrift.md", regulation_file(), by=user)
    rules = [rule for rule in rulebook_of([edition]).rules if rule.address][:steps]
    conditions = tuple(
        Step(id=str(n), question=f"Oppfyller søkeren krav {n}?", kind=Kind.CONDITION, basis=(rule.place,))
        for n, rule in enumerate(rules, 1)
    )
    procedure = adopt(Procedure(unit=unit, title="Testrutine", description="-"), [edition], conditions, by=user)
    if choice := default_choice(unit):
        record_sample_case(unit, choice, by=user)
        set_caps(unit, 1_000_000, None, by=user)
        choose_models(procedure, choice, {}, by=user)
    publish(procedure, by=user)
    return procedure


def cases_of(procedure: Procedure, user: User, count: int, pages: int = 6) -> list[Case]:
    first = Case.objects.count()
    texts = {n: "\n\n".join(application(n, pages)).encode() for n in range(first, first + count)}
    return [
        open_case(procedure, f"Søker {n}", date(2027, 1, 1), read("søknad.txt", text), by=user)
        for n, text in texts.items()
    ]


@transaction.atomic
def start(cases: list[Case], user: User) -> None:
    """Together, as a round does."""
    for case in cases:
        start_run(case, by=user)


def meets(request: Any) -> dict[str, object]:
    """A reply that passes the gate."""
    basis = re.findall(r"\[(R\d+)\]", request.text)[-1]
    cited = {"reasoning": f"Søknaden [A3] oppfyller [{basis}].", "rules": [basis], "evidence": ["A3"]}
    return cited | {"facts": [], "missing": [], "look_up": [], "outcome": "met", "complete": True}
