"""What comes out of the gate. Sources are numbers here, and a page looks up their words."""

from dataclasses import dataclass
from enum import StrEnum

from lynus.frozen import Frozen
from lynus.providers.calls import Exchange
from procedures.steps import Outcome


class Finding(Frozen):
    """A value that the server has found in a passage."""

    name: str
    value: str  # as lynus.values reads it back: "50000", "2027-03-01", "ja"
    passage: int
    span: tuple[int, int] | None = None  # where it stands in the passage's text


class Grounded(Frozen):
    """Made by the gate alone."""

    outcome: Outcome | None
    reasoning: str  # may hold [R12] and [A3], all of them among the sources below
    rules: tuple[int, ...] = ()
    evidence: tuple[int, ...] = ()
    findings: tuple[Finding, ...] = ()
    missing: tuple[str, ...] = ()
    excerpted: bool = False  # the case was too long, and the model saw only the passages that bear on the step


class Fault(StrEnum):
    """Why a proposal is withheld. Each member has a `label` for the reviewer, a bokmål message id."""

    MALFORMED = "malformed"


@dataclass(frozen=True)
class Withheld:
    fault: Fault


@dataclass(frozen=True)
class Assessment:
    result: Grounded | Withheld
    exchanges: tuple[Exchange, ...] = ()
    second_reader_agrees: bool | None = None  # None where no second reader answered
