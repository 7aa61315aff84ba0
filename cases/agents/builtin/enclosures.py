"""Finds an attachment by its own title: neither a file's name nor a list of attachments proves that it is there."""

import re
from itertools import takewhile

from cases.agents.application import Application, File, Passage
from cases.agents.builtin import labels
from cases.agents.builtin.mentions import (
    CLAUSE_BREAK,
    TITLE_LENGTH,
    TITLE_LINES,
    Found,
    Mention,
    content,
    is_the_application,
    own_files,
    statements,
    top,
)
from lynus.documents.blocks import Kind
from lynus.norwegian import names
from lynus.norwegian.cues import cue, says, without
from lynus.norwegian.words import terms
from procedures.drafting.times import YEAR

LETTERHEAD = 12  # lines
SORTS = (
    "testimony",
    "mapped",
    "sketched",
    "budget",
    "accounts",
    "tax_return",
    "statutes",
    "policy",
    "inspection",
)  # each has several names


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
        if len(passage.text) <= TITLE_LENGTH and passage.block.kind is not Kind.ITEM
        if not passage.block.label or (passage.number - file.first < 4 and not is_the_application(file))
        if (not passage.text.endswith(".") or _opens_with_paper(passage, file)) and passage.text.count(" | ") < 2
        if not says("attached", without("numbered_enclosure", passage.text))
    ]


def _opens_with_paper(passage: Passage, file: File) -> bool:
    """«Skatteoppgjøret ditt er klart.» is a title at the head of a print-out."""
    is_first = passage.number - file.first < 3 and not is_the_application(file)
    return is_first and says("known_paper", passage.text.split()[0]) and not says("denial", passage.text)


def _one(attachment: str, hints: list[str], application: Application) -> Found:
    attachment = without("plain_adjective", attachment)
    own = own_files(application)
    named = [(title, file) for file in application.files if (title := _title(attachment, hints, file, file in own))]
    current = [(title, file) for title, file in named if not _is_another(attachment, title, file)]
    for title, file in current:
        is_taught = labels.is_taught(hints, impersonal(title.text))
        if not _is_withheld(attachment, file) and (is_taught or _is_as_asked(attachment, title, file)):
            return Found((Mention(title, True),), seen=_telling(attachment, title, file))
    ruled_out = [file for title, file in named if (title, file) not in current]
    possible = [file for file in application.files if file not in ruled_out and _may_be(attachment, file, file in own)]
    lacking = [passage for file in own for passage in file.passages[1:] if _says_lacking(attachment, passage)]
    listed = [
        passage
        for file in own
        for passage in file.passages
        if cue("file_list").fullmatch(labels.bare(passage.block.label))
    ]
    instead = [file for file in application.files if file not in own][:1]
    seen = [title for title, _ in named] + lacking + [_likeliest_title(file) for file in possible or instead] + listed
    return Found(absent=not current and (not possible or bool(lacking)), seen=tuple(seen))


def _likeliest_title(file: File) -> Passage:
    """A letter with no title is known by what it says, and not by its letterhead."""
    lines = (line for line in titles(file) if says("known_paper", line.text) or says("not_yet", line.text))
    return next(lines, None) or max(file.passages[1:LETTERHEAD] or file.passages, key=lambda line: len(line.text))


def _telling(attachment: str, title: Passage, file: File) -> tuple[Passage, ...]:
    """What follows the title, and the line that says the most."""
    rest = file.passages[title.number - file.first + 1 :]
    return (max(rest, key=lambda passage: len(passage.text)), rest[0]) if rest else ()


def _says_lacking(attachment: str, passage: Passage) -> bool:
    clauses = (clause for sentence in statements(passage) for clause in CLAUSE_BREAK.split(sentence))
    return any(says("not_sent", clause) and names.holds(names.head(attachment), clause) for clause in clauses)


def impersonal(title: str) -> str:
    return re.split(r" [-–] |[:,(]", title)[0]


def _title(attachment: str, hints: list[str], file: File, is_own: bool) -> Passage | None:
    head = names.head(attachment)
    if not file.blocks:
        drawn = says("drawn", attachment) and names.holds(head, file.name)
        return file.passages[0] if _is_picture(file) and (_asks_for_picture(attachment) or drawn) else None
    for line in titles(file):
        named = labels.is_taught(hints, impersonal(line.text)) or _names(attachment, line.text)
        if named and not (is_own and _is_section(line, file)):
            return line
    first = file.passages[1]
    if first.block.kind is Kind.FIELD and first.block.level == 1 and names.holds(head, file.name):
        return file.passages[0]
    return None if is_own else _deed(attachment, file)


def _names(attachment: str, title: str) -> bool:
    """By the same word, or by another for the same sort of paper."""
    noun, subject = cue("preposition").split(attachment)[0], cue("about").split(without("decision_on", title))[0]
    shown = cue("showing").split(attachment)[1:]
    if says("record", noun) and shown and names.holds(names.head(shown[-1]), subject):
        return True
    return names.is_a(names.head(attachment), subject) or any(
        says(sort, noun) and says(sort, subject) for sort in SORTS
    )


