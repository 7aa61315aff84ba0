"""Tells from the applicant's own words whether the case is of some kind: listed, rented, about a boat."""

import re

from cases.agents.answers import Task
from cases.agents.application import Passage
from cases.agents.builtin import labels
from cases.agents.builtin.mentions import (
    CLAUSE_BREAK,
    Found,
    Mention,
    agreed,
    content,
    is_own,
    is_unanswered,
    own,
    statements,
    written,
)
from lynus import values
from lynus.norwegian import names
from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.lists import rows
from lynus.norwegian.words import opposites_of, terms
from procedures.drafting.basis import SHORT_LIST
from procedures.drafting.clauses import BRACKETS, Demand
from regulations.references import section_of

MOST_TERMS, FIELDS_IN_A_MAIL = 3, 5
TITLE = 3  # lines
PAIR = re.compile(r"\b(\w+) (?:eller|og) (\w+)")
VAGUE = {term for row in rows("vague_words") for term in terms(" ".join(row))}


def find(fact: str, task: Task) -> Found:
    """A field that asks about it goes before running text, and that goes before silence."""
    topic, passages = _topic(fact), [p for p in own(task.application) if not _is_title(p, task)]
    if "/" in topic or not 0 < len(terms(topic)) <= MOST_TERMS or says("either", topic):
        return agreed(_asked_like_the_rule(fact, passages, task))
    asked = [Mention(p, said) for p in passages if (said := _answered(topic, p)) is not None]
    told = [mention for passage in passages for mention in _told(topic, passage)]
    told = [mention for mention in told if mention.passage.block.label] or told
    if says("earlier", fact) or says("granted_before", fact):  # what was is then the very point
        told = []
    return agreed(
        asked or _asked_like_the_rule(fact, passages, task) or told or _otherwise(fact, topic, passages, task)
    )


def taught(fact: str, task: Task) -> Found:
    """A reviewer has found the step's value under «Leier du i dag?», so a plain no there leaves nothing to check."""
    hints = [hint.words for hint in task.step.hints] if task.step.check and task.step.check.type != "answer" else []
    asked = [p for p in own(task.application) if labels.is_taught(hints, p.block.label) and p.block.label.endswith("?")]
    asked = [p for p in asked if not any(says(turn, f"{fact} {p.block.label}") for turn in ("denial", "lacking"))]
    said = [(p, opening_answer(content(p))) for p in asked if names.coverage(_topic(fact), p.block.label) > 0]
    return agreed([Mention(p, yes) for p, yes in said if yes or (yes is False and not values.find(content(p)))])


def _topic(fact: str) -> str:
    """«Fredet» in «huset er fredet»."""
    predicate = cue("being").split(fact, maxsplit=1)[-1] if not cue("being").match(fact) else fact
    if says("asking_for", predicate):  # «ber om yrkesplass ved kaia»
        predicate = cue("preposition").split(cue("asking_for").split(predicate)[-1])[0]
    return without("framing_a_case", predicate)


def opening_answer(text: str) -> bool | None:
    first = re.split(r"[,.;:(]| [-–] ", text)[0]
    return False if cue("none_at_all").fullmatch(first.strip()) else values.answer(first)


def _answered(topic: str, passage: Passage) -> bool | None:
    label, text = labels.bare(passage.block.label), BRACKETS.sub("", content(passage))
    if not label or says("denial", label) or says("lacking", label) or says("either", label):
        return None
    if names.coverage(topic, label) == 1:
        return opening_answer(text)
    # «Statsborgerskap: Litauen» says that he is no «norsk statsborger».
    is_choice = len(topic.split()) == 2 and terms(label)[-1:] == terms(topic)[-1:] and 0 < len(text.split()) < 3
    is_choice = is_choice and not cue("open_question").match(label)
    plain = is_choice and terms(text) and not says("pending", text) and not says("denial", text)
    return names.coverage(topic, f"{label} {text}") == 1 if plain else None


