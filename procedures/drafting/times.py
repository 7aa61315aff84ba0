"""Turns a limit in time into a check: a date, an age, or the time between two days."""

import re
from datetime import date
from decimal import Decimal
from typing import Literal

from lynus import values
from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import terms
from lynus.values import DayOfYear, Value
from procedures.checks import (
    RECEIVED,
    Bound,
    Check,
    DateCheck,
    Operator,
    SpanCheck,
    Wanted,
)
from procedures.drafting.bounds import Limit
from procedures.drafting.clauses import Demand, name_in, wanted_as

PERIODS: tuple[Literal["days", "weeks", "months", "years"], ...] = ("days", "weeks", "months", "years")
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


def date_check(limit: Limit, calendar: Calendar) -> Check | None:
    days = [(operator, day) for operator, value in limit.bounds if (day := calendar.day(value))]
    name = name_in(limit.before)
    about = limit.before if limit.before.strip() else limit.after  # «Innen 1. mai skal søknaden være levert»
    is_arrival = says("arrival", about) and not says("other_date", without("application_for", about))
    wanted = RECEIVED if is_arrival else wanted_as("day", name)
    if len(days) != len(limit.bounds) or not wanted:
        return None
    if wanted == RECEIVED and [operator for operator, _ in days] == [Operator.MORE_THAN]:
        days = [(Operator.AT_MOST, days[0][1])]  # what comes «etter 1. mai» is what is turned away
    return DateCheck(value=wanted, bounds=tuple(Bound[date](operator=operator, limit=day) for operator, day in days))


def year_check(wanted: Wanted, years: tuple[Bound[Decimal], ...]) -> Check:
    """«Født i 2010 eller senere» and «ferdig innen 2028» are limits on a date."""
    from_first_day = (Operator.AT_LEAST, Operator.LESS_THAN)
    bounds = tuple(
        Bound[date](
            operator=year.operator,
            limit=date(int(year.limit), *((1, 1) if year.operator in from_first_day else (12, 31))),
        )
        for year in years
    )
    return DateCheck(value=wanted, bounds=bounds)


def mirrored(bounds: tuple[Bound[Decimal], ...]) -> tuple[Bound[Decimal], ...]:
    return tuple(Bound[Decimal](operator=MIRRORED[bound.operator], limit=bound.limit) for bound in bounds)


def is_age(limit: Limit) -> bool:
    in_years = bool(cue("years").match(limit.after.strip()))
    if says("since", limit.before) or says("thing", limit.before) or says("lasting", limit.before):
        return False
    bare = not limit.after.strip() or cue("link").match(limit.after.strip()) or cue("moment").match(limit.after.strip())
    person = says("being", limit.before) or not says("modal", limit.before)
    small = isinstance(limit.value.value, Decimal) and limit.value.value < 100
    return (in_years and (person or says("age", f"{limit.before} {limit.after}"))) or bool(
        bare
        and small
        and (
            says("age", limit.before)
            or says("human", limit.before)
            or (limit.value.value == 18 and not terms(limit.before))
        )
    )


def age_check(limit: Limit, bounds: tuple[Bound[Decimal], ...], demand: Demand, calendar: Calendar) -> Check | None:
    named = cue("someone").search(limit.before.rpartition(" at ")[2])
    who = named[0].lower() if named and not cue("applicant").fullmatch(named[0].removesuffix("s")) else ""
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
    if says("on_applying", text) or says("denial", text) or not terms(without("age", text)):
        return RECEIVED
    return wanted_as("end", name_in(without("moment", text)))


def span_check(limit: Limit, bounds: tuple[Bound[Decimal], ...], calendar: Calendar) -> Check | None:
    word, _, rest = limit.after.strip(" ?.").partition(" ")
    unit = next((period for period in PERIODS if cue(period).fullmatch(word)), None)
    subject = name_in(without("unbroken", without("dated", limit.before)))
    own = RECEIVED if says("arrival", limit.before) or not subject else wanted_as("day", subject)
    is_paper = says("known_paper", subject) or says("paper", subject)
    start: Wanted | date | None
    end: Wanted | date | None
    if (
        unit == "months"
        and cue("child").search(limit.before)
        and not says("since", limit.before)
        and not (cue("before").match(rest) or cue("after").match(rest))
    ):
        start, end = Wanted(name="born", label="fødselsdato for barnet"), _moment(rest, calendar)
    elif says("dated", f"{limit.before} {rest}") or (is_paper and says("period_back", limit.words)):
        began = "byggeår" if says("building", limit.before) else f"etableringsdato {subject}"
        label = f"dato på {subject}" if is_paper else began
        start, end = wanted_as("start", label), _moment(without("before", rest), Calendar())
    elif before := cue("before").match(rest):
        start, end = own, wanted_as("end", name_in(rest[before.end() :]) or "startdato")
        if says("counting_back", limit.words):  # «senest 14 dager før» is at least 14 days
            bounds = mirrored(bounds)
    elif after := cue("after").match(rest):
        start, end = wanted_as("start", name_in(rest[after.end() :])), own
    elif says("since", limit.before) and subject:
        start, end = wanted_as("start", f"{subject} siden"), _moment(without("unbroken", rest), calendar)
    else:
        return None
    return SpanCheck(start=start, end=end, unit=unit, bounds=bounds) if unit and start and end else None
