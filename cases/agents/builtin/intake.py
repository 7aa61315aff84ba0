"""Suggests what to register about a new case. A person confirms it."""

import re
from datetime import date

from cases.agents.application import Application
from cases.agents.builtin import labels
from cases.agents.builtin.arrival import received
from cases.agents.builtin.forms import with_fields
from cases.agents.builtin.mentions import content, is_blank, is_the_application
from lynus.norwegian.cues import cue

LONGEST_NAME = 80


def suggest(application: Application) -> tuple[str, date | None]:
    """The applicant's name or "", and the date received."""
    application = with_fields(application)
    day = next((mention.value for mention in received(application).mentions), None)
    return _name(application), day if isinstance(day, date) else None


def _name(application: Application) -> str:
    """From the form's own field. Whoever signs a letter or sends an e-mail may be writing for someone else."""
    names = (
        content(passage)
        for file in application.files
        if is_the_application(file)
        for passage in file.passages
        if cue("own_name").fullmatch(labels.bare(passage.block.label)) and not is_blank(passage)
    )
    return next((name for name in names if len(name) <= LONGEST_NAME and not re.search(r"\d{3}", name)), "")
