"""Tells whether a number is missing from the case, as against not found."""

import re

from cases.agents.application import Application, Passage
from cases.agents.builtin import amounts, labels, quantities
from cases.agents.builtin.mentions import (
    Found,
    Mention,
    content,
    is_unanswered,
    own,
    statements,
    written,
)
from cases.agents.builtin.quantities import MONEY
from cases.agents.builtin.sought import Sought
from lynus import values
from lynus.norwegian import names
from lynus.norwegian.cues import says
from lynus.norwegian.words import terms
from lynus.values import measures
from lynus.values.measures import Unit

FAINTLY_NAMED = 0.3
TIMES = ("hours", "days", "months")  # these are told in words as often as in figures
WORD = re.compile(r"[^\W\d]\w*")


def absence(sought: Sought, application: Application, stated: list[Mention], weak: list[Mention]) -> Found:
    """Absent when its field is blank or it is said to be unknown, and no other figure could be it."""
    passages = own(application)
    said = [passage for passage in passages if _says_absent(sought, passage)]
    loose = [m for m in stated if sought.unit == MONEY and not amounts.is_something_else(sought.role, sought.name, m)]
    if said:
        asked = any(passage.block.label for passage in said)
        rivals = [m for m in weak if not asked or m.passage in said or sought.named_by(m) > FAINTLY_NAMED]
        absent = not rivals and all(terms(m.words) and not says("asking", m.words) for m in loose)
    elif (unit := measures.opening(sought.unit)) and unit.of not in TIMES:
        absent = not weak and _is_never_measured(sought, unit, stated, application)
    else:
        spoken_of = any(_names(sought, text) for p in passages for text in (p.block.label, *statements(p)))
        absent = sought.role in ("applied", "whole_cost", "income") and not (weak or loose or spoken_of)
    return Found(absent=absent, seen=(*said, *(mention.passage for mention in weak)))


def _is_never_measured(sought: Sought, unit: Unit, stated: list[Mention], application: Application) -> bool:
    """No unit of its kind stands anywhere in the case, nor a figure that could be it with the unit left out."""
    words = (word for passage in written(application) for word in WORD.findall(passage.text))
    if any((other := measures.opening(word)) and other.of == unit.of for word in words):
        return False
    loose = (m for m in stated if sought.named_by(m) > 0 or (quantities.is_bare(m) and not says("contact", m.label)))
    return next(loose, None) is None and not any(_names(sought, passage.block.label) for passage in own(application))


def _says_absent(sought: Sought, passage: Passage) -> bool:
    label, text = passage.block.label, content(passage)
    if label and (labels.is_taught(sought.hints, label) or _names(sought, label)):
        evasive = not values.find(text) and not says("elsewhere", text) and not says("nothing", text)
        return is_unanswered(passage) or (
            evasive and (says("how_much", label) or labels.is_taught(sought.hints, label))
        )
    return any(says("pending", sentence) and _names(sought, sentence) for sentence in statements(passage))


def _names(sought: Sought, text: str) -> bool:
    if sought.role == "applied":
        return says("applied", text)
    named = (labels.is_about(sought.name, text) and labels.likeness(sought.name, text) >= 0.5) or (
        bool(text) and names.coverage(labels.bare(text), sought.name) == 1
    )
    named = named or bool(sought.role and says("cost_word" if sought.role == "whole_cost" else sought.role, text))
    return named and not labels.contradicts(sought.name, text) and not says("second_adult", text)
