"""Writes values out: in Norwegian for people, and plainly for storing."""

from datetime import date
from decimal import Decimal

from lynus.values.finding import DayOfYear, Meaning
from lynus.values.words import WORDS


def spell(value: Meaning) -> str:
    """As in a letter: "12 500,5", "3. mars 2027", "1. mars"."""
    if isinstance(value, Decimal):
        return _digits(value, "f" if 1700 < value < 2100 and value % 50 else ",f")  # a year has no space
    day = f"{value.day}. {WORDS['months'][value.month - 1][0]}"
    return f"{day} {value.year}" if isinstance(value, date) else day


def plain(value: Meaning | bool) -> str:
    """The form that `number`, `day` and `answer` read back: "12500,5", "2027-03-03", "ja"."""
    if isinstance(value, bool):
        return "ja" if value else "nei"
    if isinstance(value, DayOfYear):
        return spell(value)
    return _digits(value, "f") if isinstance(value, Decimal) else value.isoformat()


def _digits(number: Decimal, style: str) -> str:
    whole, _, decimals = format(number or Decimal(0), style).replace(",", " ").partition(".")
    decimals = decimals.rstrip("0")
    if len(decimals) == 3:  # "1,125" could be taken for a thousand and more
        decimals += "0"
    return f"{whole},{decimals}" if decimals else whole
