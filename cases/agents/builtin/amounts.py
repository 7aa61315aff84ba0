"""The parts that sums of money play in an application: applied for, cost, own funds, income, wealth."""

import re

from cases.agents.application import Application
from cases.agents.builtin import labels
from cases.agents.builtin.mentions import Found, Mention, content, is_own, own
from lynus.norwegian import names
from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import terms

CLAUSE = re.compile(r"[.,;()]| men ")
ROLES = ("applied", "own_funds", "wealth", "income", "whole_cost")
OTHER_SORTS = (*ROLES, "total_cost", "past", "from_others")


def role_named(name: str) -> str:
    """The role that her name for an amount gives it, when the name is little else."""
    role = next((role for role in ROLES if says(role, name)), "")
    if not role and cue("cost_word").fullmatch(without("neutral", cue("preposition").split(name)[0])):
        return "whole_cost"
    return role


def as_applied_for(mention: Mention) -> float:
    lead = f"{mention.label}: {mention.before}"
    if says("past", lead) or says("from_others", lead):
        return 0.0
    if mention.is_field and says("applied", lead):
        return 1.0
    if mention.is_field and _is_made_of("grant_words", "grant_fillers", mention.label):
        return 0.7
    asks = cue("asks_for_sum").search(mention.sentence[: mention.position])
    return 1.0 if asks and not says("from_others", asks[0]) else 0.0


def _is_made_of(words: str, fillers: str, label: str) -> bool:
    """It holds one of the words, and nothing that could make it a name for something else."""
    section, _, own = labels.bare(label).rpartition(" – ")
    said = own if says("section", section) else f"{section} {own}"
    return says(words, said) and not terms(without("neutral", without(fillers, without(words, said))))


def as_role(role: str, mention: Mention, *, own: bool) -> float:
    """How plainly the words around an amount give it the role, whatever she calls it."""
    lead = f"{mention.label} {mention.before}".strip()
    others = [other for other in ROLES if other != role and says(other, lead)]
    if not role or (others and role == "whole_cost"):
        return -1.0
    if role == "whole_cost":
        plain = without("total", without("with_tax", without("without_tax", without("currency", lead))))
        if not own and (says("to_pay", lead) or (says("total", lead) and not names.subject(plain))):
            return 0.5
        taxed = without("currency", mention.after)
        if own and says("comes_to", lead) and (cue("with_tax").match(taxed) or cue("without_tax").match(taxed)):
            return 0.8  # only a price is given with or without VAT
        if own and mention.is_field and _is_made_of("cost_word", "cost_fillers", mention.label):
            return 0.8
    return (0.8 if own else 0.4) if says(role, lead) or (not others and says(role, mention.after)) else -1.0


def is_something_else(role: str, name: str, mention: Mention) -> bool:
    """Its own words explain it, and as another thing than the one that is wanted."""
    sorts = {
        sort for sort in OTHER_SORTS if says(sort, mention.words) or (sort == "applied" and as_applied_for(mention))
    }
    sorts -= {"past"} if role == "income" else set()  # an income is always last year's
    mine = {role, "total_cost" if role == "whole_cost" else "", *(sort for sort in OTHER_SORTS if says(sort, name))}
    return bool(sorts) and not sorts & mine


def is_of_two(application: Application) -> bool:
    passages = own(application)
    told = any(says("second_adult", p.text) and not cue("nobody").match(content(p)) for p in passages)
    return told and not any(says("alone", content(passage)) for passage in passages)


def household(name: str, leading: list[Mention], stated: list[Mention], application: Application) -> Found | None:
    """A couple's total is the sum of a field for each, and never one person's figure alone. None for one person."""
    if not is_of_two(application):
        return None
    is_total = any(says("total", m.words) and is_own(m.passage, application) for m in leading)
    if not says("total", name):
        is_hers = says("own", name) and not any(says("relative", mention.sentence) for mention in leading)
        return (
            None if is_hers or (is_total and not says("own", name)) else Found(seen=tuple(m.passage for m in leading))
        )
    if is_total:
        return None
    fields = [m for m in stated if m.is_field and is_own(m.passage, application) and says("income", m.label)]
    each = [mention for mention in fields if not labels.contradicts(name, mention.label) and mention.value is not None]
    told = [m for m in stated if m.passage == leading[0].passage and not m.is_field]
    if _is_one_each(name, told):
        return Found(tuple(told))
    if len(each) == len({m.passage for m in each}) == 2 and any(says("second_adult", m.label) for m in each):
        return Found(tuple(each))
    return Found(seen=tuple(mention.passage for mention in (*each, *leading)))


def _is_one_each(name: str, told: list[Mention]) -> bool:
    """«Jeg tjente 300 000 og samboeren min 200 000», with no other amount beside them."""
    if len(told) != 2 or told[0].sentence != told[1].sentence or any(m.value is None for m in told):
        return False
    mine, theirs = told
    is_plain = not labels.contradicts(name, mine.sentence) and not says("open_ended", mine.sentence)
    return (
        is_plain and says("myself", mine.before) and not says("partner", mine.before) and says("partner", theirs.before)
    )


def own_funds(context: str, leading: list[Mention], stated: list[Mention], application: Application) -> Found | None:
    """Money and unpaid work are often given apart. The work counts where she or the rule says so."""
    cash = leading[0]
    file = application.file_of(cash.passage)
    work = [m for m in stated if says("own_labour", m.words) and application.file_of(m.passage) is file]
    money = [m for m in leading if m not in work and application.file_of(m.passage) is file]
    if not work or (len(work) == 1 and says("own_money", work[0].words)):
        return None
    parts = (*money[:1], work[-1])
    if len(money) != 1 or len({m.value for m in work}) > 1 or None in {m.value for m in parts}:
        return Found(seen=tuple(mention.passage for mention in (*leading, *work)))
    counts = any(says("own_labour", clause) and not says("denial", clause) for clause in CLAUSE.split(context))
    return Found(parts) if counts else Found(parts[:1], seen=(work[-1].passage,), rivals=(parts,))
