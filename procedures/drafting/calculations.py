"""Turns a demand into a check, when all of it is understood."""

import re
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import pairwise
from typing import Literal

from lynus import values
from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import terms
from lynus.values import DayOfYear, Kind, Value
from procedures.checks import (
    RECEIVED,
    AnswerCheck,
    Bound,
    Check,
    DateCheck,
    IdCheck,
    NumberCheck,
    Operator,
    ShareCheck,
    SpanCheck,
    Wanted,
)
from procedures.drafting.bounds import Limit, limits
from procedures.drafting.clauses import Demand, name_in, parts

LONGEST_DEMAND = 600
APPLIED_FOR = "søknadsbeløp"
PERIODS: tuple[Literal["days", "weeks", "months", "years"], ...] = ("days", "weeks", "months", "years")
ID_LABELS: dict[Literal["organisation", "person", "account"], str] = {
    "organisation": "organisasjonsnummer",
    "person": "fødselsnummer",
    "account": "kontonummer",
}
MIRRORED = {
    Operator.AT_MOST: Operator.AT_LEAST,
    Operator.AT_LEAST: Operator.AT_MOST,
    Operator.MORE_THAN: Operator.LESS_THAN,
    Operator.LESS_THAN: Operator.MORE_THAN,
}
YEAR = re.compile(r"(?<![\d.,/-])(?:19|20)\d\d(?![\d/-])")


class Calendar:
    """What the rest of her description says of time: the year of «1. mars», and the day of «fristen»."""

    def __init__(self, year: int | None = None, deadline: date | None = None) -> None:
        self.year, self.deadline = year, deadline

    def day(self, value: Value) -> date | None:
        if isinstance(value.value, DayOfYear) and self.year and value.value != (2, 29):
            return date(self.year, *value.value)
        return value.value if isinstance(value.value, date) else None


def check_of(demand: Demand, calendar: Calendar) -> Check | None:
    if len(demand.main) > LONGEST_DEMAND or not demand.understood or says("attached", demand.main):
        return None
    clauses = parts(demand.main)
    limited = [(part, found) for part, sequel in pairwise([*clauses, ""]) if (found := limits(part, sequel))]
    if not limited:
        return _id(demand) or _comparison(demand) or _yes_or_no(demand)
    part, found = limited[0]
    limit = _joined(found)
    if not limit or _has_other_limits(limited[1:], limit) or says("either", part) or says("if", limit.after):
        return None
    heading = demand.main.partition(part)[0] if not name_in(limit.before) else ""
    after = without("consequence", limit.after)
    return _limited(replace(limit, before=heading + limit.before, after=after), demand, calendar)


def _joined(found: list[Limit]) -> Limit | None:
    """The one limit of a clause. A later one may be its other side, or say who is counted: «10 barn under 12 år»."""
    first, last = found[0], found[-1]
    if len(found) == 1:
        return first
    between = first.after[: len(first.after) - len(last.after)]
    if says("conjunction", between.removesuffix("til og med")) and not says("up_to", between):
        two_sided = len(found) == 2 and len(terms(between)) <= 1 and first.bounds[0][0] != last.bounds[0][0]
        bounds = first.bounds + last.bounds
        return Limit(bounds, first.before, last.after or between) if two_sided and len(bounds) == 2 else None
    is_date = last.value.kind in (Kind.DATE, Kind.DAY_OF_YEAR)
    return first if len(found) == 2 and (is_date or cue("years").match(last.after.strip())) else None


def _has_other_limits(limited: list[tuple[str, list[Limit]]], limit: Limit) -> bool:
    return any(other.value.value != limit.value.value for _, found in limited for other in found)


def _limited(limit: Limit, demand: Demand, calendar: Calendar) -> Check | None:
    if limit.value.kind in (Kind.DATE, Kind.DAY_OF_YEAR):
        return _date(limit, calendar)
    bounds = tuple(
        Bound[Decimal](operator=operator, limit=value.value)
        for operator, value in limit.bounds
        if isinstance(value.value, Decimal)
    )
    if len(bounds) != len(limit.bounds) or cue("indexed").match(limit.after.strip()):
        return None
    if _has_loose_figure(limit) or (says("exclusion", demand.whole) and not _is_age(limit)):
        return None
    if limit.value.kind is Kind.PERCENTAGE:
        return _share(limit, bounds)
    if says("born", limit.before):
        return _born_in(bounds)
    if _is_age(limit):
        return _age(limit, bounds, demand, calendar)
    return _span(limit, bounds) or _number(limit, bounds)


