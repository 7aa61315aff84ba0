"""Says a check as a sentence in bokmål."""

from datetime import date
from decimal import Decimal

from lynus.values import plain, spell
from procedures.checks import (
    AnswerCheck,
    Check,
    DateCheck,
    IdCheck,
    NumberCheck,
    Operator,
    ShareCheck,
    SpanCheck,
    Wanted,
)

ID_NAMES = {"organisation": "organisasjonsnummer", "person": "fødselsnummer eller D-nummer", "account": "kontonummer"}
_COMPARISONS = {  # of a number, and of a date
    Operator.AT_LEAST: ("minst", "tidligst"),
    Operator.MORE_THAN: ("mer enn", "etter"),
    Operator.AT_MOST: ("høyst", "senest"),
    Operator.LESS_THAN: ("under", "før"),
    Operator.EXACTLY: ("nøyaktig", "nøyaktig"),
}
_UNITS = {"days": ("dag", "dager"), "weeks": ("uke", "uker"), "months": ("måned", "måneder")}


def sentence(check: Check) -> str:
    match check:
        case NumberCheck() | DateCheck():
            return capitalised(f"{check.value.label} må være {requirement(check)}.")
        case ShareCheck():
            return capitalised(f"{check.part.label} må være {requirement(check)} av {check.whole.label}.")
        case SpanCheck(unit="age"):
            return f"Alderen per {_end(check.end)}, regnet fra {_end(check.start)}, må være {requirement(check)}."
        case SpanCheck():
            return f"Tiden fra {_end(check.start)} til {_end(check.end)} må være {requirement(check)}."
        case AnswerCheck():
            return f"Svaret på «{check.value.label}» må være {plain(check.expected)}."
        case IdCheck():
            return capitalised(f"{check.value.label} må være et gyldig {ID_NAMES[check.of]}.")


def requirement(check: NumberCheck | DateCheck | ShareCheck | SpanCheck) -> str:
    """The bounds in words: "minst 6 år og høyst 19 år"."""
    return " og ".join(
        f"{_COMPARISONS[bound.operator][isinstance(check, DateCheck)]} {_limit(check, bound.limit)}"
        for bound in check.bounds
    )


def quantity(number: Decimal, unit: str) -> str:
    return plain(number) if not unit and 1700 < number < 2100 else f"{spell(number)} {unit}".strip()


def duration(count: Decimal, unit: str) -> str:
    return quantity(count, _UNITS.get(unit, ("år", "år"))[count != 1])


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _limit(check: NumberCheck | DateCheck | ShareCheck | SpanCheck, limit: Decimal | date) -> str:
    if isinstance(limit, date):
        return spell(limit)
    if isinstance(check, SpanCheck):
        return duration(limit, check.unit)
    return quantity(limit, check.unit if isinstance(check, NumberCheck) else "prosent")


def _end(end: Wanted | date) -> str:
    return end.label if isinstance(end, Wanted) else spell(end)
