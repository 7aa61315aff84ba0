"""Asks whether the cited texts alone carry the outcome, without showing the reasoning that argued for it."""

from pydantic import ValidationError

from cases.agents.answers import Task
from cases.agents.model import prompts
from cases.agents.prose import with_lead_ins
from cases.agents.results import Grounded
from cases.agents.wording import WORDING
from lynus.frozen import Frozen
from lynus.providers.calls import Prompt, Reply
from procedures.computing import wanted

_WORDS = WORDING["second_reader"]


class Verdict(Frozen):
    agrees: bool


def prompt(task: Task, proposal: Grounded) -> Prompt:
    cited = [*map(task.rulebook.numbered, proposal.rules), *task.basis]
    rules = sorted({part for rule in cited for part in with_lead_ins(rule)}, key=lambda rule: rule.number)
    passages = [task.application.passages[number] for number in sorted(proposal.evidence)]
    labels = {value.name: value.label for value in wanted(task.step.check)} if task.step.check else {}
    claims = [_WORDS["finding"].format(labels[finding.name], finding.value) for finding in proposal.findings]
    step = prompts.step_part(task, [*claims, _WORDS["outcome"].format(proposal.outcome)])
    return Prompt(
        _WORDS["instructions"], (), "\n\n".join([prompts.rules_part(rules), prompts.case_part(passages), step])
    )


def agrees(reply: Reply) -> bool | None:
    try:
        return Verdict.model_validate_json(reply.text, strict=True).agrees if reply.whole else None
    except ValidationError:
        return None