def _has_loose_figure(limit: Limit) -> bool:
    """«Minst 2 km for de yngste og 4 km for resten» holds a second limit with no words of its own."""
    rest = YEAR.sub("", without("one_way", f"{limit.before} {limit.after}"))
    figures = [value for value in values.find(rest) if value.kind in (Kind.NUMBER, Kind.PERCENTAGE)]
    return len(figures) > sum(len(other.bounds) for other in limits(rest))


def _date(limit: Limit, calendar: Calendar) -> Check | None:
    days = [(operator, day) for operator, value in limit.bounds if (day := calendar.day(value))]
    name = name_in(limit.before)
    wanted = (
        RECEIVED
        if says("arrival", limit.before) and not says("other_date", without("application_for", limit.before))
        else _wanted("day", name)
    )
    if len(days) != len(limit.bounds) or not wanted:
        return None
    return DateCheck(value=wanted, bounds=tuple(Bound[date](operator=operator, limit=day) for operator, day in days))


def _born_in(years: tuple[Bound[Decimal], ...]) -> Check | None:
    """«Født i 2010 eller senere» is a limit on the date of birth."""
    if not all(YEAR.fullmatch(str(year.limit)) for year in years):
        return None
    from_first_day = (Operator.AT_LEAST, Operator.LESS_THAN)
    bounds = tuple(
        Bound[date](
            operator=year.operator,
            limit=date(int(year.limit), *((1, 1) if year.operator in from_first_day else (12, 31))),
        )
        for year in years
    )
    return DateCheck(value=Wanted(name="born", label="fødselsdato"), bounds=bounds)


def _comparison(demand: Demand) -> Check | None:
    """«Beløpet kan ikke være større enn underskuddet» is a share of at most the whole."""
    clause = parts(demand.main)[0] if demand.main else ""
    words = cue("exceeding").search(clause)
    if not words or not says("denial", clause[: words.start()]) or values.find(clause) or says("either", clause):
        return None
    bounds = (Bound[Decimal](operator=Operator.AT_MOST, limit=Decimal(100)),)
    return _share_of(_amount(clause[: words.start()]), name_in(clause[words.end() :]), bounds)


def _share(limit: Limit, bounds: tuple[Bound[Decimal], ...]) -> Check | None:
    of = cue("of").search(limit.after)
    if not of:
        wanted = _wanted("percentage", f"{name_in(limit.before)} {name_in(limit.after)}")
        return NumberCheck(value=wanted, bounds=bounds, unit="prosent") if wanted else None
    whole, *predicate = cue("modal").split(limit.after[of.end() :], maxsplit=1)
    part = name_in(" ".join(predicate)) or _amount(f"{limit.before} {limit.after[: of.start()]}")
    if limits(part):  # «halvparten av medlemmene må være under 26 år»
        part = f"{name_in(whole)} {part}"
    return _share_of(part, name_in(whole), bounds)


def _share_of(part: str, whole: str, bounds: tuple[Bound[Decimal], ...]) -> Check | None:
    if not (part and whole):
        return None
    return ShareCheck(part=Wanted(name="part", label=part), whole=Wanted(name="whole", label=whole), bounds=bounds)


def _is_age(limit: Limit) -> bool:
    in_years = bool(cue("years").match(limit.after.strip()))
    if says("since", limit.before) or says("thing", limit.before) or says("lasting", limit.before):
        return False
    bare = not limit.after.strip() or cue("link").match(limit.after.strip())
    person = says("being", limit.before) or not says("modal", limit.before)
    small = isinstance(limit.value.value, Decimal) and limit.value.value < 100
    return (in_years and (person or says("age", f"{limit.before} {limit.after}"))) or bool(
        bare and small and (says("age", limit.before) or says("human", limit.before))
    )


def _age(limit: Limit, bounds: tuple[Bound[Decimal], ...], demand: Demand, calendar: Calendar) -> Check | None:
    who = name_in(without("age", without("between", limit.before)))
    born = Wanted(name="born", label=f"fødselsdato for {who}" if who else "fødselsdato")
    # Whoever has turned 18 is «over 18», while «ikke eldre enn 18» lasts until the next birthday.
    bounds = tuple(
        Bound[Decimal](operator=Operator.AT_LEAST, limit=bound.limit) if bound.operator is Operator.MORE_THAN else bound
        for bound in bounds
    )
    when = limit.after.strip().removeprefix("år")
    aside = says("deadline", demand.whole) or says("year_end", demand.whole) or re.search(r"\d{4}", demand.whole)
    end = _moment(demand.whole if aside and not terms(without("age", when)) else when, calendar)
    return SpanCheck(start=born, end=end, unit="age", bounds=bounds) if end else None


