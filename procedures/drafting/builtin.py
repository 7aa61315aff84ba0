"""Drafts a checklist from her description, with no model."""

from collections.abc import Iterator
from datetime import datetime

from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import spelled_out, terms
from lynus.values.finding import OSLO
from procedures.checks import RECEIVED, DateCheck
from procedures.drafting.attachments import attachment_of
from procedures.drafting.basis import basis, requirement_in
from procedures.drafting.bounds import limits
from procedures.drafting.calculations import YEAR, Calendar, check_of
from procedures.drafting.clauses import BRACKETS, Demand
from procedures.drafting.questions import question
from procedures.drafting.sentences import COMMENTS, pieces, sentences
from procedures.steps import Kind, Step, WhenFact
from regulations.rulebook import Rule, Rulebook

TITLE_LENGTH = 80


def steps(description: str, rulebook: Rulebook) -> tuple[Step, ...]:
    demands = list(_demands(description))
    calendar = calendar_of(description, rulebook)
    drafted: list[Step] = []
    for source, demand, signalled in demands:
        step = step_of(demand, calendar).model_copy(update={"id": str(len(drafted) + 1), "source": source})
        rules = basis(demand, step.kind, rulebook)
        if signalled or (rules and requirement_in(rules[0])):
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
    kind = kind or (Kind.DOCUMENT if attachment else Kind.CALCULATION if check else Kind.CONDITION)
    return Step(
        id="",
        question=question(demand, kind, attachment, check),
        kind=kind,
        check=check,
        attachment=attachment,
        applies=_when(demand.branch),
    )


def calendar_of(description: str, rulebook: Rulebook) -> Calendar:
    """A date with no year is in the year of her title, or else the latest of this year and the rules' first."""
    in_force = [edition.in_force.year for edition in rulebook.editions.values() if edition.in_force]
    titled = YEAR.findall(description.strip().partition("\n")[0][:TITLE_LENGTH])
    year = int(titled[0]) if titled else max([datetime.now(OSLO).year, *in_force])
    checks = [check_of(demand, Calendar(year)) for _, demand, _ in _demands(description)]
    deadlines = {check.bounds[-1].limit for check in checks if isinstance(check, DateCheck) and check.value == RECEIVED}
    return Calendar(year, deadlines.pop() if len(deadlines) == 1 else None)


def _demands(description: str) -> Iterator[tuple[str, Demand, bool]]:
    """Each piece that may be a step, and whether its own words say so."""
    found, lead_in = pieces(description), ""
    for piece, following in zip(found, [*found[1:], None], strict=False):
        is_heading = len(piece.text.split()) < 3 or piece.text.endswith(":")
        if not piece.listed or piece.text.endswith(":"):
            lead_in = piece.text if is_heading and following and following.listed else ""
        text = _under(lead_in, piece.text) if piece.listed else piece.text
        if (lead_in == piece.text or len(text.split()) == 1) and not limits(piece.text):
            continue
        signalled = _is_signalled(spelled_out(text))
        plausible = (piece.listed or (text.endswith(".") and not says("chatter", text))) and not says("usually", text)
        if signalled or (plausible and terms(text)):
            yield piece.text, Demand.of(text), signalled


def _under(lead_in: str, item: str) -> str:
    """An item, with what its list's heading says of all the items."""
    if (verb := cue("attached").search(lead_in)) and not says("modal", item):
        item = f"{verb[0]} {item}"
    if cue("only_for").match(lead_in) or cue("if").match(lead_in):
        return f"{lead_in.rstrip(':')}: {item}"
    return f"{item} ({lead_in})" if any(says(name, lead_in) for name in COMMENTS) else item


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
