"""Drafts a checklist from her description, with no model."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import spelled_out, terms
from lynus.values.finding import OSLO
from procedures.checks import RECEIVED, DateCheck
from procedures.drafting import from_rule
from procedures.drafting.attachments import attachment_of
from procedures.drafting.basis import bases
from procedures.drafting.bounds import limits
from procedures.drafting.calculations import check_of
from procedures.drafting.clauses import BRACKETS, Demand, uncapitalised
from procedures.drafting.questions import question
from procedures.drafting.sentences import COMMENTS, Piece, pieces
from procedures.drafting.signs import Candidate
from procedures.drafting.times import YEAR, Calendar
from procedures.steps import Kind, Step, WhenFact
from regulations.rulebook import Rule, Rulebook

TITLE_LENGTH = 80


def steps(description: str, rulebook: Rulebook) -> tuple[Step, ...]:
    found, calendar = list(_demands(description)), calendar_of(description, rulebook)
    rules = bases([Candidate(demand, step_of(demand, calendar), signalled) for _, demand, signalled in found], rulebook)
    kept = [
        (source, step_of(demand, calendar, rule))
        for (source, demand, signalled), rule in zip(found, rules, strict=True)
        if (signalled and (rule or _is_of_the_case(demand))) or (rule and _asks(rule, demand))
    ]
    return tuple(step.model_copy(update={"id": str(n), "source": source}) for n, (source, step) in enumerate(kept, 1))


def _asks(rule: Rule, demand: Demand) -> bool:
    return not says("offices_part", rule.text) and not says("meeting", demand.whole)


def _is_of_the_case(demand: Demand) -> bool:
    """«Bilen må bestilles dagen før» is worded as a demand, but it is the office's own housekeeping."""
    if any(says(name, demand.whole) for name in (*COMMENTS, "attached", "the_applicant", "weighing")):
        return True
    return not says("chatter", demand.whole) and not says("errand", demand.whole)


def _when(branch: str) -> WhenFact | None:
    return WhenFact(fact=uncapitalised(branch)) if branch else None


def step_of(demand: Demand, calendar: Calendar, rule: Rule | None = None) -> Step:
    """A step with no id or source yet."""
    kind = _own_work(demand)
    attachment = "" if kind else attachment_of(demand)
    check = None if kind or attachment else check_of(demand, calendar)
    if rule and not kind and not attachment:
        check = from_rule.check_from(rule, demand, check, calendar)
        attachment = "" if check else from_rule.attachment_from(rule, demand)
        kind = None if check or attachment else from_rule.kind_from(rule, demand)
    kind = kind or (Kind.DOCUMENT if attachment else Kind.CALCULATION if check else Kind.CONDITION)
    return Step(
        id="",
        question=question(demand, kind, attachment, check),
        kind=kind,
        basis=(rule.place,) if rule else (),
        check=check,
        attachment=attachment,
        applies=_when(demand.branch or (from_rule.branch_from(rule) if rule and attachment else "")),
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
    found, lead_in, announced = pieces(description), "", ""
    first, _, rest = description.strip().partition("\n")
    title = first if rest and len(first) <= TITLE_LENGTH and not first.rstrip().endswith(".") else ""
    for piece, following in zip(found, [*found[1:], None], strict=False):
        is_heading = piece.text.endswith(":") or (len(piece.text.split()) < 3 and not piece.listed)
        if is_heading or not (piece.listed or piece.runs_on):
            lead_in = piece.text if is_heading and following and following.listed else ""
        text = _under(lead_in, piece.text) if piece.listed else piece.text
        text = f"{text} ({announced})" if announced and piece.runs_on else text
        announced = piece.text if _announces_a_habit(piece.text) and following and following.runs_on else ""
        if (announced or lead_in == piece.text or len(text.split()) == 1) and not limits(piece.text):
            continue
        signalled = _is_signalled(spelled_out(text))
        is_title = piece.text in title and not piece.listed
        plausible = not (is_title or says("chatter", text) or says("usually", text)) and len(terms(text)) > 1
        is_item = piece.listed and not is_title and len(terms(text)) > (not lead_in) and not says("chatter", text)
        if (signalled or plausible or is_item) and not says("letterhead", text):
            yield (
                piece.text,
                _following(Demand.of(text), piece.earlier, lead_in),
                signalled or (is_item and not _heads(piece, following)),
            )


def _following(demand: Demand, earlier: str, lead_in: str) -> Demand:
    """The second half of a sentence is for the same applicants as the first, and as much her own practice."""
    if not earlier:
        return demand
    first = Demand.of(_under(lead_in, earlier))
    habit = cue("habit").search(first.whole)
    whole = f"{demand.whole} ({habit[0]})" if habit else demand.whole
    return replace(demand, whole=whole, branch=demand.branch or first.branch)


def _announces_a_habit(text: str) -> bool:
    """«Så en ting som ikke står i forskriften.» demands nothing itself."""
    demands = limits(text) or any(says(name, text) for name in ("modal", "attached", "requiring"))
    return says("habit", text) and not demands


def _heads(piece: Piece, following: Piece | None) -> bool:
    """A numbered heading has few words, and text under it."""
    return len(piece.text.split()) < 4 and bool(
        following and not piece.text.endswith(".") and (not following.listed or following.text.endswith("."))
    )


def _under(lead_in: str, item: str) -> str:
    """An item, with what its list's heading says of all the items."""
    if (verb := cue("attached").search(lead_in)) and not says("modal", item):
        item = f"{verb[0]} {item}"
    if cue("case_heading").match(lead_in):
        return f"{lead_in.rstrip(':')}: {item}"
    return f"{item} ({lead_in})" if any(says(name, lead_in) for name in COMMENTS) else item


def _is_signalled(text: str) -> bool:
    plain = without("chatter", BRACKETS.sub("", text))
    if any(says(name, text) for name in COMMENTS):
        return True
    limited = limits(plain) and not says("usually", plain)
    asks = text.endswith("?") and not says("chatter", text)
    return any(says(name, plain) for name in ("duty", "weighing", "attached")) or bool(limited) or asks


def _own_work(demand: Demand) -> Kind | None:
    if says("discretion", without("no_discretion", demand.whole)):
        return Kind.DISCRETION
    if says("own_work", without("asking_again", demand.whole)):
        return Kind.MANUAL
    return Kind.DISCRETION if says("weighing", demand.main) and not limits(without("weighing", demand.main)) else None
