"""Drafts a checklist from her description, with no model."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import terms
from procedures.checks import RECEIVED, Check, DateCheck
from procedures.drafting.basis import basis
from procedures.drafting.bounds import limits
from procedures.drafting.calculations import YEAR, Calendar, check_of
from procedures.drafting.clauses import BRACKETS, Demand, name_in, parts
from procedures.drafting.sentences import pieces
from procedures.sentences import capitalised
from procedures.steps import Kind, Step, WhenFact
from regulations.rulebook import Rulebook


def steps(description: str, rulebook: Rulebook) -> tuple[Step, ...]:
    demands = list(_demands(description))
    calendar = calendar_of(description, rulebook)
    drafted: list[Step] = []
    for source, demand, signalled in demands:
        step = step_of(demand, calendar).model_copy(update={"id": str(len(drafted) + 1), "source": source})
        rules = basis(demand, step.kind, rulebook)
        if signalled or rules:
            drafted.append(step.model_copy(update={"basis": tuple(rule.place for rule in rules)}))
    return tuple(drafted)


def step_of(demand: Demand, calendar: Calendar) -> Step:
    """A step with no id, source or basis yet."""
    kind = _own_work(demand)
    attachment = "" if kind else _attachment(demand)
    check = None if kind or attachment else check_of(demand, calendar)
    return Step(
        id="",
        question=_question(demand, attachment, check),
        kind=kind or (Kind.DOCUMENT if attachment else Kind.CALCULATION if check else Kind.CONDITION),
        check=check,
        attachment=attachment,
        applies=WhenFact(fact=demand.branch[:1].lower() + demand.branch[1:]) if demand.branch else None,
    )


def calendar_of(description: str, rulebook: Rulebook) -> Calendar:
    """The round is for the latest year that she names; earlier ones are those of accounts and incomes."""
    in_force = [edition.in_force.year for edition in rulebook.editions.values() if edition.in_force]
    named = Counter(int(year) for year in YEAR.findall(description))
    year = max([*named, *in_force], default=None)
    checks = [check_of(demand, Calendar(year)) for _, demand, _ in _demands(description)]
    deadlines = {check.bounds[-1].limit for check in checks if _is_deadline(check)}
    deadline: date | None = deadlines.pop() if len(deadlines) == 1 else None
    return Calendar(deadline.year if deadline else year, deadline)


def _is_deadline(check: Check | None) -> bool:
    return isinstance(check, DateCheck) and check.value == RECEIVED


def _demands(description: str) -> Iterator[tuple[str, Demand, bool]]:
    """Each piece that may be a step, and whether its own words say so."""
    found, lead_in = pieces(description), ""
    for piece, following in zip(found, [*found[1:], None], strict=False):
        if piece.text.endswith(":") and following and following.listed:
            lead_in = piece.text
            continue
        lead_in = lead_in if piece.listed else ""
        text = piece.text
        if says("attached", lead_in) and not says("modal", text):
            text = f"{cue('attached').findall(lead_in)[0]} {text}"
        if following and not following.listed and cue("goes_on").match(following.text):
            text = f"{text} ({following.text})"
        signalled = _is_signalled(text)
        if (signalled or piece.listed) and terms(text) and not cue("goes_on").match(piece.text):
            yield piece.text, Demand.of(text), signalled


def _is_signalled(text: str) -> bool:
    plain = without("chatter", BRACKETS.sub("", text))
    if any(says(name, text) for name in ("discretion", "habit", "own_work")):
        return True
    return any(says(name, plain) for name in ("duty", "weighing", "attached")) or bool(limits(plain))


def _own_work(demand: Demand) -> Kind | None:
    if says("discretion", without("no_discretion", demand.whole)):
        return Kind.DISCRETION
    if says("own_work", without("asking_again", demand.whole)):
        return Kind.MANUAL
    return Kind.DISCRETION if says("weighing", demand.main) and not limits(demand.main) else None


def _attachment(demand: Demand) -> str:
    clause = next((part for part in parts(demand.main) if says("attached", part)), "")
    if not demand.understood or limits(clause) or says("denial", clause):
        return ""
    halves = [name_in(without("in_the_case", half)) for half in cue("attached").split(clause, maxsplit=1)]
    named = [half for half in halves if terms(half)]
    return named[-1 if says("documented", clause) else 0] if named else ""


def _question(demand: Demand, attachment: str, check: Check | None) -> str:
    if attachment:
        return f"Er {attachment} vedlagt?"
    clauses = parts(demand.main) or [demand.whole]
    last = next((n for n, clause in enumerate(clauses) if _is_signalled(clause)), 0)
    statement = demand.main[: demand.main.find(clauses[last]) + len(clauses[last])]
    if demand.branch and cue("modal").match(statement):
        lead = BRACKETS.sub("", demand.whole)
        statement = lead[: lead.find(statement)].rpartition(": ")[2] + statement
    return f"{capitalised(statement or demand.whole).rstrip('.?')}."
