"""Computes a check from the values that were found or typed, and shows the arithmetic."""

import calendar
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Literal

from lynus import values
from lynus.refusal import Refusal
from lynus.values import spell
from procedures import identifiers
from procedures.checks import (
    RECEIVED,
    AnswerCheck,
    Check,
    DateCheck,
    IdCheck,
    NumberCheck,
    ShareCheck,
    SpanCheck,
    Wanted,
)
from procedures.sentences import ID_NAMES, capitalised, duration, quantity, requirement
from procedures.steps import Outcome

Form = Literal["number", "date", "answer", "id"]
Given = Mapping[str, Sequence[str]]
OLDEST = 120
LONGEST_SPAN = 900  # years; a longer span is a slip in a year


@dataclass(frozen=True)
class Computed:
    outcome: Outcome | None
    reasoning: str
    missing: tuple[str, ...] = ()  # the labels of the values that were not given


class _Undecidable(Exception):
    """The values are there, but a person must make sense of them. The message says why."""


def wanted(check: Check) -> tuple[Wanted, ...]:
    if isinstance(check, ShareCheck):
        return (check.part, check.whole)
    if isinstance(check, SpanCheck):
        return tuple(end for end in (check.start, check.end) if isinstance(end, Wanted))
    return (check.value,)


def form(check: Check) -> Form:
    """What sort of values the check wants."""
    return "number" if check.type == "share" else "date" if check.type == "span" else check.type


def compute(check: Check, given: Given) -> Computed:
    """The values are text, by each wanted value's name. One that cannot be read raises a Refusal."""
    given = {
        value.name: [read(check, value, text) for text in given.get(value.name, ()) if text.strip()]
        for value in wanted(check)
    }
    if isinstance(check, SpanCheck) and isinstance(check.start, Wanted):
        ages = [text for text in given[check.start.name] if text.isdecimal()]
        if ages and ages == given[check.start.name]:
            return _stated_age(check, {int(age) for age in ages})
        given = {name: [text for text in texts if text not in ages] for name, texts in given.items()}
    if missing := tuple(value.label for value in wanted(check) if not given[value.name]):
        return Computed(Outcome.MISSING_INFORMATION, f"Saken oppgir ikke {' eller '.join(missing)}.", missing)
    try:
        holds, reasoning = _decide(check, given)
    except _Undecidable as why:
        return Computed(None, str(why))
    return Computed(Outcome.MET if holds else Outcome.NOT_MET, capitalised(reasoning))


def _stated_age(check: SpanCheck, ages: set[int]) -> Computed:
    """An age holds when it is written, so on any other day than the date received it can be a year off."""
    slack = 0 if isinstance(check.end, Wanted) and check.end.name == RECEIVED.name else 1
    possible = range(max(0, min(ages) - slack), max(ages) + slack + 1)
    verdicts = {all(bound.operator.holds(age, bound.limit) for bound in check.bounds) for age in possible}
    shown = f"Oppgitt alder er {' og '.join(map(str, sorted(ages)))} år. Kravet er {requirement(check)}."
    if len(verdicts) > 1 or len(ages) > 1:
        return Computed(None, f"{shown} Det trengs en fødselsdato for å avgjøre dette.")
    return Computed(Outcome.MET if verdicts.pop() else Outcome.NOT_MET, shown)


def read(check: Check, value: Wanted, text: str) -> str:
    """A value as someone wrote it, in the plain form that a finding has.

    An age can stand in for a date of birth. So can a national ID number, which a model may see only masked.
    """
    is_birth = isinstance(check, SpanCheck) and check.unit == "age" and value == check.start
    if is_birth and (born := identifiers.birth_date(identifiers.digits(text) or "")):
        return values.plain(born)
    if is_birth and re.fullmatch(r"\w+(?: år)?", text.strip().lower()):
        age = values.number(text)
        if age is not None and age in range(OLDEST + 1):
            return values.plain(age)
    return _read(form(check), value, text)


def _read(form: Form, value: Wanted, text: str) -> str:
    details = {"text": text, "label": value.label}
    if form == "id":
        if digits := identifiers.digits(text):
            return digits
        raise Refusal("«%(text)s» kan ikke leses som %(label)s. Skriv bare sifrene.", **details)
    meaning = {"number": values.number, "date": values.day, "answer": values.answer}[form](text)
    if isinstance(meaning, Decimal | date | bool):
        return values.plain(meaning)
    if form == "number":
        raise Refusal("«%(text)s» kan ikke leses som %(label)s. Skriv ett tall, som 12 500 eller 12,5.", **details)
    if form == "date":
        raise Refusal("«%(text)s» kan ikke leses som %(label)s. Skriv én dato, som 03.03.2027.", **details)
    raise Refusal("«%(text)s» kan ikke leses som %(label)s. Skriv ja eller nei.", **details)


