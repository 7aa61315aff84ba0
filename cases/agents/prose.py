"""Holds an agent's own words against its sources: no § reference, quotation or number that they lack."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal

from cases.agents import ids
from cases.agents.answers import Task
from cases.agents.application import Passage
from cases.agents.results import Fault, Rejected
from cases.agents.wording import pattern
from lynus import values
from procedures.sentences import sentence
from procedures.steps import Outcome, Step, WhenFact
from regulations.addresses import Level, parse, within
from regulations.mentions import chains
from regulations.references import Reference, references
from regulations.rulebook import Rule, Rulebook

LONGEST = 4000  # characters; a reviewer reads this hundreds of times a round
_MARKS = '«»"“”„‟‹›「」『』《》'
_QUOTATION = re.compile(rf"""[{_MARKS}]([^{_MARKS}]*)(?:[{_MARKS}]|$)|(?<!\w)['‘’‚`]([^'‘’`]+)['‘’`](?!\w)""")
_ELLIPSIS = re.compile(r"[\[(]?(?:\.\.\.|…)[\])]?")
_DAY_AND_MONTH = re.compile(r"(?<![\d.])(\d\d?)\.(\d\d?)\.(?!\d)")
_NAMED_ACT, _NEGATION, _NO_NUMBER = pattern("named_act"), pattern("negation"), pattern("no_number")


def cleaned(text: str) -> str:
    """On one line, and without NUL and the invisible characters that could hide a claim from the checks."""
    spaced = " ".join(unicodedata.normalize("NFKC", text).split())
    return "".join(character for character in spaced if character.isprintable()).strip()


def check(texts: Sequence[str], rules: Sequence[Rule], evidence: Sequence[Passage], task: Task) -> None:
    if sum(map(len, texts)) > LONGEST:
        raise Rejected(Fault.MALFORMED)
    rules = [part for rule in rules for part in with_lead_ins(rule)]
    law = [_folded(text) for rule in rules for text in (rule.text, rule.heading, rule.regulation)]
    case = [text for passage in evidence for text in (passage.text, passage.document)]
    sources = [*law, *map(_folded, [*case, *_words_of(task.step)])]
    for text in texts:
        said = ids.ID.sub(" ", text)
        rest = _folded(_without_references(said, rules, task.rulebook))
        _check_acts(rest, law)
        _check_quotations(_folded(said), sources)
        _check_numbers(rest, sources)


def with_lead_ins(rule: Rule) -> list[Rule]:
    return [*(with_lead_ins(rule.lead_in) if rule.lead_in else []), rule]


def _folded(text: str) -> str:
    return cleaned(text).casefold()


def _words_of(step: Step) -> Iterator[str]:
    yield from (step.question, step.attachment, *step.notes, *(hint.words for hint in step.hints))
    yield from (word for outcome in Outcome for word in (outcome.value, outcome.label))
    if step.check:
        yield sentence(step.check)
    if isinstance(step.applies, WhenFact):
        yield step.applies.fact


def _without_references(said: str, rules: Sequence[Rule], rulebook: Rulebook) -> str:
    """The applicant's words vouch for no rule, so references are held against the cited rules alone."""
    onward = [reference for rule in rules for reference in references(rule.text, rulebook, rule)]
    found = references(said, rulebook)
    if not all(_is_cited(reference, rules) or _stands_in(reference, onward) for reference in found):
        raise Rejected(Fault.INVENTED_RULE)
    said = _blanked(said, [(reference.start, reference.end) for reference in found])
    # What is left names no §, as in "andre ledd", and must fit some cited address. A bare "nr. 3" is only a number.
    loose = [each for chain in chains(said) for each in chain if each.address.parts[0].level is not Level.NUMBER]
    addresses = [*(parse(rule.address or "") for rule in rules), *(reference.address for reference in onward)]
    for mention in loose:
        parts = {part for part in mention.address.parts if part.level is not Level.SENTENCE}
        if not any(address and parts <= set(address.parts) for address in addresses):
            raise Rejected(Fault.INVENTED_RULE)
    return _blanked(said, [(mention.start, mention.end) for mention in loose])


def _is_cited(reference: Reference, rules: Sequence[Rule]) -> bool:
    """A bare § covers its parts, but a range needs a cited rule in each of its sections."""
    cited = [rule for rule in reference.rules if rule in rules]
    return bool(cited) and _sections(cited) == _sections(reference.rules)


def _sections(rules: Sequence[Rule]) -> set[str]:
    addresses = [parse(rule.address or "") for rule in rules]
    return {address.parts[0].value.partition(".")[0] for address in addresses if address}


def _stands_in(reference: Reference, onward: Sequence[Reference]) -> bool:
    return any(each.other_act == reference.other_act and within(each.address, reference.address) for each in onward)


def _check_acts(rest: str, law: Sequence[str]) -> None:
    """A sign that no reference accounts for, as in "§ ni", or the name of an act that no cited rule names."""
    if "§" in rest or any(all(act[0][:-2] not in text for text in law) for act in _NAMED_ACT.finditer(rest)):
        raise Rejected(Fault.INVENTED_RULE)


def _blanked(text: str, spans: Sequence[tuple[int, int]]) -> str:
    for start, end in spans:
        text = text[:start] + ";" * (end - start) + text[end:]
    return text


def _check_quotations(said: str, sources: Sequence[str]) -> None:
    for match in _QUOTATION.finditer(said.replace("<<", "«").replace(">>", "»")):
        pieces = [_unbracketed(piece).strip(" .,;:!?") for piece in _ELLIPSIS.split(match[1] or match[2] or "")]
        if not any(_holds_in_order(_unbracketed(source), pieces) for source in sources):
            raise Rejected(Fault.INVENTED_QUOTATION)


def _unbracketed(text: str) -> str:
    """A model is shown square brackets as round ones, and a quotation may open with «[m]edlemskap»."""
    return re.sub(r"[][()]", "", text)


def _holds_in_order(source: str, pieces: Sequence[str]) -> bool:
    """Whole words only, so that «mulig» is not quoted from "umulig", and with no "ikke" left out between them."""
    at = 0
    for piece in filter(None, pieces):
        found = re.compile(rf"(?<!\w){re.escape(piece)}(?!\w)").search(source, at)
        if not found or (at and _NEGATION.search(source, at, found.start())):
            return False
        at = found.end()
    return True


def _check_numbers(said: str, sources: Sequence[str]) -> None:
    said = _NO_NUMBER.sub(";", said)
    if not values.find(said) and not re.search(r"\d", said):
        return
    known = {meaning for source in sources for value in values.find(source) for meaning in _meanings(value)}
    said = _DAY_AND_MONTH.sub(lambda day: ";" if values.DayOfYear(int(day[2]), int(day[1])) in known else day[0], said)
    found = values.find(said)
    for value in found:
        copied = value.value is None and any(said[slice(*value.span)] in source for source in sources)
        if value.value not in known and not copied:
            raise Rejected(Fault.INVENTED_NUMBER)
    rest = _blanked(said, [value.span for value in found])  # case numbers, times and the like
    if not set(re.findall(r"\d+", rest)) <= set(re.findall(r"\d+", " ".join(sources))):
        raise Rejected(Fault.INVENTED_NUMBER)


def _meanings(value: values.Value) -> list[object]:
    if isinstance(day := value.value, date):
        return [day, values.DayOfYear(day.month, day.day), Decimal(day.year)]
    return [] if value.value is None else [value.value]
