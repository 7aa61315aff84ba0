"""Tells what a Word file's drawing is: a picture, a tick box, or a text box with some colour behind its text."""

import re
from collections.abc import Callable, Iterator

from lynus.documents.counters import whole
from lynus.documents.lines import is_box_sized
from lynus.documents.pictures import EMU, Picture
from lynus.documents.safe_xml import Element, attributes, local_name

_WHITE = ("bg1", "lt1")  # the theme's names for it
_BOX_FORMS = ("rect", "roundRect", "ellipse", "flowChartProcess", "flowChartConnector", "frame")
_OLD_SIZE = re.compile(r"(?<![\w-])(?:width|height):(\d+\.?\d*)pt")


def pictures_in(element: Element, content_of: Callable[[str], bytes]) -> Iterator[Picture]:
    """The picture that this element is, if it is one. An embedded file is unread however small its icon."""
    name = local_name(element)
    if name == "blip":
        yield Picture(content_of(attributes(element).get("embed", "")), _area(element), _crop(element))
    elif name == "imagedata":
        yield Picture(content_of(attributes(element).get("id", "")), _area(element))
    elif name in ("OLEObject", "chart", "relIds"):
        yield Picture(b"")


def _area(picture: Element) -> float | None:
    size = _size(picture)
    return size[0] * size[1] if size else None


def _size(shape: Element) -> tuple[float, float] | None:
    for outer in (shape, *shape.iterancestors("{*}inline", "{*}anchor", "{*}shape")):
        if (extent := outer.find("{*}extent")) is not None:
            return whole(extent.get("cx"), 0) / EMU, whole(extent.get("cy"), 0) / EMU
        if len(sides := _OLD_SIZE.findall(outer.get("style", ""))) == 2:
            return float(sides[0]), float(sides[1])
    return None


def _crop(picture: Element) -> tuple[float, ...]:
    cut = picture.find("../{*}srcRect")
    return tuple(0 if cut is None else whole(cut.get(side), 0) / 100_000 for side in "ltrb")


def drawn_box(drawing: Element) -> tuple[str, float | None] | None:
    """If it is one small square or circle: what is typed in it, and how far below its line it floats, if it does."""
    shape = next(drawing.iter("{*}wsp", "{*}rect", "{*}roundrect", "{*}oval", "{*}shape"), None)
    if shape is None or any(True for _ in drawing.iter("{*}wgp", "{*}group", "{*}imagedata", "{*}blip")):
        return None
    form = shape.find("{*}spPr/{*}prstGeom")
    is_plain = form.get("prst") in _BOX_FORMS if form is not None else local_name(shape) != "wsp"
    if not is_plain or not is_box_sized(*_size(shape) or (0, 0)):
        return None
    held = "".join(text.text or "" for text in shape.iter("{*}t")) or "x" * (shape.find(".//{*}sym") is not None)
    if (anchor := next(shape.iterancestors("{*}anchor"), None)) is not None:
        return held, whole(anchor.findtext("{*}positionV/{*}posOffset"), 0) / EMU
    return held, 0 if "absolute" in shape.get("style", "") else None


def fill_of(text_box: Element) -> str | None:
    """A colour as CSS writes it, "" where it is not known, and None for a box that can be seen through."""
    shape = text_box.find("../..")
    assert shape is not None  # it lies in a run
    if (drawn := shape.find("{*}spPr")) is None:  # the older kind of shape
        return None if shape.get("filled") in ("f", "false") else shape.get("fillcolor", "white").partition(" ")[0]
    if (colour := drawn.find("{*}solidFill/*")) is None:
        filled = any(local_name(each) in ("gradFill", "blipFill", "pattFill", "grpFill") for each in drawn)
        styled = shape.find("{*}style") is not None and drawn.find("{*}noFill") is None
        return "" if filled or styled else None
    if len(colour):  # made lighter or darker
        return ""
    value = colour.get("val", "")
    return "white" if value in _WHITE else f"#{value}" if local_name(colour) == "srgbClr" else value
