"""Finds a date: when the application came, when someone was born, when an attachment was written, or any other."""

import re
from dataclasses import replace
from datetime import date

from cases.agents.application import REGISTERED, Application, Passage
from cases.agents.builtin import enclosures, labels
from cases.agents.builtin.mentions import (
    CLAUSE_BREAK,
    Found,
    Mention,
    agreed,
    content,
    is_blank,
    is_the_application,
    is_unanswered,
    mentions,
    written,
)
from lynus import values
from lynus.norwegian import names
from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import terms
from procedures import identifiers
from procedures.checks import RECEIVED, Wanted
from procedures.computing import OLDEST

ENOUGH, CLEAR_LEAD = 0.55, 0.15
STAMP_LENGTH = 160  # characters; a longer passage that says «mottatt» is the applicant telling of something else
DATE_LINE = 5  # words beside the date


def find(wanted: Wanted, hints: list[str], application: Application) -> Found:
    if wanted.name == RECEIVED.name and application.received:
        return received(application)
    dated = _dates(application)
    if taught := [mention for mention in dated if labels.is_taught(hints, mention.label)]:
        return agreed(_ends(taught) if says("ending", wanted.label) else _starts(taught))
    if wanted.name == RECEIVED.name:
        return received(application)
    if says("born", wanted.label):
        return _born(without("born", wanted.label), dated, application)
    if of := cue("date_of").match(wanted.label):
        return _issued(wanted.label[of.end() :], dated, application)
    return _labelled(wanted.label, hints, dated, application)


def received(application: Application) -> Found:
    """As registered; else from a stamp, a receipt or the e-mail's own date, and never from the date on a letter."""
    if application.received:
        return Found((Mention(application.passages[REGISTERED], application.received),))
    dated = [mention for mention in _dates(application) if len(mention.passage.text) <= STAMP_LENGTH]
    firsts = list({mention.passage: mention for mention in reversed(dated)}.values())[::-1]
    own = [mention for mention in firsts if is_the_application(application.file_of(mention.passage))]
    sent = [mention for mention in own if _is_noted("submitted", mention)]
    mailed = [m for m in sent if application.file_of(m.passage).media_type == "message/rfc822"]
    stamps = [mention for mention in dated if _is_stamp(mention)]
    return agreed(stamps + mailed if stamps else sent or [m for m in own if _is_noted("logged", m)])


def _dates(application: Application) -> list[Mention]:
    return [m for m in mentions(application) if m.kind in (values.Kind.DATE, values.Kind.DAY_OF_YEAR)]


def _is_stamp(mention: Mention) -> bool:
    lead = f"{mention.label} {mention.before}"
    words = cue("received").search(lead)
    if not words or says("past", lead) or says("grant", lead) or values.day(lead[words.end() :]):
        return False
    opens = not terms(without("submitted", without("receipt", re.split(r"[.,–|]", lead[: words.start()])[-1])))
    return opens or (not mention.label and len(lead[words.end() :].split()) < 2 and mention.passage.text[-1:] != ".")


def _is_noted(verb: str, mention: Mention) -> bool:
    """The date follows the verb, with no word about anything but the application."""
    lead = re.sub(r"\S*\d\S*", "", f"{mention.label} {mention.before}")
    return says(verb, lead) and not terms(without("receipt", without(verb, lead)))


def _born(who: str, dated: list[Mention], application: Application) -> Found:
    births = [m for m in dated if says("born", f"{m.label} {m.before}") or _is_under_role(who, m)]
    theirs = [mention for mention in births if _is_about(who, _whose(mention, application))]
    if says("child", who) and (named := [mention for mention in theirs if says("child", mention.words)]):
        theirs = named
    passages = written(application)
    numbered = [mention for mention in _from_identity(passages) if _is_about(who, mention.words)]
    if theirs or (numbered and not says("child", who)):
        return agreed(theirs or numbered)
    if named := [mention for mention in numbered if says("child", mention.words)]:
        return agreed(named)
    if ages := [mention for mention in mentions(application) if _is_age_of(who, mention)]:
        return agreed([m if m.value in range(1, OLDEST) else replace(m, value=None) for m in ages])
    telling = tuple(passage for passage in passages if _may_tell_age(who, passage.block.label, content(passage)))
    blank = tuple(p for p in passages if is_blank(p) and says("born", p.text) and _is_about(who, p.text))
    return Found(absent=not telling and (bool(blank) or not births), seen=blank + telling)


def _is_age_of(who: str, mention: Mention) -> bool:
    if mention.kind is not values.Kind.NUMBER or not _is_about(who, mention.words):
        return False
    in_years = bool(cue("years").match(mention.after.strip()))
    if mention.is_field:
        return says("own_age", mention.label) and (in_years or not mention.after.strip())
    # «Jeg er 40 år» may be a parent or a helper who writes for the applicant.
    someone_else = says("myself", mention.before) and (says("child", who) or says("on_behalf", mention.passage.text))
    return in_years and says("is_aged", f"{mention.before}# {mention.after.strip()}") and not someone_else


