"""Ranks the passages that bear on a step, for the reviewer to read."""

from cases.agents.answers import Task
from cases.agents.application import Application, Passage
from cases.agents.builtin import labels
from cases.agents.builtin.mentions import content, is_blank, is_the_application, written
from lynus import values
from lynus.documents.blocks import Kind
from lynus.norwegian.cues import says
from lynus.norwegian.ranking import scores
from regulations.search import Index

RULE_WEIGHT, SPELLING_WEIGHT = 0.5, 0.02
TAUGHT = 5.0


def ranked(task: Task) -> list[Passage]:
    step, passages = task.step, written(task.application)
    texts = [passage.text for passage in passages]
    hers = scores(f"{step.question} {step.source}", texts)
    rules = scores(" ".join(rule.text for rule in task.basis), texts)
    spelled = Index(texts).scores(" ".join([step.question, step.source, *(rule.text for rule in task.basis)]))
    hints = [hint.words for hint in step.hints]
    fits = [
        (own + RULE_WEIGHT * rule + SPELLING_WEIGHT * letters + _prior(passage, task.application)) * _weight(passage)
        + TAUGHT * labels.is_taught(hints, passage.block.label)
        for passage, own, rule, letters in zip(passages, hers, rules, spelled, strict=True)
    ]
    return [passage for fit, passage in sorted(zip(fits, passages, strict=True), key=lambda pair: -pair[0]) if fit > 0]


def _prior(passage: Passage, application: Application) -> float:
    """With no word in common, what the applicant has written in full sentences is the likeliest place."""
    told = min(len(content(passage).split()), 12) / 12
    return told * (0.5 if is_the_application(application.file_of(passage)) else 0.25)


def _weight(passage: Passage) -> float:
    """Titles, addresses and figures repeat the scheme's words, and say little."""
    block, text = passage.block, content(passage)
    if block.kind is Kind.HEADING or (not block.label and len(text.split()) < 9 and not text.endswith(".")):
        return 0.3
    if says("contact", block.label) and len(block.label.split()) < 4:
        return 0.4
    return 0.5 if is_blank(passage) or (values.find(text) and len(text.split()) < 4) else 1.0