def _decide(check: Check, given: Given) -> tuple[bool, str]:
    match check:
        case NumberCheck():
            total, shown = _sum(check.value, given, check.unit)
            return _against(check, total, shown)
        case DateCheck():
            day = _day(check.value, given)
            return _against(check, day, f"{check.value.label} er {spell(day)}")
        case ShareCheck():
            return _share(check, given)
        case SpanCheck():
            return _span(check, given)
        case AnswerCheck():
            said, expected = _only(check.value, given), values.plain(check.expected)
            return said == expected, f"Svaret på «{check.value.label}» er {said}. Kravet er at svaret er {expected}."
        case IdCheck():
            valid = identifiers.is_valid(check.of, _only(check.value, given))
            return valid, f"{check.value.label} er {'' if valid else 'ikke '}et gyldig {ID_NAMES[check.of]}."


def _against(check: NumberCheck | DateCheck | ShareCheck, value: Decimal | date, shown: str) -> tuple[bool, str]:
    holds = all(bound.operator.holds(value, bound.limit) for bound in check.bounds)
    return holds, f"{shown}. Kravet er {requirement(check)}."


def _sum(value: Wanted, given: Given, unit: str = "") -> tuple[Decimal, str]:
    terms = [Decimal(text.replace(",", ".")) for text in given[value.name]]
    total = sum(terms, Decimal(0))
    addition = f"{' + '.join(map(spell, terms))} = " if len(terms) > 1 else ""
    return total, f"{value.label} er {addition}{quantity(total, unit)}"


def _only(value: Wanted, given: Given, shown: Callable[[str], str] = str) -> str:
    first, *others = dict.fromkeys(given[value.name])
    if others:
        listed = " og ".join(map(shown, [first, *others]))
        raise _Undecidable(f"Saken oppgir ulike verdier for {value.label}: {listed}. Vurder hvilken som gjelder.")
    return first


def _day(value: Wanted | date, given: Given) -> date:
    if isinstance(value, date):
        return value
    return date.fromisoformat(_only(value, given, lambda text: spell(date.fromisoformat(text))))


def _share(check: ShareCheck, given: Given) -> tuple[bool, str]:
    (part, part_shown), (whole, whole_shown) = _sum(check.part, given), _sum(check.whole, given)
    if whole <= 0:
        raise _Undecidable(f"{capitalised(whole_shown)}, så andelen kan ikke regnes ut.")
    share = part * 100 / whole
    # Enough decimals that a share just past the limit does not look like the limit.
    limits = {bound.limit for bound in check.bounds} - {share}
    rounded = next((near for n in (1, 2, 4, 6) if (near := Decimal(f"{share:.{n}f}")) not in limits), share)
    result = f"{'' if rounded == share else 'om lag '}{spell(rounded)} prosent"
    return _against(check, share, f"{part_shown}, og {whole_shown}. {spell(part)} av {spell(whole)} er {result}")


def _span(check: SpanCheck, given: Given) -> tuple[bool, str]:
    start, end = _day(check.start, given), _day(check.end, given)
    first, last = _named(check.start, start), _named(check.end, end)
    if end < start:
        raise _Undecidable(f"{capitalised(last)} er før {first}. Se om datoene er riktige.")
    if end.year - start.year > LONGEST_SPAN or end.year == date.max.year:
        raise _Undecidable(f"Det er urimelig lenge fra {first} til {last}. Se om datoene er riktige.")
    count, days = _elapsed(start, end, check.unit)
    if check.unit == "age":
        length, shown = Decimal(count), f"Med {first} er alderen {count} år per {last}"
    else:
        # The days left over count as a part of the next unit, so six months and a day is more than six months.
        length = count + Decimal(days) / ((_after(start, count + 1, check.unit) - end).days + days)
        rest = f" og {duration(Decimal(days), 'days')}" if days else ""
        shown = f"Fra {first} til {last} er det {duration(Decimal(count), check.unit)}{rest}"
    holds = all(bound.operator.holds(length, bound.limit) for bound in check.bounds)
    return holds, f"{shown}. Kravet er {requirement(check)}."


def _named(value: Wanted | date, day: date) -> str:
    return f"{value.label} {spell(day)}" if isinstance(value, Wanted) else spell(day)


def _elapsed(start: date, end: date, unit: str) -> tuple[int, int]:
    """The whole units from start to end, and the days left over."""
    count = (end - start).days // {"days": 1, "weeks": 7, "months": 31}.get(unit, 366)
    while _after(start, count + 1, unit) <= end:
        count += 1
    return count, (end - _after(start, count, unit)).days


def _after(start: date, count: int, unit: str) -> date:
    """A month after 31 January is the last day of February."""
    if unit in ("days", "weeks"):
        return start + timedelta(**{unit: count})
    year, month = divmod(start.year * 12 + start.month - 1 + count * (1 if unit == "months" else 12), 12)
    return date(year, month + 1, min(start.day, calendar.monthrange(year, month + 1)[1]))
