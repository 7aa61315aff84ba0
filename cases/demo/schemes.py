"""The sample schemes in fixtures/, as their answer keys describe them."""

import json
from datetime import date
from functools import cache
from pathlib import Path
from uuid import NAMESPACE_URL, UUID, uuid5

from pydantic import BaseModel

from lynus import home
from procedures.steps import Outcome, Step

FIXTURES = home.SHIPPED / "fixtures"


class Criterion(BaseModel):
    phrase: str
    basis: list[str]


class Label(BaseModel):
    outcome: Outcome


class Registered(BaseModel):
    applicant: str
    received: date


class Scheme(BaseModel):
    folder: Path
    title: str
    language: str
    appeal_body: str
    regulations: list[str]
    procedure: str
    criteria: dict[str, Criterion]
    applications: dict[str, dict[str, Label]]
    cases: dict[str, Registered]

    def case_id(self, application: str) -> UUID:
        return uuid5(NAMESPACE_URL, f"lynus:{self.folder.name}/{application}")

    def key_for(self, application: str, step: Step) -> Outcome | None:
        """The right outcome, where the step stands for one criterion and the key has one."""
        names = [name for name, criterion in self.criteria.items() if criterion.phrase in " ".join(step.source.split())]
        label = self.applications[application].get(names[0]) if len(names) == 1 else None
        return label.outcome if label else None


@cache
def schemes() -> list[Scheme]:
    """The shortest first."""
    keys = sorted(FIXTURES.glob("*/fasit.json"))
    found = [Scheme(folder=key.parent, **json.loads(key.read_bytes())) for key in keys]
    return sorted(found, key=lambda scheme: len(scheme.criteria))