def _whose(mention: Mention, application: Application) -> str:
    """The words that say whose birth it is: a bare «Født» is of the person in the field or clause before it."""
    above = application.passages.get(mention.passage.number - 1)
    if terms(without("born", f"{mention.label} {mention.before}")) or not above:
        return mention.words
    if mention.is_field:
        return f"{above.block.label} {mention.words}"
    return " ".join(CLAUSE_BREAK.split(mention.sentence[: mention.position])[-2:])


def _from_identity(passages: list[Passage]) -> list[Mention]:
    return [
        Mention(passage, born, before=CLAUSE_BREAK.split(passage.text[: number.start()])[-1])
        for passage in passages
        for number in identifiers.SHAPE.finditer(passage.text)
        if not says("account", passage.text) and (born := identifiers.birth_date(identifiers.digits(number[0]) or ""))
    ]


def _is_under_role(who: str, mention: Mention) -> bool:
    long_ago = isinstance(mention.value, date) and mention.value.year < 2012
    return long_ago and says("relative", who) and says("relative", mention.label)


def _is_about(who: str, words: str) -> bool:
    if says("partner", who):
        return says("partner", words)
    if says("relative", who):
        return any(names.holds(term, words) for term in terms(who))
    return not says("relative", words) and (says("child", who) or not says("child", words))


def _may_tell_age(who: str, label: str, text: str) -> bool:
    identity = any(len(re.sub(r"\D", "", number)) == 11 for number in identifiers.SHAPE.findall(text))
    told = identity or says("born", text) or says("aged", text) or (says("aged_label", label) and bool(text))
    return told and not (says("relative", who) and label and not _is_about(who, label))


def _issued(attachment: str, dated: list[Mention], application: Application) -> Found:
    enclosed = enclosures.find(attachment, [], application)
    if not enclosed.mentions:
        return enclosed
    file = application.file_of(enclosed.mentions[0].passage)
    own = [m for m in dated if m.passage in file.passages and not says("born", m.words) and not says("expiry", m.words)]
    lines = [m for m in own if not m.label and len(m.passage.text.split()) <= DATE_LINE]
    found = [m for m in own if says("issued", f"{m.label} {m.before}") and not names.strays("sted utstedt", m.label)]
    blank = tuple(passage for passage in file.passages if is_blank(passage) and says("issued", passage.text))
    return agreed(found or lines) if own else Found(absent=bool(blank), seen=blank)


def _labelled(name: str, hints: list[str], dated: list[Mention], application: Application) -> Found:
    own = [m for m in dated if not _is_stamp(m) and not says("born", m.words) and not labels.contradicts(name, m.words)]
    own = _ends(own) if says("ending", name) else _starts(own)
    scored = [(_score(name, mention), mention) for mention in own]
    best = max((score for score, _ in scored), default=0.0)
    if best >= ENOUGH:
        return agreed([mention for score, mention in scored if score > best - CLEAR_LEAD])
    unanswered = [passage for passage in written(application) if is_unanswered(passage)]
    blank = tuple(p for p in unanswered if labels.is_taught(hints, p.block.label) or _asks_for(name, p.block.label))
    if not blank and says("event", name) and not says("ending", name):
        return agreed(_ahead(own, application))
    return Found(absent=bool(blank) and best <= 0, seen=blank or tuple(m.passage for score, m in scored if score > 0))


def _ahead(dated: list[Mention], application: Application) -> list[Mention]:
    """What is applied for takes place on the one coming day that the application names."""
    came = next((mention.value for mention in received(application).mentions), None)
    own = [m for m in dated if is_the_application(application.file_of(m.passage)) and not says("expiry", m.words)]
    return [m for m in own if isinstance(came, date) and (not isinstance(m.value, date) or m.value > came)]


def _score(name: str, mention: Mention) -> float:
    is_period_end = says("ending", name) and says("period", mention.label)
    return max(labels.fit(name, mention), ENOUGH * is_period_end) + 0.15 * mention.is_field


def _asks_for(name: str, label: str) -> bool:
    return says("when", label) and names.coverage(name, label) >= 0.5


def _starts(dated: list[Mention]) -> list[Mention]:
    """Of «1.6.2027–3.6.2027», the first day."""
    whole = {mention.passage for mention in dated if mention.value}
    return [
        m for m in dated if (m.value or m.passage not in whole) and not cue("ending").fullmatch(labels.bare(m.label))
    ]


def _ends(dated: list[Mention]) -> list[Mention]:
    last = {m.passage: replace(m, value=values.day(m.sentence[m.position :])) for m in dated if m.is_field}
    return [*last.values(), *(mention for mention in dated if not mention.is_field)]
