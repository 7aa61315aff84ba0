"""Names for her to pick among, where no form states who the applicant is. None is filled in for her."""

import re

from cases.agents.application import Application
from cases.agents.builtin.intake import LONGEST_NAME
from cases.agents.builtin.mentions import content, is_the_application
from lynus.norwegian.cues import says

OFFERED = 8
MOST_WORDS = 5
NAME = re.compile(r"[^\d:?!,|]{4,}(?<![.])")
AFTER_NAME = re.compile(r" ?[<(,]")  # an address, or a date of birth


def names_in(application: Application) -> list[str]:
    """Fields that name someone, then short lines such as a letterhead or a signature."""
    passages = [passage for file in application.files if is_the_application(file) for passage in file.passages[1:]]
    passages = [passage for passage in passages if len(passage.text) <= LONGEST_NAME]
    fields = [AFTER_NAME.split(content(each))[0] for each in passages if says("names_someone", each.block.label)]
    lines = [each.text for each in passages if not says("applying", each.text) and not says("contact", each.text)]
    return list(dict.fromkeys(filter(_is_name, fields + lines)))[:OFFERED]


def _is_name(text: str) -> bool:
    return text[:1].isupper() and len(text.split()) <= MOST_WORDS and NAME.fullmatch(text) is not None
