"""Ties a sentence to the rule behind it, on strong signs only: a § that she names, the same limit, or a clear lead."""

from lynus import values
from lynus.norwegian.cues import says
from lynus.norwegian.ranking import scores
from procedures.drafting.bounds import Limit, limits
from procedures.drafting.clauses import Demand, parts
from procedures.steps import Kind
from regulations.references import look_up
from regulations.rulebook import Rule, Rulebook
from regulations.search import search

SHORT_LIST = 150
ENOUGH = 1.0
CLEAR_LEAD = 1.15
SAME_LIMIT = 1.5
SAME_KIND = 0.7
KIND_CUES = {Kind.DOCUMENT: "enclosed", Kind.DISCRETION: "weighed"}


def basis(demand: Demand, kind: Kind, rulebook: Rulebook) -> list[Rule]:
    if says("habit", demand.whole):
        return []
    named = look_up(demand.whole, rulebook)
    rules = named or _candidates(demand, rulebook)
    limit = next((limit for part in parts(demand.main) for limit in limits(part)), None)
    ranked = sorted(zip(_fits(demand, kind, limit, rules), rules, strict=True), key=lambda pair: -pair[0])
    if not ranked:
        return []
    fit, best = ranked[0]
    if named:
        return [best]
    rival = next((fit for fit, rule in ranked if _family(rule) is not _family(best)), 0.0)
    if limit and not _states(best, limit) and not _states_another(best, limit):
        return []
    return [best] if fit >= ENOUGH and fit >= rival * CLEAR_LEAD else []


def full_text(rule: Rule) -> str:
    return f"{full_text(rule.lead_in)} {rule.text}" if rule.lead_in else rule.text


def _candidates(demand: Demand, rulebook: Rulebook) -> list[Rule]:
    if len(rulebook.rules) <= SHORT_LIST:
        return list(rulebook.rules)
    return [hit.rule for hit in search(rulebook, demand.whole, SHORT_LIST)]


def _fits(demand: Demand, kind: Kind, limit: Limit | None, rules: list[Rule]) -> list[float]:
    own = scores(f"{demand.branch} {demand.main}", [rule.text for rule in rules])
    wider = scores(demand.whole, [f"{rule.heading} {full_text(rule)}" for rule in rules])
    return [
        (0.6 * narrow + 0.4 * wide + _signs(rule, kind, limit)) * _weight(rule)
        for rule, narrow, wide in zip(rules, own, wider, strict=True)
    ]


def _signs(rule: Rule, kind: Kind, limit: Limit | None) -> float:
    same_kind = kind in KIND_CUES and says(KIND_CUES[kind], full_text(rule))
    if limit and _states(rule, limit):
        return SAME_LIMIT
    return SAME_KIND * (same_kind or bool(limit and _states_another(rule, limit)))


def _weight(rule: Rule) -> float:
    """Purposes, definitions and what follows the decision use the same words as the requirements do."""
    return 0.6 if says("framing", rule.heading) or says("defining", full_text(rule)) else 1.0


def _family(rule: Rule) -> Rule:
    return _family(rule.lead_in) if rule.lead_in else rule


def _states(rule: Rule, limit: Limit) -> bool:
    return any(_plain(value) == _plain(limit.value) for value in values.find(rule.text))


def _plain(value: values.Value) -> object:
    """A rule gives its deadline without a year."""
    return (value.value.month, value.value.day) if hasattr(value.value, "month") else (value.kind, value.value)


def _states_another(rule: Rule, limit: Limit) -> bool:
    """The same sort of limit with another figure is still the basis, and the difference is shown to her."""
    return any(_sort(other) == _sort(limit) for other in limits(rule.text))


def _sort(limit: Limit) -> str:
    if limit.value.kind is not values.Kind.NUMBER:
        return "share" if limit.value.kind is values.Kind.PERCENTAGE else "day"
    return "money" if says("currency", limit.before + limit.after) else "".join(limit.after.split()[:1])[:3]