def _deed(attachment: str, file: File) -> Passage | None:
    """A letter with no title is a consent when it says «vi samtykker», and an offer when it says «vi tilbyr»."""
    if any(says("known_paper", line.text) for line in titles(file)):
        return None
    said = ((passage, words[0]) for passage in file.passages[1:] for words in cue("deed").finditer(passage.text))
    return next((passage for passage, deed in said if names.holds(names.head(attachment), deed)), None)


def _is_section(line: Passage, file: File) -> bool:
    """A heading on the same page as the application's own title belongs to the form."""
    near = file.passages[1 : max(line.number - file.first, TITLE_LINES)]
    on_its_page = any(says("applying", other.text) and other.block.page == line.block.page for other in near)
    return on_its_page and not says("numbered_enclosure", line.text)


def _is_picture(file: File) -> bool:
    return file.media_type.startswith("image/") and file.wholly_read and not file.blocks


def _asks_for_picture(attachment: str) -> bool:
    return says("pictured", cue("preposition").split(attachment)[0])


def _is_another(attachment: str, title: Passage, file: File) -> bool:
    """It is for another year, or says that it is from someone else."""
    asked, stated = set(YEAR.findall(attachment)), set(YEAR.findall(title.text))
    wanted, sender = (cue("from_someone").search(text) for text in (attachment, title.text))
    text = " ".join(passage.text for passage in file.passages[1:])
    by_trade = wanted and sender and says("trade", wanted[0]) and says("trade", sender[0])
    return bool(asked and stated and not asked & stated) or bool(
        wanted and by_trade and not any(term in text.lower() for term in terms(wanted[0]))
    )


def _is_withheld(attachment: str, file: File) -> bool:
    """A draft, an unsigned paper or a no has the title of the real thing."""
    is_draft = any(says("not_yet", cue("about").split(line.text)[0]) for line in titles(file))
    text = " ".join(passage.text for passage in file.passages[1:])
    return (is_draft and not says("not_yet", attachment)) or says("unsigned", text) or says("deed_denied", text)


def _is_as_asked(attachment: str, title: Passage, file: File) -> bool:
    """It holds the words that narrow the demand, as in «signert avtale» and «bekreftelse fra skolen»."""
    if not file.blocks:
        return True
    text = " ".join(passage.text for passage in file.passages[1:])
    noun, *rest = cue("preposition").split(attachment, maxsplit=1)
    head = names.head(attachment)
    is_same = says("tax_return", noun) and says("tax_return", title.text)
    narrowing = [] if is_same else [term for term in names.subject(noun) if term != head]
    if any(year not in text for year in YEAR.findall(attachment)) or not all(
        names.holds(term, f"{title.text} {text}") for term in narrowing
    ):
        return False
    if says("paper", noun) and not narrowing:
        qualifiers = names.subject(rest[0]) if rest else []
        return (
            not qualifiers
            or any(names.holds(t, text) or t in text.lower() for t in qualifiers)
            or says("deed", title.text)
        )
    # «Erklæring» may be a doctor's, but «Egenerklæring» and «Erklæring fra skolen» are not.
    bare = says("paper", title.text) and not says("from_someone", title.text)
    bare = bare and (names.is_a(head, title.text) or says("trade", text))
    return (
        not says("some_paper", noun)
        or bare
        or says("deed", title.text)
        or all(names.holds(term, title.text) for term in narrowing)
    )


def _may_be(attachment: str, file: File, is_own: bool) -> bool:
    """Whether a person might still find it in this file, under a title that the agent does not know."""
    if not file.blocks:
        return not _is_picture(file) or says("drawn", attachment) or names.coverage(attachment, file.name) > 0
    head = names.head(attachment)
    if is_own and not any(says("paper", " ".join(line.text.split()[:2])) for line in titles(file)):
        return any(_opens_it(head, passage) for passage in file.passages[1:])
    if _asks_for_picture(attachment):
        return file.media_type.startswith("image/") or any(says("pictured", line.text) for line in titles(file))
    if any(cue("no_paper_yet").match(line.text) for line in top(file)) and not says("not_yet", attachment):
        return False
    is_table = sum(block.kind is Kind.FIELD for block in file.blocks) > len(file.blocks) * 0.7
    known = says("known_paper", without("any_paper", " ".join(line.text for line in titles(file)))) or is_table
    is_titled = known and not is_table  # a file's name then counts for nothing
    heading = " ".join(["" if is_titled else file.name, *(line.text for line in top(file))])
    akin = any(
        says(family, attachment) and says(family, heading)
        for family in ("some_paper", "estimate", "yearly", "drawn", *SORTS)
    )
    akin = akin or (is_table and says("estimate", attachment))
    spoken_of = any(names.is_a(head, passage.text) for passage in file.passages[1:LETTERHEAD])
    return not known or akin or spoken_of or names.coverage(attachment, heading) > 0


def _opens_it(head: str, passage: Passage) -> bool:
    """A budget or a plan may be written into the application itself."""
    line = passage.block.label or (passage.text if len(passage.text.split()) < 5 and passage.text[-1:] != "." else "")
    if passage.text.startswith(">"):  # pasted into an e-mail
        line = " ".join(passage.text.split()[:2])
    return names.holds(head, line) and not says("attached", passage.text) and len(content(passage)) > 6
