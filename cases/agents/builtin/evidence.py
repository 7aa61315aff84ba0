"""Ranks the passages that bear on a step, for the reviewer to read."""

from typing import NamedTuple

from cases.agents.answers import Task
from cases.agents.application import Application, Passage
from cases.agents.builtin import labels
from cases.agents.builtin.mentions import content, is_blank, own, written
from cases.agents.builtin.once import per_application
from lynus import values
from lynus.documents.blocks import Kind
from lynus.norwegian.cues import says
from lynus.norwegian.ranking import Texts
from regulations.search import Index

RULE_WEIGHT, SPELLING_WEIGHT = 0.5, 0.02
TAUGHT = 5.0


class _Indexed(NamedTuple):
    passages: list[Passage]
    terms: Texts
    letters: Index
    priors: list[float]
    weights: list[float]


def ranked(task: Task) -> list[Passage]:
    step, case = task.step, _indexed(task.application)
    hers, rule = f"{step.question} {step.source}", " ".join(rule.text for rule in task.basis)
    worded, legal, spelled = case.terms.scores(hers), case.terms.scores(rule), case.letters.scores(f"{hers} {rule}")
    hints = [hint.words for hint in step.hints]
    fits = [
        (worded[at] + RULE_WEIGHT * legal[at] + SPELLING_WEIGHT * spelled[at] + case.priors[at]) * case.weights[at]
        + TAUGHT * labels.is_taught(hints, passage.block.label)
        for at, passage in enumerate(case.passages)
    ]
    return [case.passages[at] for at in sorted(range(len(fits)), key=lambda at: -fits[at]) if fits[at] > 0]


@per_application
def _indexed(application: Application) -> _Indexed:
    passages, applicants = written(application), set(own(application))
    texts = [passage.text for passage in passages]
    priors = [_prior(passage, passage in applicants) for passage in passages]
    return _Indexed(passages, Texts(texts), Index(texts), priors, [_weight(passage) for passage in passages])


def _prior(passage: Passage, is_own: bool) -> float:
    """With no word in common, what the applicant has written in full sentences is the likeliest place."""
    told = min(len(content(passage).split()), 12) / 12
    return told * (0.5 if is_own else 0.25)


def _weight(passage: Passage) -> float:
    """Titles, addresses and figures repeat the scheme's words, and say little."""
    block, text = passage.block, content(passage)
    if block.kind is Kind.HEADING or (not block.label and len(text.split()) < 9 and not text.endswith(".")):
        return 0.3
    if says("contact", block.label) and len(block.label.split()) < 4:
        return 0.4
    return 0.5 if is_blank(passage) or (len(text.split()) < 4 and values.find(text)) else 1.0
