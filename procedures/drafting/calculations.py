"""Turns a demand into a check, when all of it is understood."""

from dataclasses import replace
from decimal import Decimal
from itertools import pairwise
from typing import Literal

from lynus import values
from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import terms
from lynus.values import Kind
from procedures.checks import (
    AnswerCheck,
    Bound,
    Check,
    IdCheck,
    NumberCheck,
    Operator,
    ShareCheck,
    Wanted,
)
from procedures.drafting.bounds import Limit, limits
from procedures.drafting.clauses import Demand, name_in, parts, wanted_as
from procedures.drafting.times import YEAR, Calendar, age_check, date_check, is_age, mirrored, span_check, year_check

LONGEST_DEMAND = 600
APPLIED_FOR = "søknadsbeløp"
SIZES = {"long": "lengde", "wide": "bredde", "high": "høyde", "large": "størrelse"}
ID_LABELS: dict[Literal["organisation", "person", "account"], str] = {
    "organisation": "organisasjonsnummer",
    "person": "fødselsnummer",
    "account": "kontonummer",
}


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
    if _is_supposed(part, clauses):
        return None
    heading = demand.main.partition(part)[0] if not name_in(limit.before) else ""
    after = without("consequence", limit.after)
    before = cue("in_order_to").sub("", cue("refused_when").sub("", limit.before))
    return _limited(replace(limit, before=heading + before, after=after), demand, calendar)


def _is_supposed(part: str, clauses: list[str]) -> bool:
    """«Tjener de over 500 000, ...» may go on to say yes or no, and a limit read backwards fails every case."""
    sequel = " ".join(clauses[clauses.index(part) + 1 :][:1])
    supposes = (cue("if").match(part) or cue("inverted").match(part)) and not says("modal", part)
    follows = cue("consequent").match(sequel)
    return bool(supposes and follows) and not (says("refusal", sequel) or cue("gets_nothing").match(sequel))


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
        return date_check(limit, calendar)
    bounds = tuple(
        Bound[Decimal](operator=operator, limit=value.value)
        for operator, value in limit.bounds
        if isinstance(value.value, Decimal)
    )
    if len(bounds) != len(limit.bounds):
        return None
    if cue("indexed").match(limit.after.strip()):
        return _multiple(limit, bounds)
    if _has_loose_figure(limit) or (says("exclusion", demand.whole) and not is_age(limit)):
        return None
    if limit.value.kind is Kind.PERCENTAGE:
        return _share(limit, bounds)
    if all(YEAR.fullmatch(str(bound.limit)) for bound in bounds) and (yearly := _of_a_year(limit, bounds)):
        return yearly
    if says("born", limit.before):
        return None
    if is_age(limit):
        return age_check(limit, bounds, demand, calendar)
    return span_check(limit, bounds, calendar) or _number(_of_an_extra(limit, demand.branch), bounds)


def _of_a_year(limit: Limit, years: tuple[Bound[Decimal], ...]) -> Check | None:
    if says("currency", f"{limit.before} {limit.after}"):
        return None
    if says("born", limit.before):
        return year_check(Wanted(name="born", label="fødselsdato"), years)
    if says("age", limit.words):  # what is older has a lower year
        return NumberCheck(value=Wanted(name="number", label="byggeår"), bounds=mirrored(years), unit="")
    is_an_end = says("finished", limit.before) and not says("built", limit.before) and not terms(limit.after)
    return year_check(Wanted(name="day", label=name_in(limit.before)), years) if is_an_end else None


def _of_an_extra(limit: Limit, branch: str) -> Limit:
    """In «ber de også om reisetillegg, kan beløpet være ...» the amount is not the whole sum applied for."""
    extra = cue("an_extra").search(branch)
    return replace(limit, before=branch[extra.end() :]) if extra and says("grant", limit.before) else limit


