"""The word lists, and numbers that are written out in words."""

import re
import tomllib
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path

WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
MONTHS = {name: month for month, names in enumerate(WORDS["months"], 1) for name in names}
ORDINALS = {name: day for day, names in enumerate(WORDS["ordinals"], 1) for name in names.split()}
SCALES: dict[str, int] = WORDS["scales"]
HALF = Decimal("0.5")
_SMALL = {word: Decimal(str(value)) for word, value in WORDS["numbers"].items()}
_SMALL |= dict.fromkeys(WORDS["articles"], Decimal(1)) | dict.fromkeys(WORDS["halves"], HALF)


def any_of(words: Iterable[str]) -> str:
    """A pattern that tries the longest word first."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"


def _pattern() -> str:
    """The grammar of a number in words, so that "to tre" and "mellom fem og ti" stay two numbers."""
    ones = any_of(word for word, value in _SMALL.items() if 1 <= value < 10)
    tens = any_of(word for word, value in _SMALL.items() if value >= 20)
    half = f"(?:{any_of(WORDS['articles'])} )?{any_of(WORDS['halves'])}"
    small = f"(?:{ones}og{tens}|{tens}-?{ones}|{half}|{any_of(_SMALL)})(?: og {half})?"
    hundreds = f"(?:(?:{small} ?)?hundre(?: ?(?:og ?)?{small})?|{small})"
    large = any_of(word for word, scale in SCALES.items() if scale > 100)
    return rf"(?:(?:{hundreds} ?{large}|tusen)(?: ?(?:og ?)?{hundreds}(?: ?{large})?){{0,3}}|{hundreds})"


IN_WORDS = _pattern()
_PART = re.compile(f"{any_of(WORDS['articles'])} {any_of(WORDS['halves'])}|{any_of([*_SMALL, *SCALES, 'og'])}")


def from_words(text: str) -> Decimal:
    """The value of something that IN_WORDS matched."""
    total = group = Decimal(0)
    for part in _PART.findall(text.lower()):
        if part == "hundre":
            group = (group or Decimal(1)) * 100
        elif part in SCALES:
            total, group = total + (group or 1) * SCALES[part], Decimal(0)
        else:
            group += _SMALL.get(part.split()[-1], 0)
    return total + group
