"""Chooses what the model is shown when the law or the case is too long to send whole."""

from collections.abc import Iterable, Iterator, Sequence

from cases.agents.answers import Shown, Task
from cases.agents.application import Passage, Role
from cases.agents.model import prompts
from cases.agents.prose import with_lead_ins
from lynus.providers.calls import CHARACTERS_PER_TOKEN, TooLong, reply_tokens
from procedures.computing import wanted
from regulations.references import references, section_of
from regulations.rulebook import Rule
from regulations.search import Index, search

# All in characters.
LONGEST_WHOLE_LAW = 60_000  # past this, the paragraphs that do not bear on the step cost more than they help
LAW_EXCERPT = 20_000
STEP = 2_500  # set aside for any usual step, so that all the steps of a case get the same prefix


def room(task: Task, context_tokens: int, instructions: str) -> int:
    """How many characters the rules and the case can have together."""
    step = max(STEP, len(prompts.step_part(task, ())) + STEP // 2)
    return int((context_tokens - reply_tokens(context_tokens)) * CHARACTERS_PER_TOKEN) - len(instructions) - step


def shown(task: Task, room: int, looked_up: Sequence[Rule]) -> Shown:
    """The law gives way first, down to a third of the room. The basis is always there."""
    everything = Shown.everything(task)
    for_law = max(room - _case_size(task, everything.passages), room // 3)
    rules = everything.rules
    if _law_size(task, rules) > min(for_law, LONGEST_WHOLE_LAW):
        rules = _rules(task, looked_up, min(for_law, LAW_EXCERPT))
    for_case = room - _law_size(task, rules)
    if _case_size(task, everything.passages) <= for_case:
        return Shown(task, rules, everything.passages)
    return Shown(task, rules, _passages(task, for_case))


def size(shown: Shown) -> int:
    return _law_size(shown.task, shown.rules) + _case_size(shown.task, shown.passages)


def _law_size(task: Task, rules: Iterable[int]) -> int:
    rulebook = task.rulebook
    chosen = [rulebook.numbered(number) for number in rules]
    return sum(map(_rule_size, chosen)) + sum(map(len, {rule.heading for rule in chosen}))


def _case_size(task: Task, passages: Iterable[int]) -> int:
    return sum(_passage_size(task.application.passages[number]) for number in passages)


def _rule_size(rule: Rule) -> int:
    return len(f"[R{rule.number}] {rule.address}: {rule.text}\n")


def _passage_size(passage: Passage) -> int:
    return len(f"[A{passage.number}] {passage.text}\n")


def _rules(task: Task, looked_up: Sequence[Rule], room: int) -> set[int]:
    chosen = {part.number for rule in task.basis for part in with_lead_ins(rule)}
    room -= _law_size(task, chosen)
    for rule in (*looked_up, *_bearing_rules(task)):
        new = {part.number for part in with_lead_ins(rule)} - chosen
        if (needed := _law_size(task, new)) <= room:
            chosen, room = chosen | new, room - needed
    return chosen


def _bearing_rules(task: Task) -> Iterator[Rule]:
    """The basis's section, what those paragraphs refer to, and the best search hits, in that order."""
    rulebook = task.rulebook
    section = [rule for basis in task.basis for rule in section_of(basis, rulebook)]
    yield from section
    for rule in (*task.basis, *section):
        yield from (target for reference in references(rule.text, rulebook, rule) for target in reference.rules)
    yield from (hit.rule for hit in search(rulebook, task.step.question))


def _passages(task: Task, room: int) -> set[int]:
    """Each file's name and opening, and then the passages that bear on the step, each with its neighbours."""
    passages = task.application.passages
    content = [passage for passage in passages.values() if passage.role is Role.CONTENT]
    scores = Index(passage.text for passage in content).scores(_subject(task))
    ranked = sorted(zip(scores, content, strict=True), key=lambda hit: -hit[0])
    frame = [number for number, passage in passages.items() if passage.role is not Role.CONTENT]
    bearing = [passage.number + beside for _, passage in ranked for beside in (0, 1, -1)]
    chosen = set()
    for number in dict.fromkeys([*bearing[:3], *frame, *(file.first + 1 for file in task.application.files), *bearing]):
        if number in passages and (needed := _passage_size(passages[number])) <= room:
            chosen.add(number)
            room -= needed
    if not any(passages[number].role is Role.CONTENT for number in chosen):
        raise TooLong("Saken er for lang for språkmodellen, også i utdrag.")
    return chosen


def _subject(task: Task) -> str:
    step = task.step
    labels = [value.label for value in wanted(step.check)] if step.check else []
    hints = [hint.words for hint in step.hints]
    return " ".join([step.question, step.attachment, *labels, *hints, *(rule.text for rule in task.basis)])