def _has_loose_figure(limit: Limit) -> bool:
    """«Minst 2 km for de yngste og 4 km for resten» holds a second limit with no words of its own."""
    rest = YEAR.sub("", without("one_way", without("time_frame", f"{limit.before} {limit.after}")))
    figures = [value for value in values.find(rest) if value.kind in (Kind.NUMBER, Kind.PERCENTAGE)]
    return len(figures) > sum(len(other.bounds) for other in limits(rest) if not says("far_reaching", other.words))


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
        if says("own_funds", f"{limit.before} {limit.after}"):  # always a part of the whole cost
            return _share_of("egenandel", "samlede kostnader", bounds)
        wanted = wanted_as("percentage", f"{name_in(limit.before)} {name_in(limit.after)}")
        return NumberCheck(value=wanted, bounds=bounds, unit="prosent") if wanted else None
    whole, *predicate = cue("modal").split(limit.after[of.end() :], maxsplit=1)
    part = name_in(" ".join(predicate)) or _amount(f"{limit.before} {limit.after[: of.start()]}")
    if says("own_money", f"{limit.before} {' '.join(predicate)}") and not says("own_funds", part):
        part = "egenandel"  # «de må selv dekke»
    whole = cue("all_of_it").sub("samlede kostnader", whole)
    if limits(part):  # «halvparten av medlemmene må være under 26 år»
        part = f"{name_in(whole)} {part}"
    return _share_of(part, name_in(whole), bounds)


def _multiple(limit: Limit, bounds: tuple[Bound[Decimal], ...]) -> Check | None:
    """«Fem ganger inntekten» is 500 prosent of it. A rate such as G is not in the case."""
    whole = name_in(limit.after.strip().partition(" ")[2])
    shares = tuple(Bound[Decimal](operator=bound.operator, limit=bound.limit * 100) for bound in bounds)
    return _share_of(_amount(limit.before), whole, shares) if says("personal", whole) else None


def _share_of(part: str, whole: str, bounds: tuple[Bound[Decimal], ...]) -> Check | None:
    if not (part and whole):
        return None
    return ShareCheck(part=Wanted(name="part", label=part), whole=Wanted(name="whole", label=whole), bounds=bounds)


def _number(limit: Limit, bounds: tuple[Bound[Decimal], ...]) -> Check | None:
    after = cue("modal").split(limit.after)[0].strip()
    measure = cue("measure").match(after)
    rest = without("per_applicant", without("currency", after[measure.end() :] if measure else after))
    counted = rest if cue("qualifier").fullmatch(rest) else name_in(without("unbroken", rest))
    if says("currency", f"{limit.before} {after}") or (bounds[-1].limit >= 5000 and not measure):
        each = cue("cap_for_each").search(f"kr {counted}")
        name = f"{_amount(limit.before)} {counted}" if each else _amount(f"{limit.before} {counted}")
        unit = "kroner"
    else:
        name, unit = f"{name_in(limit.before)} {counted}", measure[0] if measure else ""
        if says("built", name) and YEAR.fullmatch(str(bounds[-1].limit)):
            name = "byggeår"
        if measure and (size := next((size for size in SIZES if cue(size).match(counted)), "")):  # «9 meter lang»
            name = f"{SIZES[size]} på {name_in(limit.before)}".removesuffix(" på ")
        if measure and says("distance", rest) and cue("road_measure").match(after):
            name = f"avstand {rest}".rstrip("?")
    wanted = wanted_as(
        "number", name.strip() if terms(without("asking", name)) or unit == "kroner" else f"antall {unit}"
    )
    relative = cue("before").match(counted) or cue("after").match(counted) or (says("deadline", name) and not unit)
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
    is_remark = says("open_question", clause) or (len(parts(demand.main)) > 1 and not subject)
    if not is_state or is_remark or compound or values.find(YEAR.sub("", predicate)):
        return None
    state = name_in(without("stated", predicate).rpartition(" at ")[2])
    of = name_in(subject[0]) if subject and len(state.split()) == 1 else ""  # «sendt» alone could be anything
    wanted = wanted_as("answer", f"{of} {state}" if state else "")
    return AnswerCheck(value=wanted, expected=not denied) if wanted and len(terms(wanted.label)) <= 5 else None
