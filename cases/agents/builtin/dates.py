"""Finds a date: when the application came, when someone was born, when an attachment was written, or any other."""

import re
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
    mentions,
    written,
)
from lynus import values
from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import terms
from procedures import identifiers
from procedures.checks import RECEIVED, Wanted

ENOUGH, CLEAR_LEAD = 0.55, 0.15
STAMP_LENGTH = 160  # characters; a longer passage that says «mottatt» is the applicant telling of something else
DATE_LINE = 5  # words beside the date


def find(wanted: Wanted, hints: list[str], application: Application) -> Found:
    if wanted.name == RECEIVED.name and application.received:
        return received(application)
    dated = _dates(application)
    if taught := [mention for mention in dated if labels.is_taught(hints, mention.label)]:
        return agreed(_without_ends(taught))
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
    return [m for m in mentions(written(application)) if m.kind in (values.Kind.DATE, values.Kind.DAY_OF_YEAR)]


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
    theirs = [mention for mention in births if _is_about(who, mention.words)]
    if says("child", who) and (named := [mention for mention in theirs if says("child", mention.words)]):
        theirs = named
    passages = written(application)
    numbered = [mention for mention in _from_identity(passages) if _is_about(who, mention.words)]
    if theirs or (numbered and not says("child", who)):
        return agreed(theirs or numbered)
    if named := [mention for mention in numbered if says("child", mention.words)]:
        return agreed(named)
    untold = not any(_may_tell_age(who, passage.block.label, content(passage)) for passage in passages)
    blank = tuple(p for p in passages if is_blank(p) and says("born", p.text) and _is_about(who, p.text))
    return Found(absent=untold and (bool(blank) or not births), seen=blank)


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
        return any(labels.holds(term, words) for term in terms(who))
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
    found = [m for m in own if says("issued", f"{m.label} {m.before}") and not labels.strays("sted utstedt", m.label)]
    blank = tuple(passage for passage in file.passages if is_blank(passage) and says("issued", passage.text))
    return agreed(found or lines) if own else Found(absent=bool(blank), seen=blank)


def _labelled(name: str, hints: list[str], dated: list[Mention], application: Application) -> Found:
    own = [m for m in dated if not _is_stamp(m) and not says("born", m.words) and not labels.contradicts(name, m.words)]
    scored = [(_score(name, mention), mention) for mention in (own if says("ending", name) else _without_ends(own))]
    best = max((score for score, _ in scored), default=0.0)
    if best >= ENOUGH:
        return agreed([mention for score, mention in scored if score > best - CLEAR_LEAD])
    blank = tuple(
        passage
        for passage in written(application)
        if is_blank(passage) or cue("pending").match(content(passage))
        if labels.is_taught(hints, passage.block.label) or _asks_for(name, passage.block.label)
    )
    return Found(absent=bool(blank) and best <= 0, seen=blank or tuple(m.passage for score, m in scored if score > 0))


def _score(name: str, mention: Mention) -> float:
    return labels.fit(name, mention) + 0.15 * mention.is_field


def _asks_for(name: str, label: str) -> bool:
    return says("when", label) and labels.coverage(name, label) >= 0.5


def _without_ends(dated: list[Mention]) -> list[Mention]:
    """Of «1.6.2027–3.6.2027», the first day."""
    return [m for m in dated if m.value or not any(other.passage == m.passage and other.value for other in dated)]
