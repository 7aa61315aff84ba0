"""What has changed under a stale approval, so that an unchanged step can be confirmed with one key."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from cases.inputs import requirements
from cases.models import Approval, Proposal
from cases.standing import StepStanding


def changes(step: StepStanding, stale: Approval) -> Iterator[str]:
    seen, documents = set(stale.screen["documents"]), dict(step.case.documents.values_list("pk", "name"))
    yield from (_("Nytt dokument: %(name)s.") % {"name": name} for pk, name in documents.items() if str(pk) not in seen)
    if seen - set(map(str, documents)):
        yield _("Et dokument er fjernet.")
    if stale.screen["received"] != str(step.case.received):
        yield _("Mottatt dato er endret.")
    if _requirement_changed(step, stale):
        yield _("Steget eller ordlyden i hjemmelen er endret.")
    if step.earlier and step.earlier.approval and step.earlier.approval.at > stale.at:
        yield _("Steg %(position)s, som dette bygger på, er godkjent på nytt.") % {"position": step.earlier.position}


def unchanged(step: StepStanding, stale: Approval) -> bool:
    """Whether the new proposal says what the one that she answered said, from the same passages."""
    if not step.proposal or not stale.proposal or _requirement_changed(step, stale):
        return False
    return _substance(step.proposal) == _substance(stale.proposal) is not None


def _requirement_changed(step: StepStanding, stale: Approval) -> bool:
    return requirements(stale.version)[stale.step_id] != requirements(step.case.version)[step.step.id]


def _substance(proposal: Proposal) -> object:
    grounded = proposal.grounded
    return grounded and (grounded.outcome, set(grounded.evidence), set(grounded.findings))
