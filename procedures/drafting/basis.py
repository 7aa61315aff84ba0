"""Ties a sentence to the rule behind it, on strong signs only: a § that she names, the same limit, or a clear lead."""

from collections.abc import Sequence
from datetime import date

from lynus import values
from lynus.norwegian import names
from lynus.norwegian.cues import cue, says
from lynus.norwegian.ranking import Texts
from lynus.norwegian.words import terms
from procedures.drafting.attachments import attachment_of
from procedures.drafting.bounds import Limit, limits
from procedures.drafting.clauses import Demand, parts
from procedures.drafting.sentences import sentences
from procedures.steps import Kind
from regulations.references import look_up
from regulations.rulebook import Rule, Rulebook
from regulations.search import Index, search

SHORT_LIST = 120
# The least fit, and the least lead over the next rule. In a long law, some rule has the same words by chance.
IN_SHORT_RULES, IN_LONG_RULES = (1.45, 1.15), (2.6, 1.5)
ENOUGH_ALONE = 1.15  # for a rule that fits twice as well as any other
SPELLING_WEIGHT = 0.03
SAME_LIMIT, SAME_KIND, NAMES_IT = 1.9, 0.9, 0.5
KIND_CUES = {Kind.DOCUMENT: "enclosed", Kind.DISCRETION: "weighed"}


def basis(demand: Demand, kind: Kind, rulebook: Rulebook) -> list[Rule]:
    if says("habit", demand.whole):
        return []
    named, is_long = look_up(demand.whole, rulebook), len(rulebook.rules) > SHORT_LIST
    rules = named or ([hit.rule for hit in search(rulebook, demand.whole, SHORT_LIST)] if is_long else rulebook.rules)
    ranked = sorted(zip(_fits(demand, kind, rules), rules, strict=True), key=lambda pair: -pair[0])
    if named:
        return [ranked[0][1]]
    if kind is Kind.DOCUMENT:
        ranked = [(fit + NAMES_IT, rule) for fit, rule in ranked if _names_attachment(rule, demand)]
    if not ranked:
        return []
    (fit, best), (enough, lead) = ranked[0], IN_LONG_RULES if is_long else IN_SHORT_RULES
    rival = next((fit for fit, rule in ranked if _family(rule) is not _family(best)), 0.0)
    alone = not is_long and fit >= max(ENOUGH_ALONE, rival * 2)
    return [best] if (alone or fit >= max(enough, rival * lead)) and _bears_out(best, _limit(demand)) else []


def full_text(rule: Rule) -> str:
    return f"{full_text(rule.lead_in)} {rule.text}" if rule.lead_in else rule.text


def requirement_in(rule: Rule) -> str:
    """The rule's first sentence that asks something of the applicant before the decision."""
    if says("framing", rule.heading) or says("defining", full_text(rule)):
        return ""
    demands = (sentence for sentence in sentences(full_text(rule)) if says("required", sentence))
    return next((sentence for sentence in demands if not says("offices_part", sentence)), "")


def _bears_out(rule: Rule, limit: Limit | None) -> bool:
    """A limit that the rule says nothing of is her own addition."""
    return limit is None or _states(rule, limit) or _states_another(rule, limit)


def _names_attachment(rule: Rule, demand: Demand) -> bool:
    attachment = attachment_of(demand)
    kinds = [cue("preposition").split(name)[0] for name in cue("either").split(attachment)]
    return any(names.coverage(kind, rule.text) >= 0.5 for kind in kinds) or names.coverage(attachment, rule.text) > 0.5


def _limit(demand: Demand) -> Limit | None:
    return next((limit for part in parts(demand.main) for limit in limits(part)), None)


def _fits(demand: Demand, kind: Kind, rules: Sequence[Rule]) -> list[float]:
    query, limit = f"{demand.branch} {demand.main}", _limit(demand)
    own = Texts([rule.text for rule in rules]).scores(query)
    wider = Texts([f"{rule.heading} {full_text(rule)}" for rule in rules]).scores(demand.whole)
    spelled = Index(f"{rule.heading} {rule.text}" for rule in rules).scores(query)
    return [
        (0.6 * narrow + 0.4 * wide + SPELLING_WEIGHT * letters + _signs(rule, kind, limit)) * _weight(rule)
        for rule, narrow, wide, letters in zip(rules, own, wider, spelled, strict=True)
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
    """The same figure, and not of something else: «tre møter» is not «tre uker»."""
    same = [value for value in values.find(rule.text) if _plain(value) == _plain(limit.value)]
    hers = "".join(limit.after.split()[:1])
    if limit.value.kind is not values.Kind.NUMBER or not terms(hers):
        return bool(same)
    theirs = ["".join(rule.text[value.span[1] :].split()[:1]) for value in same]
    return any(says("measure", word) == says("measure", hers) for word in theirs)


def _plain(value: values.Value) -> object:
    """A rule gives its deadline without a year."""
    day = value.value
    return values.DayOfYear(day.month, day.day) if isinstance(day, date) else day


def _states_another(rule: Rule, limit: Limit) -> bool:
    """The same sort of limit with another figure is still the basis, and the difference is shown to her."""
    return any(_sort(other) == _sort(limit) for other in limits(rule.text))


def _sort(limit: Limit) -> str:
    if limit.value.kind is not values.Kind.NUMBER:
        return "share" if limit.value.kind is values.Kind.PERCENTAGE else "day"
    return "money" if says("currency", f"{limit.before} {limit.after}") else "".join(limit.after.split()[:1])[:3]