def _asked_like_the_rule(fact: str, passages: list[Passage], task: Task) -> list[Mention]:
    """A field answered yes or no, in her words and the rule's for whom it applies to."""
    ruled = [words for rule in task.basis for words in (Demand.of(rule.text).branch, rule.heading)]
    worded = " ".join([fact, *(words for words in ruled if not says("denial", words))])
    return [
        Mention(passage, said)
        for passage in passages
        if (label := labels.bare(passage.block.label).rpartition(" – ")[2])
        if not any(says(turn, label) for turn in ("denial", "lacking", "own", "known_paper"))
        if names.coverage(label, worded) > 0.7 and (label.endswith("?") or names.coverage(label, fact) > 0)
        if (said := opening_answer(content(passage))) is not None
        # A no to «Leier du?» rules out every kind of renting, while a yes shows no one kind.
        if len(names.subject(label)) > 1 or (not said and label.endswith("?") and names.coverage(label, fact) == 1)
    ]


def _told(topic: str, passage: Passage) -> list[Mention]:
    if passage.block.label and says("contact", passage.block.label):
        return []
    return [
        Mention(passage, None if says("doubtful", clause) else not (says("denial", clause) or says("lacking", clause)))
        for sentence in statements(passage)
        for clause in CLAUSE_BREAK.split(re.sub(r" ?\(", ", ", sentence))
        if names.is_said(topic, clause)
    ]


def _otherwise(fact: str, topic: str, passages: list[Passage], task: Task) -> list[Mention]:
    """«Vi eier lokalet» says that they do not rent it."""
    first, *rest = terms(topic)
    opposed = [" ".join([other, *rest]) for other in sorted(opposites_of(first)) if rest]
    told = [mention for other in opposed for passage in passages for mention in _told(other, passage)]
    theirs = [" ".join(cue("what_we_do").findall(m.passage.text)) for m in told]
    is_plain = all(m.value and not names.holds(first, m.passage.text) for m in told)
    is_plain = is_plain and all(opposites_of(first) & set(terms(verbs)) for verbs in theirs)
    return [Mention(m.passage, False) for m in told if is_plain] or _silent(fact, topic, task)


def _silent(fact: str, topic: str, task: Task) -> list[Mention]:
    """The application never touches on this kind of case, and says that it is of another."""
    marks = [term for term in terms(topic) if term not in VAGUE]
    is_kind = len(topic.split()) == 1 and (not says("copula", fact) or cue("being").match(fact))
    ruled = " ".join(rule.text for basis in task.basis for rule in section_of(basis, task.rulebook))
    if not is_kind or not any(names.holds(mark, ruled) for mark in marks):
        return []
    said = [content(passage) for passage in written(task.application) if not _is_title(passage, task)]
    if any(names.holds(mark, text) or mark in text.lower() for text in said for mark in marks):
        return []
    passages, others = own(task.application), _alternatives(marks, task)
    chosen = [p for p in passages if cue("kind_of_case").fullmatch(labels.bare(p.block.label)) and not is_unanswered(p)]
    told = [p for p in passages if not _is_title(p, task) and any(names.holds(other, content(p)) for other in others)]
    told.sort(key=lambda passage: bool(passage.block.label))  # the applicant's sentence says more than a subject line
    return [Mention(passage, False) for passage in (chosen or told)[: 1 + bool(chosen)]]


def _alternatives(marks: list[str], task: Task) -> set[str]:
    """The other kinds of case: opposites, and what the rules set beside this one, as in «kjøp eller leie»."""
    rules = task.rulebook.rules if len(task.rulebook.rules) <= SHORT_LIST else task.basis
    pairs = [pair for rule in rules for pair in PAIR.findall(rule.text)]
    beside = [other for pair in pairs for one, other in (pair, pair[::-1]) if any(names.holds(m, one) for m in marks)]
    opposites = [other for mark in marks for other in opposites_of(mark)]
    return {*opposites, *(term for other in beside for term in terms(other))} - VAGUE


def _is_title(passage: Passage, task: Task) -> bool:
    """A form's title names every kind of case that the form is for."""
    file = task.application.file_of(passage)
    if passage.block.label or passage.number - file.first > TITLE or not is_own(passage, task.application):
        return False
    return sum(bool(block.label) for block in file.blocks) > FIELDS_IN_A_MAIL
