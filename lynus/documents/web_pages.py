"""Tells what a web page is about from what surrounds it: menus, logos and the foot of the page."""

import re
from base64 import b64decode
from contextlib import suppress
from urllib.parse import unquote_to_bytes

from lynus.documents.css import Style
from lynus.documents.looks import points
from lynus.documents.pictures import Picture
from lynus.documents.safe_xml import Element, text_of

_MENU = re.compile(r"(?i)(?<![a-z])(?:menu|meny|nav|navbar|navigation|(?:bread)?crumbs?|skip)(?![a-z])")
_LOGO = re.compile(r"(?i)logo|i[ck]on|banner|v(?:å|aa?)pen")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_NUMBERED = re.compile(r"\s*(?:§|\d)")


def is_menu(element: Element) -> bool:
    """It says so, or it is named like one and has little but links in it."""
    if element.get("role") in ("navigation", "search"):
        return True
    if element.tag == "button":  # but one that folds a section in and out holds its heading
        return element.get("aria-expanded") is None and len(text_of(element).split()) < 3 and not _is_heading(element)
    if not _MENU.search(f"{element.get('class', '')} {element.get('id', '')}"):
        return False
    return sum(_letters(link) for link in element.iter("a")) > 0.8 * _letters(element)


def is_folded(element: Element) -> bool:
    """Whether it lies under a heading that opens it with a click."""
    above = element.getprevious()
    return above is not None and any(each.get("aria-expanded") for each in above.iter())


def main_part(root: Element) -> Element | None:
    """The innermost element that holds all the numbered headings, or else the one that is marked as main."""
    marked = next((each for each in root.iter() if each.tag == "main" or each.get("role") == "main"), None)
    headings = (root if marked is None else marked).iter(*_HEADINGS)
    numbered = [heading for heading in headings if _NUMBERED.match(text_of(heading))]
    if len(numbered) < 2:
        return marked
    around_last = set(numbered[-1].iterancestors())
    return next(outer for outer in numbered[0].iterancestors() if outer in around_last)


def picture_of(image: Element, style: Style) -> Picture | None:
    """Nothing for a logo that is only linked to, or for a mail's picture, which is read as an attachment."""
    source = image.get("src") or image.get("data", "")
    width, height = (_side(style.get(side) or image.get(side, "")) for side in ("width", "height"))
    area = (width or height) * (height or width) or None
    if source.startswith("data:"):
        with suppress(ValueError):
            return Picture(b64decode(unquote_to_bytes(source.partition(",")[2]) + b"=="), area)
    named = _LOGO.search(" ".join(image.get(name, "") for name in ("src", "alt", "class", "id")))
    framing = next(image.iterancestors("header", "footer"), None) is not None
    return None if not source or source.startswith("cid:") or named or framing else Picture(b"", area)


def _is_heading(button: Element) -> bool:
    return bool(_NUMBERED.match(text_of(button)) or [*button.iter(*_HEADINGS), *button.iterancestors(*_HEADINGS)])


def _side(length: str) -> float:
    return 0 if length.endswith("%") else points(length, 0)


def _letters(element: Element) -> int:
    return sum(map(str.isalpha, text_of(element)))
