"""Works out from an OpenDocument file's styles how its text looks, and how its lists are numbered."""

from dataclasses import dataclass, field, replace

from lynus.documents.counters import BULLET, numeral, whole
from lynus.documents.looks import Look, points
from lynus.documents.safe_xml import Attributes, Element, attributes, local_name


@dataclass
class Counter:
    """One list's running numbers, by level from 1."""

    levels: dict[int, Attributes]
    numbers: dict[int, int] = field(default_factory=dict)

    def advance(self, depth: int, restart: str | None = None) -> str:
        following = self.numbers[depth] + 1 if depth in self.numbers else self._start(depth)
        self.numbers = {level: number for level, number in self.numbers.items() if level < depth}
        self.numbers[depth] = whole(restart, following)
        level = self.levels.get(depth, {})
        if "num-format" not in level:
            return BULLET
        shown = range(max(1, depth - whole(level.get("display-levels"), 1) + 1), depth + 1)
        number = ".".join(filter(None, map(self._numeral, shown)))
        return f"{level.get('num-prefix', '')}{number}{level.get('num-suffix', '')}".strip()

    def _start(self, depth: int) -> int:
        return whole(self.levels.get(depth, {}).get("start-value"), 1)

    def _numeral(self, depth: int) -> str:
        style = self.levels.get(depth, {}).get("num-format")
        return numeral(self.numbers.get(depth, self._start(depth)), style) if style else ""


class Styles:
    def __init__(self, *roots: Element) -> None:
        self._elements = {attributes(style).get("name", ""): style for root in roots for style in root.iter("{*}style")}
        self._resolved: dict[str, Attributes] = {}
        self._lists = {
            attributes(style).get("name", ""): _levels(style) for root in roots for style in root.iter("{*}list-style")
        }
        outlines = [_levels(style) for root in roots for style in root.iter("{*}outline-style")]
        self.outline = Counter(outlines[0] if outlines else {})

    def __getitem__(self, name: str) -> Attributes:
        if name not in self._resolved:
            self._resolved[name] = {}  # ends a chain of styles that are based on each other
            if (style := self._elements.get(name)) is not None:
                own = {key: value for element in (style, *style) for key, value in attributes(element).items()}
                self._resolved[name] = self[own.get("parent-style-name", "")] | own
        return self._resolved[name]

    def counter(self, name: str) -> Counter:
        return Counter(self._lists.get(name, {}))

    def restyled(self, look: Look, name: str) -> Look:
        style = self[name]
        if not style:
            return look
        fills = {"none": style.get("background-color", "transparent"), "solid": style.get("fill-color", "")}
        background = fills.get(style.get("fill", "none"), "")
        return replace(
            look,
            hidden=look.hidden or style.get("display") == "none",
            struck=style.get("text-line-through-style", "solid" if look.struck else "none") != "none",
            bold=style.get("font-weight", "bold" if look.bold else "") == "bold",
            points=points(style.get("font-size", ""), look.points),
            colour=style.get("color", look.colour),
            background=look.background if background == "transparent" else background,
        )


def _levels(style: Element) -> dict[int, Attributes]:
    levels = (attributes(level) for level in style if "level-style" in local_name(level))
    return {whole(level.get("level"), 1): level for level in levels}
