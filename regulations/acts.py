"""Tells which act a reference is to, from the words around it."""

import re
from collections.abc import Mapping

_KIND = r"(?:lov|forskrift|forordning|direktiv|konvensjon|traktat|avtale|vedtekt|reglement|retningslin|regl|instruks|rundskriv)"
_ENDING = r"(?:en|a|et|er|ene|ane|jer|jene|ne|e)?s?"
_WORD = rf"(?:[\w-]+- og )?[\w-]{{0,60}}{_KIND}{_ENDING}\b"
_DATED = r"(?:av )?\d{1,2}\.? ?\w+\.? ?\d{4},? nr\.? ?\d+"
_THIS = rf"(?:denne|disse|desse|dette) {_WORD}|{_WORD} her\b"
# A long name runs on to the §, unless a word that introduces references ends it.
_LONG_NAME = (
    rf"{_WORD} (?:om|til|for|av|nr\.|\(\w+\)|\d\S*) (?:[^§;:.]|(?<=\d)\.|\.(?! [A-ZÆØÅ])){{0,200}}?"
    r"(?<!\better )(?<!\bi )(?<!\bav )(?<!\bse )(?<!\bsjå )(?<!\bmed )(?<!\btil )(?<!\bfra )(?<!\bfrå )(?<!\bunder )(?<!\bmot )"
)
_ABBREVIATION = (
    r"(?-i:[A-ZÆØÅ]{2,}[\d-]*|(?!til\b|vel\b)[a-zæøå]{1,6}l(?<![aeiouyæøål]l)\.?|(?:al|strl|forskr|folketr)\.)"
)
_BEFORE = re.compile(
    rf"(?<![\w-])(?:(?P<this>{_THIS})|(?P<name>{_WORD}(?: sin| sine| si)?|{_LONG_NAME}|{_ABBREVIATION}|{_DATED}))"
    r"[)»]?,? ?(?:kap(?:ittel|\.) [\dIVX]+ ?[A-Z]?,? )?\(?$",
    re.IGNORECASE,
)
_AFTER = re.compile(
    rf"\)? (?:i|til) (?:(?P<this>{_THIS})|(?P<name>(?:\w+ ){{0,2}}?{_WORD}(?: (?:om|for|av|\d\S*) [^§;:,]{{1,120}})?|{_ABBREVIATION}\b))",
    re.IGNORECASE,
)
_PLAIN = re.compile(rf"({_KIND}){_ENDING}(?: sin| sine| si)?")
_REACH = 240


def name_near(text: str, start: int, end: int) -> str | None:
    """The act that is named just before or after a span: "" for "denne loven", and None where none is named."""
    found = _BEFORE.search(text, max(0, start - _REACH), start) or _AFTER.match(text, end)
    return (found["name"] or "").strip().lower() if found else None


def called(name: str, titles: Mapping[str, str]) -> list[str]:
    """The keys of the titles that go by this name."""
    return [key for key, title in titles.items() if _goes_by(title.lower(), name)]


def _goes_by(title: str, name: str) -> bool:
    if plain := _PLAIN.fullmatch(name):
        # "Loven" in a forskrift is the law above it. People call any lesser rules "forskriften" or "reglene".
        is_law = bool(re.match(r"lov\b|\w+lov(?:en|a)$", title))
        return is_law if plain[1] == "lov" else not is_law and (plain[1] in title or plain[1] == "regl")
    names = [title.partition(" (")[0], *re.findall(r"\(([^)]+)\)", title)]
    return _stem(name) in map(_stem, names)


def _stem(name: str) -> str:
    return re.sub(rf"({_KIND}){_ENDING}\b", r"\1", re.sub(rf" {_DATED}| \(.*", "", name))
