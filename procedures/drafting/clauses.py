"""Takes one of her sentences apart: the demand itself, and whom it applies to."""

import re
from dataclasses import dataclass

from lynus.norwegian.cues import cue, says, without

BRACKETS = re.compile(r"\s*\([^()]*\)")
PAUSE = re.compile(r"[,;:] | [-–—] |[.!?] (?=[A-ZÆØÅ])")


@dataclass(frozen=True)
class Demand:
    whole: str  # with her asides and exceptions
    main: str  # less brackets, opening words and the branch
    branch: str = ""

    @classmethod
    def of(cls, sentence: str) -> "Demand":
        whole = without("silence", sentence)
        branch, main = _branched(_unopened(without("silence", BRACKETS.sub("", sentence)).strip(" .!,;")))
        only = cue("only_for").search(whole)
        if only and not branch and says("duty", whole[: only.start()]):
            branch = re.split(r"[,.;)]", whole[only.end() :])[0].strip()
        return cls(whole, main, branch)

    @property
    def understood(self) -> bool:
        """False when some clause changes which value counts, or for whom: checking the rest alone would mislead."""
        rest = without("exemption", self.whole) if self.branch else self.whole
        return not (says("exception", rest) or says("exemption", rest) or says("each", self.main))


def parts(text: str) -> list[str]:
    return [part for part in PAUSE.split(text) if part.strip()]


def name_in(text: str) -> str:
    """The words that name a thing, less the grammar around them: «laget må ha en egenandel på» gives «egenandel»."""
    words = without("grammar", text).strip(" ,.:;!?-–/").split()
    while words and (cue("link").fullmatch(words[0]) or cue("party").fullmatch(words[0])):
        words.pop(0)
    while words and (cue("link").fullmatch(words[-1]) or cue("pronoun").fullmatch(words[-1])):
        words.pop()
    name = " ".join(words)
    return name[:1].lower() + name[1:] if name[1:2].islower() else name


def _unopened(text: str) -> str:
    """Drops «Så sjekker jeg at» and «Glemte en ting:», but not a heading such as «Inntekt:»."""
    head, colon, rest = text.partition(": ")
    if colon and says("modal", rest) and len(head.split()) > 2 and not says("modal", head):
        text = rest
    while (opening := cue("opening").match(text)) and not cue("modal").match(rest := text[opening.end() :].lstrip()):
        text = rest
    return text


def _branched(text: str) -> tuple[str, str]:
    modal, condition = cue("modal").search(text, 1), cue("if").search(text)
    if not modal:
        return "", text
    before, demand = text[: modal.start()].removesuffix(" så ").strip(), text[modal.start() :]
    before = before.rpartition(": ")[2] or before
    if condition and condition.start() < modal.start():
        return text[condition.end() : modal.start()].removesuffix(" så ").strip(" ,:"), demand
    if cue("inverted").match(before) and _is_clause(before, demand):
        return before.strip(" ,:"), demand
    if group := cue("those_who").match(before):
        return before[group.end() :].strip(" ,"), demand
    if condition and len(parts(text[modal.start() : condition.start() + 1])) == 1 and text[condition.end() :].strip():
        return parts(text[condition.end() :])[0].strip(), text[: condition.start()].strip()
    return "", text


def _is_clause(before: str, demand: str) -> bool:
    """«Søker de som lag, må» opens with a verb, and «Søker må» with a noun."""
    return len(before.split()) > 2 or (len(before.split()) == 2 and not cue("party").match(before) and bool(demand))
