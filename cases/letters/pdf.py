"""A sheet as PDF/A. Its text reaches typst as an input, so none of it is read as markup."""

import json
from dataclasses import asdict
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from cases.letters.sheets import Sheet

if TYPE_CHECKING:
    import typst

STAND_IN = "□"
_LAYOUT = Path(__file__).with_name("letter.typ").read_bytes()
_PROBE = b'#set document(title: "probe")\n#sys.inputs.text'


def render(sheet: Sheet) -> bytes:
    return _compile(_LAYOUT, _as_json(sheet).translate(dict.fromkeys(map(ord, unprintable(sheet)), STAND_IN)))


def unprintable(sheet: Sheet) -> list[str]:
    """The characters that the fonts lack, such as emoji. PDF/A allows none of them."""
    return [character for character in sorted(set(_as_json(sheet))) if character > "ÿ" and not _prints(character)]


def _as_json(sheet: Sheet) -> str:
    return json.dumps(asdict(sheet), ensure_ascii=False)


@lru_cache(maxsize=4096)
def _prints(character: str) -> bool:
    import typst

    try:
        _compile(_PROBE, f"a{character}")
    except typst.TypstError:
        return False
    return True


def _compile(layout: bytes, text: str) -> bytes:
    import typst

    return typst.compile(layout, font_paths=_fonts(), sys_inputs={"text": text}, pdf_standards=["a-2a"])


@cache
def _fonts() -> "typst.Fonts":
    """Only those that typst carries, so that a letter looks the same on every machine."""
    import typst

    return typst.Fonts(include_system_fonts=False)
