"""Holds a name for something, such as «samlede kostnader for tiltaket», against a text."""

from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import alike, terms


def subject(text: str) -> list[str]:
    return list(dict.fromkeys(terms(without("neutral", text)) or terms(text)))


def head(name: str) -> str:
    """The term that a name is mainly about: «kostnad» in «samlet byggekostnad for huset»."""
    return (subject(cue("preposition").split(without("relative_clause", name))[0]) or subject(name) or [""])[-1]


def holds(term: str, text: str) -> bool:
    return any(alike(term, other) for other in terms(text))


def is_a(term: str, text: str) -> bool:
    """A «leiekontrakt» is a contract, but a «vogn» is no «vognkort»."""
    return any(alike(term, other) and not (term.startswith(other) and term != other) for other in terms(text))


def coverage(name: str, text: str) -> float:
    sought = subject(name)
    return sum(holds(term, text) for term in sought) / len(sought) if sought else 0.0


def strays(name: str, label: str) -> int:
    """How many of a label's terms the name does not account for."""
    return sum(not holds(term, name) for term in terms(without("neutral", label)))


def is_said(name: str, clause: str) -> bool:
    """A denial counts only of the very words: having no «båtplass» is not having no boat."""
    if says("denial", clause) or says("lacking", clause):
        said = {found[-1] for word in clause.split() if (found := terms(word))}
        return coverage(name, clause) == 1 and subject(name)[-1] in said
    return coverage(name, clause) == 1
