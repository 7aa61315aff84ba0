"""Finds a date: by its label, by its place in an attachment, or as the one coming day that the applicant names."""

import re
from dataclasses import replace
from datetime import date

from cases.agents.application import Application, Passage
from cases.agents.builtin import births, enclosures, labels, quantities
from cases.agents.builtin.arrival import received
from cases.agents.builtin.mentions import (
    Found,
    Mention,
    agreed,
    days,
    is_blank,
    is_own,
    is_unanswered,
    mentions,
    statements,
    written,
)
from lynus import values
from lynus.norwegian.cues import cue, says, without
from lynus.values import measures
from procedures.checks import RECEIVED, Wanted

ENOUGH, CLEAR_LEAD, IN_A_FIELD = 0.55, 0.15, 0.15
PLACE = re.compile(r"\b(?:i|til) ([A-ZÆØÅ]\w+)")
DATE_LINE = 5  # words beside the date


def find(wanted: Wanted, hints: list[str], application: Application, unit: str, context: str) -> Found:
    """With a unit, a stated length of time in that unit will do for the day that it is counted from."""
    if wanted.name == RECEIVED.name and application.received:
        return received(application)
    dated = days(application)
    stamps = () if wanted.name == RECEIVED.name else received(application).seen
    dated = [mention for mention in dated if mention.passage not in stamps]
    known = [m for m in dated if labels.is_taught(hints, m.label)]
    if taught := known or [m for m in dated if m.is_field and any(labels.is_like(hint, m.label) for hint in hints)]:
        return agreed(_ends(taught) if says("ending", wanted.label) else _starts(taught))
    if wanted.name == RECEIVED.name:
        return received(application)
    if says("born", wanted.label):
        return births.find(without("born", wanted.label), dated, application, may_be_child=says("child", context))
    if of := cue("date_of").match(wanted.label):
        return _issued(wanted.label[of.end() :], dated, application)
    found = _labelled(wanted.label, hints, [m for m in dated if _is_here(wanted.label, m, context)], application)
    rough = None if found.mentions or found.absent else _roughly(wanted.label, hints, unit, application)
    return rough if rough and all(_is_here(wanted.label, m, context) for m in rough.mentions) else found


def _is_here(name: str, mention: Mention, context: str) -> bool:
    """Moving house says when she came to live here only if it was to this place."""
    if not says("settled", name) or mention.is_field:
        return True
    places = PLACE.findall(mention.words)
    return any(place in context for place in places) or says("here", mention.words)


def _roughly(name: str, hints: list[str], unit: str, application: Application) -> Found | None:
    """«Siden 1998» or «i tolv år», where no day is given."""
    about = [
        quantities.in_unit(unit, mention)
        for mention in mentions(application)
        if mention.kind is values.Kind.NUMBER and is_own(mention.passage, application)
        if labels.is_taught(hints, mention.label) or _score(name, mention) >= ENOUGH + IN_A_FIELD * mention.is_field
        if mention.is_field or not says("ending", name)  # «sto ferdig i 1958» tells of the past
        if quantities.is_year(mention)
        or (unit and measures.opening(mention.after) and quantities.may_be(unit, mention))
    ]
    hedged = any(says("less_than", m.last_words) or says("broken_off", m.sentence) for m in about)
    return agreed(about) if about and not hedged else None


def _issued(attachment: str, dated: list[Mention], application: Application) -> Found:
    enclosed = enclosures.find(attachment, [], application)
    if not enclosed.mentions:
        return enclosed
    file = application.file_of(enclosed.mentions[0].passage)
    theirs = [m for m in dated if application.file_of(m.passage) is file]
    own = [m for m in theirs if not says("born", f"{m.label} {m.before}") and not says("expiry", m.before or m.label)]
    lines = [m for m in own if not m.label and len(m.passage.text.split()) <= DATE_LINE]
    found = [m for m in own if says("issued", m.before.strip() or m.label)]
    blank = tuple(passage for passage in file.passages if is_blank(passage) and says("issued", passage.text))
    return agreed(found or lines) if found or lines else Found(absent=bool(blank), seen=blank)


def _labelled(name: str, hints: list[str], dated: list[Mention], application: Application) -> Found:
    own = [m for m in dated if not says("born", m.words) and not labels.contradicts(name, m.words)]
    own = _ends(own) if says("ending", name) else _starts(own)
    scored = [(_score(name, mention), mention) for mention in own]
    best = max((score for score, _ in scored), default=0.0)
    if best >= ENOUGH:
        found = agreed([mention for score, mention in scored if score > best - CLEAR_LEAD])
        goes_on = says("ending", name) and any(says("and_the_rest", m.sentence) for m in found.mentions)
        return Found(seen=found.seen) if goes_on else found
    if says("purchase", name) and (bought := _issued("kvittering", dated, application)).mentions:
        return bought
    unanswered = [passage for passage in written(application) if is_unanswered(passage)]
    blank = tuple(p for p in unanswered if labels.is_taught(hints, p.block.label) or _asks_for(name, p.block.label))
    blank += tuple(p for p in written(application) if is_own(p, application) and _says_unknown(name, p))
    if not blank and says("event", name) and not says("ending", name):
        return agreed(_ahead(own, application))
    return Found(absent=bool(blank) and best <= 0, seen=blank or tuple(m.passage for score, m in scored if score > 0))


def _ahead(dated: list[Mention], application: Application) -> list[Mention]:
    """What is applied for takes place on the one coming day that the application names."""
    came = next((mention.value for mention in received(application).mentions), None)
    own = [m for m in dated if is_own(m.passage, application) and not says("expiry", m.words)]
    if not isinstance(came, date):
        return []
    today = values.DayOfYear(came.month, came.day)
    return [m for m in own if m.value != today and (not isinstance(m.value, date) or m.value > came)]


def _score(name: str, mention: Mention) -> float:
    is_period_end = says("ending", name) and says("period", mention.label)
    is_since = name.endswith(" siden") and mention.is_field and bool(cue("since_label").search(mention.label))
    return max(labels.fit(name, mention), ENOUGH * (is_period_end or is_since)) + IN_A_FIELD * mention.is_field


def _asks_for(name: str, label: str) -> bool:
    is_named = bool(label) and labels.likeness(name, label) >= 0.5
    return is_named and (says("when", label) or bool(cue("finished").fullmatch(label)))


def _says_unknown(name: str, passage: Passage) -> bool:
    """«Når vi blir ferdige, vet vi ikke.»"""
    undated = (sentence for sentence in statements(passage) if not values.find(sentence))
    return any(says("pending", sentence) and _asks_for(name, sentence) for sentence in undated)


def _starts(dated: list[Mention]) -> list[Mention]:
    """Of «1.6.2027–3.6.2027», the first day."""
    whole = {mention.passage for mention in dated if mention.value}
    return [m for m in dated if (m.value or m.passage not in whole) and not _is_end(m)]


def _is_end(mention: Mention) -> bool:
    return bool(cue("end_label").search(labels.bare(mention.label))) or says("until", mention.before)


def _ends(dated: list[Mention]) -> list[Mention]:
    last = {m.passage: replace(m, value=values.day(m.sentence[m.position :])) for m in dated if m.is_field}
    return [*last.values(), *(mention for mention in dated if not mention.is_field)]
