"""The gate: holds what an agent claims against what it was shown. Nothing else makes a proposal."""

from dataclasses import dataclass

from cases.agents import attachments, facts, ids, prose
from cases.agents.answers import Answer, Shown, Task
from cases.agents.application import Passage, Role
from cases.agents.results import Fault, Grounded, Rejected, Withheld
from procedures.steps import Kind, Outcome, WhenFact
from regulations.rulebook import Rule

_EXCERPTED = "Saken er for lang til å leses samlet, så bare avsnittene som ser ut til å gjelde steget, er lest."
_OWN_PRACTICE = "Steget har ingen hjemmel, så Lynus foreslår ikke noe utfall."
_OWN_WORK = "Dette vurderer du selv, så Lynus foreslår ikke noe utfall."
_NOT_FOUND = "Lynus fant ikke det steget spør etter, men kan ikke si at det mangler."


@dataclass(frozen=True)
class _Sources:
    rules: list[Rule]
    evidence: list[Passage]


def ground(answer: Answer, shown: Shown) -> Grounded | Withheld:
    try:
        return _restrained(_checked(answer, shown), shown)
    except Rejected as rejected:
        return Withheld(rejected.fault)


def _checked(answer: Answer, shown: Shown) -> Grounded:
    if not answer.complete:
        raise Rejected(Fault.UNFINISHED)
    task, step = shown.task, shown.task.step
    reasoning, *missing = (ids.bracketed(prose.cleaned(text)) for text in (answer.reasoning, *answer.missing))
    missing = [text for text in missing if text]
    written = ids.within(" ".join([reasoning, *missing]))
    passages = [*answer.evidence, *(fact.passage for fact in answer.facts)]
    listed = _Sources(ids.rules(answer.rules, shown), ids.passages(passages, shown))
    cited = _Sources(ids.rules([*answer.rules, *written["R"]], shown), ids.passages([*passages, *written["A"]], shown))
    branched_off = answer.outcome is Outcome.NOT_APPLICABLE and isinstance(step.applies, WhenFact)
    if step.kind is Kind.CALCULATION and not branched_off:
        absent = bool(missing) or (answer.outcome is Outcome.MISSING_INFORMATION and not answer.facts)
        return facts.calculated(answer.facts, listed.evidence, shown, said_missing=absent)
    facts.check_values(answer.facts, shown)
    prose.check([reasoning, *missing], cited.rules, cited.evidence, task)
    if answer.outcome and step.may_get_outcome:
        _check_outcome(answer.outcome, listed, task, said_missing=bool(missing))
    return Grounded(
        outcome=answer.outcome,
        reasoning=reasoning,
        rules=tuple(rule.number for rule in cited.rules),
        evidence=tuple(passage.number for passage in cited.evidence),
        missing=tuple(missing),
    )


def _check_outcome(outcome: Outcome, sources: _Sources, task: Task, *, said_missing: bool) -> None:
    step = task.step
    if not any(part.place in step.basis for rule in sources.rules for part in prose.with_lead_ins(rule)):
        raise Rejected(Fault.NO_BASIS)
    if outcome is Outcome.MISSING_INFORMATION:
        return
    if said_missing or (outcome is Outcome.NOT_APPLICABLE and not isinstance(step.applies, WhenFact)):
        raise Rejected(Fault.WRONG_OUTCOME)
    if step.kind is Kind.DOCUMENT and outcome is Outcome.NOT_MET:  # an absent attachment can still be sent
        raise Rejected(Fault.WRONG_OUTCOME)
    evidence = [passage for passage in sources.evidence if _can_be_evidence(passage, task)]
    if not evidence:
        raise Rejected(Fault.NO_EVIDENCE)
    if step.kind is Kind.DOCUMENT and outcome is Outcome.MET and not attachments.among(evidence, task):
        raise Rejected(Fault.NO_ATTACHMENT)


def _can_be_evidence(passage: Passage, task: Task) -> bool:
    """The name of a file that nobody has read shows nothing, except that a picture is attached."""
    if passage.role is not Role.FILE:
        return True
    file = task.application.file_of(passage)
    return bool(file.blocks) or (task.step.kind is Kind.DOCUMENT and file.media_type.startswith("image/"))


def _restrained(result: Grounded, shown: Shown) -> Grounded:
    """Takes away an outcome that is not Lynus's to propose, together with the words that argued for it."""
    step, outcome, said = shown.task.step, result.outcome, [result.reasoning]
    unread = [f"«{ids.defused(file.name)}»" for file in shown.task.application.files if not file.wholly_read]
    if outcome is Outcome.MISSING_INFORMATION and (unread or shown.excerpted):
        outcome, said = None, [_NOT_FOUND]
        if unread:
            said.append(f"Lynus har ikke fått lest alt i {' og '.join(unread)}. Se selv der.")
    if outcome and not step.may_get_outcome:
        arithmetic = said if result.findings or (step.check and result.missing) else []
        outcome, said = None, [*arithmetic, _OWN_WORK if step.basis else _OWN_PRACTICE]
    if shown.excerpted:
        said.append(_EXCERPTED)
    missing = result.missing if outcome is Outcome.MISSING_INFORMATION else ()
    reasoning = " ".join(said).strip()
    return result.model_copy(
        update={"outcome": outcome, "reasoning": reasoning, "missing": missing, "excerpted": shown.excerpted}
    )
