"""The owner's changes to the steps of a draft."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from lynus import checksums
from lynus.accounts.models import Role, User
from lynus.audit import log
from lynus.refusal import Refusal
from procedures.models import Procedure
from procedures.steps import MOST_STEPS, Step, WhenOutcome

STEP_ADDED = log.Action("step.added", "%(who)s la til steg %(step)s.")
STEP_CHANGED = log.Action("step.changed", "%(who)s endret steg %(step)s.")
STEP_REMOVED = log.Action("step.removed", "%(who)s fjernet steg %(step)s.")
STEP_MOVED = log.Action("step.moved", "%(who)s flyttet steg %(step)s til plass %(place)s.")
SUGGESTION_DISMISSED = log.Action("suggestion.dismissed", "%(who)s avviste et forslag til endring.")
SUGGESTIONS_RESTORED = log.Action("suggestions.restored", "%(who)s hentet fram avviste forslag til endring.")


class Changed(Refusal):
    """What she was looking at has been changed meanwhile, by someone else or in another tab."""


def fingerprint(*shown: object) -> str:
    """A page sends this back as `seen`, to say what stood on her screen."""
    return checksums.of_json(shown)


def step_seen(step: Step) -> str:
    return fingerprint(step.model_dump(exclude={"notes"}))


def require_seen(seen: str | None, now: str) -> None:
    """Code that has shown nothing to anyone passes None."""
    if seen not in (None, now):
        raise Changed("Dette er endret i en annen fane eller av en annen. Se over det som står nå, og prøv igjen.")


@contextmanager
def owning(procedure: Procedure, by: User) -> Iterator[None]:
    """One change by the procedure's owner, made on the procedure as it is now."""
    with transaction.atomic():
        procedure.lock()
        by.require(procedure.unit, Role.PROCEDURE_OWNER)
        yield


def position_of(procedure: Procedure, step_id: str) -> int:
    """From 1, as people count."""
    for position, step in enumerate(procedure.step_data, 1):
        if step["id"] == step_id:
            return position
    raise Refusal("Steget er ikke lenger med i rutinen.")


def step_of(procedure: Procedure, step_id: str) -> Step:
    return procedure.steps[position_of(procedure, step_id) - 1]


def new_id(procedure: Procedure) -> str:
    procedure.steps_made += 1
    return str(procedure.steps_made)


def add_step(procedure: Procedure, step: Step, *, by: User) -> Step:
    """Puts it last, under an id of its own."""
    with owning(procedure, by):
        if any(other.model_copy(update={"id": step.id}) == step for other in procedure.steps):
            raise Refusal("Rutinen har dette steget allerede.")
        step = step.model_copy(update={"id": new_id(procedure)})
        store(procedure, [*procedure.steps, step])
        log.record(STEP_ADDED, procedure, by=by, step=len(procedure.steps))
    return step


def change_step(procedure: Procedure, step: Step, *, by: User, seen: str | None = None) -> None:
    with owning(procedure, by):
        stored = step_of(procedure, step.id)
        require_seen(seen, step_seen(stored))
        if step != stored:
            store(procedure, [step if other.id == step.id else other for other in procedure.steps])
            log.record(STEP_CHANGED, procedure, by=by, step=position_of(procedure, step.id))


def remove_step(procedure: Procedure, step_id: str, *, by: User, seen: str | None = None) -> None:
    with owning(procedure, by):
        position = position_of(procedure, step_id)
        require_seen(seen, step_seen(step_of(procedure, step_id)))
        store(procedure, [step for step in procedure.steps if step.id != step_id])
        log.record(STEP_REMOVED, procedure, by=by, step=position)


def move_step(procedure: Procedure, step_id: str, places: int, *, by: User) -> None:
    with owning(procedure, by):
        steps, position = list(procedure.steps), position_of(procedure, step_id)
        if 1 <= position + places <= len(steps):
            steps.insert(position + places - 1, steps.pop(position - 1))
            store(procedure, steps)
            log.record(STEP_MOVED, procedure, by=by, step=position, place=position + places)


def dismiss(procedure: Procedure, key: str, *, by: User) -> None:
    with owning(procedure, by):
        if key not in procedure.dismissed:
            procedure.dismissed.append(key)
            procedure.save()
            log.record(SUGGESTION_DISMISSED, procedure, by=by)


def restore_dismissed(procedure: Procedure, *, by: User) -> None:
    with owning(procedure, by):
        procedure.dismissed = []
        procedure.save()
        log.record(SUGGESTIONS_RESTORED, procedure, by=by)


def store(procedure: Procedure, steps: list[Step]) -> None:
    """The one way that steps are saved, so that no draft is ever unsound."""
    if len(steps) > MOST_STEPS:
        raise Refusal("En rutine kan ha høyst %(most)s steg. Del den i flere rutiner.", most=MOST_STEPS)
    places = {rule.place for rule in procedure.rulebook.rules}
    for position, step in enumerate(steps):
        if not places.issuperset(step.basis):
            raise Refusal("Hjemmelen står ikke i regelverket som rutinen bruker nå. Velg den på nytt.")
        if isinstance(step.applies, WhenOutcome) and step.applies.step not in [s.id for s in steps[:position]]:
            raise Refusal(
                "«%(question)s» bygger på et annet steg, som må stå foran det. Endre først når steget gjelder.",
                question=step.question,
            )
    procedure.steps = [step.with_fitting_hints() for step in steps]
    procedure.save()
