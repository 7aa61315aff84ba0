"""Writes a list's running number as the reader sees it."""

ROMAN = (
    (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl"),
    (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
)  # fmt: skip
BULLET = "•"


def numeral(number: int, style: str) -> str:
    """The style is how the list writes its first number: 1, 01, a, A, i or I."""
    if style not in ("a", "A", "i", "I") or not 0 < number < 4000:
        return str(number).zfill(2 if style == "01" else 1)
    text = _letters(number) if style.lower() == "a" else _roman(number)
    return text.upper() if style.isupper() else text


def whole(text: str | None, default: int) -> int:
    """A number in an attribute, which a word processor or a browser would pass over if it were malformed."""
    return int(text) if text and text.isdecimal() and len(text) < 10 else default


def _letters(number: int) -> str:
    rounds, place = divmod(number - 1, 26)
    return chr(ord("a") + place) * (rounds + 1)


def _roman(number: int) -> str:
    text = ""
    for worth, letters in ROMAN:
        times, number = divmod(number, worth)
        text += letters * times
    return text
