"""Reads the fields of a web page's form, and tells a receipt's captions and answers from other text."""

import re

from lynus.documents.css import Style
from lynus.documents.flow import Flow
from lynus.documents.lines import box
from lynus.documents.looks import Look
from lynus.documents.safe_xml import Element, text_of

NOT_ANSWERS = {"hidden", "submit", "button", "reset", "image", "password", "search"}
CAPTION_CLASS = re.compile(r"(?i)label|question|ledetekst|sporsmal|etikett")
TWO_COLUMNS = re.compile(r"repeat\(2,.*|(?!repeat)[\w.%-]+(?:\(.*?\))? [\w.%-]+(?:\(.*?\))?")


def is_control(element: Element) -> bool:
    """A page may make its own boxes out of any element, unless that only wraps a real one."""
    is_own_box = bool(element.get("aria-checked")) and element.find(".//input") is None
    return is_own_box or element.tag in ("input", "select", "textarea")


def write_control(control: Element, look: Look, around: Look, flow: Flow) -> None:
    """Pages hide a box and draw a prettier one on its label, so a box shows where its surroundings do."""
    kind = control.get("type", "").lower()
    if kind in ("checkbox", "radio") or control.get("aria-checked"):
        ticked = control.get("checked") is not None or control.get("aria-checked") == "true"
        flow.write(f" {box(ticked)} ", around if _has_label(control) else look)
    elif kind not in NOT_ANSWERS:
        flow.write_answer(_answer(control), look)


def _has_label(control: Element) -> bool:
    return any(near is not None and near.tag == "label" for near in (control.getparent(), control.getnext()))


def _answer(control: Element) -> str:
    if control.tag == "select":
        options = list(control.iter("option"))
        chosen = [option for option in options if option.get("selected") is not None]
        return ", ".join(map(text_of, chosen))
    return text_of(control) if control.tag == "textarea" else control.get("value", "")


def is_questions(element: Element, style: Style) -> bool:
    """Captions and their answers, which a receipt sets side by side with no table."""
    if element.tag not in ("div", "p") or not len(element) or len(element) % 2:
        return False
    if any((text or "").strip() for text in (element.text, *(child.tail for child in element))):
        return False
    named = element[0].tag == "label" or CAPTION_CLASS.search(element[0].get("class", ""))
    paired = len(element) == 2 and (named or style.get("display") == "flex")
    plain = {child.tag for child in element} <= {"div", "span", "p", "label", "b", "strong"}
    return plain and bool(paired or TWO_COLUMNS.fullmatch(style.get("grid-template-columns", "")))
