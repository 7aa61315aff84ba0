"""Runs ContractNLI (Koreeda and Manning, 2021) as 17 steps through the real engine, with the model in LYNUS_MODEL.

    python benchmarks/contractnli.py path/to/dev.json --contracts 5

Each hypothesis is a rule and a step, and each of a contract's spans is a passage.
"""

import argparse
import json
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cases.agents.application import Application
from cases.agents.engine import assess
from cases.agents.results import Grounded, Withheld
from cases.trial import Tried, trial
from lynus.documents.blocks import Block, Document
from lynus.providers.door import concurrency
from lynus.providers.environment import trial_model
from lynus.providers.fuses import Entry, MemoryLedger
from lynus.refusal import Refusal
from procedures.steps import Kind, Outcome, Step
from regulations.paragraphs import Numbered, Paragraph
from regulations.rulebook import Rulebook

OUTCOMES = {"Entailment": Outcome.MET, "Contradiction": Outcome.NOT_MET, "NotMentioned": Outcome.MISSING_INFORMATION}
QUESTION = "Følger dette av avtalen (met), sier avtalen det motsatte (not_met), eller er det ikke nevnt? {}"


@dataclass(frozen=True)
class Item:
    """One hypothesis about one contract."""

    label: Outcome
    marked: set[int]  # the passages that the data set's authors marked as evidence
    result: Grounded | Withheld


def checklist(hypotheses: dict[str, dict[str, str]]) -> tuple[list[Step], Rulebook]:
    paragraphs = [Paragraph(n, f"§ {n}", each["hypothesis"]) for n, each in enumerate(hypotheses.values(), 1)]
    rulebook = Rulebook([Numbered("Requirements for a non-disclosure agreement", tuple(paragraphs))])
    steps = [
        Step(id=id, question=QUESTION.format(rule.text), kind=Kind.CONDITION, basis=(rule.place,))
        for id, rule in zip(hypotheses, rulebook.rules, strict=True)
    ]
    return steps, rulebook


def application(contract: dict[str, Any]) -> Application:
    blocks = tuple(Block(contract["text"][start:end]) for start, end in contract["spans"])
    return Application.of([Document(contract["file_name"], b"", "text/plain", blocks)])


def items(contract: dict[str, Any], tried: Tried) -> Iterator[Item]:
    first = tried.application.files[0].first + 1
    for id, label in contract["annotation_sets"][0]["annotations"].items():
        yield Item(OUTCOMES[label["choice"]], {first + span for span in label["spans"]}, tried.assessments[id].result)


def figures(results: Sequence[Item]) -> Iterator[str]:
    passed = [(item, item.result) for item in results if isinstance(item.result, Grounded)]
    right = sum(result.outcome is item.label for item, result in passed)
    found = sum(bool(item.marked & set(result.evidence[:3])) for item, result in passed)
    faults = Counter(item.result.fault.value for item in results if isinstance(item.result, Withheld))
    yield f"accuracy                   {_share(right, len(results))}"
    yield f"  of the outcomes proposed {_share(right, sum(result.outcome is not None for _, result in passed))}"
    yield f"  always the commonest     {_share(max(Counter(item.label for item in results).values()), len(results))}"
    yield f"evidence in the first 3    {_share(found, sum(bool(item.marked) for item in results))}"
    yield f"withheld                   {_share(faults.total(), len(results))} {dict(faults.most_common()) or ''}"


def spending(calls: Sequence[Entry]) -> Iterator[str]:
    usages = [call.usage for call in calls if call.usage]
    costs = [call.cost for call in calls if call.cost is not None]
    yield f"calls                      {len(calls)}"
    yield f"tokens in                  {sum(usage.input for usage in usages)}"
    yield f"  of them cached           {sum(usage.cache_read for usage in usages)}"
    yield f"tokens out                 {sum(usage.output for usage in usages)}"
    yield f"cost                       {f'{sum(costs):.4f} USD' if len(costs) == len(calls) else 'unknown'}"


def _share(part: int, whole: int) -> str:
    return f"{part}/{whole}" + (f" ({part / whole:.0%})" if whole else "")


def run(split: dict[str, Any], count: int | None) -> Iterator[str]:
    model = trial_model()
    if model is None or not isinstance(model.ledger, MemoryLedger):
        raise Refusal("Sett LYNUS_MODEL og LYNUS_MODEL_LOCATION til modellen som skal måles.")
    contracts = sorted(split["documents"], key=lambda contract: len(contract["text"]))[:count]
    started = time.monotonic()
    tried = trial(
        *checklist(split["labels"]),
        [application(contract) for contract in contracts],
        # As one case to the breaker, so that a weak model is measured and not paused.
        lambda task, case: assess(task, model),
        concurrency=concurrency(),
    )
    yield f"{model.choice.model} on {len(contracts)} contracts in {time.monotonic() - started:.0f} s"
    yield from figures([item for pair in zip(contracts, tried, strict=True) for item in items(*pair)])
    yield from spending([entry for entry in model.ledger.entries if entry])
    yield from {str(stop) for case in tried for stop in case.stops.values()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("split", type=Path, help="dev.json or test.json")
    parser.add_argument("--contracts", type=int, help="only so many, the shortest first")
    options = parser.parse_args()
    try:
        print(*run(json.loads(options.split.read_bytes()), options.contracts), sep="\n")
    except (Refusal, OSError) as refusal:
        sys.exit(str(refusal))
