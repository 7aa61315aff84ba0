"""Makes a hint of what a reviewer has pointed at. A hint outlives the case, so it holds nothing about the applicant."""

import re

from cases.agents.application import Application, Passage, Role
from cases.agents.builtin import enclosures, labels
from cases.agents.builtin.forms import with_fields
from cases.agents.builtin.mentions import content, is_own, written
from lynus import values
from lynus.norwegian.cues import cue, says
from lynus.norwegian.words import WORD, terms
from procedures import identifiers
from procedures.steps import Hint, Kind, Step

LONGEST_HINT = 120


def hint_from(step: Step, application: Application, passage_number: int, value_name: str | None) -> Hint | None:
    """A field's label or an attachment's title. Running text and file names are the applicant's own, and give none."""
    application = with_fields(application)
    passage = application.passages.get(passage_number)
    if passage is None or passage.role is Role.REGISTERED:
        return None
    if step.kind is Kind.DOCUMENT:
        words, value_name = _title(passage, application), None
    else:
        words = labels.bare(passage.block.label)
    if not terms(words) or len(words) > LONGEST_HINT or _is_personal(words, application):
        return None
    return Hint(words=words, value=value_name or None)


def _title(passage: Passage, application: Application) -> str:
    lines = enclosures.titles(application.file_of(passage))
    above = [line for line in reversed(lines) if line.number <= passage.number]
    named = [
        line
        for line in (*above, *lines)
        if line == passage or says("known_paper", line.text) or says("paper", line.text)
    ]
    file = application.file_of(passage)
    on_the_form = named and is_own(named[0], application) and named[0].block.page == file.passages[1].block.page
    return (
        ""
        if not named or on_the_form or cue("applying").match(named[0].text)
        else enclosures.impersonal(named[0].text).strip()
    )


def _is_personal(words: str, application: Application) -> bool:
    """It holds an address, a date, a long number, or what looks like a name."""
    if "@" in words or identifiers.SHAPE.search(words) or values.day(words):
        return True
    first, *rest = WORD.findall(words)
    within_sentence = re.findall(r"(?<=[^\W\d] )[A-ZÆØÅ][^\W\dA-ZÆØÅ]+", words)
    names = {
        word.lower()
        for passage in written(application)
        if says("names_someone", passage.block.label)
        for word in WORD.findall(content(passage))
        if word[0].isupper()
    }
    return bool(within_sentence) or any(word.lower() in names for word in (first, *rest))
