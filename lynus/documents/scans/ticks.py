"""Reads tick boxes and radio buttons from how they look, whether a PDF draws them or a scan shows them."""

import math
from collections.abc import Iterable
from statistics import median
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageStat

from lynus.documents.layout.page import Page, Rect, Span, around
from lynus.documents.lines import LARGEST_BOX, SMALLEST_BOX, TICK, box, is_box_sized
from lynus.documents.scans.ink import Pixels, blots, ink_of, rows_in

SCALE = 3  # pixels to a point, in the pictures that are looked at
# Shares of a box's inside that have ink.
_EMPTY, _MARKED, _SOLID = 0.025, 0.07, 0.97
_PALEST = 12  # an outline, against the paper


class Tick(NamedTuple):
    rect: Rect
    is_round: bool
    inked: float

    @property
    def is_clear(self) -> bool:
        """A speck may be a faint tick, and a box that is filled in may be one that was taken back."""
        return self.inked < _EMPTY or self.is_ticked

    @property
    def is_ticked(self) -> bool:
        return self.inked > _MARKED and (self.is_round or self.inked < _SOLID)


def ticks_at(places: Iterable[Rect], picture: Image.Image, shown: Rect) -> list[Tick]:
    """The boxes among some shapes, in a picture of a part of the page."""
    ink, pale = ink_of(picture), ink_of(picture, _PALEST)
    pixels = (_pixels(place.moved(-shown.left, -shown.top).grown(0.7)) for place in places)
    found = _plausible([tick for at in pixels if (tick := _tick(ink, ink, at) or _tick(pale, ink, at))])
    # A program fills a box to tick it, where a person may do so to take a tick back.
    return [Tick(tick.rect.moved(shown.left, shown.top), tick.is_round, min(tick.inked, 0.5)) for tick in found]


def ticks_in(picture: Image.Image, page: Page) -> list[Tick]:
    """The boxes in a scan of the whole page. A pen's stroke may reach well outside its box."""
    picture = picture.resize((math.ceil(page.width * SCALE), math.ceil(page.height * SCALE)))
    ink = ink_of(picture)
    if found := _scanned(ink, ink):  # only then is it worth looking through the paper's grain for paler ones
        paler = _scanned(ink_of(picture, _PALEST), ink)
        found += (tick for tick in paler if not any(other.rect.meets(tick.rect) for other in found))
    return _plausible(found)


def write_ticks(page: Page, ticks: list[Tick]) -> bool:
    """Puts each box on its line as if it were typed there, and tells whether all were clear."""
    clear = True
    for tick in ticks:
        rect = tick.rect
        line = _level_with(rect.grown(2), page) or _level_with(rect.grown(rect.height), page)
        held = [span for span in line if rect.grown(2).holds(*span.middle) and span.right - span.left < 2 * rect.width]
        beside = [span for span in line if span not in held]
        if not beside or not all(span.machine_read or TICK.fullmatch(span.text.strip(" ☐") or "x") for span in held):
            continue  # an ornament, or a frame around a number
        near = _first_line(min(beside, key=lambda span: abs(span.left - rect.right)), ticks, page)
        if rect.height < 0.55 * near.size:
            continue  # a bullet
        left = min([rect.left, *(span.left - 2 for span in beside if rect.grown(2).holds(span.left, rect.middle[1]))])
        sign = Span(f" {box(tick.is_ticked)} ", left, rect.right, near.baseline, near.size, False, near.machine_read)
        page.spans = [*(span for span in page.spans if span not in held), sign]
        page.rules = [rule for rule in page.rules if around([rule, rect.grown(3)]) != rect.grown(3)]
        clear = clear and tick.is_clear
    return clear


def _first_line(caption: Span, ticks: list[Tick], page: Page) -> Span:
    """A box may stand beside the middle of a caption of several lines."""
    line = caption
    while line.text[:1].islower():
        flush = (span for span in page.spans if abs(span.left - line.left) < 2)
        above = next((span for span in flush if 0.8 < (line.baseline - span.baseline) / line.size < 1.6), None)
        if above is None or any(tick.rect.top < above.middle[1] < tick.rect.bottom for tick in ticks):
            return caption
        line = above
    return line


def _level_with(rect: Rect, page: Page) -> list[Span]:
    return [span for span in page.spans if rect.top < span.middle[1] < rect.bottom]


def _scanned(outlines: Image.Image, ink: Image.Image) -> list[Tick]:
    sides = range(round(SMALLEST_BOX * SCALE), 2 * LARGEST_BOX * SCALE)
    patches = [Rect(*blot) for blot in blots(outlines)]
    places = (patch for patch in patches if patch.width in sides and patch.height in sides)
    found = {place: tick for place in places if (tick := _tick(outlines, ink, _pixels(place, 1)))}
    letters = [patch for patch in patches if patch not in found]
    return [tick for tick in found.values() if not _is_letter(tick, outlines, letters)]


