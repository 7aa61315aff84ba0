"""Writes a spreadsheet cell's value as its number format shows it to a Norwegian reader."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal

TOKEN = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|(?i:general)|.')
DIGITS = ("0", "#", "?")
EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


def displayed(value: object, number_format: str) -> str:
    match value:
        case bool():
            return "Ja" if value else "Nei"
        case int() | float():
            return _number(Decimal(f"{value:.15g}"), number_format)
        case datetime() if "h" in number_format.lower() and value.time() != time():
            return f"{value:%d.%m.%Y kl. %H:%M}"
        case date():
            return f"{value:%d.%m.%Y}"
        case time():
            return f"{value:%H:%M}"
        case timedelta():
            return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    return str(value)


def plain(number: Decimal) -> str:
    return f"{number:f}".replace(".", ",")


def _number(value: Decimal, number_format: str) -> str:
    sections = number_format.split(";")
    tokens = TOKEN.findall(sections[0])
    places = [index for index, token in enumerate(tokens) if token in DIGITS]
    if not places or {"E", "/"} & set(tokens) or "[<" in number_format or "[>" in number_format:
        return plain(value) + "".join(_literal(token) for token in tokens if token.startswith('"'))
    before, pattern, after = tokens[: places[0]], tokens[places[0] : places[-1] + 1], tokens[places[-1] + 1 :]
    # A negative number keeps its minus also where the format shows it in red or in brackets.
    figure = ("-" if value < 0 else "") + _figure(abs(value) * (100 if "%" in tokens else 1), before, pattern)
    return "".join([*map(_literal, before), figure, *map(_literal, after)]).strip()


def _figure(value: Decimal, before: list[str], tokens: list[str]) -> str:
    pattern = ("." if "." in before else "") + "".join(token.strip('\\"') for token in tokens)
    whole_pattern, _, decimal_pattern = pattern.partition(".")
    if re.search(r"0[ .-]0", whole_pattern) or "." in decimal_pattern:
        return _masked(f"{value:.0f}", pattern)
    rounded = value.quantize(Decimal(1).scaleb(-sum(map(decimal_pattern.count, DIGITS))), context=EXACT)
    whole, _, decimals = f"{rounded:f}".partition(".")
    whole = (
        f"{int(whole):,}".replace(",", " ")
        if {",", " "} & set(whole_pattern)
        else whole.zfill(whole_pattern.count("0"))
    )
    decimals = decimals.rstrip("0").ljust(decimal_pattern.count("0"), "0")
    return f"{whole},{decimals}" if decimals else whole


def _masked(digits: str, pattern: str) -> str:
    """Digits in the groups of an account, telephone or identity number."""
    slots = sum(map(pattern.count, DIGITS))
    if len(digits) > slots:
        return digits
    remaining = iter(digits.zfill(slots))
    return "".join(next(remaining) if character in DIGITS else character for character in pattern)


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if token[0] in "[_*,.":
        return ""
    return " %" if token == "%" else token.strip('"').removeprefix("\\")
