"""Making a procedure from a description, and changing its text, its models and its settings."""

from collections.abc import Iterable, Mapping, Sequence
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from lynus.accounts.models import Role, Unit, User
from lynus.audit import log
from lynus.providers.calls import Choice, Purpose
from lynus.providers.catalogue import open_model
from lynus.refusal import Refusal
from procedures.drafting import draft, require_description
from procedures.editing import fingerprint, new_id, owning, require_seen, store
from procedures.models import Note, Procedure, as_data
from procedures.redrafting import reattached, redrafted, rewordings
from procedures.scanning import require_clean
from procedures.setups import renumbered, with_ids
from procedures.steps import Step
from regulations.editions import rulebook_of
from regulations.models import Edition
from regulations.rulebook import Rulebook

CREATED = log.Action("procedure.created", "%(who)s opprettet rutinen med %(steps)s steg.")
DESCRIBED = log.Action("procedure.described", "%(who)s endret navnet eller beskrivelsen.")
REDRAFTED = log.Action("procedure.redrafted", "%(who)s endret beskrivelsen og oppdaterte stegene.")
MODELS_CHOSEN = log.Action("procedure.models_chosen", "%(who)s endret hvem som lager forslagene.")
LETTERS_SET = log.Action("procedure.letters_set", "%(who)s endret målform eller klageinstans.")
REVIEW_ON = log.Action("procedure.second_review_on", "%(who)s slo på totrinnskontroll.")
REVIEW_OFF = log.Action("procedure.second_review_off", "%(who)s slo av totrinnskontroll.")


def create_procedure(
    unit: Unit, title: str, description: str, editions: Iterable[Edition], *, by: User, model: Choice | None = None
) -> Procedure:
    """Drafts the steps, with `model` or the built-in drafter. The same model will propose on them."""
    by.require(unit, Role.PROCEDURE_OWNER)
    editions = list(editions)
    procedure = Procedure(unit=unit, title=title, description=description)
    procedure.model_data = {"model": model.model_dump()} if model else {}
    steps = _draft(description, rulebook_of(editions), unit, model, procedure.pk)
    procedure.drafted_data = as_data(steps)
    return adopt(procedure, editions, steps, by=by)


@transaction.atomic
def adopt(procedure: Procedure, editions: Sequence[Edition], steps: tuple[Step, ...], *, by: User) -> Procedure:
    """Saves a new procedure with steps that are already written, such as those of a checklist file."""
    by.require(procedure.unit, Role.PROCEDURE_OWNER)
    require_usable(editions, procedure.unit)
    steps, procedure.steps_made = renumbered(steps), len(steps)
    procedure.save()
    procedure.editions.set(editions)
    store(procedure, list(steps))
    for step in steps:
        for text in step.notes:
            require_clean(text)
            now, source = timezone.now(), "Fulgte med sjekklisten"
            procedure.notes.create(
                step=step.id, sort=Note.Sort.RULE, text=text, source=source, written=now, approved=now, by=by
            )
    log.record(CREATED, procedure, by=by, steps=len(steps))
    return procedure


def require_usable(editions: Sequence[Edition], unit: Unit) -> None:
    if not editions or any(edition.regulation.unit_id != unit.pk for edition in editions):
        raise Refusal("Velg minst ett av enhetens regelverk.")
    if len({edition.regulation_id for edition in editions}) < len(editions):
        raise Refusal("Velg bare én utgave av hvert regelverk.")


def _draft(text: str, rulebook: Rulebook, unit: Unit, choice: Choice | None, procedure_id: UUID) -> tuple[Step, ...]:
    model = open_model(unit, choice, Purpose(procedure=str(procedure_id))) if choice else None
    steps = renumbered(draft(text, rulebook, model).steps)
    return tuple(step.model_copy(update={"source": " ".join(step.source.split())}) for step in steps)


def text_seen(procedure: Procedure) -> str:
    return fingerprint(procedure.title, procedure.description)


def describe(procedure: Procedure, title: str, description: str, *, by: User, seen: str | None = None) -> None:
    """Mends the text alone. Each step follows its sentence, and the set-up stays the same."""
    require_description(description)
    with owning(procedure, by):
        require_seen(seen, text_seen(procedure))
        reworded = rewordings(procedure.description, description)
        procedure.title, procedure.description = title, description
        procedure.drafted_data = as_data(reattached(procedure.drafted, reworded))
        store(procedure, reattached(procedure.steps, reworded))
        log.record(DESCRIBED, procedure, by=by)


def redraft(procedure: Procedure, title: str, description: str, *, by: User, seen: str | None = None) -> list[int]:
    """Drafts the new and changed sentences. Gives the positions of their steps where her own edits were kept."""
    by.require(procedure.unit, Role.PROCEDURE_OWNER)
    fresh = _draft(description, procedure.rulebook, procedure.unit, procedure.model, procedure.pk)
    with owning(procedure, by):
        require_seen(seen, text_seen(procedure))
        fresh = with_ids(fresh, {step.id: new_id(procedure) for step in fresh})
        noted = set(procedure.notes.filter(superseded=None).values_list("step", flat=True))
        texts = procedure.description, description
        steps, drafted = redrafted(procedure.steps, procedure.drafted, fresh, texts, noted)
        before = {step.source for step in procedure.steps}
        procedure.title, procedure.description, procedure.drafted_data = title, description, as_data(drafted)
        store(procedure, steps)
        log.record(REDRAFTED, procedure, by=by)
    return [n for n, step in enumerate(steps, 1) if step.source not in before and step not in drafted]


def models_seen(procedure: Procedure) -> str:
    return fingerprint(procedure.model_data)


def choose_models(
    procedure: Procedure,
    model: Choice | None,
    step_models: Mapping[str, Choice | None],
    *,
    second_reader: bool = False,
    by: User,
    seen: str | None = None,
) -> None:
    """None is the built-in agent. A step that is not in `step_models` uses `model`."""
    with owning(procedure, by):
        require_seen(seen, models_seen(procedure))
        procedure.model_data = {
            "model": model and model.model_dump(),
            "step_models": {step: chosen and chosen.model_dump() for step, chosen in step_models.items()},
            "second_reader": second_reader,
        }
        procedure.save()
        log.record(MODELS_CHOSEN, procedure, by=by)


def settings_seen(procedure: Procedure) -> str:
    return fingerprint(procedure.language, procedure.appeal_body, procedure.second_review)


def change_settings(
    procedure: Procedure, *, language: str, appeal_body: str, second_review: bool, by: User, seen: str | None = None
) -> None:
    """These take effect at once, with no new version."""
    with owning(procedure, by):
        require_seen(seen, settings_seen(procedure))
        changes = {
            LETTERS_SET: (language, appeal_body) != (procedure.language, procedure.appeal_body),
            REVIEW_ON if second_review else REVIEW_OFF: second_review != procedure.second_review,
        }
        procedure.language, procedure.appeal_body, procedure.second_review = language, appeal_body, second_review
        procedure.save()
        for action in filter(changes.get, changes):
            log.record(action, procedure, by=by)
