"""What comes out of the gate. Sources are numbers here, and a page looks up their words."""

from dataclasses import dataclass
from enum import StrEnum

from lynus.frozen import Frozen
from lynus.providers.calls import Exchange
from lynus.refusal import gettext_noop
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
    CUT_OFF = "cut_off"
    UNFINISHED = "unfinished"
    UNKNOWN_SOURCE = "unknown_source"
    NO_BASIS = "no_basis"
    NO_EVIDENCE = "no_evidence"
    NO_ATTACHMENT = "no_attachment"
    WRONG_OUTCOME = "wrong_outcome"
    INVENTED_RULE = "invented_rule"
    INVENTED_QUOTATION = "invented_quotation"
    INVENTED_NUMBER = "invented_number"
    INVENTED_VALUE = "invented_value"
    DECLINED = "declined"
    TOO_LONG = "too_long"
    PAUSED = "paused"  # these two in a trial only; in a case the step waits and is tried again
    FAILED = "failed"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Fault.MALFORMED: gettext_noop("Svaret hadde ikke den avtalte formen."),
    Fault.CUT_OFF: gettext_noop("Svaret ble avbrutt før det var ferdig."),
    Fault.UNFINISHED: gettext_noop("Vurderingen ble ikke gjort ferdig."),
    Fault.UNKNOWN_SOURCE: gettext_noop("Svaret viste til et avsnitt som ikke er blant kildene."),
    Fault.NO_BASIS: gettext_noop("Svaret bygde ikke på stegets hjemmel."),
    Fault.NO_EVIDENCE: gettext_noop("Svaret viste ikke til noe i saken."),
    Fault.NO_ATTACHMENT: gettext_noop("Svaret viste ikke til selve vedlegget."),
    Fault.WRONG_OUTCOME: gettext_noop("Utfallet passet ikke til steget eller til resten av svaret."),
    Fault.INVENTED_RULE: gettext_noop("Svaret nevnte en bestemmelse som ikke er blant kildene."),
    Fault.INVENTED_QUOTATION: gettext_noop("Svaret hadde et sitat som ikke står i kildene."),
    Fault.INVENTED_NUMBER: gettext_noop("Svaret hadde et tall eller en dato som ikke står i kildene."),
    Fault.INVENTED_VALUE: gettext_noop("Svaret oppga en verdi som ikke står i avsnittet det viste til."),
    Fault.DECLINED: gettext_noop("Språkmodellen ville ikke svare."),
    Fault.TOO_LONG: gettext_noop("Saken er for lang for språkmodellen, også i utdrag."),
    Fault.PAUSED: gettext_noop("Språkmodellen er satt på pause."),
    Fault.FAILED: gettext_noop("Språkmodellen svarte ikke."),
}


@dataclass(frozen=True)
class Withheld:
    fault: Fault


class Rejected(Exception):
    """Carries a fault out of the gate's checks. It never leaves the gate."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


@dataclass(frozen=True)
class Assessment:
    result: Grounded | Withheld
    exchanges: tuple[Exchange, ...] = ()
    second_reader_agrees: bool | None = None  # None where no second reader answered
