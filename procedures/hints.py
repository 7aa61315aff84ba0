"""Teaching by pointing: a reviewer offers a label or a title as a hint, and the owner takes it or leaves it."""

from django.db import transaction

from lynus.accounts.models import Role, User
from lynus.audit import log
from lynus.refusal import Refusal
from procedures.editing import owning, position_of, step_of, store
from procedures.models import HintOffer, Procedure
from procedures.scanning import finds
from procedures.steps import Hint

LONGEST_HINT = 200
HINT_OFFERED = log.Action("hint.offered", "%(who)s foreslo et hint til steg %(step)s.")
HINT_ACCEPTED = log.Action("hint.accepted", "%(who)s tok i bruk et hint til steg %(step)s.")
HINT_DISMISSED = log.Action("hint.dismissed", "%(who)s avviste et hint.")


@transaction.atomic
def offer_hint(procedure: Procedure, step_id: str, hint: Hint, *, by: User) -> HintOffer | None:
    """Gives None where there is nothing new to teach, so that a review is never held up by its hint."""
    procedure.lock()
    by.require(procedure.unit, Role.REVIEWER, Role.CASEWORKER, Role.PROCEDURE_OWNER)
    hint = Hint(words=" ".join(hint.words.split()), value=hint.value)
    step = next((step for step in procedure.steps if step.id == step_id), None)
    if not step or not step.fits(hint) or hint in step.hints:
        return None
    if not 0 < len(hint.words) <= LONGEST_HINT or finds(hint.words):
        return None
    offer, new = procedure.hint_offers.get_or_create(step=step_id, words=hint.words, value=hint.value or "")
    if new:
        log.record(HINT_OFFERED, procedure, by=by, step=position_of(procedure, step_id))
    return offer


def accept_hint(offer: HintOffer, *, by: User) -> None:
    """It goes into the draft, and so into the next version."""
    procedure = offer.procedure
    with owning(procedure, by):
        _close(offer)
        step = step_of(procedure, offer.step)
        if not step.fits(offer.hint):
            raise Refusal("Steget er endret, så hintet passer ikke lenger. Avvis det.")
        taught = step.model_copy(update={"hints": tuple(dict.fromkeys([*step.hints, offer.hint]))})
        store(procedure, [taught if other == step else other for other in procedure.steps])
        log.record(HINT_ACCEPTED, procedure, by=by, step=position_of(procedure, step.id))


def dismiss_hint(offer: HintOffer, *, by: User) -> None:
    with owning(offer.procedure, by):
        _close(offer)
        log.record(HINT_DISMISSED, offer.procedure, by=by)


def _close(offer: HintOffer) -> None:
    if not HintOffer.objects.filter(pk=offer.pk).delete()[0]:
        raise Refusal("Dette hintet er allerede behandlet.")
