"""Ranks the passages that bear on a step, for the reviewer to read."""

import heapq
from typing import NamedTuple

from cases.agents.answers import Task
from cases.agents.application import Application, Passage
from cases.agents.builtin import labels
from cases.agents.builtin.mentions import content, is_blank, is_own, written
from cases.agents.builtin.once import per_application
from lynus.documents.blocks import Kind
from lynus.norwegian.cues import says
from lynus.norwegian.ranking import Texts
from lynus.norwegian.weights import weighed
from regulations.search import Index

TAUGHT = 20.0
MOST = 3


class _Indexed(NamedTuple):
    passages: list[Passage]
    terms: Texts
    labels: Texts
    letters: Index
    priors: list[float]


def ranked(task: Task) -> list[Passage]:
    case, hints = _indexed(task.application), [hint.words for hint in task.step.hints]
    fits = [
        prior + weighed("evidence", signs) + TAUGHT * (bool(hints) and labels.is_taught(hints, passage.block.label))
        for passage, prior, signs in zip(case.passages, case.priors, matches(task), strict=True)
    ]
    return [case.passages[at] for at in heapq.nlargest(MOST, range(len(fits)), key=fits.__getitem__)]


def matches(task: Task) -> list[dict[str, float]]:
    """For each passage, what it has in common with the step."""
    step, case = task.step, _indexed(task.application)
    hers, rule = f"{step.question} {step.source}", " ".join(rule.text for rule in task.basis)
    spelled = case.letters.scores(f"{hers} {rule}")
    most = max([1.0, *spelled])
    scores = zip(
        case.terms.scores(hers), case.terms.scores(rule), case.labels.scores(f"{hers} {rule}"), spelled, strict=True
    )
    return [
        {"her_words": worded**0.5, "rules_words": legal**0.5, "label": labelled**0.5, "spelling": letters / most}
        for worded, legal, labelled, letters in scores
    ]


def looks(passage: Passage, application: Application) -> dict[str, float]:
    """Whatever the step: titles, addresses and bare figures say little, and what the applicant tells says much."""
    block, text = passage.block, content(passage)
    words = len(text.split())
    is_own_words = is_own(passage, application)
    return {
        "own": is_own_words,
        "told": min(words, 20) / 20,
        "field": bool(block.label) and is_own_words,
        "title": block.kind is Kind.HEADING or (not block.label and words < 12 and not text.endswith(".")),
        "contact": len(block.label.split()) < 4 and says("contact", block.label),
        "blank": is_blank(passage),
        "figure": words < 4 and any(map(str.isdigit, text)),
    }


@per_application
def _indexed(application: Application) -> _Indexed:
    passages = written(application)
    texts = [passage.text for passage in passages]
    priors = [weighed("evidence", looks(passage, application)) for passage in passages]
    return _Indexed(passages, Texts(texts), Texts([p.block.label for p in passages]), Index(texts), priors)
