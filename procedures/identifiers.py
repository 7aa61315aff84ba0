"""Organisation, national ID and account numbers: where they stand, and whether their check digits are right."""

import re
from datetime import date

from stdnum.exceptions import ValidationError
from stdnum.no import fodselsnummer, kontonr, orgnr

# Any long run of digits, since a number that lacks a digit is an invalid number and not an absent one.
SHAPE = re.compile(r"(?<!\d)\d(?:[ .\u00a0-]?\d){6,}")


def digits(text: str) -> str | None:
    """The digits of the one such number in the text."""
    found = {re.sub(r"\D", "", number) for number in SHAPE.findall(text)}
    return found.pop() if len(found) == 1 else None


def is_valid(of: str, number: str) -> bool:
    # The library also takes the seven-digit postal giro accounts that no bank has any longer.
    length, standard = {"organisation": (9, orgnr), "person": (11, fodselsnummer), "account": (11, kontonr)}[of]
    return len(number) == length and bool(standard.is_valid(number))


def birth_date(number: str) -> date | None:
    """The date in a national ID number or D-number whose check digits are right."""
    if len(number) != 11 or number[9:] != fodselsnummer.calc_check_digit1(number) + fodselsnummer.calc_check_digit2(
        number
    ):
        return None
    month = int(number[2:4]) % 80  # test numbers add 80, which the library does not know
    try:
        return fodselsnummer.get_birth_date(f"{number[:2]}{month:02}{number[4:]}")
    except ValidationError:
        return None
