"""Works out from a Word file's styles how its text looks, and which number Word sets before a paragraph."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cache

from lynus.documents.counters import BULLET, numeral, whole
from lynus.documents.looks import Look
from lynus.documents.safe_xml import Element, local_name

Properties = dict[str, str]  # the value of each property that bears on reading, by Word's name for it
Place = tuple[int, int]  # an index, and how many there are

NUMERALS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I", "decimalZero": "01"}
OFF = ("0", "false", "off")
SWITCHES = {"firstRow": "firstRow", "lastRow": "lastRow", "firstCol": "firstColumn", "lastCol": "lastColumn"}
LOOKS = ("vanish", "strike", "dstrike", "b", "sz", "color", "highlight", "shd")
LEVELS = 9


def attribute(element: Element | None, name: str = "val") -> str:
    """Attributes share their element's namespace, which differs between Word's strict and usual formats."""
    return "" if element is None else element.get(element.tag[: element.tag.find("}") + 1] + name, "")


def value_of(parent: Element | None, path: str) -> str:
    return "" if parent is None else attribute(parent.find("{*}" + path.replace("/", "/{*}")))


def properties(element: Element | None) -> Properties:
    found: Properties = {}
    for child in () if element is None else element:
        name = local_name(child)
        if name == "numPr":
            found |= properties(child)
        elif name == "shd":
            solid = attribute(child) == "solid"
            found[name] = attribute(child, "color" if solid else "fill")
        else:
            found[name] = attribute(child)
    return found


def is_on(found: Properties, name: str) -> bool:
    return found.get(name, "0") not in OFF


def restyled(look: Look, found: Properties) -> Look:
    if found.keys().isdisjoint(LOOKS):
        return look
    return _restyled(look, *map(found.get, LOOKS))


@cache
def _restyled(look: Look, *values: str | None) -> Look:
    vanish, strike, double_strike, bold, size, colour, highlight, shade = values
    strike = strike if double_strike in (None, *OFF) else double_strike
    background = look.background if shade in (None, "", "auto") else f"#{shade}"
    return replace(
        look,
        hidden=look.hidden if vanish is None else vanish not in OFF,
        struck=look.struck if strike is None else strike not in OFF,
        bold=look.bold if bold is None else bold not in OFF,
        points=whole(size, round(look.points * 2)) / 2,
        colour=look.colour if colour is None else f"#{colour}",
        background=highlight if highlight and highlight != "none" else background,
    )


class Styles:
    def __init__(self, root: Element) -> None:
        self._elements = {attribute(style, "styleId"): style for style in root.iterfind("{*}style")}
        self._resolved: dict[str, Properties] = {}

    def __getitem__(self, name: str) -> Properties:
        if name not in self._resolved:
            self._resolved[name] = {}  # ends a chain of styles that are based on each other
            self._resolved[name] = self._resolve(self._elements[name]) if name in self._elements else {}
        return self._resolved[name]

    def _resolve(self, style: Element) -> Properties:
        name = value_of(style, "name").lower()
        own = properties(style.find("{*}pPr")) | properties(style.find("{*}rPr")) | {"name": name}
        if heading := re.fullmatch(r"(?:heading|overskrift) ?([1-9])|title|tittel", name):
            own.setdefault("outlineLvl", str(int(heading[1] or 1) - 1))
        for part in (style, *style.iterfind("{*}tblStylePr")):
            if shade := properties(part.find("{*}tcPr")).get("shd"):
                own[f"shd {attribute(part, 'type')}"] = shade
        return self[value_of(style, "basedOn")] | own


class Shading:
    """The fills that a table's style gives its header, its outer columns and every other row."""

    def __init__(self, table: Element, styles: Styles) -> None:
        style, used = styles[value_of(table, "tblPr/tblStyle")], table.find("{*}tblPr/{*}tblLook")
        unused = {part for part, name in SWITCHES.items() if attribute(used, name) in OFF}
        fills = {name.removeprefix("shd "): fill for name, fill in style.items() if name.startswith("shd ")}
        self._fills = {part: fill for part, fill in fills.items() if part not in unused}
        self._has_header = "firstRow" not in unused

    def at(self, row: Place, column: Place) -> Properties:
        if not self._fills:
            return {}
        parts = {
            "firstRow": row[0] == 0,
            "lastRow": row[0] == row[1] - 1,
            "firstCol": column[0] == 0,
            "lastCol": column[0] == column[1] - 1,
            f"band{(row[0] + self._has_header) % 2 + 1}Horz": True,
            "table": True,
        }
        return next(({"shd": self._fills[part]} for part, holds in parts.items() if holds and part in self._fills), {})


