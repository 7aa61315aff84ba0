"""Ties her sentences to the rules behind them: by a § that she names, or by signs that together make it likely."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from math import exp

from lynus.norwegian.cues import says
from lynus.norwegian.weights import weighed
from procedures.drafting.agreement import bears_out, states_it
from procedures.drafting.clauses import Demand
from procedures.drafting.signs import Candidate, signs
from regulations.references import look_up
from regulations.rulebook import Rule, Rulebook
from regulations.search import search

SHORT_LIST = 120  # rules
LIKELY, SURE = 0.5, 0.9  # in a long law, some rule has the same words by chance
TAKEN = 0.9  # how much of its chance a rule loses by being another sentence's
ROUNDS = 2

Odds = dict[Rule, float]


def bases(candidates: Sequence[Candidate], rulebook: Rulebook) -> list[Rule | None]:
    """All at once, since a rule that plainly belongs to one sentence is seldom another's."""
    odds = [_odds(candidate, rulebook) for candidate in candidates]
    chances = [_chances(each) for each in odds]
    for _ in range(ROUNDS):
        claimed: Odds = defaultdict(float)
        for rule, chance in chain.from_iterable(own.items() for own in chances):
            claimed[rule] += chance
        for at, own in enumerate(chances):
            left = {rule: each * (1 - TAKEN * min(1, claimed[rule] - own[rule])) for rule, each in odds[at].items()}
            chances[at] = _chances(left)
            claimed |= {rule: claimed[rule] - own[rule] + chances[at][rule] for rule in own}
    tied = [_chosen(each, own, rulebook) for each, own in zip(candidates, chances, strict=True)]
    strongest = {
        rule: max(own[rule] for own, its in zip(odds, tied, strict=True) if its is rule) for rule in set(tied) if rule
    }
    return [
        rule if rule and (own[rule] == strongest[rule] or _may_share(candidate, rule, rulebook)) else None
        for candidate, own, rule in zip(candidates, odds, tied, strict=True)
    ]


def shortlist(demand: Demand, rulebook: Rulebook) -> Sequence[Rule]:
    if named := look_up(demand.whole, rulebook):
        return named
    is_long = len(rulebook.rules) > SHORT_LIST
    return [hit.rule for hit in search(rulebook, demand.whole, SHORT_LIST)] if is_long else rulebook.rules


def _odds(candidate: Candidate, rulebook: Rulebook) -> Odds:
    rules = () if says("habit", candidate.demand.whole) else shortlist(candidate.demand, rulebook)
    return {rule: exp(weighed("basis", own)) for rule, own in zip(rules, signs(candidate, rules), strict=True)}


def _chances(odds: Odds) -> Odds:
    """What is left over is the chance that no rule is the basis."""
    total = 1 + sum(odds.values())
    return {rule: each / total for rule, each in odds.items()}


def _chosen(candidate: Candidate, chances: Odds, rulebook: Rulebook) -> Rule | None:
    """The items of one list count together."""
    best = max(chances, key=chances.__getitem__, default=None)
    if best is None or look_up(candidate.demand.whole, rulebook):
        return best
    together = sum(chance for rule, chance in chances.items() if _family(rule) is _family(best))
    enough = SURE if len(rulebook.rules) > SHORT_LIST else LIKELY
    return best if together >= enough and bears_out(best, candidate.demand, candidate.step) else None


def _may_share(candidate: Candidate, rule: Rule, rulebook: Rulebook) -> bool:
    """A second limit or attachment on a rule that has only the first is her own addition."""
    return bool(look_up(candidate.demand.whole, rulebook)) or states_it(rule, candidate.demand, candidate.step)


def _family(rule: Rule) -> Rule:
    return _family(rule.lead_in) if rule.lead_in else rule
