"""The values that an application states, each with the words that say what it is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from cases.agents.application import Application, File, Passage
from cases.agents.builtin.forms import SHORT_ANSWER
from cases.agents.builtin.once import per_application
from lynus import values
from lynus.documents.blocks import Kind
from lynus.norwegian.cues import cue, says, without
from procedures.drafting.sentences import whole_sentences

CLAUSE_BREAK = re.compile(r"[,;] |(?<!\btil)(?<!\bfra)(?<!\bbarn)(?<!\bborn) og | men ", re.IGNORECASE)
# A figure in a range, a decade or a pair of sides is not the value.
SPAN_JOINT = re.compile(r"\d\.?\s*(?:[-–x×]|til)\s*$", re.IGNORECASE)
SPAN_AHEAD = re.compile(r" ?(?:[-–x×]|til) ?\d|-(?:tal|år[ae])", re.IGNORECASE)
MAIL = "message/rfc822"
LONGEST_SENTENCE = 1500
LONG_FILE = 400  # passages; a longer file is read for values at its head and its end only
LARGEST_YEAR = 2100
TITLE_LINES, TITLE_LENGTH = 6, 90


@dataclass(frozen=True, eq=False)
class Mention:
    passage: Passage
    value: Decimal | date | values.DayOfYear | bool | str | None  # None where it cannot be taken as it stands: «20–30»
    kind: values.Kind | None = None
    before: str = ""  # its clause, up to the value
    after: str = ""
    sentence: str = ""
    position: int = 0  # in the sentence

    @property
    def label(self) -> str:
        return self.passage.block.label

    @property
    def words(self) -> str:
        return f"{self.label}: {self.before} {self.after}"

    @property
    def last_words(self) -> str:
        """Those right before the value, such as «om lag» or «mer enn»."""
        return " ".join(without("currency", self.before).split()[-2:])

    @property
    def is_field(self) -> bool:
        return bool(self.label) and len(content(self.passage).split()) <= SHORT_ANSWER


@dataclass(frozen=True)
class Found:
    """What was found of one wanted value. With no mentions, and not absent, the agent is unsure."""

    mentions: tuple[Mention, ...] = ()
    absent: bool = False
    seen: tuple[Passage, ...] = ()  # worth a look all the same
    rivals: tuple[tuple[Mention, ...], ...] = ()  # other ways in which the case could be read


def agreed(candidates: list[Mention]) -> Found:
    """The first of them, if all say the same."""
    stated = {mention.value for mention in candidates}
    seen = tuple(mention.passage for mention in candidates)
    return Found((candidates[0],), seen=seen) if len(stated) == 1 and None not in stated else Found(seen=seen)


def content(passage: Passage) -> str:
    """The text less its label."""
    return passage.text[len(passage.block.label) + 1 :].strip() if passage.block.label else passage.text


def is_blank(passage: Passage) -> bool:
    return bool(passage.block.label and cue("blank").fullmatch(content(passage) or "-"))


def is_unanswered(passage: Passage) -> bool:
    """A blank field, or one that says that the answer is not known."""
    return is_blank(passage) or bool(passage.block.label and says("pending", " ".join(content(passage).split()[:6])))


@per_application
def written(application: Application) -> list[Passage]:
    return [passage for file in application.files for passage in file.passages[1:]]


def top(file: File) -> list[Passage]:
    """The short lines at the head of a file: its sender, title and date."""
    return [passage for passage in file.passages[1 : TITLE_LINES + 1] if len(passage.text) <= TITLE_LENGTH]


def is_the_application(file: File) -> bool:
    """The form, letter or e-mail itself, as against what came with it."""
    head = file.passages[1 : TITLE_LINES + 3]
    return file.media_type == MAIL or any(says("applying", passage.text) for passage in head)


@per_application
def own_files(application: Application) -> list[File]:
    """An attachment may speak of the application too, and a letter may never use the word."""
    untitled = [file for file in application.files if file.blocks and not _is_a_paper(file)]
    calls_itself = [file for file in untitled if file.media_type == MAIL or _is_headed(file)]
    return (
        calls_itself
        or [file for file in untitled if is_the_application(file)]
        or [file for file in application.files if is_the_application(file)]
        or (untitled if len(untitled) == 1 else [])
    )


def _is_headed(file: File) -> bool:
    """By a title or a stamp, and not by a sentence about some application."""
    head = file.passages[1 : TITLE_LINES + 3]
    return any(says("applying", p.block.label or ("" if says("addressing", p.text) else p.text)) for p in head)


def _is_a_paper(file: File) -> bool:
    lines = [line.text for line in top(file)[:3] if not line.block.label]
    return (
        file.media_type != MAIL
        and any(says("known_paper", " ".join(line.split()[:2])) for line in lines)
        and not any(
            cue("applying").match(line.block.label or line.text) or says("received", line.text) for line in top(file)
        )
    )


@per_application
def own(application: Application) -> list[Passage]:
    """What stands in the application itself."""
    return [passage for file in own_files(application) for passage in _read(file)]


def is_own(passage: Passage, application: Application) -> bool:
    return any(file.first <= passage.number <= file.first + len(file.blocks) for file in own_files(application))


def _read(file: File) -> list[Passage]:
    """Less the earlier messages that a reply carries with it, and the middle of a long file."""
    lines = file.passages[1:]
    if len(lines) > LONG_FILE:
        return [*lines[: LONG_FILE // 2], *lines[-LONG_FILE // 2 :]]
    is_reply = any(cue("reply").match(line.text) for line in lines[:TITLE_LINES])
    is_earlier = (cue("earlier_message").match(p.text) or (is_reply and p.text[:1] == ">") for p in lines)
    return list(
        lines[: next((at for at, earlier in enumerate(is_earlier) if earlier and file.media_type == MAIL), None)]
    )


@per_application
def mentions(application: Application) -> tuple[Mention, ...]:
    return tuple(
        mention
        for file in application.files
        for passage in _read(file)
        for sentence in statements(passage)
        for mention in _in_sentence(passage, sentence)
    )


@per_application
def days(application: Application) -> list[Mention]:
    return [m for m in mentions(application) if m.kind in (values.Kind.DATE, values.Kind.DAY_OF_YEAR)]


def statements(passage: Passage) -> list[str]:
    """Text that runs on for pages with no full stop is not read for values."""
    text = content(passage)
    found = [text] if passage.block.label and len(text.split()) <= SHORT_ANSWER else whole_sentences(text)
    return [sentence for sentence in found if len(sentence) <= LONGEST_SENTENCE]


def is_wholly_read(application: Application) -> bool:
    """Whether every passage has been read for values, so that one can be called absent."""
    long = (passage.text for passage in written(application) if len(passage.text) > LONGEST_SENTENCE)
    runs_on = any(len(sentence) > LONGEST_SENTENCE for text in long for sentence in whole_sentences(text))
    return not runs_on and all(len(file.blocks) <= LONG_FILE for file in application.files)


def _is_marker(value: values.Value, passage: Passage, sentence: str) -> bool:
    """The 3 in «3. Antall deltakere»."""
    numbered = passage.block.kind is not Kind.TEXT or sentence[value.span[1] :].startswith((".", ")"))
    return value.span[0] == 0 and value.kind is values.Kind.NUMBER and numbered and passage.text.startswith(sentence)


def _in_sentence(passage: Passage, sentence: str) -> Iterator[Mention]:
    found = [
        value for value in values.find(sentence) if passage.block.label or not _is_marker(value, passage, sentence)
    ]
    if (
        not found
        and passage.block.label
        and (one := values.number(sentence)) is not None
        and sentence == content(passage)
    ):
        yield Mention(passage, one, values.Kind.NUMBER)
    amounts = [value.span for value in found if isinstance(value.value, Decimal) and value.value > LARGEST_YEAR]
    for value in found:
        start, end = value.span
        # Between two amounts, the words belong to the later one.
        since = max((other[1] for other in amounts if other[1] <= start), default=0)
        crowded = value.span in amounts and amounts[-1] != value.span
        before = CLAUSE_BREAK.split(sentence[since:start])[-1]
        after = CLAUSE_BREAK.split(sentence[end:])[0]
        counted_on = value.kind is values.Kind.NUMBER and SPAN_AHEAD.match(after)
        in_range = counted_on or SPAN_JOINT.search(sentence[:start])
        meaning = None if in_range else value.value
        yield Mention(
            passage, meaning, value.kind, before, " ".join(after.split()[:3]) if crowded else after, sentence, start
        )
