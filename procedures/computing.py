"""Computes a check from the values that were found or typed, and shows the arithmetic."""

import calendar
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from itertools import chain
from typing import Literal

from lynus import values
from lynus.refusal import Refusal
from lynus.values import DayOfYear, measures, spell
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
from procedures.sentences import ID_NAMES, capitalised, duration, quantity, requirement, sentence
from procedures.steps import Outcome

Form = Literal["number", "date", "answer", "id"]
Given = Mapping[str, Sequence[str]]
OLDEST = 120
YEARS = range(1500, 2200)
NEAR = timedelta(days=135)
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
    if isinstance(check, SpanCheck | DateCheck) and any(map(_yearless, chain(*given.values()))):
        return _in_nearest_year(check, given)
    first = wanted(check)[0]
    rough = [text for text in given[first.name] if text.isdecimal()] if form(check) == "date" else []
    if rough != given[first.name]:
        given[first.name] = [text for text in given[first.name] if text not in rough]
    elif rough and isinstance(check, SpanCheck) and max(map(int, rough)) not in YEARS:
        return _stated_length(check, set(map(int, rough)))
    elif rough and isinstance(check, SpanCheck | DateCheck) and all(given.values()):
        return _within_years(check, given, sorted(set(map(int, rough))))
    if missing := tuple(value.label for value in wanted(check) if not given[value.name]):
        return Computed(Outcome.MISSING_INFORMATION, f"Saken oppgir ikke {' eller '.join(missing)}.", missing)
    try:
        holds, reasoning = _decide(check, given)
    except _Undecidable as why:
        return Computed(None, str(why))
    return Computed(Outcome.MET if holds else Outcome.NOT_MET, capitalised(reasoning))


def _stated_length(check: SpanCheck, lengths: set[int]) -> Computed:
    """An age holds when it is written, so on any other day than the date received it can be a year off."""
    slack = 0 if isinstance(check.end, Wanted) and check.end.name == RECEIVED.name else 1
    possible = range(max(0, min(lengths) - slack), max(lengths) + slack + 1)
    verdicts = {all(bound.operator.holds(length, bound.limit) for bound in check.bounds) for length in possible}
    what, exact = ("alder", "fødselsdato") if check.unit == "age" else ("tid", "dato")
    said = " og ".join(duration(Decimal(length), check.unit) for length in sorted(lengths))
    shown = f"Oppgitt {what} er {said}. Kravet er {requirement(check)}."
    if len(verdicts) > 1 or len(lengths) > 1:
        return Computed(None, f"{shown} Det trengs en {exact} for å avgjøre dette.")
    return Computed(Outcome.MET if verdicts.pop() else Outcome.NOT_MET, shown)


def _within_years(check: SpanCheck | DateCheck, given: Given, years: list[int]) -> Computed:
    """A year with no day settles the check when every day of it would."""
    value, first, last = wanted(check)[0], date(years[0], 1, 1), date(years[-1], 12, 31)
    if isinstance(check, SpanCheck) and isinstance(check.end, Wanted):
        last = max(first, min(last, date.fromisoformat(given[check.end.name][0])))
    days = [first, last, *(b.limit for b in check.bounds if isinstance(b.limit, date) and first < b.limit < last)]
    outcomes = {compute(check, {**given, value.name: [values.plain(day)]}).outcome for day in days}
    shown = f"Saken oppgir bare årstall for {value.label}: {' og '.join(map(str, years))}. {sentence(check)}"
    if len(outcomes) > 1 or len(years) > 1:
        return Computed(None, f"{shown} Det trengs en hel dato for å avgjøre dette.")
    return Computed(outcomes.pop(), f"{shown} Utfallet er det samme for alle dager i det året.")


def _yearless(text: str) -> DayOfYear | None:
    found = values.find(text)
    return found[0].value if len(found) == 1 and isinstance(found[0].value, DayOfYear) else None


def _in_nearest_year(check: SpanCheck | DateCheck, given: Given) -> Computed:
    """«21. mai» is taken to be the one that lies within a few months of the check's other date."""
    fixed = [check.start, check.end] if isinstance(check, SpanCheck) else [check.bounds[-1].limit]
    others = [day for day in (*fixed, *map(values.day, chain(*given.values()))) if isinstance(day, date)]
    dated: dict[str, list[str]] = {}
    for name, text in ((name, text) for name, texts in given.items() for text in texts):
        near = _near(day, others[0]) if (day := _yearless(text)) and others else None
        if day and not near:
            return Computed(None, f"Saken oppgir {text} uten årstall. Skriv inn hele datoen.")
        dated.setdefault(name, []).append(values.plain(near) if near else text)
    computed = compute(check, dated)
    return replace(computed, reasoning=f"{computed.reasoning} Årstallet står ikke i saken, så det nærmeste er brukt.")


def _near(day: DayOfYear, other: date) -> date | None:
    years = range(max(other.year - 1, date.min.year), min(other.year + 1, date.max.year) + 1) if day != (2, 29) else ()
    return next((each for year in years if abs((each := date(year, *day)) - other) <= NEAR), None)


def read(check: Check, value: Wanted, text: str) -> str:
    """A value as someone wrote it, in the plain form that a finding has."""
    if (
        isinstance(check, SpanCheck | DateCheck)
        and value.name != RECEIVED.name
        and (rough := _stand_in(check, value, text))
    ):
        return rough
    if isinstance(check, NumberCheck) and (converted := measures.converted(text, check.unit)) is not None:
        return values.plain(converted)
    return _read(form(check), value, text)


def _stand_in(check: SpanCheck | DateCheck, value: Wanted, text: str) -> str | None:
    """What will do for a whole date: a year, a day with no year, or the age or length of time that is counted from it.

    A national ID number will do for a date of birth, since a model may see it only masked.
    """
    is_start = isinstance(check, SpanCheck) and value == check.start
    is_birth = is_start and isinstance(check, SpanCheck) and check.unit == "age"
    if is_birth and (born := identifiers.birth_date(identifiers.digits(text) or "")):
        return values.plain(born)
    if day := _yearless(text):
        return None if is_birth else values.plain(day)
    is_figure = value == wanted(check)[0] and re.fullmatch(r"\w+(?: år)?" if is_birth else r"\w+", text.strip().lower())
    figure = values.number(text) if is_figure else None
    lengths = range(OLDEST + 1 if is_birth else YEARS.start if is_start else 0)
    return values.plain(figure) if figure is not None and (figure in YEARS or figure in lengths) else None


def unit_of(check: Check) -> str:
    if isinstance(check, SpanCheck):
        return duration(Decimal(2), check.unit).partition(" ")[2]
    return check.unit if isinstance(check, NumberCheck) else ""


def restated(check: Check, label: str, text: str) -> dict[tuple[int, int], str]:
    """The values in a text that the check reads in another form, by their places: «2500 m» as 2,5 for km."""
    found = {}
    for value in values.find(text):
        if isinstance(value.value, DayOfYear):
            found[value.span] = values.plain(value.value)
        elif isinstance(value.value, Decimal):
            same = measures.convert(value.value, measures.stated(label, text[value.span[1] :]), unit_of(check))
            found |= {} if same is None else {value.span: values.plain(same)}
    return found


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
