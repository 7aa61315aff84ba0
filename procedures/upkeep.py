"""Keeps a procedure's regulations current: a proposal for each new edition, which the owner accepts or dismisses."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from lynus.accounts.models import User
from lynus.audit import log
from lynus.refusal import Refusal
from procedures.amendments import Effect, effects
from procedures.authoring import require_usable
from procedures.coverage import uncovered
from procedures.editing import dismiss, fingerprint, owning, require_seen, store
from procedures.models import Procedure, as_data
from regulations.editions import numbered_of, rulebook_of
from regulations.models import Edition
from regulations.rulebook import Rule

EDITION_ACCEPTED = log.Action("procedure.edition_accepted", "%(who)s tok i bruk utgave %(edition)s av et regelverk.")
EDITIONS_CHOSEN = log.Action("procedure.editions_chosen", "%(who)s endret hvilket regelverk rutinen bygger på.")


@dataclass(frozen=True)
class Proposal:
    effects: list[Effect]  # one for each step
    requirements: list[Rule]  # new or amended, and covered by no step
    seen: str

    @property
    def touches_steps(self) -> bool:
        return any(effect.changes for effect in self.effects)


def newer_editions(procedure: Procedure) -> list[Edition]:
    """The latest edition of each of its regulations, where the draft has an older one and she has not said no."""
    pairs = ((edition, edition.regulation.latest) for edition in procedure.editions.all())
    return [latest for used, latest in pairs if latest != used and str(latest.pk) not in procedure.dismissed]


def proposal(procedure: Procedure, edition: Edition) -> Proposal:
    used = procedure.editions.filter(regulation=edition.regulation).exclude(pk=edition.pk).first()
    if used is None:
        raise Refusal("Rutinen bruker allerede denne utgaven, eller bygger ikke på dette regelverket.")
    found = effects(procedure.steps, numbered_of(used), numbered_of(edition))
    known = {paragraph.text for paragraph in numbered_of(used).paragraphs}
    open_rules = uncovered([effect.amended for effect in found], rulebook_of([edition]))
    seen = fingerprint(procedure.step_data, used.pk)
    return Proposal(found, [rule for rule in open_rules if rule.text not in known], seen)


def accept_edition(
    procedure: Procedure, edition: Edition, keep_limits: Collection[str] = (), *, by: User, seen: str | None = None
) -> None:
    """Changes the draft alone. The steps whose ids are in `keep_limits` get the new basis, and keep their limits."""
    with owning(procedure, by):
        proposed = proposal(procedure, edition)
        require_seen(seen, proposed.seen)
        # The drafter's own steps move along, or the new edition would count as her edits when she next redrafts.
        used = procedure.editions.get(regulation=edition.regulation)
        moved = effects(procedure.drafted, numbered_of(used), numbered_of(edition))
        procedure.drafted_data = as_data([each.amended for each in moved])
        procedure.editions.set([*procedure.editions.exclude(regulation=edition.regulation), edition])
        store(procedure, [each.rebased if each.before.id in keep_limits else each.amended for each in proposed.effects])
        log.record(EDITION_ACCEPTED, procedure, by=by, edition=edition.number)


def dismiss_edition(procedure: Procedure, edition: Edition, *, by: User) -> None:
    dismiss(procedure, str(edition.pk), by=by)


def editions_seen(procedure: Procedure) -> str:
    return fingerprint(*procedure.rulebook.editions)


def choose_editions(procedure: Procedure, editions: Sequence[Edition], *, by: User, seen: str | None = None) -> None:
    """Adds or drops regulations. Changing to another edition of one is a proposal of its own."""
    with owning(procedure, by):
        require_seen(seen, editions_seen(procedure))
        require_usable(editions, procedure.unit)
        kept = {edition.checksum for edition in editions}
        for position, step in enumerate(procedure.steps, 1):
            if any(place.edition not in kept for place in step.basis):
                raise Refusal(
                    "Steg %(step)s har hjemmel i et regelverk du tok bort. Endre steget først.", step=position
                )
        procedure.editions.set(editions)
        log.record(EDITIONS_CHOSEN, procedure, by=by)
