"""Holds an agent's own words against its sources: no § reference, quotation or number that they lack."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from cases.agents import figures, ids, quotations
from cases.agents.answers import Task
from cases.agents.application import Passage
from cases.agents.results import Fault, Rejected
from cases.agents.wording import pattern
from procedures.sentences import sentence
from procedures.steps import Outcome, Step, WhenFact
from regulations.addresses import Level, parse, within
from regulations.mentions import chains
from regulations.references import Reference, references, section_of
from regulations.rulebook import Rule, Rulebook

LONGEST = 4000  # characters; a reviewer reads this hundreds of times a round
_NAMED_ACT, _CHAPTER, _FORM_FIELD = pattern("named_act"), pattern("chapter"), pattern("form_field")
_UNREAD_ADDRESS, _BARE_LETTER, _LAST_SUBSECTION = map(pattern, ("unread_address", "bare_letter", "last_subsection"))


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
        if "§" in rest or not _names_only_cited_law(_folded(said), law):  # "§ ni" is no reference
            raise Rejected(Fault.INVENTED_RULE)
        if not quotations.are_true(_folded(said), sources):
            raise Rejected(Fault.INVENTED_QUOTATION)
        if not figures.are_true(rest, sources):
            raise Rejected(Fault.INVENTED_NUMBER)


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
    said = _BARE_LETTER.sub(f"{Level.LETTER} ", _FORM_FIELD.sub("", said))
    found = references(said, rulebook)
    if not all(_is_cited(reference, rules) or _stands_in(reference, onward) for reference in found):
        raise Rejected(Fault.INVENTED_RULE)
    if not _narrows_truly(said, rules) or not _is_last_truly(said, found, rules, rulebook):
        raise Rejected(Fault.INVENTED_RULE)
    said = figures.blanked(said, [(reference.start, reference.end) for reference in found])
    # What is left names no §, as in "andre ledd", and must fit some cited address. A bare "nr. 3" is only a number.
    loose = [each for chain in chains(said) for each in chain if each.address.parts[0].level is not Level.NUMBER]
    addresses = [*(parse(rule.address or "") for rule in rules), *(reference.address for reference in onward)]
    for mention in loose:
        parts = {part for part in mention.address.parts if part.level is not Level.SENTENCE}
        if not any(address and parts <= set(address.parts) for address in addresses):
            raise Rejected(Fault.INVENTED_RULE)
    points = {address.value_of(Level.POINT) for address in addresses if address}
    bare = [point.span() for point in re.finditer(r"\d+(?:\.\d+)+", said) if point[0] in points]  # "etter 3.1"
    return figures.blanked(said, [*bare, *((mention.start, mention.end) for mention in loose)])


def _narrows_truly(said: str, rules: Sequence[Rule]) -> bool:
    """Checks what a stored address does not hold: "femte punktum" and "§ 3 II"."""
    sentences = max((len(re.split(r"[.:] (?=[A-ZÆØÅ])", rule.text)) for rule in rules), default=0)
    for mention in (each for chain in chains(said) for each in chain):
        repeated = any(said[mention.start : mention.end] in rule.text for rule in rules)
        beyond = int(mention.address.value_of(Level.SENTENCE) or 0) > sentences
        if (beyond and not repeated) or _UNREAD_ADDRESS.match(said, mention.end):
            return False
    return True


def _is_last_truly(said: str, found: Sequence[Reference], rules: Sequence[Rule], rulebook: Rulebook) -> bool:
    """A cited rule is the "siste ledd" or "nest siste ledd", of the § just before it where one stands there."""
    for last in _LAST_SUBSECTION.finditer(said):
        section = next((each.rules for each in found if 0 <= last.start() - each.end <= 2), rules)
        fits = any(_subsections_after(rule, rulebook) == bool(last[1]) for rule in rules if rule in section)
        if not fits and not any(last[0] in rule.text for rule in rules):
            return False
    return True


def _subsections_after(rule: Rule, rulebook: Rulebook) -> int:
    onward = (parse(each.address or "") for each in section_of(rule, rulebook) if each.number >= rule.number)
    return len({address.value_of(Level.SUBSECTION) for address in onward if address}) - 1


def _is_cited(reference: Reference, rules: Sequence[Rule]) -> bool:
    """A bare § covers its parts, but a range needs a cited rule in each of its sections."""
    cited = [rule for rule in reference.rules if rule in rules]
    return bool(cited) and _sections(cited) == _sections(reference.rules)


def _sections(rules: Sequence[Rule]) -> set[str]:
    addresses = [parse(rule.address or "") for rule in rules]
    return {address.parts[0].value.partition(".")[0] for address in addresses if address}


def _stands_in(reference: Reference, onward: Sequence[Reference]) -> bool:
    return any(each.other_act == reference.other_act and within(each.address, reference.address) for each in onward)


def _names_only_cited_law(said: str, law: Sequence[str]) -> bool:
    cited = " ".join(law)
    names = ("".join(groups) for groups in _NAMED_ACT.findall(said))
    return all(name in cited for name in names) and set(_CHAPTER.findall(said)) <= set(_CHAPTER.findall(cited))
