"""Drops running headers, footers and page numbers."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator

from lynus.documents.layout.page import Page
from lynus.documents.layout.rows import Row

_MARGIN = 0.13  # of the page's height
_PAGE_NUMBER = re.compile(r"[-– ]*(?:(?:side|page|s\.) ?)?(\d{1,4})(?: ?(?:av|of|/) ?\d+| ?\(\d+\))?[-– ]*", re.I)
_RECEIVED = re.compile(r"\b(?:mottatt|motteke|innkommet|innkome|journalført)\b\D{0,12}\d", re.I)
_ADDRESS = re.compile(r"(?:https?|file|about):\S+")
_TIME = re.compile(r"\d\d?[./]\d\d?[./]\d{2,4},? \d\d?[:.]\d\d(?:\s[AP]M)?")
_SECTION = re.compile(r"§|kapittel|\(?\w[.)] ", re.I)


def drop_running_text(pages: list[tuple[Page, list[Row]]], body_size: float) -> None:
    outermost = [(page, row) for page, rows in pages for row in _in_margins(page, rows, body_size)]
    seen: dict[Hashable, set[int]] = defaultdict(set)
    for page, row in outermost:
        for key in _keys(page, row):
            seen[key].add(page.number)
    often = max(2, min(len(pages) / 3, 4))
    printed = {page.number for page, row in outermost if _is_browsers_footer(row)}
    for page, row in outermost:
        by_browser = _is_browsers_footer(row) or (page.number in printed and _TIME.fullmatch(row[0].text.strip()))
        repeated = any(len(seen[key]) >= often for key in _keys(page, row))
        if by_browser or (repeated and not _is_first_stamp(page, row)):
            row.clear()
        row[:] = [piece for piece in row if not _is_page_number(piece.text, page, alone=len(row) == 1)]
    for _, rows in pages:
        rows[:] = filter(None, rows)


def _in_margins(page: Page, rows: list[Row], body_size: float) -> list[Row]:
    top = [row for row in rows[:5] if row[0].baseline < _MARGIN * page.height]
    bottom = [row for row in reversed(rows[-5:]) if row[0].baseline > (1 - _MARGIN) * page.height]
    outer = _set_apart(top, rows, body_size) + _set_apart(bottom, rows[::-1], body_size)
    return [row for row in outer if all(piece.size < 1.15 * body_size and not piece.made for piece in row)]


def _set_apart(outer: list[Row], rows: list[Row], body_size: float) -> list[Row]:
    """The outer rows as far as the last that space or smaller type divides from the body."""
    for count in range(len(outer), 0, -1):
        last = rows[count - 1][0]
        if count == len(rows) or last.size < 0.95 * body_size:
            return outer[:count]
        if abs(rows[count][0].baseline - last.baseline) > 1.7 * body_size:
            return outer[:count]
    return []


def _keys(page: Page, row: Row) -> Iterator[Hashable]:
    """What is the same from page to page: the whole text, or all but a number that counts the pages."""
    text = " ".join(piece.text.strip() for piece in row)
    height = row[0].baseline / page.height
    for place in (round(height * 60), round(height * 60 + 0.5) + 0.5):  # two grids, so near places share a key
        yield text, place
        if not _SECTION.match(text):
            for number in re.finditer(r"\b\d{1,4}\b", text):
                yield text[: number.start()], text[number.end() :], int(number[0]) - page.number, place


def _is_browsers_footer(row: Row) -> bool:
    """A browser prints the address, the page's number and the time, also on a lone page."""
    texts = [piece.text.strip() for piece in row]
    return any(map(_ADDRESS.fullmatch, texts)) and any(map(_PAGE_NUMBER.fullmatch, texts))


def _is_first_stamp(page: Page, row: Row) -> bool:
    """An archive may stamp the date received on every page, and a deadline can turn on it."""
    return page.number == 1 and any(_RECEIVED.search(piece.text) for piece in row)


def _is_page_number(text: str, page: Page, alone: bool) -> bool:
    match = _PAGE_NUMBER.fullmatch(text.strip())
    return match is not None and (text[0] in "sSpP" or (alone and int(match[1]) == page.number))
