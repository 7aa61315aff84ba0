"""What it would cost to run some cases, before they are run."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

from cases.inputs import application_of
from cases.models import Case
from lynus.providers.catalogue import estimate
from lynus.providers.spending import Spending
from procedures.steps import Kind

LONGEST_RULES = 60_000  # characters; of a longer law only the parts that bear on the step are sent


def estimate_of(cases: Iterable[Case]) -> Spending | None:
    """None where no step uses a model."""
    parts = [part for case in cases for part in _parts(case)]
    if not parts:
        return None
    calls, unpriced = sum(part.calls for part in parts), sum(part.unpriced for part in parts)
    return Spending(calls, unpriced, None, None, None, sum((part.known_cost for part in parts), Decimal(0)))


def _parts(case: Case) -> list[Spending]:
    setup = case.version.setup
    if not setup.models:
        return []
    rules = min(sum(len(rule.text) for rule in case.version.rulebook.rules), LONGEST_RULES)
    characters = rules + sum(len(passage.text) for passage in application_of(case).passages.values())
    steps = Counter(setup.model_for(step) for step in setup.checklist.steps if step.kind != Kind.MANUAL)
    readers = 2 if setup.second_reader else 1
    return [estimate(case.unit, choice, characters, count * readers) for choice, count in steps.items() if choice]
