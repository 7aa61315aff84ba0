"""Tells an attachment from a list or sentence that only says that it is attached."""

import re
from collections.abc import Sequence

from cases.agents.answers import Task
from cases.agents.application import File, Passage, Role
from cases.agents.wording import WORDING
from lynus.documents.blocks import Kind

_ENCLOSED = re.compile(WORDING["patterns"]["enclosed"], re.IGNORECASE)
_SHORT = 80  # characters in a title or in a line of a list


def among(evidence: Sequence[Passage], task: Task) -> bool:
    """Whether any of the passages is, or lies in, the attachment itself."""
    for file in task.application.files:
        cited = [passage for passage in evidence if passage in file.passages]
        if any(_is_title(passage, file, task.step.attachment) for passage in cited):
            return True
        if cited and not any(_is_mention(passage, file) for passage in cited):
            return True
    return False


def _is_title(passage: Passage, file: File, attachment: str) -> bool:
    """A line that names the attachment, as a heading or at the top of a page."""
    above = _above(passage, file)
    opens = passage.block.kind is Kind.HEADING or (above and above[0].block.page != passage.block.page)
    if passage.role is Role.FILE or len(passage.text) > _SHORT or not opens:
        return False
    stems = [word[-6:] for word in re.findall(r"[^\W\d]{5,}", attachment.lower())]
    return any(stem in passage.text.lower() for stem in stems)


def _is_mention(passage: Passage, file: File) -> bool:
    """It speaks of enclosing something, or is a line in a list under words that do."""
    if passage.role is Role.FILE:
        return False
    if _ENCLOSED.search(passage.text):
        return True
    for line in _above(passage, file):
        if line.block.page != passage.block.page or not (_is_listed(passage) and len(line.text) <= 3 * _SHORT):
            return False
        if _ENCLOSED.search(line.text):
            return line.text.rstrip().endswith(":") or len(line.text.split()) <= 2 or passage.block.kind is Kind.ITEM
        if not _is_listed(line):
            return False
    return False


def _is_listed(passage: Passage) -> bool:
    kind = passage.block.kind
    return kind is Kind.ITEM or (kind is not Kind.HEADING and len(passage.text) <= _SHORT)


def _above(passage: Passage, file: File) -> tuple[Passage, ...]:
    """The file's content before the passage, the nearest first."""
    return file.passages[1 : passage.number - file.first][::-1]
