"""The model drafter. It points at her sentences and at stored paragraphs by number, and the server holds it to them."""

from dataclasses import replace
from itertools import zip_longest
from typing import Annotated

from pydantic import ValidationError

from lynus.frozen import Frozen
from lynus.providers.calls import CHARACTERS_PER_TOKEN, Model, Prompt, Reply, reply_tokens
from lynus.providers.schemas import bounds
from lynus.refusal import Refusal
from procedures import citing
from procedures.check_words import Worded, check_of
from procedures.checks import Check
from procedures.drafting.sentences import sentences
from procedures.limits import mismatches
from procedures.setups import prompt_text
from procedures.steps import Kind, Step, WhenFact
from regulations.rulebook import Place, Rule, Rulebook

SPARE_TOKENS = 1000  # for the schema, and for naming a fault
_Line = Annotated[str, bounds(maxLength=300)]


class DraftedStep(Frozen):
    sentence: Annotated[str, bounds(pattern="^S[1-9][0-9]{0,3}$")]
    question: _Line
    kind: Kind
    basis: Annotated[tuple[Annotated[str, bounds(pattern="^R[1-9][0-9]{0,5}$")], ...], bounds(maxItems=8)]
    attachment: _Line
    only_when: _Line
    check: Worded | None


class Drafted(Frozen):
    steps: tuple[DraftedStep, ...]


class _FalseDraft(Exception):
    """The message names the fault, for the model's second try."""


def steps_by_model(description: str, rulebook: Rulebook, model: Model) -> list[Step]:
    hers = {f"S{number}": " ".join(text.split()) for number, text in enumerate(sentences(description), 1)}
    instructions, question = prompt_text("draft"), "\n".join(f"[{mark}] {text}" for mark, text in hers.items())
    tokens = model.context_tokens - reply_tokens(model.context_tokens) - SPARE_TOKENS
    room = int(tokens * CHARACTERS_PER_TOKEN) - len(instructions) - len(question)
    shown = {f"R{rule.number}": rule for rule in _candidates(list(hers.values()), rulebook, room)}
    prompt = Prompt(instructions, ("\n".join(map(_line, shown.values())),), question)
    for _ in range(2):
        try:
            return _gated(model.ask(prompt, Drafted), hers, shown)
        except _FalseDraft as fault:
            prompt = replace(prompt, question=f"{question}\n\nYour last reply was refused: {fault} Answer again.")
    raise Refusal(
        "Språkmodellen laget et utkast som ikke stemte med teksten din eller regelverket. "
        "Prøv igjen, eller lag stegene uten språkmodell."
    )


def _line(rule: Rule) -> str:
    return " ".join(f"[R{rule.number}] {rule.address or rule.heading} ({rule.regulation[:40]}): {rule.text}".split())


def _candidates(hers: list[str], rulebook: Rulebook, room: int) -> list[Rule]:
    """Every rule where all fit. Otherwise those that she names, and then each sentence's best hits in turn."""
    if sum(len(_line(rule)) for rule in rulebook.rules) <= room:
        return list(rulebook.rules)
    ranked = [citing.candidates(sentence, rulebook) for sentence in hers]
    hits = (rule for rank in zip_longest(*ranked) for rule in rank if rule)
    chosen = []
    for rule in dict.fromkeys(part for hit in hits for part in (hit.lead_in, hit) if part):
        if (room := room - len(_line(rule))) >= 0:
            chosen.append(rule)
    return sorted(chosen, key=lambda rule: rule.number)


def _gated(reply: Reply, hers: dict[str, str], shown: dict[str, Rule]) -> list[Step]:
    if not reply.whole:
        raise _FalseDraft("It was cut off.")
    try:
        drafted = Drafted.model_validate_json(reply.text)
    except ValidationError as error:
        raise _FalseDraft("It did not fit the schema.") from error
    return [_step(str(position), step, hers, shown) for position, step in enumerate(drafted.steps, 1)]


def _step(position: str, drafted: DraftedStep, hers: dict[str, str], shown: dict[str, Rule]) -> Step:
    try:
        source = hers[drafted.sentence.strip("[]")]
        basis = [shown[mark.strip("[]")] for mark in drafted.basis]
    except KeyError as mark:
        raise _FalseDraft(f"Step {position} names {mark}, which you were not shown.") from mark
    if not (question := _printable(drafted.question)):
        raise _FalseDraft(f"Step {position} has no question.")
    fact = _printable(drafted.only_when)
    return Step(
        id=position,
        question=question,
        kind=drafted.kind,
        source=source,
        basis=tuple(dict.fromkeys(rule.place for rule in basis)),
        check=_check(position, drafted.check, source, basis) if drafted.kind is Kind.CALCULATION else None,
        attachment=_printable(drafted.attachment) if drafted.kind is Kind.DOCUMENT else "",
        applies=WhenFact(fact=fact) if fact else None,
    )


def _check(position: str, words: Worded | None, source: str, basis: list[Rule]) -> Check:
    if not words:
        raise _FalseDraft(f"Step {position} is a calculation with no check.")
    try:
        check = check_of(Worded.model_validate({name: _printable(text) for name, text in words}))
    except Refusal as fault:
        raise _FalseDraft(f"Step {position}: {fault}") from fault
    her_sentence = Rule(0, Place("", 0), "", None, "", source, None)
    if mismatches(check, [her_sentence, *basis]):
        raise _FalseDraft(f"Step {position} has a limit that stands neither in her sentence nor in its basis.")
    return check


def _printable(text: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
