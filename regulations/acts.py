"""Tells which act a reference is to, from the words around it."""

import re
from collections.abc import Mapping

_LOCAL_KIND = "forskrift|retningslin|vedtekt|reglement|regl"
_KIND = rf"(?:lov|{_LOCAL_KIND}|forordning|direktiv|konvensjon|traktat|avtale|instruks|rundskriv)"
_ENDING = r"(?:en|a|et|er|ene|ane|jer|jene|ne|e)?s?"
_WORD = rf"(?:[\w-]+- og )?[\w-]{{0,60}}{_KIND}{_ENDING}\b"
_OWNING = r"(?: sin| sine| si)?"
_DATED = r"(?:av )?\d{1,2}\.? ?\w+\.? ?\d{4},? nr\.? ?\d+"
_THIS = rf"(?P<this>(?:denne|disse|desse|dette) {_WORD}|{_WORD} her\b)"
_ABBREVIATION = r"(?-i:(?![IVX]+\b)[A-ZÆØÅ]{2,}[\d-]*|[a-zæøå]{0,5}[b-df-hj-km-np-tv]l\b\.?|(?:al|forskr|folketr)\.)"

# "Lov om ..." runs on to the §, unless a word that introduces references ends it first.
_LONG_OPENING = rf"(?!regl[ae]|lov til)(?:{_WORD}|{_DATED}) (?:om|til|for|av|nr\.|\(\w+\)|\d\S*)"
_IN_SENTENCE = r"(?:[^§;:.]|(?<=\d)\.|\.(?! (?-i:[A-ZÆØÅ])))"
_INTRODUCING = ("etter", "i", "av", "se", "sjå", "også", "med", "til", "fra", "frå", "under", "mot")
_LONG_NAME = rf"{_LONG_OPENING} {_IN_SENTENCE}{{1,200}}?(?<! )" + "".join(rf"(?<!\b{word})" for word in _INTRODUCING)

_BEFORE = re.compile(
    rf"(?<![\w-])(?:{_THIS}|(?P<name>{_WORD}{_OWNING}(?: \S*\d{{4}}\S*)?|{_LONG_NAME}|{_ABBREVIATION}|{_DATED}))"
    r"[)»]?[,:]? ?(?:kap(?:ittel|\.) [\dIVX]+ ?[A-Z]?,? )?\(?$",
    re.IGNORECASE,
)
_AFTER = re.compile(
    rf"\)? (?:i|til) (?:{_THIS}|(?P<name>(?:\w+ )??{_WORD}(?: (?:om|for|av|\d\S*) [^§;:,]{{1,120}})?|{_ABBREVIATION}))",
    re.IGNORECASE,
)
_DEFINITE = re.compile(rf"({_KIND})(?:en|a|et|ene|ane|jene|ne|n)s?{_OWNING}")
_REACH = 240


def name_near(text: str, start: int, end: int) -> str | None:
    """The act that is named just before or after a span: "" for "denne loven", and None where none is named."""
    found = _BEFORE.search(text, max(0, start - _REACH), start) or _AFTER.match(text, end)
    return (found["name"] or "").strip(" .").lower() if found else None


def called(name: str, titles: Mapping[str, str], *, loosely: bool) -> list[str]:
    """The keys of the titles that go by this name. Speaking loosely, any rules below a law are "forskriften"."""
    titles = {key: title.lower() for key, title in titles.items()}
    definite = _DEFINITE.fullmatch(name)
    if not definite:
        return [key for key, title in titles.items() if _goes_by(title, name)]
    laws = [key for key, title in titles.items() if re.match(r"(?:\w+ )?lov\b|\w+lov(?:en|a)$", title)]
    if definite[1] == "lov":
        return laws
    lesser = [key for key in titles if key not in laws]
    fitting = [key for key in lesser if definite[1] in titles[key]]
    return fitting or (lesser if loosely and re.fullmatch(_LOCAL_KIND, definite[1]) else [])


def _goes_by(title: str, name: str) -> bool:
    """By its short title, as in "(folketrygdloven)", or by the title's first three words or more."""
    name = _stem(name)
    names = [_stem(each) for each in (title, *re.findall(r"\(([^)]+)\)", title))]
    return name in names or (name.count(" ") >= 2 and names[0].startswith(f"{name} "))


def _stem(name: str) -> str:
    return re.sub(rf"({_KIND}){_ENDING}\b", r"\1", re.sub(rf" {_DATED}| \(.*", "", name))
