"""Resolves the references in a text to stored rules. What cannot be resolved for sure gets no rules."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from regulations import acts
from regulations.addresses import TOP_LEVELS, Address, Level, Part, parse, within
from regulations.mentions import Mention, chains
from regulations.rulebook import Rule, Rulebook


@dataclass(frozen=True, slots=True)
class Reference:
    start: int
    end: int
    address: Address  # for a range, where it begins
    other_act: bool  # it is to an act that the rulebook does not hold
    rules: tuple[Rule, ...]


def references(text: str, rulebook: Rulebook, standing_in: Rule | None = None) -> list[Reference]:
    """Every reference in the text, in order.

    One with no § ("andre ledd") is to the section of `standing_in`, or else to the last § that the text named.
    One that names no act is to the edition of `standing_in`, or else to every edition that has the address.
    """
    text = re.sub(r"\s", " ", text)
    found: list[Reference] = []
    for chain in chains(text):
        editions = _editions(acts.name_near(text, chain[0].start, chain[-1].end), rulebook, standing_in)
        for mention in chain:
            if mention.address.parts[0].level in TOP_LEVELS:
                found.append(_resolved(mention, editions, rulebook))
            elif whole := _completed(mention, found[-1] if found else None, standing_in):
                found.append(
                    _resolved(whole, [] if _after_other_act(mention, text, found, standing_in) else editions, rulebook)
                )
    return found


def look_up(address: str, rulebook: Rulebook) -> list[Rule]:
    """The rules at an address as a person or a model writes it, which may name its act or be a range."""
    return list({rule.number: rule for each in references(address, rulebook) for rule in each.rules}.values())


def section_of(rule: Rule, rulebook: Rulebook) -> list[Rule]:
    """The whole § or punkt that a rule stands in. With no address, what stands under the same heading."""
    if address := parse(rule.address or ""):
        return _at(Address(address.parts[:1]), rule.place.edition, rulebook)
    beside = [each for each in rulebook.rules if each.place.edition == rule.place.edition and not each.address]
    return [each for each in beside if each.heading == rule.heading]


def _editions(name: str | None, rulebook: Rulebook, standing_in: Rule | None) -> list[str]:
    own = [standing_in.place.edition] if standing_in else list(rulebook.editions)
    if name:
        titles = {checksum: edition.title for checksum, edition in rulebook.editions.items()}
        called = acts.called(name, titles, loosely=standing_in is None)
        return [checksum for checksum in called if checksum in own] or called
    # Text outside the sections is a preamble or another act's words, so its bare § may be anyone's.
    return [] if name is None and standing_in and not standing_in.address else own


def _after_other_act(mention: Mention, text: str, found: list[Reference], standing_in: Rule | None) -> bool:
    """Whether a mention with no § may go on about another act. In a rule, that ends with the sentence."""
    if not found or not found[-1].other_act:
        return False
    return not standing_in or not re.search(r"\. [A-ZÆØÅ]", text[found[-1].end : mention.end])


def _completed(mention: Mention, earlier: Reference | None, standing_in: Rule | None) -> Mention | None:
    """Gives a mention with no § the outer parts of the place that it is seen from."""
    level = mention.address.parts[0].level
    here = parse(standing_in.address or "") if standing_in else earlier.address if earlier else None
    if here is None or level is Level.SENTENCE:
        return None
    levels = [each.level for each in here.parts]
    if level is Level.NUMBER and level not in levels:
        return None  # more often the number of an act or a form
    depth = (
        levels.index(level) if level in levels else 1 + (level is not Level.SUBSECTION and Level.SUBSECTION in levels)
    )
    outer = here.parts[:depth]
    through = mention.through and Address(outer + mention.through.parts)
    return mention._replace(address=Address(outer + mention.address.parts), through=through)


def _resolved(mention: Mention, editions: list[str], rulebook: Rulebook) -> Reference:
    rules = tuple(rule for edition in editions for rule in _spanned(mention, edition, rulebook))
    return Reference(mention.start, mention.end, mention.address, not editions, rules)


def _spanned(mention: Mention, edition: str, rulebook: Rulebook) -> list[Rule]:
    first = _at(mention.address, edition, rulebook)
    last = _at(mention.through, edition, rulebook) if mention.through else []
    if not mention.through:
        return first
    between = rulebook.rules[first[0].number - 1 : last[-1].number] if first and last else ()
    return [rule for rule in between if rule.address]


def _at(address: Address, edition: str, rulebook: Rulebook) -> list[Rule]:
    section = _sections(rulebook).get((edition, _outermost(address)), [])
    rules = [rule for rule, own in section if within(own, address)]
    if rules or address.value_of(Level.SUBSECTION):
        return rules
    # "§ 5 bokstav a" may leave out the ledd as long as only one ledd has such an item.
    fits = [(rule, own) for rule, own in section if within(own.without(Level.SUBSECTION), address)]
    return [rule for rule, _ in fits] if len({own.value_of(Level.SUBSECTION) for _, own in fits}) == 1 else []


@lru_cache(maxsize=16)
def _sections(rulebook: Rulebook) -> dict[tuple[str, Part], list[tuple[Rule, Address]]]:
    sections = defaultdict(list)
    for rule in rulebook.rules:
        if address := parse(rule.address or ""):
            sections[rule.place.edition, _outermost(address)].append((rule, address))
    return dict(sections)


def _outermost(address: Address) -> Part:
    top = address.parts[0]
    return top._replace(value=top.value.partition(".")[0]) if top.level is Level.POINT else top
