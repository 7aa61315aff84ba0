"""Organisation, national ID and account numbers: where they stand, and whether their check digits are right."""

import re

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
