"""Finds when someone was born: from a date, a national ID number, a year or a stated age."""

import re
from dataclasses import replace
from datetime import date

from cases.agents.application import Application, Passage
from cases.agents.builtin import quantities
from cases.agents.builtin.mentions import (
    CLAUSE_BREAK,
    Found,
    Mention,
    agreed,
    content,
    is_blank,
    is_own,
    mentions,
    written,
)
from lynus import values
from lynus.norwegian import names
from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import terms
from procedures import identifiers
from procedures.computing import OLDEST


def find(who: str, dated: list[Mention], application: Application, *, may_be_child: bool) -> Found:
    births = [m for m in dated if says("born", f"{m.label} {m.before}") or _is_under_role(who, m)]
    theirs = [mention for mention in births if _is_about(who, _whose(mention, application))]
    if says("child", who) and (named := [mention for mention in theirs if says("child", mention.words)]):
        theirs = named
    theirs = [mention for mention in theirs if is_own(mention.passage, application) and mention.value] or theirs
    passages = written(application)
    numbered = [mention for mention in _from_identity(passages) if _is_about(who, mention.words)]
    if theirs or (numbered and not says("child", who)):
        return agreed(theirs or numbered)
    if named := [mention for mention in numbered if says("child", mention.words)]:
        return agreed(named)
    if (
        births
        and may_be_child
        and not says("someone", who)
        and not any(says("relative", _whose(m, application)) for m in births)
    ):
        return agreed(births)  # a form that asks for the child's birth alone is about the child
    years = [m for m in mentions(application) if quantities.is_year(m) and says("born", f"{m.label} {m.before}")]
    if years := [
        m
        for m in years
        if _is_about(who, _whose(m, application)) or (may_be_child and not says("relative", f"{who} {m.words}"))
    ]:
        return agreed(years)
    if ages := [mention for mention in mentions(application) if _is_age_of(who, mention)]:
        return agreed([m if m.value in range(1, OLDEST) else replace(m, value=None) for m in ages])
    telling = tuple(passage for passage in passages if _may_tell_age(who, passage.block.label, content(passage)))
    blank = tuple(p for p in passages if is_blank(p) and says("born", p.text) and _is_about(who, p.text))
    return Found(absent=bool(blank) or not (telling or births), seen=blank + telling)


def _is_age_of(who: str, mention: Mention) -> bool:
    if mention.kind is not values.Kind.NUMBER or not _is_about(who, mention.words):
        return False
    in_years = bool(cue("years").match(mention.after.strip()))
    if mention.is_field:
        return says("own_age", mention.label) and (in_years or not mention.after.strip())
    # «Jeg er 40 år» may be a parent or a helper who writes for the applicant.
    someone_else = says("myself", mention.before) and (says("child", who) or says("on_behalf", mention.passage.text))
    is_bare = not mention.after.strip(" .") and bool(cue("i_am").search(mention.before))
    return (
        (in_years or is_bare) and says("is_aged", f"{mention.before}# {mention.after.strip(' .')}") and not someone_else
    )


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
    told = (
        identity or says("born", f"{label} {text}") or says("aged", text) or (says("aged_label", label) and bool(text))
    )
    return told and not (says("relative", who) and label and not _is_about(who, label))
