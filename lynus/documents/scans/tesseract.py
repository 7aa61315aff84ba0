"""Asks Tesseract for the words in a picture, and mends what its Norwegian model is known to get wrong."""

import io
import os
import re
import subprocess
from itertools import groupby
from typing import NamedTuple

from PIL.Image import Image

from lynus.documents import limits
from lynus.documents.layout.page import Rect
from lynus.documents.worker import allow_time

_SURE = 60  # Tesseract's confidence in a word, of 100
# The model has no § and puts $ or 8 in its place.
_SECTION_SIGN = re.compile(r"^(\(?)([$§]{1,2})(?=\d|$)")
_SECTION_NUMBER = re.compile(r"\d{1,2}(?:-\d{1,2})?[a-z]?[.,:;)]*")


class Word(NamedTuple):
    text: str
    rect: Rect  # in pixels
    confidence: float

    @property
    def is_sure(self) -> bool:
        return self.confidence >= _SURE and (len(self.text) < 4 or self.rect.width > self.rect.height)

    @property
    def is_doubtful_figure(self) -> bool:
        """A misspelt word can still be understood, but a wrong digit is another amount."""
        return self.confidence < _SURE and 2 * sum(map(str.isdigit, self.text)) > len(self.text) > 1


Line = list[Word]


def lines_in(picture: Image) -> list[Line]:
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
    words = (row for row in rows if len(row) == 12 and row[11].strip(" |"))
    return [_with_section_signs(list(map(_word, line))) for _, line in groupby(words, lambda row: row[2:5])]


def _word(row: list[str]) -> Word:
    left, top, width, height = map(int, row[6:10])
    text = _SECTION_SIGN.sub(lambda sign: sign[1] + "§" * len(sign[2]), row[11].strip(" |"))
    return Word(text, Rect(left, top, left + width, top + height), float(row[10]))


def _with_section_signs(line: Line) -> Line:
    """An "8 4" between words is no number, as "8 400" and "88 12 34 56" are."""
    texts = ["", *(word.text for word in line), "", ""]
    mended = list(line)
    for index, word in enumerate(line):
        before, _, number, after = texts[index : index + 4]
        if word.text.lstrip("(") in ("8", "88") and _SECTION_NUMBER.fullmatch(number):
            is_near = line[index + 1].rect.left - word.rect.right < 1.2 * word.rect.height
            if is_near and not before[-1:].isdigit() and not after[:1].isdigit():
                mended[index] = word._replace(text=word.text.replace("8", "§"))
    return mended