def _plausible(ticks: list[Tick]) -> list[Tick]:
    """Less the bullets, icons and letters that look like a box, and the rows of boxes for a number's digits."""
    kept: list[Tick] = []
    for tick in sorted(ticks, key=lambda tick: -tick.rect.area):
        if not any(other.rect.holds(*tick.rect.middle) for other in kept):
            kept.append(tick)
    return [tick for tick in kept if _is_plausible(tick, [other for other in kept if _is_like(tick, other)])]


def _is_like(tick: Tick, other: Tick) -> bool:
    return other is not tick and other.is_round == tick.is_round and abs(other.rect.width - tick.rect.width) < 1.5


def _is_plausible(tick: Tick, alike: list[Tick]) -> bool:
    x, y = tick.rect.middle
    if any(other.rect.holds(x + step * tick.rect.width, y) for other in alike for step in (-0.9, 0.9)):
        return False
    if tick.is_round or tick.inked >= _SOLID:
        return bool(alike) and any(other.inked < _EMPTY for other in (tick, *alike))
    return True


def _tick(outlines: Image.Image, ink: Image.Image, place: Pixels) -> Tick | None:
    patch = outlines.crop(place)
    if not (whole := patch.getbbox()):
        return None
    (top, bottom), (left, right) = _edges(patch), _edges(patch.transpose(Image.Transpose.TRANSPOSE))
    for is_round, extent in (True, whole), (False, (left, top, right, bottom)):
        shape = patch.crop(extent)
        if is_box_sized(shape.width / SCALE, shape.height / SCALE) and _has_outline(shape, is_round):
            rect = Rect(*(side / SCALE for side in extent)).moved(place[0] / SCALE, place[1] / SCALE)
            return Tick(rect, is_round, _inked_inside(ink.crop(_pixels(rect)), is_round))
    return None


def _edges(patch: Image.Image) -> tuple[int, int]:
    """The outermost rows that are lines, and not the end of a pen's stroke."""
    lengths = [row.count(255) for row in rows_in(patch)]
    least = 0.45 * max(lengths)
    long = [y for y, length in enumerate(lengths) if length >= least]
    return long[0], long[-1] + 1


def _has_outline(shape: Image.Image, is_round: bool) -> bool:
    """Whether the ink begins where a circle's or a square's does, seen from each side. Corners may be rounded."""
    if is_round and abs(shape.width - shape.height) > 1 + shape.width / 20:
        return False
    for turns in range(4):
        rows = rows_in(shape.rotate(90 * turns, expand=True))
        radius = len(rows) / 2
        for y in range(round(0.25 * radius), round(1.75 * radius)):
            expected = radius - math.sqrt(radius**2 - (y + 0.5 - radius) ** 2) if is_round else 0
            if 255 not in rows[y] or abs(rows[y].index(255) - expected) > 1 + radius / 12:
                return False
    return True


def _inked_inside(shape: Image.Image, is_round: bool) -> float:
    mask = Image.new("L", shape.size)
    draw, inset = ImageDraw.Draw(mask), max(0.2 * shape.width, 1.8 * SCALE)
    (draw.ellipse if is_round else draw.rectangle)((inset, inset, mask.width - 1 - inset, mask.height - 1 - inset), 255)
    return ImageStat.Stat(shape, mask).mean[0] / 255


def _is_letter(tick: Tick, ink: Image.Image, patches: list[Rect]) -> bool:
    """An O or a D has round corners, is no taller than the capitals beside it, and has neighbours close by."""
    own = Rect(*_pixels(tick.rect))
    reach = Rect(own.left - 6 * own.width, own.middle[1], own.right + 6 * own.width, own.middle[1])
    line = [p for p in patches if p.meets(reach) and not own.holds(*p.middle) and 0.3 < p.height / own.height < 2]
    if not line:
        return False
    baseline = median(patch.bottom for patch in line)
    tallness = own.height / max(1, *(baseline - patch.top for patch in line))
    before = min((own.left - p.right for p in line if p.left < own.left), default=math.inf) / own.width
    after = min((p.left - own.right for p in line if p.left > own.left), default=math.inf) / own.width
    corners = (ink.crop((x, y, x + 2, y + 2)) for x in (own.left, own.right - 2) for y in (own.top, own.bottom - 2))
    if not tick.is_round and all(corner.getbbox() for corner in corners):
        return tallness < 0.8 or max(before, after) < 0.3
    return tallness < 0.95 or min(before, after) < 0.25 or (tallness < 1.2 and before < 0.9)


def _pixels(rect: Rect, scale: int = SCALE) -> Pixels:
    left, top, right, bottom = (round(side * scale) for side in rect)
    return left, top, right, bottom
