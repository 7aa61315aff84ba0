"""Tells whether a number is missing from the case, as against not found."""

from cases.agents.application import Application, Passage
from cases.agents.builtin import amounts, labels
from cases.agents.builtin.mentions import (
    Found,
    Mention,
    content,
    is_unanswered,
    own,
    statements,
)
from cases.agents.builtin.quantities import MONEY
from cases.agents.builtin.sought import Sought
from lynus import values
from lynus.norwegian import names
from lynus.norwegian.cues import says
from lynus.norwegian.words import terms

FAINTLY_NAMED = 0.3


def absence(sought: Sought, application: Application, stated: list[Mention], weak: list[Mention]) -> Found:
    """Absent when its field is blank or it is said to be unknown, and no other figure could be it."""
    passages = own(application)
    said = [passage for passage in passages if _says_absent(sought, passage)]
    loose = [m for m in stated if sought.unit == MONEY and not amounts.is_something_else(sought.role, sought.name, m)]
    if said:
        asked = any(passage.block.label for passage in said)
        rivals = [m for m in weak if not asked or m.passage in said or sought.named_by(m) > FAINTLY_NAMED]
        absent = not rivals and all(terms(m.words) and not says("asking", m.words) for m in loose)
    else:
        spoken_of = any(_names(sought, text) for p in passages for text in (p.block.label, *statements(p)))
        absent = sought.role in ("applied", "whole_cost", "income") and not (weak or loose or spoken_of)
    return Found(absent=absent, seen=(*said, *(mention.passage for mention in weak)))


def _says_absent(sought: Sought, passage: Passage) -> bool:
    label, text = passage.block.label, content(passage)
    if label and (labels.is_taught(sought.hints, label) or _names(sought, label)):
        evasive = not values.find(text) and not says("elsewhere", text) and not says("nothing", text)
        return is_unanswered(passage) or (evasive and says("how_much", label))
    return any(says("pending", sentence) and _names(sought, sentence) for sentence in statements(passage))


def _names(sought: Sought, text: str) -> bool:
    if sought.role == "applied":
        return says("applied", text)
    named = (labels.is_about(sought.name, text) and labels.likeness(sought.name, text) >= 0.5) or (
        bool(text) and names.coverage(labels.bare(text), sought.name) == 1
    )
    named = named or bool(sought.role and says("cost_word" if sought.role == "whole_cost" else sought.role, text))
    return named and not labels.contradicts(sought.name, text) and not says("second_adult", text)
