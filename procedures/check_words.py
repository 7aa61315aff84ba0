"""A check in the few plain words that the form, the checklist file and the model drafter all write."""

import re
import unicodedata
from datetime import date
from decimal import Decimal
from typing import Any, Literal

from lynus import values
from lynus.frozen import Frozen
from lynus.refusal import Refusal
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
from procedures.sentences import ID_NAMES, requirement

Sort = Literal["number", "date", "share", "span", "age", "answer", "id"]

_OPERATORS = {
    "minst|tidligst|tidlegast|fra og med|ikke under|>=|≥": Operator.AT_LEAST,
    "høyst|høgst|senest|seinast|maksimalt|maks\\.?|inntil|innen|ikke over|<=|≤": Operator.AT_MOST,
    "mer enn|meir enn|over|etter|>": Operator.MORE_THAN,
    "under|mindre enn|før|<": Operator.LESS_THAN,
    "nøyaktig|=": Operator.EXACTLY,
}
_TIME_UNITS = {"dag|døgn": "days", "uke|veke": "weeks", "måned|månad|mnd": "months", "år": "years"}
_IDS = {"org": "organisation", "fødsel|d-n|person": "person", "konto": "account"}


class Worded(Frozen):
    sort: Sort
    value: str  # what to find: "søknadsbeløp". For a share the part, and for a time its start
    other: str  # for a share the whole, and for a time its end; otherwise empty
    requirement: str  # "høyst 40 000 kroner", "minst 6 år og høyst 19 år", "ja", "organisasjonsnummer"


def worded(check: Check, *, names: bool = False) -> Worded:
    """With `names`, a value's name follows in brackets where its label does not give it."""

    def said(value: Wanted | date) -> str:
        if isinstance(value, date):
            return values.spell(value)
        return f"{value.label} [{value.name}]" if names and value.name != _name(value.label) else value.label

    match check:
        case NumberCheck() | DateCheck():
            return Worded(sort=check.type, value=said(check.value), other="", requirement=requirement(check))
        case ShareCheck():
            return Worded(sort="share", value=said(check.part), other=said(check.whole), requirement=requirement(check))
        case SpanCheck():
            sort: Sort = "age" if check.unit == "age" else "span"
            return Worded(sort=sort, value=said(check.start), other=said(check.end), requirement=requirement(check))
        case AnswerCheck():
            return Worded(sort="answer", value=said(check.value), other="", requirement=values.plain(check.expected))
        case IdCheck():
            return Worded(sort="id", value=said(check.value), other="", requirement=ID_NAMES[check.of])


def check_of(words: Worded, known: tuple[Wanted, ...] = ()) -> Check:
    """A label that is among the `known` values keeps that value's name, and with it its hints."""
    value = _wanted(words.value, known)
    match words.sort:
        case "number":
            bounds, unit = _numbers(words.requirement)
            return NumberCheck(value=value, bounds=bounds, unit=unit)
        case "date":
            return DateCheck(value=value, bounds=_days(words.requirement))
        case "share":
            return _share(value, _wanted(words.other, known, beside=value), words.requirement)
        case "span" | "age":
            return _span(words, value, _wanted(words.other, known, beside=value))
        case "answer":
            if (expected := values.answer(words.requirement)) is None:
                raise Refusal("Skriv om svaret må være ja eller nei.")
            return AnswerCheck(value=value, expected=expected)
        case "id":
            if not (of := _opening(_IDS, words.requirement.lower().removeprefix("gyldig "))):
                raise Refusal("Skriv om det gjelder organisasjonsnummer, fødselsnummer eller kontonummer.")
            return IdCheck(value=value, of=of)


def _share(part: Wanted, whole: Wanted, text: str) -> ShareCheck:
    bounds, unit = _numbers(text)
    if unit not in ("", "prosent"):
        raise Refusal("Skriv grensen for en andel i prosent, som «høyst 60 prosent».")
    return ShareCheck(part=part, whole=whole, bounds=bounds)


