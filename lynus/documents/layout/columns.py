"""Puts the rows of a page in reading order, where its running text is set in columns."""

import re
from collections import Counter
from itertools import groupby, pairwise
from statistics import median

from lynus.documents.layout.rows import Row

_MOST_COLUMNS = 4
_LABEL = re.compile(r"[A-ZÆØÅ][^\d:]{2,40}:")
_LABEL_OR_NUMBER = re.compile(r"[A-ZÆØÅ][^\d:]{2,40}(?::| \d)")
_POSTCODE = re.compile(r"\d{4} [A-ZÆØÅ]")


def columns_of(rows: list[Row], depth: int = 1) -> list[list[Row]]:
    """Stretches of rows that are each read from top to bottom."""
    gutters = _gutters(rows) if depth < _MOST_COLUMNS else []
    for gutter in gutters:
        stretches: list[list[Row]] = [[]]
        for crossed, group in groupby(rows, lambda row: any(s.left < gutter < s.right for s in row)):  # noqa: B023
            stretch = list(group)
            left, right = _sides(stretch, gutter)
            if not crossed and _are_columns(left, right):
                stretches += [left, right, []]
            else:
                stretches[-1] += stretch
        if len(stretches) > 1:
            return [column for stretch in stretches if stretch for column in columns_of(stretch, depth + 1)]
    return [rows]


def _gutters(rows: list[Row]) -> list[float]:
    """Places just left of where many long pieces begin, well inside the page."""
    edge = min((row[0].left for row in rows), default=0)
    starts = Counter(round(s.left / 3) for row in rows for s in row if s.left > edge + 90 and len(s.text) > 10)
    return sorted(3 * start - 3 for start, count in starts.most_common(4) if count >= 2)


def _sides(rows: list[Row], gutter: float) -> tuple[list[Row], list[Row]]:
    left = ([span for span in row if span.left < gutter] for row in rows)
    right = ([span for span in row if span.left >= gutter] for row in rows)
    return list(filter(None, left)), list(filter(None, right))


def _are_columns(left: list[Row], right: list[Row]) -> bool:
    """Sentences run on from line to line on both sides. Labels beside their values do not."""
    if not left or len(right) < 2:
        return False
    return _is_letterhead(left, right) or (
        len(left) >= 4 and _is_prose(right) and (_is_prose(left) or _is_menu(left, right))
    )


def _is_letterhead(left: list[Row], right: list[Row]) -> bool:
    """An address on the left is not the label of "Dato: ..." on the right."""
    label = _LABEL_OR_NUMBER if any(_POSTCODE.match(row[0].text) for row in left) else _LABEL
    labelled = sum(bool(label.match(" ".join(span.text for span in row))) for row in right if not row[0].made)
    return labelled > 0.6 * len(right) and not any(row[-1].text.rstrip().endswith(":") for row in left)


def _is_menu(left: list[Row], right: list[Row]) -> bool:
    """Its lines keep a step of their own, where labels stand level with their values."""
    steps = [below[0].baseline - above[0].baseline for above, below in pairwise(left)]
    level = sum(any(abs(row[0].baseline - other[0].baseline) < 1.5 for other in right) for row in left)
    return sum(abs(step - median(steps)) < 1 for step in steps) > 0.7 * len(steps) and level < len(left) / 2


def _is_prose(rows: list[Row]) -> bool:
    running_on = sum(row[0].text[0].islower() for row in rows)
    labels = sum(row[-1].text.rstrip().endswith((":", "?")) for row in rows)
    words = median(sum(span.text.count(" ") + 1 for span in row) for row in rows)
    return words >= 3.5 and running_on >= len(rows) / 5 and labels < len(rows) / 4
