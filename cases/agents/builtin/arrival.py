"""Finds the day on which the application came."""

import re
from dataclasses import replace

from cases.agents.application import REGISTERED, Application
from cases.agents.builtin.mentions import (
    MAIL,
    Found,
    Mention,
    agreed,
    days,
    is_own,
)
from cases.agents.builtin.once import per_application
from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import terms

NOTES = ("received", "submitted", "logged")  # the surest first
QUOTED = re.compile("«.*?»")
MINUTE = re.compile(r"(?:[ T]\d\d:|kl\.? \d\d?[.:])(?![03]0(?!:))\d\d")
HEAD = 5  # lines
STAMP_LENGTH = 160  # characters; a longer passage that says «mottatt» is the applicant telling of something else


@per_application
def received(application: Application) -> Found:
    """As registered; else from a stamp, a receipt or the e-mail's own date, and never from the date on a letter."""
    if application.received:
        return Found((Mention(application.passages[REGISTERED], application.received),))
    dated = [m for m in days(application) if len(m.passage.text) <= STAMP_LENGTH and is_own(m.passage, application)]
    firsts = list({(m.passage, m.sentence): m for m in reversed(dated)}.values())[::-1]
    stamps = [m for m in dated if m in firsts or says("noted", m.before)]  # «Sendt 30.4., mottatt 3.5.»
    noted = [[mention for mention in stamps if _is_noted(verb, mention, application)] for verb in NOTES]
    clocked = [m for m in firsts if _is_timestamp(m, application)]
    found = agreed(next((each for each in noted if each), clocked))
    mailed = [m for m in noted[1] if application.file_of(m.passage).media_type == MAIL and m.value]
    return replace(found, rivals=tuple((mention,) for mention in mailed))


def _is_noted(verb: str, mention: Mention, application: Application) -> bool:
    """At the head of the file the verb is enough. Further down, nothing but the application may be its subject."""
    file = application.file_of(mention.passage)
    at = mention.passage.number - file.first
    lead = (
        f"{mention.label} {mention.sentence[: mention.position]}".strip() or file.passages[at - 1].text[-STAMP_LENGTH:]
    )
    rest = without("receipt", without("noted", QUOTED.sub("", lead)))
    if not says(verb, lead) or says("past", lead) or says("not_the_application", rest):
        return False
    is_told = mention.passage.text.endswith(".") and bool(says("myself", lead) or cue("other_subject").match(lead))
    is_a_field = verb == "logged" and mention.label and not says("office", lead)  # «Foretaket registrert»
    return not terms(re.sub(r"\S*\d\S*", "", rest)) or (
        (at <= HEAD or says("office_note", lead)) and not is_told and not is_a_field
    )


def _is_timestamp(mention: Mention, application: Application) -> bool:
    """A day with its minute at the head of a form is the portal's. What the applicant plans starts on the hour."""
    at = mention.passage.number - application.file_of(mention.passage).first
    lead = without("receipt", f"{mention.label} {mention.before}")
    return at <= HEAD and not terms(lead) and bool(MINUTE.search(mention.passage.text))
