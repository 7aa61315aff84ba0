"""Holds an agent's own words against its sources: no § reference, quotation or number that they lack."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal

from cases.agents import ids
from cases.agents.application import Passage
from cases.agents.results import Fault, Rejected
from cases.agents.wording import WORDING
from lynus import values
from procedures.sentences import sentence
from procedures.steps import Step, WhenFact
from regulations.rulebook import Rule

LONGEST = 4000  # characters; a reviewer reads this hundreds of times a round
_QUOTATION = re.compile(r"""[«»"“”„‟‹›]([^«»"“”„‟‹›]*)(?:[«»"“”„‟‹›]|$)|(?<!\w)['‘’‚`]([^'‘’`]+)['‘’`](?!\w)""")
_ELLIPSIS = re.compile(r"[\[(]?(?:\.\.\.|…)[\])]?")
_NAMED_ACT = re.compile(WORDING["patterns"]["named_act"])
_ORDINALS: dict[str, str] = WORDING["ordinals"]
_PART = rf"(?:{'|'.join(_ORDINALS)}|\d+\.) ledd|bokstav [a-zæøå]\b|nr\.? ?\d+"
_NUMBER = r"\d+(?:[-.]\d+)*(?: ?[a-h]\b|[a-z]\b)?"
_REFERENCE = re.compile(
    rf"(?:(?P<sign>§|\bparagraf\w*|\bpunkt|\bpkt\.?|\bartikkel|\bkapittel)(?P<many>§)? ?"
    rf"(?P<numbers>{_NUMBER}(?(many)(?:(?:,| og| til| ?–) ?{_NUMBER})*))|\b(?=\S+ ledd\b))"
    rf"(?P<parts>(?:,? ?(?:{_PART}))*)"
)


def cleaned(text: str) -> str:
    """On one line, and without NUL and the invisible characters that could hide a claim from the checks."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(character for character in spaced if character.isprintable()).strip()


def check(texts: Sequence[str], rules: Sequence[Rule], evidence: Sequence[Passage], step: Step) -> None:
    if sum(map(len, texts)) > LONGEST:
        raise Rejected(Fault.MALFORMED)
    rules = [part for rule in rules for part in with_lead_ins(rule)]
    law = [_folded(text) for rule in rules for text in (rule.text, rule.heading, rule.regulation)]
    case = [text for passage in evidence for text in (passage.text, passage.document)]
    sources = [*law, *map(_folded, [*case, *_words_of(step)])]
    for text in texts:
        said = _folded(ids.ID.sub(" ", text))
        # The applicant's words vouch for no rule, so references are held against the regulation alone.
        _check_references(said, rules, law)
        _check_quotations(said, sources)
        _check_numbers(_REFERENCE.sub(lambda match: match[0] and ";", said), sources)


def with_lead_ins(rule: Rule) -> list[Rule]:
    return [*(with_lead_ins(rule.lead_in) if rule.lead_in else []), rule]


def _folded(text: str) -> str:
    return cleaned(text).casefold()


def _words_of(step: Step) -> Iterator[str]:
    yield from (step.question, step.attachment, *step.notes)
    if step.check:
        yield sentence(step.check)
    if isinstance(step.applies, WhenFact):
        yield step.applies.fact


def _check_references(said: str, rules: Sequence[Rule], law: Sequence[str]) -> None:
    addresses = [(rule.address or "").casefold() for rule in rules]
    known = [reference for text in (*addresses, *law) for reference in _references(text)]
    for section, parts in _references(said):
        if not any(section in ("", cited) and parts == its_parts[: len(parts)] for cited, its_parts in known):
            raise Rejected(Fault.INVENTED_RULE)
    # A sign that no reference accounts for, as in "§ ni", and the name of some other act.
    unaccounted = "§" in _REFERENCE.sub("", said)
    if unaccounted or any(all(act[0][:-2] not in text for text in law) for act in _NAMED_ACT.finditer(said)):
        raise Rejected(Fault.INVENTED_RULE)


def _references(text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each reference as its section, which "andre ledd" alone lacks, and the parts that narrow it."""
    for match in _REFERENCE.finditer(text):
        words = re.findall(r"[^\W\d]+|\d+", match["parts"])
        parts = tuple(_ORDINALS.get(word, word) for word in words)
        sign = {"pa": "§", "pk": "pu"}.get((match["sign"] or "")[:2], (match["sign"] or "")[:2])
        for number in re.findall(_NUMBER, match["numbers"] or "") or [""] * bool(parts):
            yield sign + number.replace(" ", ""), parts


def _check_quotations(said: str, sources: Sequence[str]) -> None:
    for match in _QUOTATION.finditer(said):
        pieces = [piece.strip(" .,;:!?") for piece in _ELLIPSIS.split(match[1] or match[2] or "")]
        # Whole words only, so that «mulig» is not quoted from "umulig".
        quoted = re.compile(".*".join(rf"(?<!\w){re.escape(piece)}(?!\w)" for piece in pieces[:5] if piece))
        if len(pieces) > 5 or not any(quoted.search(source) for source in sources):
            raise Rejected(Fault.INVENTED_QUOTATION)


def _check_numbers(said: str, sources: Sequence[str]) -> None:
    known = {meaning for source in sources for value in values.find(source) for meaning in _meanings(value)}
    for value in reversed(values.find(said)):
        start, end = value.span
        if value.value not in known and (value.value is not None or all(said[start:end] not in s for s in sources)):
            raise Rejected(Fault.INVENTED_NUMBER)
        said = f"{said[:start]} {said[end:]}"
    # What is left is case numbers, times and the like.
    if not set(re.findall(r"\d+", said)) <= set(re.findall(r"\d+", " ".join(sources))):
        raise Rejected(Fault.INVENTED_NUMBER)


def _meanings(value: values.Value) -> list[object]:
    if isinstance(day := value.value, date):
        return [day, values.DayOfYear(day.month, day.day), Decimal(day.year)]
    return [] if value.value is None else [value.value]
