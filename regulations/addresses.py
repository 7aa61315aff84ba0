"""Legal addresses, such as "§ 4 andre ledd bokstav b": reading, spelling and comparing them."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple


class Level(StrEnum):
    SECTION = "§"
    ARTICLE = "artikkel"
    POINT = "punkt"
    SUBSECTION = "ledd"
    LETTER = "bokstav"
    NUMBER = "nr."
    BULLET = "strekpunkt"
    SENTENCE = "punktum"


TOP_LEVELS = (Level.SECTION, Level.ARTICLE, Level.POINT)
COUNTED_LEVELS = (Level.SUBSECTION, Level.BULLET, Level.SENTENCE)

# The first spelling of each is the one that Lynus writes.
_ORDINALS = (
    *("første fyrste", "andre annet annen", "tredje", "fjerde", "femte", "sjette", "sjuende syvende sjuande"),
    *("åttende åttande", "niende niande", "tiende tiande", "ellevte", "tolvte", "trettende trettande"),
    *("fjortende fjortande", "femtende femtande", "sekstende sekstande", "syttende syttande", "attende attande"),
    *("nittende nittande", "tjuende tjuande"),
)
_COUNTS = {word: count for count, words in enumerate(_ORDINALS, 1) for word in words.split()}

ORDINAL = rf"(?:(?:{'|'.join(_COUNTS)})\b|\d{{1,3}}\.)"
# A loose "i" is nearly always the preposition: "§ 5 i forskriften".
SECTION_LABEL = (
    r"\d{1,4}(?:\s?[a-z](?=[-‑]\d))?(?:[-‑.]\d{1,3}(?!\d)){0,3}"
    rf"(?:[a-z]\b|\s(?-i:[a-hj-z])\b(?!\.(?-i:[a-zæøå\d])|-\w\w)|\si(?=\s*$|[.,;)]|\s{ORDINAL}\sledd))?(?!\w)"
)
POINT_LABEL = r"\d{1,3}(?:\.\d{1,2}(?!\d))*(?:\.?(?-i:[a-z])\b)?(?!\w)"
ROMAN = r"(?:x{1,2}(?:ix|iv|v?i{0,3})|ix|iv|vi{0,3}|i{1,3})"
COUNTED_WORD = r"(?:ledd(?:et|s|ets)?|leden|lekken|punktum|setning|strekpunkt|kulepunkt)\b"

PART = re.compile(
    rf"""§§?\s*(?P<section>{SECTION_LABEL})
      | \bparagraf(?:en|ene|ane)?\s+(?P<spelled_section>{SECTION_LABEL})
      | \b(?:artikkel|art\.)\s*(?P<article>{SECTION_LABEL})
      | \b(?:punkt(?:ene|a)?|pkt\.?)\s*(?P<point>{POINT_LABEL})
      | \b(?P<count>{ORDINAL})\s*(?P<counted>{COUNTED_WORD})
      | \((?P<marked>\d{{1,2}})\)
      | \b(?:bokstav(?:ene|ane)?|litra)\s+(?P<letter>[a-zæøå]|aa|bb|cc)\b
      | \b(?:nr\.?|nummer)\s*(?P<number>\d{{1,3}}|(?<=\s){ROMAN})\b""",
    re.IGNORECASE | re.VERBOSE,
)
_GROUP_LEVELS = {
    "section": Level.SECTION,
    "spelled_section": Level.SECTION,
    "article": Level.ARTICLE,
    "point": Level.POINT,
    "marked": Level.SUBSECTION,
    "letter": Level.LETTER,
    "number": Level.NUMBER,
}


class Part(NamedTuple):
    level: Level
    value: str  # "11 a", "3.1", "b", or a count in digits

    def __str__(self) -> str:
        if self.level not in COUNTED_LEVELS:
            return f"{self.level} {self.value}"
        count = int(self.value)
        return f"{_ORDINALS[count - 1].split()[0] if 0 < count <= len(_ORDINALS) else f'{count}.'} {self.level}"

    def covers(self, other: "Part") -> bool:
        inner_point = self.level is other.level is Level.POINT and other.value.startswith(f"{self.value}.")
        return self == other or inner_point


@dataclass(frozen=True, slots=True)
class Address:
    parts: tuple[Part, ...]

    def __str__(self) -> str:
        return " ".join(map(str, self.parts))

    def without(self, level: Level) -> "Address":
        return Address(tuple(part for part in self.parts if part.level is not level))

    def value_of(self, level: Level) -> str | None:
        return next((part.value for part in self.parts if part.level is level), None)


def part(level: Level, written: str) -> Part:
    """One spelling for each value, so that "§ 11A" and "§ 11 a", or "annet" and "2.", are the same part."""
    value = "".join(written.lower().split()).replace("‑", "-")
    if level in COUNTED_LEVELS:
        return Part(level, str(_COUNTS.get(value) or int(value.rstrip("."))))
    if level is Level.POINT:
        return Part(level, re.sub(r"\.?([a-z])$", r".\1", value))
    if level in TOP_LEVELS:
        return Part(level, re.sub(r"[a-z](-?)", lambda found: f" {found[0].upper() if found[1] else found[0]}", value))
    return Part(level, value)


def counted_level(word: str) -> Level:
    if word.lower().startswith("le"):
        return Level.SUBSECTION
    return Level.BULLET if word.lower().endswith("punkt") else Level.SENTENCE


def part_in(found: re.Match[str]) -> Part:
    """The part that a match of PART spells."""
    if found["count"]:
        return part(counted_level(found["counted"]), found["count"])
    group = str(found.lastgroup)
    return part(_GROUP_LEVELS[group], found[group])


@lru_cache(maxsize=32768)
def parse(text: str) -> Address | None:
    """The address that the whole text spells, or None."""
    parts = tuple(part_in(found) for found in PART.finditer(text))
    if not parts or parts[0].level not in TOP_LEVELS or PART.sub("", text).strip(" ,.)\u00a0"):
        return None
    return Address(parts)


def within(address: Address | str | None, wider: Address | str | None) -> bool:
    """Whether an address is the wider one or a part of it. A § with no ledd of its own is its first ledd."""
    inner, outer = (parse(each) if isinstance(each, str) else each for each in (address, wider))
    if inner is None or outer is None:
        return False
    parts, wanted = inner.parts, outer.without(Level.SENTENCE).parts
    if outer.value_of(Level.SUBSECTION) and not inner.value_of(Level.SUBSECTION):
        parts = (parts[0], Part(Level.SUBSECTION, "1"), *parts[1:])
    return len(parts) >= len(wanted) and all(map(Part.covers, wanted, parts))
