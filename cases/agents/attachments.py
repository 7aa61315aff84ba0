"""Tells an attachment from a list or sentence that only speaks of it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from cases.agents.answers import Task
from cases.agents.application import File, Passage, Role
from cases.agents.wording import pattern
from lynus.documents.blocks import Kind

_ENCLOSED, _APPLYING = pattern("enclosed"), pattern("applying")
_SHORT = 80  # characters in a title or in a line of a list
_OPENING = 6  # lines


def among(evidence: Sequence[Passage], task: Task) -> bool:
    """Whether any of the passages is, or lies in, the attachment itself."""
    files = [(file, [passage for passage in evidence if passage in file.passages]) for file in task.application.files]
    return any(_shows_it(cited, file, task.step.attachment) for file, cited in files if cited)


def _shows_it(cited: list[Passage], file: File, attachment: str) -> bool:
    if _opens_as(attachment, file) or any(_is_title(passage, file, attachment) for passage in cited):
        return True
    mentions = [p for p in cited if _encloses(p, file) or _is_the_applicants_own(p, file, attachment)]
    # One scan can hold a covering letter and then what it encloses.
    last_page = max((passage.block.page or 0 for passage in mentions), default=-1)
    return any((passage.block.page or 0) > last_page for passage in cited)


def _opens_as(attachment: str, file: File) -> bool:
    """The file is titled as the attachment, and not as an application."""
    opening = takewhile(lambda line: not _APPLYING.search(line.text), file.passages[1 : 1 + _OPENING])
    return any(_is_line(line) and _names(attachment, line) and not _encloses(line, file) for line in opening)


def _is_title(passage: Passage, file: File, attachment: str) -> bool:
    """A line that names the attachment, as a heading or at the top of a page."""
    above = _above(passage, file)
    opens = passage.block.kind is Kind.HEADING or (above[0].block.page != passage.block.page if above else False)
    return opens and len(passage.text) <= _SHORT and _names(attachment, passage)


def _is_the_applicants_own(passage: Passage, file: File, attachment: str) -> bool:
    """It stands on a page that is titled as the application, and that has no part for the attachment."""
    page = [line for line in file.passages[1:] if line.block.page == passage.block.page]
    if not any(_APPLYING.search(line.text) for line in page[:_OPENING]):
        return False
    parts = [line for line in page if (_is_line(line) or line.block.label) and "?" not in line.text]
    return not any(_names(attachment, line) and not _encloses(line, file) for line in parts)


def _encloses(passage: Passage, file: File) -> bool:
    """It speaks of enclosing something, or is a line in a list under words that do."""
    if passage.role is Role.FILE:
        return False
    if _ENCLOSED.search(passage.text):
        return True
    for line in _above(passage, file):
        if line.block.page != passage.block.page or not (_is_listed(passage) and len(line.text) <= 3 * _SHORT):
            return False
        if _ENCLOSED.search(line.text):
            return line.text.rstrip().endswith(":") or _is_list_heading(line) or passage.block.kind is Kind.ITEM
        if not _is_listed(line):
            return False
    return False


def _is_list_heading(line: Passage) -> bool:
    """«Vedlegg» opens a list, and «Vedlegg 2» an attachment."""
    return len(line.text.split()) <= 2 and not re.search(r"\d", line.text)


def _names(attachment: str, passage: Passage) -> bool:
    stems = [word[-6:] for word in re.findall(r"[^\W\d]{5,}", _bare(attachment))]
    return any(stem in passage.text.lower() for stem in stems)


def _bare(attachment: str) -> str:
    """Without endings, so that «regnskapet» is found in «Årsregnskap»."""
    return re.sub(r"(?<=\w{5})(?:en|et|ene)\b", "", attachment.lower())


def _is_line(passage: Passage) -> bool:
    """Could be a title: neither a sentence, a field nor an item."""
    block = passage.block
    return len(block.text) <= _SHORT and block.text[-1:] not in ".!?" and not block.label and block.kind != Kind.ITEM


def _is_listed(passage: Passage) -> bool:
    kind = passage.block.kind
    return kind is Kind.ITEM or (kind is not Kind.HEADING and len(passage.text) <= _SHORT)


def _above(passage: Passage, file: File) -> tuple[Passage, ...]:
    """The file's content before the passage, the nearest first."""
    return file.passages[1 : passage.number - file.first][::-1]
