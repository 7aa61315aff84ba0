"""Freezes a draft as a version, and puts it in use."""

from django.conf import settings
from django.utils import timezone

from lynus.accounts.models import User
from lynus.audit import log
from lynus.providers.catalogue import offers
from lynus.refusal import Refusal
from procedures.editing import owning, require_seen
from procedures.models import Procedure, ProcedureVersion
from procedures.setups import Checklist, Setup

PUBLISHED = log.Action("version.published", "%(who)s publiserte %(record)s.")
REPUBLISHED = log.Action("version.republished", "%(who)s tok %(record)s i bruk igjen.")


def draft_setup(procedure: Procedure) -> Setup:
    """What publishing would freeze, and what a trial of the draft runs under."""
    notes = list(procedure.notes.active())
    steps = tuple(
        step.model_copy(update={"notes": tuple(note.text for note in notes if note.step == step.id)})
        for step in procedure.steps
    )
    checklist = Checklist(steps=steps, editions=tuple(procedure.rulebook.editions))
    return Setup(checklist=checklist, **procedure.model_data)


def publish(procedure: Procedure, *, by: User, seen: str | None = None) -> ProcedureVersion:
    """`seen` is the checksum of the set-up on her screen. A set-up that was published before gets its old version."""
    with owning(procedure, by):
        setup = draft_setup(procedure)
        require_seen(seen, setup.checksum)
        _require_ready(procedure, setup)
        version = procedure.versions.filter(checksum=setup.checksum).first()
        if version is None:
            version = _freeze(procedure, setup, by)
            log.record(PUBLISHED, version, by=by)
        elif version != procedure.published:
            log.record(REPUBLISHED, version, by=by)
        procedure.published = version
        procedure.save()
    return version


def _require_ready(procedure: Procedure, setup: Setup) -> None:
    if not setup.checklist.steps:
        raise Refusal("Rutinen har ingen steg. Legg til minst ett før du publiserer.")
    proven = {offer.choice for offer in offers(procedure.unit) if offer.publishable or settings.DEMO}
    for model in sorted(setup.models - proven, key=str):
        raise Refusal(
            "%(model)s kan ikke brukes på ekte saker før den står i EØS eller på egne maskiner og har fullført en "
            "eksempelsak. Snakk med administratoren, eller velg en annen modell.",
            model=str(model),
        )


def _freeze(procedure: Procedure, setup: Setup, by: User) -> ProcedureVersion:
    return procedure.versions.create(
        number=procedure.versions.count() + 1,
        checksum=setup.checksum,
        checklist_checksum=setup.checklist.checksum,
        setup_data=setup.model_dump(mode="json"),
        edition_ids=sorted(str(edition.pk) for edition in procedure.editions.all()),
        at=timezone.now(),
        by=by,
    )
