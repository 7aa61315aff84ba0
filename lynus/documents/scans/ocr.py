"""Reads a picture of a page, and says when some of what it shows could not be read."""

import re
import shutil
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from statistics import median

from PIL.Image import Image

from lynus.documents import limits
from lynus.documents.blocks import Notice
from lynus.documents.layout.page import Page, Rect, Span
from lynus.documents.scans.ink import coverage, evenly_lit, ink_of, rows_in
from lynus.documents.scans.tesseract import Line, Word, lines_in
from lynus.documents.scans.ticks import Tick, ticks_in, write_ticks

_SPECKS, _SIGNATURE = 0.0005, 0.015  # shares of a page
_ASCENDS = re.compile(r"[A-ZÆØÅbdfhijkltå\d§(/?!]")
_DESCENDS = re.compile(r"[gjpqy§(),]")
_PRINTED = 80  # Tesseract is seldom as confident as this of what it makes of handwriting
_SIGNED = re.compile(r"(?i)sign|underskr")


@dataclass
class Scanner:
    """Reads the scanned pages of one file."""

    notices: set[Notice] = field(default_factory=set)
    pages_left: int = limits.SCANNED_PAGES

    def read(self, page: Page, draw: Callable[[], Image], taken: list[Rect], unread: Notice) -> None:
        """Adds the words in the picture to the page, except where its text is known already."""
        self.pages_left -= 1
        try:
            can_read = self.pages_left >= 0 and shutil.which("tesseract")
            whole = can_read and self._read(page, _blanked(draw(), taken, page), has_text=bool(taken))
        except subprocess.SubprocessError:
            whole = False
        if not whole:
            self.notices.add(unread)

    def _read(self, page: Page, picture: Image, has_text: bool) -> bool:
        """Whether all that may be writing was read."""
        strokes, solid = coverage(picture)
        if strokes + solid < _SPECKS:
            return True
        picture = evenly_lit(picture)
        lines = lines_in(picture)
        if not has_text and sum(map(len, lines)) > 3 and _sure_letters(lines) < _letters(lines) / 2:
            picture, lines = _turned_right(page, picture, lines)
        if _sure_letters(lines) >= 5:
            return self._write(page, picture, lines)
        if solid > strokes:
            self.notices.add(Notice.PICTURE)
            return True
        return has_text and strokes <= _SIGNATURE  # more may be handwriting

    def _write(self, page: Page, picture: Image, lines: list[Line]) -> bool:
        """Puts the boxes and the lines that Tesseract is sure of on the page, and tells whether those were all."""
        if ticks := ticks_in(picture, page):
            picture, lines = _without(ticks, picture, lines, page)
        ink, scale = ink_of(picture), page.width / picture.width
        sure = [line for line in lines if _is_sure(line)]
        whole = _letters(lines) - _letters(sure) <= 8
        for line in sure:
            for word, span in zip(line, _spans(line, scale), strict=True):
                if _is_struck(word, ink):
                    self.notices.add(Notice.STRUCK_OUT)
                    span.text = " "
                elif word.is_doubtful_figure:
                    span.text, whole = "[?] ", False
                page.spans.append(span)
        words = [word for line in sure for word in line]
        return write_ticks(page, ticks) and whole and not any(_has_unread_answer(line, words, ink) for line in sure)


def _without(ticks: list[Tick], picture: Image, lines: list[Line], page: Page) -> tuple[Image, list[Line]]:
    """Tesseract takes a box for a letter of the next word. Asked again, it may overlook a word that stands alone."""
    picture, scale = (
        _blanked(picture, [tick.rect.grown(0.4 + tick.is_ticked) for tick in ticks], page),
        page.width / picture.width,
    )
    again = lines_in(picture)
    taken = [Rect(*(side / scale for side in tick.rect)) for tick in ticks] + [w.rect for line in again for w in line]
    overlooked = ([word for word in line if word.is_sure and not any(map(word.rect.meets, taken))] for line in lines)
    return picture, [*again, *filter(None, overlooked)]


def _is_sure(line: Line) -> bool:
    return sum(len(word.text) if word.is_sure else -len(word.text) for word in line) >= 0


def _is_struck(word: Word, ink: Image) -> bool:
    """Whether a line runs through the whole word. It may slant a little."""
    left, top, right, bottom = rect = word.rect
    if rect.width < 1.5 * rect.height or sum(map(str.isalnum, word.text)) < 2:
        return False
    rows = rows_in(ink.crop((left + 2, top + 0.3 * rect.height, right - 2, bottom - 0.3 * rect.height)))
    return any(0 not in row for row in rows) and any(row.count(0) > len(row) / 4 for row in rows)


def _has_unread_answer(line: Line, words: list[Word], ink: Image) -> bool:
    """Whether something is written after a label that Tesseract gave no sure words for, as with handwriting."""
    for label in (word.rect for word in line if word.text.rstrip("_.").endswith((":", "?"))):
        after = Rect(label.right + label.height / 2, label.top, label.right + 16 * label.height, label.bottom)
        if not any(word.confidence > _PRINTED and after.meets(word.rect) for word in words):
            rows = rows_in(ink.crop(after._replace(bottom=label.top + 0.6 * label.height)))
            if all(row.count(b"\0\xff") > 2 for row in rows):
                return not any(_SIGNED.search(word.text) for word in line)
    return False


def _blanked(picture: Image, taken: list[Rect], page: Page) -> Image:
    picture, scale = picture.convert("L"), picture.width / page.width
    counts = picture.histogram()
    paper = max(range(128, 256), key=counts.__getitem__)
    for rect in taken:
        left, top, right, bottom = (round(side * scale) for side in rect)
        picture.paste(paper, (left - 2, top - 2, right + 2, bottom + 2))
    return picture


def _letters(lines: list[Line]) -> int:
    return sum(len(word.text) for line in lines for word in line if len(word.text) > 2)


def _sure_letters(lines: list[Line]) -> int:
    return _letters([[word for word in line if word.is_sure] for line in lines])


def _turned_right(page: Page, picture: Image, lines: list[Line]) -> tuple[Image, list[Line]]:
    """Tries the other three ways that a sheet can lie, and turns the page's frame to the best."""
    tries = [(0, picture, lines)]
    for turns in (2, 1, 3):
        turned = picture.rotate(90 * turns, expand=True)
        tries.append((turns, turned, found := lines_in(turned)))
        if _sure_letters(found) > max(0.8 * _letters(found), 20):
            break
    turns, picture, lines = max(tries, key=lambda tried: _sure_letters(tried[2]))
    page.turns = (page.turns + turns) % 4
    if turns % 2:
        page.width, page.height = page.height, page.width
    return picture, lines


def _spans(line: Line, scale: float) -> Iterator[Span]:
    """Tesseract gives the ink's extent, from which the type's size and baseline are judged."""
    size = median(word.rect.height / _inked_share(word.text) for word in line)
    baseline = median(word.rect.bottom - (0.21 * size if _DESCENDS.search(word.text) else 0) for word in line)
    for word in line:
        rect = word.rect
        yield Span(f"{word.text} ", rect.left * scale, rect.right * scale, baseline * scale, size * scale, False, True)


def _inked_share(text: str) -> float:
    return (0.72 if _ASCENDS.search(text) else 0.52) + (0.21 if _DESCENDS.search(text) else 0)
