"""Turns text into terms, so that «søknadssummen» and «ønskt beløp» come out the same."""

import re
from functools import lru_cache

from lynus.norwegian.lists import rows

WORD = re.compile(r"[^\W\d_]+")
# Exports spell their keys without æ, ø and å.
PLAIN_LETTERS = str.maketrans({"æ": "a", "ø": "o", "å": "a", "é": "e"})
ENDING = re.compile(r"(?<=...)(ende|ande|else|ing|[ea]ne|e[nrt]s?|ar|[aet])$|(?<=..(.))\2$")
PASSIVE = re.compile(r"(?<=...)(es|ast)$")
SOFT_J = re.compile(r"(?<=.[kg])j(?=[ae])")
LONGEST_WORD = 40


def stem(word: str) -> str:
    """Cuts more than a grammar would: all that counts is that the forms of one word meet."""
    word = SOFT_J.sub("", PASSIVE.sub("", word[:LONGEST_WORD].replace("aa", "å").translate(PLAIN_LETTERS)))
    while (shorter := ENDING.sub("", word)) != word:
        word = shorter
    return word


_NYNORSK = {form: bokmal for bokmal, *forms in rows("nynorsk") for form in forms}
_SMALL = {word for row in rows("small_words") for word in row}
_SMALL |= {form for form, bokmal in _NYNORSK.items() if bokmal in _SMALL}
_SYNONYMS = {stem(word): stem(row[0]) for row in rows("synonyms") for word in row}
_FOLDED = {stem(form): stem(bokmal) for form, bokmal in _NYNORSK.items() if form not in _SMALL}
_KNOWN = {form: _SYNONYMS[bokmal] for form, bokmal in _FOLDED.items() if bokmal in _SYNONYMS} | _SYNONYMS
_ABBREVIATIONS = {short: " ".join(words) for short, *words in rows("abbreviations")}
_ABBREVIATED = re.compile(
    "|".join(
        ("" if len(short) > 4 else r"\b") + re.escape(short) + r"(?!\w\W)" * short.endswith(".")
        for short in _ABBREVIATIONS
    ),
    re.IGNORECASE,
)


def terms(text: str) -> list[str]:
    """The subject matter of a text, in order, with compounds split."""
    return [term for word in WORD.findall(text.lower()) for term in _terms_of(word)]


@lru_cache(maxsize=50_000)
def _terms_of(word: str) -> tuple[str, ...]:
    return () if word in _SMALL or len(word) < 2 else _parts(word[:LONGEST_WORD])


def _parts(word: str) -> tuple[str, ...]:
    root = stem(word)
    if root in _KNOWN:
        return (_KNOWN[root],)
    halves = [(word[:cut], word[cut:]) for cut in range(3, len(word) - 2)]
    for first, last in halves:
        if _known(first) and stem(last) in _KNOWN:
            return (*_known(first), _KNOWN[stem(last)])
    for first, last in halves:
        if len(first) > 3 and len(stem(last)) > 3 and stem(last) in _KNOWN:
            return (*_parts(first.removesuffix("s")), _KNOWN[stem(last)])
    for first, last in reversed(halves):
        if len(first) > 3 and len(stem(last)) > 3 and _known(first):
            return (*_known(first), *_parts(last))
    return (_FOLDED.get(root, root),)


def _known(first: str) -> tuple[str, ...]:
    """The term for a compound's first half, which may end in a joining s."""
    root = next((root for root in (stem(first), stem(first.removesuffix("s"))) if root in _KNOWN), None)
    return (_KNOWN[root],) if root else ()


def spelled_out(text: str) -> str:
    """«Bruttoinnt. v/ søkn.» becomes «Bruttoinntekt ved søknad»."""
    return " ".join(_ABBREVIATED.sub(lambda short: _in_full(short[0].lower()), text).split())


def _in_full(short: str) -> str:
    return _ABBREVIATIONS[short] + " " * short.endswith("/")


def opposites_of(term: str) -> set[str]:
    return {other for group in _OPPOSITES if term in group for other in group} - {term}


def alike(one: str, other: str) -> bool:
    """Whether two terms are the same, or one is a compound of the other. «Ubetalt» is not like «betalt»."""
    short, long = sorted((one, other), key=len)
    return short == long or (
        len(short) > 3 and long != f"u{short}" and (long.startswith(short) or long.endswith(short))
    )


_OPPOSITES = [{terms(word)[0] for word in row} for row in rows("opposites")]
