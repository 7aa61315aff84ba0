"""Reads the words in a picture of a page with Tesseract, and says when some of them could not be read."""

import io
import os
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

from lynus.documents import limits
from lynus.documents.blocks import Notice
from lynus.documents.layout.page import Page, Rect, Span
from lynus.documents.worker import allow_time

if TYPE_CHECKING:
    from PIL.Image import Image

_SPECKS, _SIGNATURE = 0.0005, 0.015  # shares of a page
_SURE = 60  # Tesseract's confidence in a word, of 100
# Tesseract's Norwegian model has no § and puts $ or 8 in its place.
_SECTION_SIGN = re.compile(r"^(\(?)([$§]{1,2})(?=\d|$)")
_SECTION_NUMBER = re.compile(r"\d{1,2}(?:-\d{1,2})?[a-z]?[.,:;)]*")
_ASCENDS = re.compile(r"[A-ZÆØÅbdfhijkltå\d§(/?!]")
_DESCENDS = re.compile(r"[gjpqy§(),]")


class _Word(NamedTuple):
    text: str
    rect: Rect
    confidence: float
    line: tuple[str, ...]

    @property
    def is_sure(self) -> bool:
        is_upright = len(self.text) < 4 or self.rect.right - self.rect.left > self.rect.bottom - self.rect.top
        return self.confidence >= _SURE and is_upright


@dataclass
class Scanner:
    """Reads the scanned pages of one file."""

    notices: set[Notice] = field(default_factory=set)
    pages_left: int = limits.SCANNED_PAGES

    def read(self, page: Page, draw: Callable[[], "Image"], taken: list[Rect], unread: Notice) -> None:
        """Adds the words in the picture to the page, except where its text is known already."""
        self.pages_left -= 1
        try:
            can_read = self.pages_left >= 0 and shutil.which("tesseract")
            whole = can_read and self._read(page, _blanked(draw(), taken, page), has_text=bool(taken))
        except subprocess.SubprocessError:
            whole = False
        if not whole:
            self.notices.add(unread)

    def _read(self, page: Page, picture: "Image", has_text: bool) -> bool:
        """Whether all that may be writing was read."""
        strokes, solid = _ink(picture)
        if strokes + solid < _SPECKS:
            return True
        words = _words(picture)
        if not has_text and len(words) > 3 and _sure_letters(words) < _letters(words) / 2:
            picture, words = _turned_right(page, picture, words)
        if _sure_letters(words) >= 5:
            return _keep(words, page, page.width / picture.width)
        if solid > strokes:
            self.notices.add(Notice.PICTURE)
            return True
        return has_text and strokes <= _SIGNATURE  # more may be handwriting


def _keep(words: list[_Word], page: Page, scale: float) -> bool:
    """Puts the lines that Tesseract is sure of on the page, and tells whether those were all."""
    lost = 0
    for _, group in groupby(words, lambda word: word.line):
        line = list(group)
        if sum(len(word.text) if word.is_sure else -len(word.text) for word in line) >= 0:
            page.spans += _spans(_with_section_signs(line), scale)
        else:
            lost += _letters(line)
    return lost <= 8


def _blanked(picture: "Image", taken: list[Rect], page: Page) -> "Image":
    picture, scale = picture.convert("L"), picture.width / page.width
    for rect in taken:
        left, top, right, bottom = (round(side * scale) for side in rect)
        picture.paste(255, (left - 2, top - 2, right + 2, bottom + 2))
    return picture


def _ink(picture: "Image") -> tuple[float, float]:
    """The shares of the picture that have thin strokes in them, as writing has, and solid colour, as a photo has."""
    counts = picture.histogram()
    ground = counts.index(max(counts))
    inked = picture.point(lambda shade: 255 * (abs(shade - ground) > 40))
    patches = inked.reduce(max(picture.size) // 120 + 1).histogram()
    return sum(patches[6:170]) / sum(patches), sum(patches[170:]) / sum(patches)


def _words(picture: "Image") -> list[_Word]:
    allow_time()
    picture.save(image := io.BytesIO(), "PPM")
    table = subprocess.run(
        ["tesseract", "stdin", "stdout", "-l", "nor", "--dpi", "300", "tsv"],
        input=image.getvalue(),
        capture_output=True,
        check=True,
        timeout=limits.SECONDS - 10,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # its threads make it slower when pages are read side by side
    ).stdout
    allow_time()
    rows = (row.split("\t") for row in table.decode().splitlines()[1:])
    return [_word(row) for row in rows if len(row) == 12 and row[11].strip(" |")]


def _word(row: list[str]) -> _Word:
    left, top, width, height = map(int, row[6:10])
    text = _SECTION_SIGN.sub(lambda sign: sign[1] + "§" * len(sign[2]), row[11].strip(" |"))
    return _Word(text, Rect(left, top, left + width, top + height), float(row[10]), tuple(row[2:5]))


def _with_section_signs(line: list[_Word]) -> list[_Word]:
    """An "8 4" between words is no number, as "8 400" and "88 12 34 56" are."""
    texts = ["", *(word.text for word in line), "", ""]
    mended = list(line)
    for index, word in enumerate(line):
        before, _, number, after = texts[index : index + 4]
        if word.text.lstrip("(") in ("8", "88") and _SECTION_NUMBER.fullmatch(number):
            is_near = line[index + 1].rect.left - word.rect.right < 1.2 * (word.rect.bottom - word.rect.top)
            if is_near and not before[-1:].isdigit() and not after[:1].isdigit():
                mended[index] = word._replace(text=word.text.replace("8", "§"))
    return mended


def _letters(words: list[_Word]) -> int:
    return sum(len(word.text) for word in words if len(word.text) > 2)


def _sure_letters(words: list[_Word]) -> int:
    return _letters([word for word in words if word.is_sure])


def _turned_right(page: Page, picture: "Image", words: list[_Word]) -> tuple["Image", list[_Word]]:
    """Tries the other three ways that a sheet can lie, and turns the page's frame to the best."""
    tries = [(0, picture, words)]
    for turns in (2, 1, 3):
        turned = picture.rotate(90 * turns, expand=True)
        tries.append((turns, turned, found := _words(turned)))
        if _sure_letters(found) > max(0.8 * _letters(found), 20):
            break
    turns, picture, words = max(tries, key=lambda tried: _sure_letters(tried[2]))
    page.turns = (page.turns + turns) % 4
    if turns % 2:
        page.width, page.height = page.height, page.width
    return picture, words


def _spans(line: list[_Word], scale: float) -> Iterator[Span]:
    """Tesseract gives the ink's extent, from which the type's size and baseline are judged."""
    size = median((word.rect.bottom - word.rect.top) / _inked_share(word.text) for word in line)
    baseline = median(word.rect.bottom - (0.21 * size if _DESCENDS.search(word.text) else 0) for word in line)
    for word in line:
        rect = word.rect
        yield Span(f"{word.text} ", rect.left * scale, rect.right * scale, baseline * scale, size * scale, False, True)


def _inked_share(text: str) -> float:
    return (0.72 if _ASCENDS.search(text) else 0.52) + (0.21 if _DESCENDS.search(text) else 0)
