"""Works out how the elements of a web page look, from the styles that the file itself holds."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import cssselect
import tinycss2
from lxml import etree

from lynus.documents.looks import Look, points, rgb
from lynus.documents.safe_xml import Element

Style = dict[str, str]
Declaration = tuple[tuple[int, ...], str, str]  # weight, property, value

TAG_STYLES: dict[str, Style] = {
    **{tag: {"font-weight": "bold"} for tag in ("b", "strong", "th")},
    **{tag: {"text-decoration": "line-through"} for tag in ("s", "strike", "del")},
}
OLD_ATTRIBUTES = {"color": "color", "bgcolor": "background", "background": "background-image"}
PROPERTIES = re.compile(
    r"display|visibility|opacity|color|background|font-|text-|list-style|left|top|overflow|.*height|width|grid-t"
)
INLINE = (1_000, 0, 0)


class Styles:
    def __init__(self, root: Element) -> None:
        self._declared: dict[Element, list[Declaration]] = defaultdict(list)
        for sheet in root.iter("style"):
            if sheet.get("media") != "print":
                self._apply(tinycss2.parse_stylesheet(sheet.text or "", skip_comments=True), root)

    def of(self, element: Element) -> Style:
        style = {name: value for old, name in OLD_ATTRIBUTES.items() if (value := element.get(old))}
        if element.get("hidden") is not None:
            style["display"] = "none"
        inline = _declarations(text, INLINE) if (text := element.get("style")) else ()
        ranked = sorted([*self._declared.get(element, ()), *inline], key=lambda declaration: declaration[0])
        return TAG_STYLES.get(element.tag, {}) | style | {name: value for _, name, value in ranked}

    def _apply(self, rules: list[Any], root: Element) -> None:
        for rule in rules:
            if rule.type == "qualified-rule" and any(_declarations(rule.content, ())):
                for weight, elements in _matches(tinycss2.serialize(rule.prelude), root):
                    declarations = list(_declarations(rule.content, weight))
                    for element in elements:
                        self._declared[element] += declarations
            elif rule.type == "at-rule" and rule.content and _holds_on_a_desktop(tinycss2.serialize(rule.prelude)):
                self._apply(tinycss2.parse_rule_list(rule.content), root)


def restyled(look: Look, style: Style) -> Look:
    if not style:
        return look
    weight = style.get("font-weight")
    return replace(
        look,
        hidden=look.hidden or _hides(style),
        struck=look.struck
        or "line-through" in style.get("text-decoration", "") + style.get("text-decoration-line", ""),
        bold=weight in ("bold", "bolder", "600", "700", "800", "900") if weight else look.bold,
        points=points(style.get("font-size", ""), look.points),
        colour=style.get("color", look.colour),
        background=_background(style, look.background),
    )


def _holds_on_a_desktop(query: str) -> bool:
    return bool(re.fullmatch(r"\s*(?:(?:only|screen|all|and|\(min-width:[^)]*\))\s*)+", query))


def _matches(selectors: str, root: Element) -> Iterator[tuple[tuple[int, ...], Any]]:
    try:
        for selector in cssselect.parse(selectors):
            if not selector.pseudo_element:
                yield selector.specificity(), root.xpath(cssselect.HTMLTranslator().selector_to_xpath(selector))
    except (cssselect.SelectorError, etree.XPathError, ValueError):
        return  # a browser, too, passes over a rule that it does not understand


def _declarations(source: Any, weight: tuple[int, ...]) -> Iterator[Declaration]:
    for entry in tinycss2.parse_blocks_contents(source, skip_comments=True):
        if entry.type == "declaration" and PROPERTIES.match(entry.lower_name):
            yield (entry.important, *weight), entry.lower_name, tinycss2.serialize(entry.value).strip().lower()


def _hides(style: Style) -> bool:
    clipped = style.get("overflow") == "hidden"
    return (
        style.get("display") == "none"
        or style.get("visibility") in ("hidden", "collapse")
        or bool(re.fullmatch(r"0*\.0\d*|0%?", style.get("opacity", "")))
        or bool(re.fullmatch(r"transparent|rgba\(.*,\s*0(?:\.0\d*)?\)", style.get("color", "")))
        or any(points(style.get(side, ""), 0) < -700 for side in ("left", "top", "text-indent"))
        or (clipped and any(points(style.get(size, ""), 100) < 1 for size in ("height", "max-height", "width")))
    )


def _background(style: Style, inherited: str) -> str:
    value = style.get("background-image") or style.get("background-color") or style.get("background")
    if value in (None, "none", "transparent", "inherit", "initial"):
        return inherited
    return value if value and rgb(value) else ""
