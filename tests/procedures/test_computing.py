from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from lynus.refusal import Refusal
from procedures.checks import Check
from procedures.computing import compute, wanted
from procedures.limits import mismatches
from procedures.sentences import sentence
from procedures.steps import Outcome
from regulations.paragraphs import Numbered, Paragraph
from regulations.rulebook import Rulebook

MET, NOT_MET = Outcome.MET, Outcome.NOT_MET


def check(type, bounds=None, **fields):
    values = {key: {"name": key, "label": label} for key, label in fields.items() if key in ("value", "part", "whole")}
    limits = {"bounds": [{"operator": key, "limit": limit} for key, limit in bounds.items()]} if bounds else {}
    return TypeAdapter(Check).validate_python({"type": type, **fields, **values, **limits})


def span(unit, **bounds):
    ends = {"start": {"name": "start", "label": "startdato"}, "end": {"name": "end", "label": "sluttdato"}}
    return check("span", bounds, unit=unit, **ends)


AMOUNT = check("number", {"at_most": 40000}, value="beløp", unit="kroner")
DEADLINE = check("date", {"at_most": date(2027, 5, 2)}, value="mottatt dato")
HALF = check("share", {"at_most": 50}, part="beløp", whole="kostnad")
SIGNED = check("answer", value="signert", expected=True)
REGISTERED = check("id", value="lagets nummer", of="organisation")


@pytest.mark.parametrize(
    ("operator", "outcomes"),
    [
        ("at_least", [NOT_MET, MET, MET]),
        ("more_than", [NOT_MET, NOT_MET, MET]),
        ("at_most", [MET, MET, NOT_MET]),
        ("less_than", [MET, NOT_MET, NOT_MET]),
        ("exactly", [NOT_MET, MET, NOT_MET]),
    ],
)
def test_each_operator_treats_the_limit_itself_as_it_says(operator, outcomes):
    limit = check("number", {operator: 10}, value="antall")
    assert [compute(limit, {"value": [text]}).outcome for text in ("9,99", "ti", "10,01")] == outcomes


def test_values_of_one_name_are_summed_with_the_sum_shown():
    computed = compute(AMOUNT, {"value": ["kr 30.000,-", "10 000,50"]})
    assert computed.outcome is NOT_MET
    assert computed.reasoning == "Beløp er 30 000 + 10 000,5 = 40 000,5 kroner. Kravet er høyst 40 000 kroner."


def test_a_blank_value_is_missing_and_not_zero():
    computed = compute(HALF, {"part": ["5"], "whole": [" "]})
    assert (computed.outcome, computed.missing) == (Outcome.MISSING_INFORMATION, ("kostnad",))


@pytest.mark.parametrize("asked", [AMOUNT, DEADLINE, SIGNED, REGISTERED])
def test_an_unreadable_value_is_refused_by_its_label(asked):
    with pytest.raises(Refusal, match=wanted(asked)[0].label):
        compute(asked, {"value": ["1,500"]})


@pytest.mark.parametrize(
    ("asked", "values"),
    [
        (DEADLINE, {"value": ["1.5.2027", "3.5.2027"]}),
        (SIGNED, {"value": ["ja", "nei"]}),
        (HALF, {"part": ["5"], "whole": ["0"]}),
        (span("days", at_most=5), {"start": ["2.1.2027"], "end": ["1.1.2027"]}),
        (span("years", at_most=5), {"start": ["2.1.2027"], "end": ["31.12.9999"]}),
    ],
)
def test_values_that_make_no_sense_give_no_outcome(asked, values):
    assert compute(asked, values).outcome is None


def test_one_date_in_two_spellings_is_no_conflict():
    assert compute(DEADLINE, {"value": ["2.5.27", "2. mai 2027"]}).outcome is MET


def test_a_share_just_past_the_limit_is_not_shown_as_the_limit():
    computed = compute(HALF, {"part": ["50 001"], "whole": ["100 001"]})
    assert computed.outcome is NOT_MET
    assert "om lag 50,0005 prosent" in computed.reasoning


@pytest.mark.parametrize(
    ("asked", "start", "end", "outcome"),
    [
        (span("months", at_most=6), "15.09.2026", "15.03.2027", MET),
        (span("months", at_most=6), "15.09.2026", "16.03.2027", NOT_MET),
        (span("months", at_least=6), "31.08.2026", "28.02.2027", MET),
        (span("weeks", at_least=3), "01.03.2027", "21.03.2027", NOT_MET),
        (span("years", at_most=19), "01.03.2007", "28.02.2027", NOT_MET),
        (span("age", at_most=19), "01.03.2007", "28.02.2027", MET),
        (span("age", less_than=20), "01.03.2007", "01.03.2027", NOT_MET),
    ],
)
def test_time_is_counted_by_the_calendar(asked, start, end, outcome):
    assert compute(asked, {"start": [start], "end": [end]}).outcome is outcome


@pytest.mark.parametrize(
    ("stated", "outcome"), [(["16 år"], MET), (["21"], NOT_MET), (["19"], None), (["20"], None), (["7", "9"], None)]
)
def test_a_stated_age_decides_only_when_it_is_clear_of_the_limit(stated, outcome):
    assert compute(span("age", at_most=19), {"start": stated}).outcome is outcome


