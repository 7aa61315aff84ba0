"""The pane beside a step: a cited passage or rule, marked where it stands in its source."""

import re
from dataclasses import dataclass

from django.http import QueryDict

from cases.agents.application import Passage, Role
from cases.agents.builtin.mentions import own_files
from cases.citations import Citations
from cases.models import Document
from lynus.documents import pages
from lynus.documents.blocks import Box
from regulations.references import section_of
from regulations.rulebook import Rule

AROUND = 150  # passages on either side; a longer document is leafed through


@dataclass(frozen=True)
class RuleView:
    here: Rule
    rules: list[Rule]
    cited: set[int]


@dataclass(frozen=True)
class FileView:
    documents: list[Document]
    document: Document
    here: int
    cited: set[int]
    passages: list[Passage]
    earlier: int | None  # where to leaf to
    later: int | None
    page: int | None  # set when the page itself is shown
    last_page: int
    boxes: list[tuple[int, Box]]


def viewer(citations: Citations, query: QueryDict) -> RuleView | FileView | None:
    """`vis` names a source; with none, the first passage that the proposal cites is shown, or else the application."""
    rulebook, passages = citations.step.case.version.rulebook, citations.application.passages
    asked = re.fullmatch(r"([RA])(\d{1,9})", query.get("vis", ""))
    if asked and asked[1] == "R" and 1 <= int(asked[2]) <= len(rulebook.rules):
        rule = rulebook.numbered(int(asked[2]))
        cited = {each.number for each in citations.basis} | {rule.number}
        return RuleView(rule, section_of(rule, rulebook) or [rule], cited)
    quoted, own = (quote.passage.number for quote in citations.quotes), own_files(citations.application)
    wanted = [*([int(asked[2])] if asked else []), *quoted, *(file.first for file in own), *passages]
    here = next((passages[n] for n in wanted if n in passages and passages[n].role != Role.REGISTERED), None)
    return _file_view(citations, here, query) if here else None


def _file_view(citations: Citations, here: Passage, query: QueryDict) -> FileView:
    documents = list(citations.step.case.documents.defer("blocks"))
    document = [row for row in documents if row.first_passage <= here.number][-1]
    file = next(file for file in citations.application.files if file.first == document.first_passage)
    cited = {quote.passage.number for quote in citations.quotes} | {here.number}
    at = here.number - file.first
    passages = list(file.passages[max(1, at - AROUND) : at + AROUND])
    earlier = here.number - AROUND if at > AROUND + 1 else None
    later = here.number + AROUND if at + AROUND < len(file.passages) else None
    last_page = max((block.page or 1 for block in file.blocks), default=1)
    page = None
    if pages.has_pages(document.media_type) and "tekst" not in query:
        asked = query.get("side", "")
        page = min(max(int(asked), 1), last_page) if re.fullmatch(r"[0-9]{1,6}", asked) else here.block.page or 1
    marked = (passage for passage in file.passages if passage.number in cited)
    boxes = [(passage.number, box) for passage in marked for box in passage.block.boxes if box.page == page]
    return FileView(documents, document, here.number, cited, passages, earlier, later, page, last_page, boxes)