def _moment(text: str, calendar: Calendar) -> Wanted | date | None:
    """The day on which something is measured; the day of receipt, unless she names another."""
    if named := [day for value in values.find(text) if (day := calendar.day(value))]:
        return named[0]
    if says("deadline", text):
        return calendar.deadline
    if says("year_end", text) or YEAR.search(text):
        year = int(stated[0]) if (stated := YEAR.search(text)) else calendar.year
        return date(year, 12, 31) if year else None
    if says("on_applying", text) or not terms(without("age", text)):
        return RECEIVED
    return _wanted("end", name_in(without("moment", text)))


def _span(limit: Limit, bounds: tuple[Bound[Decimal], ...]) -> Check | None:
    word, _, rest = limit.after.strip().partition(" ")
    unit = next((period for period in PERIODS if cue(period).fullmatch(word)), None)
    subject = name_in(without("dated", limit.before))
    own = RECEIVED if says("arrival", limit.before) or not subject else _wanted("day", subject)
    start: Wanted | date | None
    end: Wanted | date | None
    if says("dated", f"{limit.before} {rest}"):
        label = f"dato på {subject}" if says("known_paper", subject) else f"etableringsdato {subject}"
        start, end = _wanted("start", label), _moment(without("before", rest), Calendar())
    elif before := cue("before").match(rest):
        start, end = own, _wanted("end", name_in(rest[before.end() :]))
        if says("counting_back", limit.words):  # «senest 14 dager før» is at least 14 days
            bounds = tuple(Bound[Decimal](operator=MIRRORED[bound.operator], limit=bound.limit) for bound in bounds)
    elif after := cue("after").match(rest):
        start, end = _wanted("start", name_in(rest[after.end() :])), own
    elif says("since", limit.before) and subject:
        start, end = _wanted("start", f"{subject} siden"), _moment(rest, Calendar())
    else:
        return None
    return SpanCheck(start=start, end=end, unit=unit, bounds=bounds) if unit and start and end else None


def _number(limit: Limit, bounds: tuple[Bound[Decimal], ...]) -> Check | None:
    after = cue("modal").split(limit.after)[0].strip()
    measure = cue("measure").match(after)
    counted = name_in(without("per_applicant", without("currency", after[measure.end() :] if measure else after)))
    if says("currency", f"{limit.before} {after}") or (bounds[-1].limit >= 5000 and not measure):
        name, unit = _amount(f"{limit.before} {counted}"), "kroner"
    else:
        name, unit = f"{name_in(limit.before)} {counted}", measure[0] if measure else ""
    wanted = _wanted("number", name.strip() or unit)
    relative = cue("before").match(counted) or cue("after").match(counted)
    return NumberCheck(value=wanted, bounds=bounds, unit=unit) if wanted and not relative else None


def _amount(text: str) -> str:
    name = name_in(without("currency", text))
    return (
        APPLIED_FOR
        if says("applied", text) or cue("grant").match(name) or cue("giving").match(name) or not terms(name)
        else name
    )


def _id(demand: Demand) -> Check | None:
    of = next((of for of in ID_LABELS if says(of, demand.main)), None)
    if not of or not says("valid", demand.main):
        return None
    return IdCheck(value=Wanted(name="number", label=ID_LABELS[of]), of=of)


def _yes_or_no(demand: Demand) -> Check | None:
    """A short, plain state that a form would ask about: «må ha bestått prøven»."""
    clause = next((part for part in parts(demand.main) if says("modal", part)), demand.main)
    *subject, predicate = cue("modal").split(clause, maxsplit=1)
    declared = subject and not name_in(subject[0]) and says("stated", demand.whole)
    is_state = declared or says("state" if subject else "noted_state", predicate)
    denied = says("denial", clause)
    compound = says("conjunction", predicate) or (says("either", predicate) and (not denied or " at " in predicate))
    if not is_state or compound or values.find(YEAR.sub("", predicate)):
        return None
    wanted = _wanted("answer", name_in(without("stated", predicate).rpartition(" at ")[2]))
    return AnswerCheck(value=wanted, expected=not denied) if wanted and len(terms(wanted.label)) <= 5 else None


def _wanted(name: str, label: str) -> Wanted | None:
    return Wanted(name=name, label=label.strip()) if label.strip() else None
