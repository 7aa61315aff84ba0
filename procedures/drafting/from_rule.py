"""Fills in from a step's rule what her own sentence leaves open: regulations are worded more plainly than notes."""

from lynus import values
from lynus.norwegian import names
from lynus.norwegian.cues import cue, says
from procedures.checks import Check, DateCheck, NumberCheck, Operator, ShareCheck, SpanCheck
from procedures.drafting.agreement import figure, figures
from procedures.drafting.attachments import attachment_of
from procedures.drafting.bounds import limits
from procedures.drafting.calculations import check_of
from procedures.drafting.clauses import Demand, parts
from procedures.drafting.requirements import full_text
from procedures.drafting.sentences import sentences
from procedures.drafting.times import Calendar
from procedures.steps import Kind
from regulations.rulebook import Rule

Limited = NumberCheck | DateCheck | ShareCheck | SpanCheck


def kind_from(rule: Rule, demand: Demand) -> Kind | None:
    """The rule gives the work to the office, and her sentence asks nothing of the applicant."""
    if says("modal", demand.main):
        return None
    if says("by_the_office", rule.text) and (len(sentences(rule.text)) == 1 or says("myself", demand.whole)):
        return Kind.MANUAL
    return Kind.DISCRETION if says("weighed", rule.text) else None


def attachment_from(rule: Rule, demand: Demand) -> str:
    """The paper that the rule asks for, when she names it too."""
    named = attachment_of(Demand.of(sentences(full_text(rule))[0]))
    is_plain = demand.understood and not limits(demand.main) and not says("denial", parts(demand.main)[0])
    return (
        named
        if named and is_plain and says("known_paper", named) and names.holds(names.head(named), demand.main)
        else ""
    )


def branch_from(rule: Rule) -> str:
    """Whom the rule is for, when it is for some applicants only."""
    return Demand.of(rule.text).branch if len(sentences(rule.text)) == 1 else ""


def check_from(rule: Rule, demand: Demand, hers: Check | None, calendar: Calendar) -> Check | None:
    """Her own check, unless the rule says the same limit in words that are better understood."""
    stated = figures(demand.main)
    same = [s for s in sentences(full_text(rule)) if (figures(s) & stated if stated else _is_implied(demand, s))]
    ruled = check_of(Demand.of(same[0]), calendar) if len(same) == 1 else None
    if not isinstance(hers, Limited):
        return hers or (ruled if isinstance(ruled, Limited) and _adds_nothing(demand, same[0]) else None)
    if not isinstance(ruled, Limited) or [b.limit for b in hers.bounds] != [b.limit for b in ruled.bounds]:
        return None if _only_asks(demand) else hers
    if _is_lower(hers) == _is_lower(ruled):
        return ruled if _is_plainer(ruled, hers) and not says("an_extra", demand.branch) else hers
    if _only_asks(demand):
        return ruled if says("modal", same[0]) else None
    return hers if any(says(name, demand.main) for name in ("modal", "far_reaching", "at_least")) else None


def _only_asks(demand: Demand) -> bool:
    """«Er inntekten over 500 000?» does not say whether yes or no is the right answer."""
    found = [limit for part in parts(demand.main) for limit in limits(part)]
    asks = says("asks_whether", demand.whole) and not says("modal", demand.main) and not says("refusal", demand.whole)
    return asks and any(cue("either_way").fullmatch(limit.words) for limit in found)


def _is_implied(demand: Demand, sentence: str) -> bool:
    """«Innen fristen» leaves the date to the rule."""
    return (
        says("deadline", demand.main)
        and says("arrival", demand.main)
        and any(value.kind is not values.Kind.NUMBER for value in values.find(sentence))
    )


def _adds_nothing(demand: Demand, sentence: str) -> bool:
    """She has no exception, alternative or further limit that the rule's check would leave out."""
    hers = {figure(limit.value) for part in parts(demand.main) for limit in limits(part)}
    return (
        demand.understood
        and not says("exclusion", demand.whole)
        and not says("either", parts(demand.main)[0])
        and hers <= figures(sentence)
    )


def _is_lower(check: Limited) -> bool:
    return check.bounds[0].operator in (Operator.AT_LEAST, Operator.MORE_THAN)


def _is_plainer(ruled: Check, hers: Check) -> bool:
    """It knows what sort of thing is measured, where hers has only the words that stood near the figure."""
    if not isinstance(hers, NumberCheck):
        return False
    if not isinstance(ruled, NumberCheck):
        return True
    known = [
        any(says(role, check.value.label) for role in ("applied", "personal", "total_cost")) for check in (ruled, hers)
    ]
    return (bool(ruled.unit) and not hers.unit) or (
        known[0] and not known[1] and not says("per_applicant", ruled.value.label)
    )
