"""PDFium's functions that are called for every character or object, bound to take plain addresses.

Making a ctypes pointer object for each call would take most of the time that reading takes.
"""

import ctypes
from ctypes import c_double, c_int, c_ulong, c_void_p
from typing import Any

import pypdfium2.raw as raw


def address(pointer: Any) -> int:
    return ctypes.cast(pointer, c_void_p).value or 0


def _bound(function: Any, result: Any) -> Any:
    arguments = [kind if kind in (c_int, c_ulong) else c_void_p for kind in function.argtypes]
    return ctypes.PYFUNCTYPE(result, *arguments)(address(function))


char_object = _bound(raw.FPDFText_GetTextObject, c_void_p)
char_code = _bound(raw.FPDFText_GetUnicode, c_int)
char_is_generated = _bound(raw.FPDFText_IsGenerated, c_int)
char_is_unmapped = _bound(raw.FPDFText_HasUnicodeMapError, c_int)
char_size = _bound(raw.FPDFText_GetFontSize, c_double)
char_matrix = _bound(raw.FPDFText_GetMatrix, c_int)
char_origin = _bound(raw.FPDFText_GetCharOrigin, c_int)
char_box = _bound(raw.FPDFText_GetLooseCharBox, c_int)
char_ink = _bound(raw.FPDFText_GetCharBox, c_int)
text_font = _bound(raw.FPDFTextObj_GetFont, c_void_p)
text_mode = _bound(raw.FPDFTextObj_GetTextRenderMode, c_int)
fill_colour = _bound(raw.FPDFPageObj_GetFillColor, c_int)
page_object = _bound(raw.FPDFPage_GetObject, c_void_p)
form_object = _bound(raw.FPDFFormObj_GetObject, c_void_p)
clip_path = _bound(raw.FPDFPageObj_GetClipPath, c_void_p)
clip_count = _bound(raw.FPDFClipPath_CountPaths, c_int)
mark_count = _bound(raw.FPDFPageObj_CountMarks, c_int)
mark = _bound(raw.FPDFPageObj_GetMark, c_void_p)
mark_name = _bound(raw.FPDFPageObjMark_GetName, c_int)
object_type = _bound(raw.FPDFPageObj_GetType, c_int)