def _span(words: Worded, start: Wanted, end: Wanted) -> SpanCheck:
    bounds, said = _numbers(words.requirement)
    unit = _opening(_TIME_UNITS, said)
    if words.sort == "age":
        unit = "age" if unit == "years" or not said else None
    if not unit:
        raise Refusal("Skriv grensen i dager, uker, måneder eller år, som «høyst 6 måneder». Alder regnes i år.")
    first, last = (_fixed_day(value.label) or value for value in (start, end))
    if isinstance(first, date) and isinstance(last, date):
        raise Refusal("Minst én av de to datoene må hentes fra saken. Skriv hva den heter, som «fødselsdato».")
    return SpanCheck(start=first, end=last, unit=unit, bounds=bounds)


def _fixed_day(label: str) -> date | None:
    return values.day(label) if label[0].isdigit() else None


def _wanted(text: str, known: tuple[Wanted, ...], beside: Wanted | None = None) -> Wanted:
    label, name = re.split(r" ?\[([a-z][a-z0-9_]*)\]$|$", " ".join(text.split()), maxsplit=1)[:2]
    if not label:
        raise Refusal("Skriv hva som skal hentes fra saken, for eksempel «søknadsbeløp».")
    name = name or next((value.name for value in known if value.label == label), _name(label))
    if beside and beside.name == name:
        raise Refusal("De to verdiene må hete hver sin ting.")
    return Wanted(name=name, label=label)


def _name(label: str) -> str:
    if label.lower() == RECEIVED.label:
        return RECEIVED.name
    letters = unicodedata.normalize("NFKD", label.lower().replace("æ", "ae").replace("ø", "o"))
    name = "_".join(re.findall(r"[a-z0-9]+", letters.encode("ascii", "ignore").decode()))
    return name if name[:1].isalpha() else f"verdi_{name}"


def comparisons(text: str) -> list[tuple[Operator, str]]:
    """Each bound of a requirement, as its operator and the words after it."""
    found = []
    for part in re.split(rf"(?i),? og (?=(?:{'|'.join(_OPERATORS)}) ?\S*\d)", " ".join(text.split())):
        opening = re.match(rf"(?i)(?:{'|'.join(_OPERATORS)})(?![^\W\d])", part)
        if not opening:
            raise Refusal("Begynn kravet «%(text)s» med minst, høyst, under, over, tidligst eller senest.", text=part)
        found.append((_opening(_OPERATORS, opening[0]), part[opening.end() :].strip()))
    if len(found) > 2:
        raise Refusal("En beregning kan ha høyst to grenser. Del den i flere steg.")
    return found


def _days(text: str) -> tuple[Bound[date], ...]:
    def day(limit: str) -> date:
        if found := values.day(limit):
            return found
        raise Refusal("«%(text)s» kan ikke leses som en dato. Skriv dag, måned og år, som 01.03.2027.", text=limit)

    return _possible(tuple(Bound[date](operator=operator, limit=day(limit)) for operator, limit in comparisons(text)))


def _numbers(text: str) -> tuple[tuple[Bound[Decimal], ...], str]:
    read = [(operator, *_quantity(limit)) for operator, limit in comparisons(text)]
    units = [unit for _, _, unit in read if unit]
    if len({unit.lower()[:3] for unit in units}) > 1:
        raise Refusal("Skriv begge grensene i samme enhet.")
    bounds = tuple(Bound[Decimal](operator=operator, limit=number) for operator, number, _ in read)
    return _possible(bounds), units[-1] if units else ""


def _quantity(text: str) -> tuple[Decimal, str]:
    found = values.find(text)
    if len(found) != 1 or not isinstance(number := found[0].value, Decimal):
        raise Refusal("«%(text)s» kan ikke leses som en grense. Skriv ett tall, som 40 000 eller 12,5.", text=text)
    start, end = found[0].span
    unit = "prosent" if found[0].kind is values.Kind.PERCENTAGE else text[end:].strip(" .") or text[:start].strip(" .")
    return number, "kroner" if unit.lower() in ("kr", "nok") else unit


def _possible(bounds: tuple[Bound[Any], ...]) -> tuple[Bound[Any], ...]:
    """Two limits typed the wrong way round would fail every case."""
    first, last = bounds[0], bounds[-1]
    if first.limit != last.limit and not (
        first.operator.holds(last.limit, first.limit) or last.operator.holds(first.limit, last.limit)
    ):
        raise Refusal("Ingen verdi kan oppfylle begge grensene. Se om de er byttet om.")
    return bounds


def _opening(meanings: dict[str, Any], text: str) -> Any:
    return next((meaning for words, meaning in meanings.items() if re.match(words, text.lower())), None)
