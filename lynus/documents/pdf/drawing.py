"""Finds what a page has besides text: lines, filled areas and images, in the order that they are painted."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from lynus.documents.layout.page import Rect, around
from lynus.documents.pdf import calls
from lynus.documents.pdf.frame import Frame

_LAYER = "OC\0".encode("utf-16-le")
_THIN = 2.5  # points
_MOST_SEGMENTS = 2_000  # a longer path is a drawing, not a table


class Paint(NamedTuple):
    rect: Rect
    order: int
    shade: float | None  # from black at 0 to white at 255; None for an image or gradient


@dataclass
class Drawing:
    rules: list[Rect] = field(default_factory=list)
    paints: list[Paint] = field(default_factory=list)
    shapes: list[Rect] = field(default_factory=list)  # each path and image that is no rule
    frames: list[Rect] = field(default_factory=list)  # the closed paths that are drawn in outline
    images: list[Paint] = field(default_factory=list)
    order: dict[int, int] = field(default_factory=dict)  # by the address of each object
    nested: set[int] = field(default_factory=set)  # the objects in a form, which may clip or hide them
    curves: int = 0


def drawing_of(page: pdfium.PdfPage, frame: Frame) -> Drawing:
    drawing, handle = Drawing(), calls.address(page.raw)
    objects = [calls.page_object(handle, index) for index in range(raw.FPDFPage_CountObjects(page))]
    _add(objects, pdfium.PdfMatrix(), frame, drawing)
    return drawing


def shade_of(red: int, green: int, blue: int) -> float:
    return 0.3 * red + 0.59 * green + 0.11 * blue


def is_veiled(thing: int) -> bool:
    """Whether the object lies in a layer, or is clipped. PDFium drops a clipping box that cuts nothing off."""
    if calls.clip_count(calls.clip_path(thing)) > 0:
        return True
    name, length = ctypes.create_string_buffer(len(_LAYER)), ctypes.c_ulong()
    marks = (calls.mark(thing, index) for index in range(calls.mark_count(thing)))
    return any(calls.mark_name(mark, name, len(name), ctypes.byref(length)) and name.raw == _LAYER for mark in marks)


@contextmanager
def left_out(thing: int) -> Iterator[None]:
    """Meanwhile the page is drawn without the object."""
    raw.FPDFPageObj_SetIsActive(ctypes.cast(thing, raw.FPDF_PAGEOBJECT), False)
    yield
    raw.FPDFPageObj_SetIsActive(ctypes.cast(thing, raw.FPDF_PAGEOBJECT), True)


def _add(objects: list[int], outer: pdfium.PdfMatrix, frame: Frame, drawing: Drawing) -> None:
    for address in objects:
        order = drawing.order[address] = len(drawing.order)
        kind = calls.object_type(address)
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            continue
        thing = ctypes.cast(address, raw.FPDF_PAGEOBJECT)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            inner = [calls.form_object(address, index) for index in range(raw.FPDFFormObj_CountObjects(thing))]
            drawing.nested.update(inner)
            _add(inner, _matrix(thing).multiply(outer), frame, drawing)
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            _add_path(thing, order, outer, frame, drawing)
        else:
            drawing.paints.append(Paint(_bounds(thing, outer, frame), order, None))
            if kind == raw.FPDF_PAGEOBJ_IMAGE:
                drawing.images.append(drawing.paints[-1])
                drawing.shapes.append(drawing.paints[-1].rect)


def _add_path(path: Any, order: int, outer: pdfium.PdfMatrix, frame: Frame, drawing: Drawing) -> None:
    filled, stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, filled, stroked)
    bounds, count = _bounds(path, outer, frame), raw.FPDFPath_CountSegments(path)
    if _is_rule(bounds):
        drawing.rules.append(bounds)
        return
    drawing.shapes.append(bounds)
    if stroked and count > 3:
        drawing.frames.append(bounds)
    if filled:
        colour = [ctypes.c_uint() for _ in range(4)]
        known = raw.FPDFPageObj_GetFillColor(path, *colour)
        drawing.paints.append(Paint(bounds, order, shade_of(*(part.value for part in colour[:3])) if known else None))
        drawing.curves += count if count > 5 else 0
    if count <= _MOST_SEGMENTS and (stroked or (count > 5 and bounds.area > 1000)):
        for points in _figures(path, count, _matrix(path).multiply(outer), frame):
            parts = map(around, pairwise(points)) if stroked else [around(points)]
            drawing.rules += filter(_is_rule, parts)


def _figures(path: Any, count: int, matrix: pdfium.PdfMatrix, frame: Frame) -> Iterator[list[Rect]]:
    """The corners of each unbroken part of a path."""
    x, y = ctypes.c_float(), ctypes.c_float()
    points: list[Rect] = []
    for index in range(count):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if points and raw.FPDFPathSegment_GetType(segment) != raw.FPDF_SEGMENT_LINETO:
            yield points
            points = []
        point = frame.point(*matrix.on_point(x.value, y.value))
        points.append(Rect(*point, *point))
    if points:
        yield points


def _is_rule(rect: Rect) -> bool:
    short, long = sorted((rect.width, rect.height))
    return short <= _THIN and long > 2 * _THIN


def _matrix(thing: Any) -> pdfium.PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(thing, matrix)
    return pdfium.PdfMatrix.from_raw(matrix)


def _bounds(thing: Any, outer: pdfium.PdfMatrix, frame: Frame) -> Rect:
    sides = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(thing, *sides)
    return frame.rect(*outer.on_rect(*(side.value for side in sides)))
