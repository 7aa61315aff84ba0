"""Reads what lies on top of a page: form fields, typed notes, stamps and strike-out marks."""

import ctypes
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from lynus.documents.blocks import Notice
from lynus.documents.layout.forms import Entry
from lynus.documents.layout.page import Rect
from lynus.documents.pdf.frame import Frame

_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_TICKED = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_CHOSEN = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)


@dataclass
class Overlay:
    entries: list[Entry] = field(default_factory=list)
    notes: list[tuple[str, Rect]] = field(default_factory=list)
    strokes: list[Rect] = field(default_factory=list)
    covers: list[Rect] = field(default_factory=list)
    stamps: list[Rect] = field(default_factory=list)  # those that do not give their text
    marks: list[Rect] = field(default_factory=list)  # what is drawn with a pen
    notices: set[Notice] = field(default_factory=set)


def overlay_of(page: pdfium.PdfPage, frame: Frame) -> Overlay:
    overlay = Overlay()
    for annotation in _annotations(page):
        kind, rect = raw.FPDFAnnot_GetSubtype(annotation), _rect(annotation, frame)
        on_page = rect.area > 4 and rect.right > 0 < rect.bottom and rect.left < frame.width and rect.top < frame.height
        seen = on_page and not raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN
        if kind == raw.FPDF_ANNOT_WIDGET and page.formenv:
            entry = _entry(page.formenv, annotation, rect)
            if entry and seen:
                overlay.entries.append(entry)
            elif entry and entry.value:
                overlay.notices.add(Notice.HIDDEN)
        elif seen:
            _add_markup(overlay, annotation, kind, rect, frame)
    return overlay


def _add_markup(overlay: Overlay, annotation: Any, kind: int, rect: Rect, frame: Frame) -> None:
    if kind == raw.FPDF_ANNOT_STRIKEOUT:
        overlay.strokes += (_through(line) for line in list(_marked_lines(annotation, frame)) or [rect])
    elif kind == raw.FPDF_ANNOT_SQUARE:
        overlay.covers.append(rect)
    elif kind in (raw.FPDF_ANNOT_INK, raw.FPDF_ANNOT_LINE, raw.FPDF_ANNOT_POLYLINE):
        overlay.marks.append(rect)
    elif kind == raw.FPDF_ANNOT_STAMP:
        overlay.stamps.append(rect)
    elif kind == raw.FPDF_ANNOT_FREETEXT and (text := _text(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")):
        overlay.notes.append((text, rect))


def _annotations(page: pdfium.PdfPage) -> Iterator[Any]:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        if annotation := raw.FPDFPage_GetAnnot(page, index):
            yield annotation
            raw.FPDFPage_CloseAnnot(annotation)


def _entry(form: Any, widget: Any, rect: Rect) -> Entry | None:
    kind = raw.FPDFAnnot_GetFormFieldType(form, widget)
    name = _text(raw.FPDFAnnot_GetFormFieldName, form, widget)
    hint = _text(raw.FPDFAnnot_GetFormFieldAlternateName, form, widget)
    if kind in _TICKED:
        return Entry(rect, name, hint, ticked=bool(raw.FPDFAnnot_IsChecked(form, widget)))
    if kind not in (*_CHOSEN, raw.FPDF_FORMFIELD_TEXTFIELD):
        return None
    if raw.FPDFAnnot_GetFormFieldFlags(form, widget) & raw.FPDF_FORMFLAG_TEXT_PASSWORD and kind not in _CHOSEN:
        return None
    chosen = _chosen(form, widget) if kind in _CHOSEN else ""
    return Entry(rect, name, hint, chosen or _text(raw.FPDFAnnot_GetFormFieldValue, form, widget))


def _chosen(form: Any, widget: Any) -> str:
    """A list shows its options' labels, while its value may be a code."""
    options = range(raw.FPDFAnnot_GetOptionCount(form, widget))
    chosen = (index for index in options if raw.FPDFAnnot_IsOptionSelected(form, widget, index))
    return ", ".join(_text(raw.FPDFAnnot_GetOptionLabel, form, widget, index) for index in chosen)


def _text(getter: Callable[..., int], *arguments: object) -> str:
    size = getter(*arguments, None, 0)
    buffer = (raw.FPDF_WCHAR * (size // 2 + 1))()
    getter(*arguments, buffer, size)
    return " ".join(bytes(buffer).decode("utf-16-le", "replace").replace("\0", "").split())


def _rect(annotation: Any, frame: Frame) -> Rect:
    rect = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, rect)
    return frame.rect(rect.left, rect.bottom, rect.right, rect.top)


def _marked_lines(annotation: Any, frame: Frame) -> Iterator[Rect]:
    quad = raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, ctypes.byref(quad))
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        yield frame.rect(min(xs), min(ys), max(xs), max(ys))


def _through(line: Rect) -> Rect:
    middle = (line.top + line.bottom) / 2
    return Rect(line.left, middle, line.right, middle)
