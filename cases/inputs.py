"""What a step is assessed on: the application as agents see it, and the checksum that tells when it has changed."""

from datetime import date
from functools import lru_cache
from uuid import UUID

from cases.agents.application import Application
from cases.models import Case, Document
from lynus import checksums
from procedures.models import ProcedureVersion
from procedures.steps import Outcome, Step, WhenOutcome


@lru_cache(maxsize=64)
def frozen(version_id: UUID) -> ProcedureVersion:
    """A version never changes, so its steps and rules are loaded once. Its procedure does change: ask the case."""
    return ProcedureVersion.objects.get(pk=version_id)


def application_of(case: Case) -> Application:
    return _application(case.pk, tuple(case.documents.values_list("pk", flat=True)), case.received)


@lru_cache(maxsize=32)
def _application(case_id: UUID, documents: tuple[UUID, ...], received: date | None) -> Application:
    return Application(tuple(row.file for row in Document.objects.filter(case=case_id, pk__in=documents)), received)


def forget_applications() -> None:
    _application.cache_clear()


def inputs_of(case: Case, step: Step, earlier: Outcome | None) -> str:
    """Never the model. Stored approvals are held against this, so what goes into it must not change."""
    return checksums.of_json([requirements(case.version)[step.id], case.documents_checksum, case.received, earlier])


@lru_cache(maxsize=256)
def requirements(version: ProcedureVersion) -> dict[str, str]:
    """For each step, a checksum of what it asks and of the words of its basis, wherever they stand."""
    return {step.id: _requirement(step, version) for step in version.setup.checklist.steps}


def _requirement(step: Step, version: ProcedureVersion) -> str:
    rules = map(version.rulebook.at, step.basis)
    words = sorted([rule.lead_in.text if rule.lead_in else "", rule.text] for rule in rules)
    own = step.model_dump(mode="json", exclude={"id", "source", "basis", "hints"}, exclude_defaults=True)
    if isinstance(step.applies, WhenOutcome):
        del own["applies"]["step"]
    return checksums.of_json([own, words])
