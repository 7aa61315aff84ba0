"""The one way from a step and its sources to a proposal, for runs and trials alike."""

from cases.agents.answers import Shown, Task
from cases.agents.builtin import agent as builtin
from cases.agents.gate import ground
from cases.agents.results import Assessment, Grounded
from lynus.providers.calls import Model
from procedures.steps import Kind, Outcome, WhenOutcome

_MANUAL = "Dette kontrollerer du selv, utenfor søknaden."
_UNSETTLED = "Steget bygger på et tidligere steg som ikke er avklart."
_BRANCHED_OFF = "Steget gjelder bare når et tidligere steg får et annet utfall enn det fikk."


def assess(
    task: Task, model: Model | None = None, *, instructions: str = "", second_reader: bool = False
) -> Assessment:
    """With no model the built-in agent answers. Raises Paused and Failed, after which the step can be tried again."""
    if settled := _without_agent(task):
        return Assessment(settled)
    if model is None:
        return Assessment(ground(builtin.answer(task), Shown.everything(task)))
    from cases.agents.model import agent

    return agent.assess(task, model, instructions, read_twice=second_reader)


def _without_agent(task: Task) -> Grounded | None:
    step, basis = task.step, tuple(rule.number for rule in task.basis)
    if isinstance(step.applies, WhenOutcome) and task.earlier != step.applies.outcome:
        # Until what is missing has come, nobody knows which way the earlier step goes.
        if task.earlier in (None, Outcome.MISSING_INFORMATION):
            return Grounded(outcome=None, reasoning=_UNSETTLED, rules=basis)
        outcome = Outcome.NOT_APPLICABLE if step.may_get_outcome else None
        return Grounded(outcome=outcome, reasoning=_BRANCHED_OFF, rules=basis)
    return Grounded(outcome=None, reasoning=_MANUAL, rules=basis) if step.kind is Kind.MANUAL else None
