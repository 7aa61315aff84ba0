"""The signs that a rule is the basis of one of her sentences. What each counts for is in weights.toml."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from lynus.norwegian.cues import says
from lynus.norwegian.ranking import Texts
from procedures.drafting.agreement import (
    figure,
    figures,
    limit_of,
    limits_in,
    names_attachment,
    same_matter,
    sort_cue,
    states,
    states_another,
    values_in,
)
from procedures.drafting.clauses import Demand
from procedures.drafting.requirements import full_text, requirement_in
from procedures.steps import Kind, Step
from regulations.rulebook import Rule
from regulations.search import Index

KIND_CUES = {Kind.DOCUMENT: "enclosed", Kind.DISCRETION: "weighed", Kind.MANUAL: "controlled"}
MANY_TERMS, MANY_LETTERS = 4, 10  # scores at which a match is as good as it gets

Signs = dict[str, float]


class Candidate(NamedTuple):
    """A sentence that may become a step."""

    demand: Demand
    step: Step  # as drafted from her words alone
    signalled: bool  # its wording or its place in a list says that it is a demand


def signs(candidate: Candidate, rules: Sequence[Rule]) -> list[Signs]:
    stated = figures(candidate.demand.whole)
    lead_ins = {rule.lead_in.number for rule in rules if rule.lead_in}
    return [
        shared | _in_substance(candidate, stated, rule) | _as_a_rule(rule) | {"lead_in": rule.number in lead_ins}
        for rule, shared in zip(rules, _in_words(candidate.demand, rules), strict=True)
    ]


def _in_words(demand: Demand, rules: Sequence[Rule]) -> list[Signs]:
    own = Texts([rule.text for rule in rules]).scores(f"{demand.branch} {demand.main}")
    wider = Texts([f"{rule.heading} {full_text(rule)}" for rule in rules]).scores(demand.whole)
    spelled = Index(rule.text for rule in rules).scores(demand.whole)
    most_terms, most_letters = max([1.0, *own]), max([MANY_LETTERS, *spelled])
    return [
        {
            "terms": min(narrow, MANY_TERMS),
            "terms_in_section": min(wide, MANY_TERMS),
            "most_terms": narrow / most_terms,
            "spelling": letters / most_letters,
        }
        for narrow, wide, letters in zip(own, wider, spelled, strict=True)
    ]


def _in_substance(candidate: Candidate, stated: set[object], rule: Rule) -> Signs:
    demand, step, signalled = candidate
    limit, sort = limit_of(demand), sort_cue(step)
    return {
        "any": 1,
        "unsignalled": not signalled,
        "discretion": step.kind is Kind.DISCRETION,
        "same_limit": bool(limit and states(rule, limit)),
        "like_limit": bool(limit and states_another(rule, limit)),
        "other_limit": not limit and bool(limits_in(rule)),
        "same_figure": any(figure(value) in stated for value in values_in(rule)),
        "same_kind": step.kind in KIND_CUES and says(KIND_CUES[step.kind], full_text(rule)),
        "other_kind": any(says(words, rule.text) for kind, words in KIND_CUES.items() if kind is not step.kind),
        "same_matter": same_matter(demand, rule),
        "same_sort": bool(sort) and says(sort, rule.text),
        "same_attachment": bool(step.attachment) and names_attachment(rule, step.attachment),
        "office_checks": step.kind is Kind.MANUAL and says("by_the_office", rule.text),
    }


@lru_cache(maxsize=2000)
def _as_a_rule(rule: Rule) -> Signs:
    """Purposes and definitions use the same words as the requirements do."""
    return {
        "requirement": bool(requirement_in(rule)),
        "framing": says("framing", rule.heading) or says("defining", full_text(rule)) or not rule.address,
        "purpose": says("purpose", f"{rule.heading} {rule.text}"),
    }
