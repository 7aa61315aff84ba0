"""Finds whether the applicant has said yes or no to something."""

import re

from cases.agents.application import Application, Passage
from cases.agents.builtin import labels
from cases.agents.builtin.mentions import (
    CLAUSE_BREAK,
    Found,
    Mention,
    agreed,
    content,
    is_unanswered,
    own,
    statements,
)
from lynus import values
from lynus.norwegian import names
from lynus.norwegian.cues import cue, says, without
from procedures.drafting.times import YEAR

ENOUGH, MOST_STRAYS = 0.6, 3


def find(name: str, hints: list[str], application: Application) -> Found:
    passages = own(application)
    taught = [p for p in passages if labels.is_taught(hints, p.block.label) and not _is_turned(p.block.label)]
    asking = taught or _asking(name, passages)
    if asking and all(is_unanswered(passage) for passage in asking):
        return Found(absent=not _told(name, passages), seen=tuple(asking))
    if asking:
        return agreed([Mention(passage, _answer(name, content(passage))) for passage in asking])
    return agreed(_told(name, passages))


def _answer(name: str, text: str) -> bool | None:
    """«Ikke tatt» and «Bestått i mai» answer as well as no and yes do."""
    if (plain := values.answer(text)) is not None or len(text.split()) > 4 or says("unreal", text):
        return plain
    if cue("denial").match(text) and not says("pending", text):
        return False
    return True if names.coverage(text.split()[0] if text else "", name) and not says("denial", text) else None


def _asking(name: str, passages: list[Passage]) -> list[Passage]:
    """The fields whose labels ask this very thing, the same way round."""
    fits = [(_fit(name, p), p) for p in passages if p.block.label]
    best = max((fit for fit, _ in fits), default=0.0)
    enough = 1 if says("either", name) else ENOUGH  # a no to one alternative is not a no to both
    return [
        passage
        for fit, passage in fits
        if fit == best >= enough and not _is_turned(passage.block.label)
        if names.strays(name, _question(passage.block.label)) <= MOST_STRAYS and _same_time(name, passage.block.label)
    ]


def _is_turned(label: str) -> bool:
    """A yes to «Mangler dere forsikring?» is a no to having it."""
    return says("denial", label) or says("lacking", label)


def _fit(name: str, passage: Passage) -> float:
    question = _question(passage.block.label)
    begun = says("starting", name) and says("starting", question) and values.answer(content(passage)) is not None
    return 1.0 if begun else names.coverage(_core(name), question)


def _question(label: str) -> str:
    return re.sub(r"\(.*?\)", "", label)


def _core(name: str) -> str:
    """«Levert rapport på de pengene» is asked about as «levert rapport»."""
    first = cue("preposition").split(name)[0]
    return first if len(names.subject(first)) > 1 and not says("either", name) else name


def _same_time(name: str, label: str) -> bool:
    years, stated = set(YEAR.findall(name)), set(YEAR.findall(label))
    return not (years and stated) or bool(years & stated)


def _told(name: str, passages: list[Passage]) -> list[Mention]:
    """Clauses in running text that hold every word of it."""
    return [
        Mention(passage, None if _is_qualified(name, clause, sentence) else not says("denial", clause))
        for passage in passages
        for sentence in statements(passage)
        if len(sentence.split()) > 3 and not sentence.endswith("?")
        for clause in CLAUSE_BREAK.split(sentence)
        if names.is_said(_core(name), clause) and _same_time(name, clause)
    ]


def _is_qualified(name: str, clause: str, sentence: str) -> bool:
    """It is a plan or a memory, has a «men» to it, or is about somebody else."""
    giver = re.search(r"(?:fra|frå|hos|hjå) ([A-ZÆØÅ]\w+)", clause)
    elsewhere = giver is not None and names.coverage(giver[1], name) < 1
    is_anothers = bool(cue("relative").match(clause)) and not says("relative", name)
    return says("unreal", without("never_before", clause)) or " men " in sentence.lower() or elsewhere or is_anothers
