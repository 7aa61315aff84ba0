"""Parses XML so that nothing in it can reach a file or the network."""

from functools import lru_cache
from typing import TypeAlias

from lxml import etree

from lynus.refusal import Refusal

Element: TypeAlias = etree._Element
Attributes = dict[str, str]  # by local name


def parse_xml(content: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise Refusal("Filen har en XML-feil på linje %(line)s. Be om en ny kopi.", line=error.lineno or 1) from error
    # Dropping an entity would silently drop the words that it stands for.
    if next(root.iter(etree.Entity), None) is not None:
        raise Refusal("Filen bruker egne XML-entiteter, som Lynus ikke leser. Be om den som PDF.")
    return root


def local_name(element: Element) -> str:
    return _less_namespace(element.tag)


@lru_cache(maxsize=1024)
def _less_namespace(name: str) -> str:
    return name.rpartition("}")[2]


def attributes(element: Element) -> Attributes:
    return {_less_namespace(name): str(value) for name, value in element.items()}


def text_of(element: Element) -> str:
    return "".join(map(str, element.itertext()))
