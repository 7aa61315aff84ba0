"""Asks the model about one step until the gate is satisfied or the tries are spent."""

from contextlib import suppress
from dataclasses import dataclass, field

from pydantic import BaseModel, ValidationError

from cases.agents.answers import LONGEST_REASONING, Answer, Shown, Task
from cases.agents.gate import ground
from cases.agents.model import prompts, second_reader, selection
from cases.agents.results import Assessment, Fault, Grounded, Withheld
from lynus.providers.calls import Declined, Exchange, Failed, Model, Paused, Prompt, Reply, TooLong
from procedures.setups import prompt_text
from regulations.references import look_up
from regulations.rulebook import Rule

MOST_LOOK_UPS = 10


def assess(task: Task, model: Model, instructions: str, *, read_twice: bool) -> Assessment:
    instructions = instructions or prompt_text("assess")
    agent = _Agent(task, model, instructions, selection.room(task, model.context_tokens, instructions))
    result = agent.proposal()
    agrees = agent.second_opinion(result) if read_twice and isinstance(result, Grounded) and result.outcome else None
    return Assessment(result, tuple(agent.exchanges), agrees)


def _with_cut_marked(answer: Answer) -> Answer:
    """A grammar ends the reasoning at its bound, even in the middle of a word or a number."""
    if len(answer.reasoning) != LONGEST_REASONING or answer.reasoning.endswith("."):
        return answer
    return answer.model_copy(update={"reasoning": f"{answer.reasoning.rpartition(' ')[0]} ..."})


@dataclass
class _Agent:
    task: Task
    model: Model
    instructions: str
    room: int  # characters for the rules and the case together
    shrunk: bool = False
    looked_up: list[Rule] = field(default_factory=list)
    exchanges: list[Exchange] = field(default_factory=list)

    def proposal(self) -> Grounded | Withheld:
        try:
            result = self._attempt(None)
            if isinstance(result, Withheld):
                result = self._attempt(result.fault)
        except Declined:
            return Withheld(Fault.DECLINED)
        except TooLong:
            return Withheld(Fault.TOO_LONG)
        self.model.judged(isinstance(result, Grounded))
        return result

    def second_opinion(self, proposal: Grounded) -> bool | None:
        # A proposal that has passed the gate is not thrown away because nobody could be asked about it.
        with suppress(Paused, Failed):
            return second_reader.agrees(self._ask(second_reader.prompt(self.task, proposal), second_reader.Verdict))
        return None

    def _attempt(self, fault: Fault | None) -> Grounded | Withheld:
        shown, reply = self._reply(fault)
        if not reply.whole:
            return Withheld(Fault.CUT_OFF)
        try:
            answer = Answer.model_validate_json(reply.text, strict=True)
        except ValidationError:
            return Withheld(Fault.MALFORMED)
        if not self.looked_up and (unseen := self._unseen(answer, shown)):
            self.looked_up = unseen
            return self._attempt(fault)
        return ground(_with_cut_marked(answer), shown)

    def _unseen(self, answer: Answer, shown: Shown) -> list[Rule]:
        asked = (rule for address in answer.look_up[:MOST_LOOK_UPS] for rule in look_up(address, self.task.rulebook))
        return [rule for rule in asked if rule.number not in shown.rules]

    def _reply(self, fault: Fault | None) -> tuple[Shown, Reply]:
        shown = selection.shown(self.task, self.room, self.looked_up)
        try:
            return shown, self._ask(prompts.prompt(self.instructions, shown, fault), Answer)
        except TooLong:
            if self.shrunk:
                raise
            self.room, self.shrunk = selection.size(shown) // 2, True
            return self._reply(fault)

    def _ask(self, prompt: Prompt, schema: type[BaseModel]) -> Reply:
        try:
            reply = self.model.ask(prompt, schema)
        except Failed as failure:
            self.exchanges += [failure.exchange] if failure.exchange else []
            raise
        self.exchanges.append(reply.exchange)
        return reply
