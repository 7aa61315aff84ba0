"""An edition arranged for reading: section by section, with its references as links."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from regulations.paragraphs import Numbered
from regulations.references import references
from regulations.rulebook import Rule, Rulebook


class Row(NamedTuple):
    anchor: str
    rule: Rule
    html: SafeString


class Section(NamedTuple):
    anchor: str
    heading: str
    rows: list[Row]


@lru_cache(maxsize=8)
def sections(numbered: Numbered) -> list[Section]:
    rulebook = Rulebook([numbered])
    rows = (Row(f"p{rule.number}", rule, _linked(rule, rulebook)) for rule in rulebook.rules)
    groups = groupby(rows, key=lambda row: row.rule.heading)
    return [Section(f"del{count}", heading, list(group)) for count, (heading, group) in enumerate(groups, 1)]


def _linked(rule: Rule, rulebook: Rulebook) -> SafeString:
    return format_html_join("", "{}", zip(_pieces(rule, rulebook)))


def _pieces(rule: Rule, rulebook: Rulebook) -> Iterator[str]:
    at = 0
    for reference in references(rule.text, rulebook, rule):
        if reference.rules:
            words = rule.text[reference.start : reference.end]
            yield format_html(
                '{}<a href="#p{}">{}</a>', rule.text[at : reference.start], reference.rules[0].number, words
            )
            at = reference.end
    yield rule.text[at:]
