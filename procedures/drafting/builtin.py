"""Drafts a checklist from her description, with no model."""

from collections import Counter
from collections.abc import Iterator
from datetime import date

from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import spelled_out, terms
from procedures.checks import RECEIVED, Check, DateCheck
from procedures.drafting.attachments import attachment_of
from procedures.drafting.basis import basis
from procedures.drafting.bounds import limits
from procedures.drafting.calculations import YEAR, Calendar, check_of
from procedures.drafting.clauses import BRACKETS, Demand
from procedures.drafting.questions import question
from procedures.drafting.sentences import pieces, sentences
from procedures.steps import Kind, Step, WhenFact
from regulations.rulebook import Rule, Rulebook


def steps(description: str, rulebook: Rulebook) -> tuple[Step, ...]:
    demands = list(_demands(description))
    calendar = calendar_of(description, rulebook)
    drafted: list[Step] = []
    for source, demand, signalled in demands:
        step = step_of(demand, calendar).model_copy(update={"id": str(len(drafted) + 1), "source": source})
        rules = basis(demand, step.kind, rulebook)
        if signalled or rules:
            drafted.append(_resting_on(step, rules[0]) if rules else step)
    return tuple(drafted)


def _resting_on(step: Step, rule: Rule) -> Step:
    """A rule that asks for an attachment from some applicants only lends its branch to a step that lacks one."""
    narrowed = step.kind is Kind.DOCUMENT and not step.applies and len(sentences(rule.text)) == 1
    branch = Demand.of(rule.text).branch if narrowed else ""
    return step.model_copy(update={"basis": (rule.place,), "applies": _when(branch) or step.applies})


def _when(branch: str) -> WhenFact | None:
    return WhenFact(fact=branch[:1].lower() + branch[1:]) if branch else None


def step_of(demand: Demand, calendar: Calendar) -> Step:
    """A step with no id, source or basis yet."""
    kind = _own_work(demand)
    attachment = "" if kind else attachment_of(demand)
    check = None if kind or attachment else check_of(demand, calendar)
    return Step(
        id="",
        question=question(demand, attachment),
        kind=kind or (Kind.DOCUMENT if attachment else Kind.CALCULATION if check else Kind.CONDITION),
        check=check,
        attachment=attachment,
        applies=_when(demand.branch),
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
        if cue("only_for").match(lead_in) or cue("if").match(lead_in):
            text = f"{lead_in} {text}"
        if following and not following.listed and cue("goes_on").match(following.text):
            text = f"{text} ({following.text})"
        signalled = _is_signalled(spelled_out(text))
        plausible = piece.listed or (text.endswith(".") and not says("chatter", text) and not says("usually", text))
        if (signalled or plausible) and terms(text) and not cue("goes_on").match(piece.text):
            yield piece.text, Demand.of(text), signalled


def _is_signalled(text: str) -> bool:
    plain = without("chatter", BRACKETS.sub("", text))
    if any(says(name, text) for name in ("discretion", "habit", "own_work")):
        return True
    limited = limits(plain) and not says("usually", plain)
    return any(says(name, plain) for name in ("duty", "weighing", "attached")) or bool(limited) or text.endswith("?")


def _own_work(demand: Demand) -> Kind | None:
    if says("discretion", without("no_discretion", demand.whole)):
        return Kind.DISCRETION
    if says("own_work", without("asking_again", demand.whole)):
        return Kind.MANUAL
    return Kind.DISCRETION if says("weighing", demand.main) and not limits(demand.main) else None
