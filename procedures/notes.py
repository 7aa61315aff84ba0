"""Practice notes. Anyone who handles cases may write one; it counts once the owner has approved it and published."""

from django.db import transaction
from django.utils import timezone

from lynus.accounts.models import Role, User
from lynus.audit import log
from lynus.refusal import Refusal
from procedures.editing import owning, position_of
from procedures.models import Note, Procedure
from procedures.scanning import require_clean

WRITERS = (Role.CASEWORKER, Role.REVIEWER, Role.DECISION_MAKER, Role.PROCEDURE_OWNER)
NOTE_WRITTEN = log.Action("note.written", "%(who)s skrev et praksisnotat til steg %(step)s.")
NOTE_APPROVED = log.Action("note.approved", "%(who)s godkjente et praksisnotat til steg %(step)s.")
NOTE_SUPERSEDED = log.Action("note.superseded", "%(who)s merket et praksisnotat som utgått.")


@transaction.atomic
def write_note(procedure: Procedure, step_id: str, sort: str, text: str, source: str, *, by: User) -> Note:
    procedure.lock()
    by.require(procedure.unit, *WRITERS)
    position = position_of(procedure, step_id)
    # A note is never deleted, and a version that holds it never changes.
    require_clean(f"{text}\n{source}")
    text, source = " ".join(text.split()), " ".join(source.split())
    note = procedure.notes.create(step=step_id, sort=sort, text=text, source=source, written=timezone.now(), by=by)
    log.record(NOTE_WRITTEN, note, by=by, step=position)
    return note


def approve_note(note: Note, *, by: User) -> None:
    with owning(note.procedure, by):
        if not Note.objects.waiting().filter(pk=note.pk).update(approved=timezone.now()):
            raise Refusal("Dette notatet er allerede behandlet.")
        note.refresh_from_db()
        log.record(NOTE_APPROVED, note, by=by, step=position_of(note.procedure, note.step))


def supersede_note(note: Note, reason: str, successor_text: str = "", *, by: User) -> None:
    """The successor, if she gives one, is approved at once."""
    with owning(note.procedure, by):
        note.refresh_from_db()
        if note.superseded:
            raise Refusal("Dette notatet er allerede behandlet.")
        require_clean(reason)
        if successor_text:
            note.successor = write_note(note.procedure, note.step, note.sort, successor_text, reason, by=by)
            approve_note(note.successor, by=by)
        note.superseded, note.reason = timezone.now(), " ".join(reason.split())
        note.save()
        log.record(NOTE_SUPERSEDED, note, by=by)
