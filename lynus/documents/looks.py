"""Decides from how text is set whether a person would read it, for every format alike."""

import re
from dataclasses import dataclass
from functools import cache, cached_property

from PIL import ImageColor

from lynus.documents.blocks import Notice

LENGTH = re.compile(r"(-?\d*\.?\d+)([a-z%]*)")
UNITS = {"px": 0.75, "": 0.75, "pt": 1, "rem": 12, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4}  # in points
SMALLEST_POINTS = 3
FAINTEST = 24  # the least difference from the background, of 255, in some colour channel


@dataclass(frozen=True)
class Look:
    hidden: bool = False
    struck: bool = False
    bold: bool = False
    points: float = 11
    colour: str = ""  # as CSS writes it; empty where the program picks one that shows
    background: str = "white"  # empty where it is a picture, or otherwise unknown
    floats: bool = False  # in a frame that a picture or a shape may show through

    @cached_property
    def notice(self) -> Notice | None:
        """Why text that is set like this is left out, if it is."""
        if self.hidden or self.points < SMALLEST_POINTS:
            return Notice.HIDDEN
        if _blends(self.colour, self.background):
            return Notice.UNREAD_PICTURE if self.floats else Notice.HIDDEN
        return Notice.STRUCK_OUT if self.struck else None


def shown(text: str, look: Look, notices: set[Notice]) -> str:
    """The text if a person would read it. If not, the reason is noted."""
    if look.notice is None or not text.strip():
        return text
    notices.add(look.notice)
    return ""


def points(length: str, inherited: float) -> float:
    """A length as CSS and OpenDocument write it."""
    match = LENGTH.fullmatch(length)
    units = UNITS | {"em": inherited, "%": inherited / 100}
    return float(match[1]) * units[match[2]] if match and match[2] in units else inherited


@cache
def rgb(colour: str) -> tuple[int, ...] | None:
    try:
        return ImageColor.getrgb(colour)[:3]
    except ValueError:
        return None


def _blends(colour: str, background: str) -> bool:
    ink, paper = rgb(colour), rgb(background)
    return bool(ink and paper and all(abs(a - b) < FAINTEST for a, b in zip(ink, paper, strict=True)))
