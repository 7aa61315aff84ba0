"""Teaching by pointing: a reviewer shows where a value or an attachment is, and the owner is offered a hint."""

from collections.abc import Iterable

from django.db import transaction

from cases.agents.application import Application, Passage
from cases.agents.builtin import enclosures
from cases.agents.builtin.pointing import hint_from
from cases.inputs import application_of
from cases.models import Case
from cases.models.cases import UNDER_REVIEW
from cases.standing import standing_of
from lynus import values
from lynus.accounts.models import Role, User
from lynus.audit import log
from lynus.refusal import Refusal
from procedures import identifiers
from procedures.checks import RECEIVED
from procedures.computing import form, wanted
from procedures.hints import offer_hint
from procedures.models import HintOffer
from procedures.steps import Kind, Step

POINTED = log.Action("step.pointed", "%(who)s pekte på et sted i saken til steg %(step)s.")


def sought(step: Step) -> dict[str, str]:
    """What can be pointed at, as labels by name. An attachment has no name, and the date received is registered."""
    if step.kind == Kind.DOCUMENT:
        return {"": step.attachment}
    asked = wanted(step.check) if step.check else ()
    return {value.name: value.label for value in asked if value.name != RECEIVED.name}


def candidates(step: Step, application: Application, passages: Iterable[Passage]) -> set[int]:
    """Those of the passages that could be it: a file or a title, or a line with a value in it."""
    if not step.check:
        return {each.number for file in application.files for each in (file.passages[0], *enclosures.titles(file))}
    in_any_words = form(step.check) == "answer"
    return {p.number for p in passages if in_any_words or values.find(p.text) or identifiers.SHAPE.search(p.text)}


@transaction.atomic
def point(case: Case, step_id: str, passage: int, name: str, *, by: User) -> HintOffer | None:
    """Gives None where the place teaches nothing new, or nothing that may outlive the case."""
    case.enter(by, Role.REVIEWER, states=UNDER_REVIEW)
    step, application = standing_of(case).step(step_id), application_of(case)
    if name not in sought(step.step) or passage not in application.passages:
        raise Refusal("Steget eller dokumentene er endret siden du åpnet siden. Pek på nytt.")
    log.record(POINTED, case, by=by, step=step.position)
    hint = hint_from(step.step, application, passage, name or None)
    return offer_hint(case.version.procedure, step_id, hint, by=by) if hint else None
