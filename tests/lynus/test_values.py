from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lynus.values import DayOfYear, Kind, answer, day, find, number, plain, spell

NUMBERS = {
    "12 500,50": "12500.5", "12\u00a0500,50": "12500.5", "kr 50.000,-": "50000", "kr50000": "50000",
    "Kr. 50 000,–": "50000", "50000kr": "50000", "1.250.000": "1250000", "12.500,50": "12500.5",
    "12,500.50": "12500.5", "1,250,000": "1250000", "12.5": "12.5", "0,125": "0.125", "-4 000": "-4000",
    "1,2 mill.": "1200000", "1,125 MILLIONER kroner": "1125000", "50 tusen": "50000", "45k": "45000",
    "25 %": "25", "12,5 prosent": "12.5", "32 medlemmer": "32", "15 (femten)": "15", "0": "0",
    "femten": "15", "SYV": "7", "tjuefem": "25", "femogtyve": "25", "ein": "1", "eitt": "1", "tjueen": "21",
    "to hundre og femti": "250", "femtitusen": "50000", "hundre tusen": "100000", "en halv million": "500000",
    "ein million to hundre tusen": "1200000", "halvannen million": "1500000", "to og et halvt": "2.5",
    "halvparten": "50", "tre fjerdedeler": "75", "ti prosent": "10", "sekstiseks": "66", "nitten": "19",
    "50 tkr": "50000", "12 m": "12", "２０５,５": "205.5",
}  # fmt: skip
NO_NUMBERS = [
    "", "ukjent", "1,500", "50,000", "20-30", "ca. 30", "under kr 20 000", "3.3.2027", "1/3", "1.2.3", "007",
    "12 og 14", "to tredjedeler", "912 34 567", "SAK-2027-14", "§ 5", "kl. 14.30", "1½", "1.250 mill.", "en søknad",
    "mellom fem og ti", "12.50,3", ",5", "30+", "30 eller flere", "1,2 M", "€ 500", "500 SEK", "1,5E+06",
]  # fmt: skip
THIRD_OF_MARCH = [
    "3.3.27", "03.03.2027", "3. mars 2027", "3 MARS 2027", "3.mars 2027", "2027-03-03", "3/3-27", "3/3/2027",
    "03-03-2027", "3-Mar-27", "03.mar.27", "2027-03-03 00:00:00", "2027-03-03T14:05:00", "2027-03-02T23:30:00Z",
    "2027-03-03T23:59:00+01:00", "onsdag 3. mars 2027 kl. 14.30", "March 3, 2027", "3. mar. 2027", "3/3 2027",
    "Mottatt 03.03.2027, sak 14",
]  # fmt: skip


@pytest.mark.parametrize("text", NUMBERS)
def test_a_number_is_read_as_people_write_it(text):
    assert number(text) == Decimal(NUMBERS[text])


@pytest.mark.parametrize("text", NO_NUMBERS)
def test_an_absent_or_ambiguous_number_is_never_guessed(text):
    assert number(text) is None


@pytest.mark.parametrize("text", THIRD_OF_MARCH)
def test_a_date_is_read_as_people_write_it_and_counted_in_oslo(text):
    assert day(text) == date(2027, 3, 3)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "1. mars",
        "31.02.2027",
        "3/15/2027",
        "05/03/2027",
        "1.3.2027 eller 2.3.2027",
        "1.-3. mars 2027",
        "ca. 1.3.27",
        "50000",
    ],
)
def test_an_absent_or_ambiguous_date_is_never_guessed(text):
    assert day(text) is None


def test_a_two_digit_year_is_in_the_past_unless_it_is_near():
    assert day("14.05.92") == date(1992, 5, 14) == day("14/05/92")


@pytest.mark.parametrize(
    ("meaning", "texts"),
    [
        (True, ["ja", "JA.", "Jau", "true", "X", "☒", "Ja, levert i januar", "☒ Ja ☐ Nei", "Ja [x] Nei [ ]"]),
        (False, ["Nei", "Ｎｅｉ", "nei, ikkje enno", "false", "☐ Ja ☒ Nei", "Ja ☐ Nei ☒"]),
        (None, ["☐ ☒", "☐ | ☒", "☐ Nei ☒"]),
        (None, ["", "☐", "Ja/nei", "☐ Ja ☐ Nei", "☒ Ja ☒ Nei", "Ja, men bare delvis", "no bur vi her", "stemmer ikke"]),
    ],
)
def test_yes_and_no_are_read_in_both_standards(meaning, texts):
    assert {text: answer(text) for text in texts} == dict.fromkeys(texts, meaning)


def test_only_whole_values_are_found_each_with_its_place():
    text = "Etter § 4-1 er fristen 1. mars. I 2026 900 000 kr, altså 12 % og 6-19 år, mottatt 07.02.2027 kl. 09:15."
    assert [(text[slice(*value.span)], value.kind, value.value) for value in find(text)] == [
        ("1. mars", Kind.DAY_OF_YEAR, DayOfYear(3, 1)),
        ("2026", Kind.NUMBER, 2026),
        ("900 000", Kind.NUMBER, 900000),
        ("12 %", Kind.PERCENTAGE, 12),
        ("6", Kind.NUMBER, 6),
        ("19", Kind.NUMBER, 19),
        ("07.02.2027", Kind.DATE, date(2027, 2, 7)),
    ]


@given(st.decimals(-(10**12), 10**12, places=3))
def test_a_number_that_lynus_writes_reads_back_the_same(value):
    assert number(spell(value)) == number(plain(value)) == value


@given(st.integers(0, 10**9), st.sampled_from([" ", "\u00a0", "\u202f", ".", ""]), st.sampled_from(["", ",-", ",00"]))
def test_the_separator_of_thousands_changes_nothing(value, separator, ending):
    assert number(f"kr {value:,}".replace(",", separator) + ending) == value


@given(st.dates(date(1900, 1, 1), date(2099, 12, 31)))
def test_a_date_reads_back_the_same_in_every_spelling(value):
    assert {day(text) for text in (spell(value), plain(value), f"{value:%d.%m.%Y}", f"{value:%d/%m-%Y}")} == {value}


@given(
    st.lists(st.sampled_from([*"0123456789 .,-/:%T§İı", "mars", "to", "hundre", "mill", "2027", "ſeks"])).map("".join)
)
def test_any_text_gives_values_that_do_not_overlap(text):
    edges = [edge for value in find(text) for edge in value.span]
    assert edges == sorted(edges)


def test_days_are_read_as_they_are_dictated_and_jotted_down():
    assert [value.value for value in find("fra tjueførste mai, altså 21.5.-3.9.")] == [(5, 21), (5, 21), (9, 3)]