def test_a_date_of_birth_outranks_a_stated_age_and_only_whole_years_are_an_age():
    assert compute(span("age", at_most=19), {"start": ["16", "1.1.2000"], "end": ["1.1.2027"]}).outcome is NOT_MET
    for text in ("18 måneder", "190"):
        with pytest.raises(Refusal):
            compute(span("age", at_most=19), {"start": [text]})


@given(st.dates(date(1920, 1, 1), date(2030, 1, 1)).filter(lambda day: day.day < 29), st.integers(0, 40000))
def test_an_age_is_the_number_of_birthdays(born, days):
    then = born + timedelta(days)
    age = then.year - born.year - ((then.month, then.day) < (born.month, born.day))
    assert compute(span("age", exactly=age), {"start": [str(born)], "end": [str(then)]}).outcome is MET


@pytest.mark.parametrize(
    ("number", "outcome"), [("NO 999 999 999", MET), ("999999998", NOT_MET), ("99999999", NOT_MET)]
)
def test_check_digits_must_be_right(number, outcome):
    assert compute(REGISTERED, {"value": [number]}).outcome is outcome


def test_every_check_is_a_sentence():
    assert [sentence(each) for each in (AMOUNT, DEADLINE, HALF, SIGNED, REGISTERED, span("weeks", more_than=1))] == [
        "Beløp må være høyst 40 000 kroner.",
        "Mottatt dato må være senest 2. mai 2027.",
        "Beløp må være høyst 50 prosent av kostnad.",
        "Svaret på «signert» må være ja.",
        "Lagets nummer må være et gyldig organisasjonsnummer.",
        "Tiden fra startdato til sluttdato må være mer enn 1 uke.",
    ]


@pytest.mark.parametrize(
    ("asked", "rule", "said"),
    [
        (AMOUNT, "Det gis inntil kr 40.000,-.", []),
        (AMOUNT, "Det gis inntil 50 000 kroner, jf. § 2.", ["Du skrev 40 000, § 5 sier 50 000."]),
        (AMOUNT, "Det gis et rimelig beløp.", ["Du skrev 40 000, men det står ikke i § 5."]),
        (AMOUNT, "Det gis støtte til tiltak i 2027.", ["Du skrev 40 000, men det står ikke i § 5."]),
        (AMOUNT, "I 2027 gis det inntil 2000 kroner.", ["Du skrev 40 000, § 5 sier 2 000."]),
        (HALF, "Støtten dekker høyst halvparten av kostnaden.", []),
        (HALF, "Støtten dekker 40 % av kostnaden for 50 deltakere.", ["Du skrev 50 prosent, § 5 sier 40 prosent."]),
        (check("share", {"at_most": 100}, part="a", whole="b"), "Støtten kan ikke overstige kostnaden.", []),
        (DEADLINE, "Fristen er 2. mai hvert år.", []),
        (DEADLINE, "Fristen er 2. mai 2026.", ["Du skrev 2. mai 2027, § 5 sier 2. mai 2026."]),
        (span("months", at_most=6), "Attesten kan være inntil seks måneder gammel.", []),
        (span("age", at_least=1), "Barnet må ha fylt eitt år.", []),
    ],
)
def test_a_limit_is_held_against_its_basis(asked, rule, said):
    basis = Rulebook([Numbered("Regler", (Paragraph(1, "§ 5", rule),))]).rules
    assert [str(mismatch) for mismatch in mismatches(asked, basis)] == said


@pytest.mark.parametrize(("born", "outcome"), [("1990", NOT_MET), ("2015", MET), ("2007", None)])
def test_a_year_settles_an_age_only_when_every_day_of_it_would(born, outcome):
    assert compute(span("age", at_most=19), {"start": [born], "end": ["1.6.2027"]}).outcome is outcome


@pytest.mark.parametrize(("end", "outcome"), [("5. januar", MET), ("22. desember", NOT_MET), ("1. juli", None)])
def test_a_day_with_no_year_is_the_one_close_to_the_other_date(end, outcome):
    assert compute(span("days", at_least=14), {"start": ["15.12.2027"], "end": [end]}).outcome is outcome


@pytest.mark.parametrize(("text", "outcome"), [("2500 m", MET), ("2499 meter", NOT_MET), ("0,3 mil", MET)])
def test_a_figure_in_another_unit_is_converted(text, outcome):
    assert compute(check("number", {"at_least": 2.5}, value="vei", unit="km"), {"value": [text]}).outcome is outcome


@pytest.mark.parametrize(
    ("asked", "text", "differs"),
    [
        (span("days", at_least=14), "Det må søkes to uker før.", False),
        (span("days", at_least=14), "Det må søkes tre uker før.", True),
        (span("age", at_least=18), "Søkeren må være myndig.", False),
    ],
)
def test_the_same_limit_in_other_words_is_no_mismatch(asked, text, differs):
    rules = Rulebook([Numbered("Regler", (Paragraph(1, "§ 1 første ledd", text),))]).rules
    assert bool(mismatches(asked, rules)) is differs
