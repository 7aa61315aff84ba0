"""Tries a checklist on some applications through the real engine, and keeps no case."""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field

from cases.agents.answers import Task
from cases.agents.application import Application
from cases.agents.results import Assessment, Fault, Grounded, Withheld
from lynus.providers.calls import Failed, Paused
from lynus.refusal import Refusal
from procedures.steps import Kind, Outcome, Step, WhenOutcome
from regulations.rulebook import Rulebook

Propose = Callable[[Task, str], Assessment]  # the string tells the cases apart, for the breaker


@dataclass
class Tried:
    """One application's proposals."""

    id: str
    application: Application
    assessments: dict[str, Assessment] = field(default_factory=dict)  # by step id
    stops: dict[str, Refusal] = field(default_factory=dict)  # by step id: the pause or failure that withheld it

    def outcome(self, step: str) -> Outcome | None:
        result = self.assessments[step].result
        return result.outcome if isinstance(result, Grounded) else None


def trial(
    steps: Sequence[Step],
    rulebook: Rulebook,
    applications: Sequence[Application],
    propose: Propose,
    *,
    concurrency: int = 1,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[Tried]:
    """`propose` calls the engine with the model that the step should have. Dependent steps go on from the proposals."""
    cases = [Tried(f"trial {position}", application) for position, application in enumerate(applications, 1)]
    total = len(cases) * len(steps)
    after = _order(steps, opening_alone=len(cases) > 1 and total > concurrency)
    running: dict[Future[None], tuple[Tried, Step]] = {}
    pool = ThreadPoolExecutor(concurrency)

    def start(case: Tried, finished: str | None) -> None:
        for step in steps:
            if after[step.id] == finished:
                running[pool.submit(_try, case, step, rulebook, propose)] = (case, step)

    try:
        for case in cases:
            start(case, None)
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                future.result()
                case, step = running.pop(future)
                start(case, step.id)
            progress(sum(len(case.assessments) for case in cases), total)
    finally:
        pool.shutdown(cancel_futures=True)
    return cases


def _order(steps: Sequence[Step], *, opening_alone: bool) -> dict[str, str | None]:
    """The step that each step waits for. A provider caches a case only once it has answered a call about it."""
    after = {step.id: step.applies.step if isinstance(step.applies, WhenOutcome) else None for step in steps}
    asking = [step.id for step in steps if after[step.id] is None and step.kind is not Kind.MANUAL]
    return after | {id: asking[0] for id in asking[1:] if opening_alone}


def _try(case: Tried, step: Step, rulebook: Rulebook, propose: Propose) -> None:
    earlier = step.applies.step if isinstance(step.applies, WhenOutcome) else ""
    try:
        if earlier in case.stops:
            raise case.stops[earlier]
        assessment = propose(
            Task(step, rulebook, case.application, case.outcome(earlier) if earlier else None), case.id
        )
    except (Paused, Failed) as stop:
        case.stops[step.id] = stop
        assessment = Assessment(Withheld(Fault.PAUSED if isinstance(stop, Paused) else Fault.FAILED))
    case.assessments[step.id] = assessment
