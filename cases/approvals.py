"""A person's approval of a step: the only way in which a step gets an outcome."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

from django.db import transaction

from cases.agents.application import Passage
from cases.models import Approval, Case, Proposal
from cases.models.cases import UNDER_REVIEW
from cases.runs.scheduling import schedule
from cases.standing import StepStanding, standing_of
from lynus.accounts.models import Role, User
from lynus.audit import log
from lynus.refusal import Refusal
from lynus.values import day, find, number, spell
from procedures.computing import Computed, compute, form, wanted
from procedures.steps import Kind, Outcome

APPROVED = log.Action("step.approved", "%(who)s godkjente forslaget til steg %(step)s.")
ASSESSED = log.Action("step.assessed", "%(who)s vurderte steg %(step)s selv.")

PLUS = " + "  # between the terms of a sum, in the field where she corrects it


@transaction.atomic
def approve(
    case: Case,
    step_id: str,
    outcome: Outcome,
    reasons: str = "",
    values: Mapping[str, str] | None = None,
    *,
    by: User,
    seen: str,
) -> Approval:
    case.enter(by, Role.REVIEWER, states=UNDER_REVIEW)
    step = standing_of(case).step(step_id)
    _require_as_seen(step, seen)
    corrected = corrections(step, values or {})
    computed = recomputed(step, corrected)
    if not reasons.strip():
        _require_no_reason_needed(step, outcome, computed)
    approval = Approval.objects.create(
        case=case,
        version=case.version,
        step_id=step_id,
        inputs=step.inputs,
        by=by,
        outcome=outcome.value,
        reasons=reasons.strip(),
        corrected=corrected,
        calculation=computed.reasoning if computed else "",
        proposal=_before_her(step),
        overrides=bool(proposed(step, None) and (corrected or outcome != proposed(step, None))),
        screen=on_screen(case),
    )
    log.record(APPROVED if approval.follows_proposal else ASSESSED, approval, by=by, step=step.position)
    schedule([standing_of(case)], following=step_id)
    return approval


def on_screen(case: Case) -> dict[str, Any]:
    """With the approval's version and proposal, this gives back all that she saw, and holds none of the text."""
    return {
        "documents": [str(pk) for pk in case.documents.values_list("pk", flat=True)],
        "received": str(case.received),
    }


def found_values(step: StepStanding) -> dict[str, str]:
    """The proposal's values as they stand in her fields, by name."""
    findings = step.proposal.grounded.findings if step.proposal and step.proposal.grounded else ()
    names = [value.name for value in wanted(step.step.check)] if step.step.check else []
    return {name: PLUS.join(_as_typed(step, f.value) for f in findings if f.name == name) for name in names}


def value_in(passage: Passage, step: StepStanding) -> str:
    """The one value of the right sort in a passage; where there are several, its words, for her to trim."""
    assert step.step.check
    text = passage.text.removeprefix(passage.block.label).lstrip(": ")
    sort = {"number": Decimal, "date": date}.get(form(step.step.check))
    found = {each.value for each in find(text) if sort and isinstance(each.value, sort)}
    return spell(only) if len(found) == 1 and (only := found.pop()) is not None else text[:200]


def _as_typed(step: StepStanding, value: str) -> str:
    assert step.step.check
    meaning = {"number": number, "date": day}.get(form(step.step.check), lambda _: None)(value)
    return value if meaning is None else spell(meaning)


def corrections(step: StepStanding, typed: Mapping[str, str]) -> dict[str, str]:
    found = found_values(step)
    return {name: text.strip() for name, text in typed.items() if name in found and text.split() != found[name].split()}


def recomputed(step: StepStanding, corrected: Mapping[str, str]) -> Computed | None:
    """The calculation on her values, which need no passage."""
    if not corrected or not step.step.check:
        return None
    given = {name: text.split("+") for name, text in (found_values(step) | dict(corrected)).items()}
    computed = compute(step.step.check, given)
    return computed if step.step.may_get_outcome else replace(computed, outcome=None)


def proposed(step: StepStanding, computed: Computed | None) -> Outcome | None:
    if computed:
        return computed.outcome
    proposal = _before_her(step)
    return Outcome(proposal.outcome) if proposal and proposal.outcome else None


def _before_her(step: StepStanding) -> Proposal | None:
    """Once she has asked for a new proposal, the old one is not shown, and so cannot be what she approves."""
    return None if step.job else step.proposal


def _require_as_seen(step: StepStanding, seen: str) -> None:
    if step.blocked:
        raise Refusal("Steget bygger på et tidligere steg. Godkjenn det først.")
    if seen != step.seen and step.approval:
        raise Refusal(
            "%(name)s har alt godkjent dette steget. Se vurderingen før du endrer den.", name=str(step.approval.by)
        )
    if seen != step.seen:
        raise Refusal("Steget er endret siden du åpnet det. Se over det på nytt før du godkjenner.")


def _require_no_reason_needed(step: StepStanding, outcome: Outcome, computed: Computed | None) -> None:
    if outcome == proposed(step, computed):
        return
    if proposed(step, computed):
        raise Refusal("Utfallet ditt er et annet enn forslaget. Skriv en kort begrunnelse.")
    if step.step.kind == Kind.DISCRETION:
        raise Refusal("Skjønn må begrunnes. Skriv hva du har lagt vekt på.")
    if outcome in (Outcome.NOT_MET, Outcome.MISSING_INFORMATION) and not computed:
        raise Refusal("Skriv kort hva som mangler eller ikke er oppfylt. Søkeren har krav på å få vite det.")