class Numbering:
    """Counts as Word does: lists that share a definition share their counters, until one of them restarts."""

    def __init__(self, root: Element, styles: Styles) -> None:
        self._styles = styles
        self._definitions = {attribute(entry, "abstractNumId"): entry for entry in root.iterfind("{*}abstractNum")}
        self._lists = {attribute(entry, "numId"): entry for entry in root.iterfind("{*}num")}
        self._opened: dict[str, tuple[str, dict[int, Properties], dict[int, int]]] = {}
        self._counters: dict[str, dict[int, int]] = defaultdict(dict)

    def advance(self, paragraph: Properties) -> tuple[str, int]:
        """The paragraph's marker and its level from 1, or no marker."""
        name = paragraph.get("numId", "")
        if name not in self._lists:
            return "", 0
        if name not in self._opened:
            self._opened[name] = self._open(self._lists[name])
        definition, levels, restarts = self._opened[name]
        linked = (depth for depth, level in levels.items() if level.get("pStyle", "") == paragraph.get("pStyle"))
        depth = whole(paragraph.get("ilvl"), next(linked, 0))
        if depth not in levels:
            return "", 0
        counters = self._counters[definition]
        _count(counters, levels, depth)
        if depth in restarts:
            counters[depth] = restarts.pop(depth)
        return _marker(counters, levels, depth), depth + 1

    def _open(self, entry: Element) -> tuple[str, dict[int, Properties], dict[int, int]]:
        definition = value_of(entry, "abstractNumId")
        if link := value_of(self._definitions.get(definition), "numStyleLink"):
            definition = value_of(self._lists.get(self._styles[link].get("numId", "")), "abstractNumId")
        shared = self._definitions.get(definition, entry).findall("{*}lvl")
        levels = {_depth(level): properties(level) for level in (*shared, *entry.iterfind("*/{*}lvl"))}
        starts = {
            _depth(override): value_of(override, "startOverride") for override in entry.iterfind("{*}lvlOverride")
        }
        return definition, levels, {depth: whole(start, 1) for depth, start in starts.items() if start}


def _depth(level: Element) -> int:
    return min(whole(attribute(level, "ilvl"), 0), LEVELS - 1)


def _count(counters: dict[int, int], levels: dict[int, Properties], depth: int) -> None:
    for other, level in levels.items():
        start = whole(level.get("start"), 0)
        if other < depth:
            counters.setdefault(other, start)
        elif other == depth:
            counters[depth] = counters.get(depth, start - 1) + 1
        elif depth < whole(level.get("lvlRestart"), other):
            counters.pop(other, None)


def _marker(counters: dict[int, int], levels: dict[int, Properties], depth: int) -> str:
    level = levels[depth]
    if level.get("numFmt") == "bullet":
        return BULLET

    def number(match: re.Match[str]) -> str:
        named = int(match[1]) - 1
        style = "" if is_on(level, "isLgl") else levels.get(named, {}).get("numFmt", "")
        if style == "none":
            return ""
        return numeral(counters.get(named, 1), NUMERALS.get(style, "1")) + ("." if style == "ordinal" else "")

    return re.sub(r"%([1-9])", number, level.get("lvlText", "")).strip()
