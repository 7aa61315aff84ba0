"""What it would cost to run some cases, before they are run."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from uuid import UUID

from cases.models import Case, Document
from lynus.providers.calls import Choice
from lynus.providers.catalogue import estimate
from lynus.providers.spending import Spending
from procedures.models import ProcedureVersion
from procedures.setups import Setup

LONGEST_RULES = 60_000  # characters; of a longer law only the parts that bear on the step are sent


def estimate_of(cases: Iterable[Case]) -> Spending | None:
    """Of one unit's cases. None where no step uses a model."""
    asking = [case for case in cases if case.version.setup.models]
    lengths, calls, characters = _lengths(asking), Counter[Choice](), Counter[Choice]()
    for case in asking:
        for choice, count in _calls(case.version.setup).items():
            calls[choice] += count
            characters[choice] += count * (_rules_length(case.version) + lengths[case.pk])
    if not calls:
        return None
    parts = [estimate(asking[0].unit, choice, characters[choice] // count, count) for choice, count in calls.items()]
    unpriced, cost = sum(part.unpriced for part in parts), sum((part.known_cost for part in parts), Decimal(0))
    return Spending(calls.total(), unpriced, None, None, None, cost)


def _lengths(cases: list[Case]) -> Counter[UUID]:
    lengths = Counter[UUID]()
    for document in Document.objects.filter(case__in=cases).iterator(100):
        lengths[document.case_id] += sum(len(passage.text) for passage in document.file.passages)
    return lengths


@lru_cache(maxsize=64)
def _rules_length(version: ProcedureVersion) -> int:
    return min(sum(len(rule.text) for rule in version.rulebook.rules), LONGEST_RULES)


def _calls(setup: Setup) -> Counter[Choice]:
    choices = [choice for step in setup.checklist.steps if (choice := setup.model_asked(step))]
    return Counter(choices * (2 if setup.second_reader else 1))
