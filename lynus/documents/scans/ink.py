"""Tells ink from paper in a grey picture of a page."""

import re
from collections.abc import Iterator

from PIL import Image, ImageChops, ImageFilter

Pixels = tuple[int, int, int, int]  # left, top, right and bottom

_DARKEST_PAPER = 110  # of 255
_RUN = re.compile(rb"\xff+")


def ink_of(picture: Image.Image, least: int = 32) -> Image.Image:
    """White where the picture is darker than the paper near by, so that a shadow on a photo is no ink."""
    return ImageChops.subtract(_paper(picture, 12), picture).point(lambda darker: 255 * (darker > least))


def evenly_lit(picture: Image.Image) -> Image.Image:
    """Tesseract has one threshold for the whole picture, and passes over the lines that lie in shadow."""
    paper = _paper(picture, max(picture.size) // 70 + 1).point(lambda shade: max(shade, _DARKEST_PAPER))
    return ImageChops.invert(ImageChops.subtract(paper, picture))


def _paper(picture: Image.Image, step: int) -> Image.Image:
    return picture.reduce(step).filter(ImageFilter.MaxFilter(7)).resize(picture.size, Image.Resampling.BILINEAR)


def coverage(picture: Image.Image) -> tuple[float, float]:
    """The shares of the picture that have thin strokes in them, as writing has, and solid colour, as a photo has."""
    counts = picture.histogram()
    ground = counts.index(max(counts))
    inked = picture.point(lambda shade: 255 * (abs(shade - ground) > 40))
    patches = inked.reduce(max(picture.size) // 120 + 1).histogram()
    return sum(patches[6:170]) / sum(patches), sum(patches[170:]) / sum(patches)


def rows_in(picture: Image.Image) -> list[bytes]:
    pixels = picture.tobytes()
    return [pixels[start : start + picture.width] for start in range(0, len(pixels), picture.width or 1)]


def blots(ink: Image.Image) -> Iterator[Pixels]:
    """The extent of each patch of ink that hangs together."""
    merged: list[int] = []  # for each patch, the one that it turned out to be a part of
    extents: list[Pixels] = []
    above: list[tuple[int, int, int]] = []
    for y, row in enumerate(rows_in(ink)):
        runs, first = [], 0
        for left, right in (run.span() for run in _RUN.finditer(row)):
            while first < len(above) and above[first][1] < left:
                first += 1
            own, extent, index = len(merged), (left, y, right, y + 1), first
            merged.append(own)
            while index < len(above) and above[index][0] <= right:
                if (other := _root(merged, above[index][2])) != own:
                    merged[other], (a, b, c, _) = own, extents[other]
                    extent = (min(a, extent[0]), min(b, extent[1]), max(c, extent[2]), y + 1)
                index += 1
            extents.append(extent)
            runs.append((left, right, own))
        above = runs
    return (extent for patch, extent in enumerate(extents) if merged[patch] == patch)


def _root(merged: list[int], patch: int) -> int:
    while merged[patch] != patch:
        patch = merged[patch]
    return patch
