"""Finds an attachment by its own title: neither a file's name nor a list of attachments proves that it is there."""

import re
from itertools import takewhile

from cases.agents.application import Application, File, Passage
from cases.agents.builtin import labels
from cases.agents.builtin.mentions import TITLE_LENGTH, Found, Mention, content, is_the_application, top
from lynus.documents.blocks import Kind
from lynus.norwegian import names
from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import terms
from procedures.drafting.calculations import YEAR

LETTERHEAD = 12  # lines


def find(attachment: str, hints: list[str], application: Application) -> Found:
    """«Budsjett og regnskap» needs both, and «tilbud eller faktura» either."""
    kinds = cue("preposition").split(attachment)[0]
    if says("conjunction", kinds) or says("either", attachment):
        joint = "either" if says("either", attachment) else "conjunction"
        each = [_one(name, hints, application) for name in cue(joint).split(attachment) if terms(name)]
        enough, lacking = (any, all) if joint == "either" else (all, any)
        found = tuple(m for one in each for m in one.mentions) if enough(one.mentions for one in each) else ()
        return Found(found, lacking(one.absent for one in each), tuple(p for one in each for p in one.seen))
    return _one(attachment, hints, application)


def titles(file: File) -> list[Passage]:
    """The lines that may be a document's title. One scan may hold several documents."""
    lines = file.passages[1:]
    letterhead = [*top(file), *takewhile(lambda passage: len(passage.text) <= TITLE_LENGTH, lines[:LETTERHEAD])]
    page_tops = [p for n, p in enumerate(lines) if n and lines[max(0, n - 3)].block.page != p.block.page]
    return [
        passage
        for passage in dict.fromkeys([*letterhead, *page_tops, *(p for p in lines if p.block.kind is Kind.HEADING)])
        if len(passage.text) <= TITLE_LENGTH and not passage.block.label and passage.block.kind is not Kind.ITEM
        if not passage.text.endswith(".") and passage.text.count(" | ") < 2 and not says("attached", passage.text)
    ]


def _one(attachment: str, hints: list[str], application: Application) -> Found:
    attachment = without("plain_adjective", attachment)
    named = [(title, file) for file in application.files if (title := _title(attachment, hints, file))]
    current = [(title, file) for title, file in named if _is_for_the_year(attachment, title, file)]
    for title, file in current:
        if labels.is_taught(hints, impersonal(title.text)) or _is_as_asked(attachment, title, file):
            return Found((Mention(title, True),), seen=(max(file.passages, key=lambda passage: len(passage.text)),))
    ruled_out = [file for title, file in named if (title, file) not in current]
    possible = [file for file in application.files if file not in ruled_out and _may_be(attachment, file)]
    seen = [title for title, _ in named] + [(titles(file) or file.passages)[0] for file in possible]
    return Found(absent=not current and not possible, seen=tuple(seen))


def impersonal(title: str) -> str:
    return re.split(r" [-–] |[:,(]", title)[0]


def _title(attachment: str, hints: list[str], file: File) -> Passage | None:
    head = names.head(attachment)
    if not file.blocks:
        drawn = says("drawn", attachment) and names.holds(head, file.name)
        return file.passages[0] if _is_picture(file) and (_asks_for_picture(attachment) or drawn) else None
    for line in titles(file):
        named = labels.is_taught(hints, impersonal(line.text)) or names.holds(head, cue("about").split(line.text)[0])
        if named and not (is_the_application(file) and _is_section(line, file)):
            return line
    first = file.passages[1]
    is_table = first.block.kind is Kind.FIELD and first.block.level == 1
    return file.passages[0] if is_table and names.holds(head, file.name) else None


def _is_section(line: Passage, file: File) -> bool:
    """A heading that follows the application's own title on the same page belongs to the form."""
    above = file.passages[1 : line.number - file.first]
    return any(says("applying", other.text) and other.block.page == line.block.page for other in above)


def _is_picture(file: File) -> bool:
    return file.media_type.startswith("image/") and file.wholly_read and not file.blocks


def _asks_for_picture(attachment: str) -> bool:
    return says("pictured", cue("preposition").split(attachment)[0])


def _is_for_the_year(attachment: str, title: Passage, file: File) -> bool:
    asked, stated = set(YEAR.findall(attachment)), set(YEAR.findall(title.text))
    return not (asked and stated) or bool(asked & stated)


def _is_as_asked(attachment: str, title: Passage, file: File) -> bool:
    """It holds the words that narrow the demand, as in «signert avtale» and «bekreftelse fra skolen»."""
    if not file.blocks:
        return True
    text = " ".join(passage.text for passage in file.passages[1:])
    noun, *rest = cue("preposition").split(attachment, maxsplit=1)
    if any(says("not_yet", line.text) for line in titles(file)) or says("unsigned", text):
        return False
    if any(year not in text for year in YEAR.findall(attachment)) or names.coverage(noun, text + file.name) < 1:
        return False
    if says("paper", noun):
        return not (rest and terms(rest[0])) or names.coverage(rest[0], text) > 0
    # «Erklæring» may be a doctor's, but «Egenerklæring» and «Erklæring fra skolen» are not.
    bare = says("paper", title.text) and not says("from_someone", title.text)
    return not says("some_paper", noun) or bare or names.coverage(noun, title.text) == 1


def _may_be(attachment: str, file: File) -> bool:
    """Whether a person might still find it in this file, under a title that the agent does not know."""
    if not file.blocks:
        return not _is_picture(file) or says("drawn", attachment) or names.coverage(attachment, file.name) > 0
    head = names.head(attachment)
    if is_the_application(file) and not any(says("paper", line.text) for line in titles(file)):
        return any(_opens_it(head, passage) for passage in file.passages[1:])
    if _asks_for_picture(attachment):
        return file.media_type.startswith("image/") or any(says("pictured", line.text) for line in titles(file))
    heading = " ".join([file.name, *(line.text for line in top(file))])
    is_table = sum(block.kind is Kind.FIELD for block in file.blocks) > len(file.blocks) * 0.7
    known = says("known_paper", " ".join(line.text for line in titles(file))) or is_table
    akin = any(says(family, attachment) and says(family, heading) for family in ("some_paper", "estimate"))
    return not known or akin or names.coverage(attachment, heading) > 0


def _opens_it(head: str, passage: Passage) -> bool:
    """A budget or a plan may be written into the application itself."""
    line = passage.block.label or (passage.text if len(passage.text.split()) < 5 and passage.text[-1:] != "." else "")
    return names.holds(head, line) and not says("attached", passage.text) and len(content(passage)) > 6
