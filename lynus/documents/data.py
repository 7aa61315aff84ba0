"""Reads the JSON and XML that form systems export, as one labelled value for each answer."""

import base64
import json
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import TypeAlias

from lynus.documents.blocks import Block, Notice, Reading
from lynus.documents.cell_formats import displayed, plain
from lynus.documents.decoding import decode
from lynus.documents.lines import field
from lynus.documents.safe_xml import Element, local_name, parse_xml, text_of
from lynus.documents.words import words
from lynus.refusal import Refusal

# An object is its keys and values in order, since a key may repeat.
Node: TypeAlias = "str | tuple[tuple[str, Node], ...] | list[Node]"
Path = tuple[str, ...]

WORD_BREAK = re.compile(r"_+|(?<=[a-zæøå])(?=[A-ZÆØÅ\d])|(?<=\d)(?=[^\W\d])|(?<=[A-ZÆØÅ])(?=[A-ZÆØÅ][a-zæøå])")
BASE64 = re.compile(r"(?:data:[^,]*,)?((?:[A-Za-z0-9+/]{60,}+\s*+)++[A-Za-z0-9+/]*+={0,2})\s*")
SHORTEST_FILE = 200
TRUTH = {"true": "Ja", "false": "Nei"}


def read_json(content: bytes) -> Reading:
    try:
        tree = json.loads(decode(content), object_pairs_hook=tuple, parse_float=_decimal, parse_int=str, strict=False)
        return _reading(_from_json(tree))
    except json.JSONDecodeError as error:
        raise Refusal("Filen har en JSON-feil på linje %(line)s. Be om en ny kopi.", line=error.lineno) from error
    except RecursionError as error:
        raise Refusal("Filen har for mange nivåer til å leses. Be om den som PDF.") from error


def read_xml(content: bytes) -> Reading:
    return _reading(_from_xml(parse_xml(content)))


def _decimal(text: str) -> str:
    """With a decimal comma, so that 12.500 is not taken for twelve thousand."""
    return text if re.search(r"[eE][-+]?\d{3}", text) else plain(Decimal(text.removesuffix(".0")))


def _from_json(value: object) -> Node:
    match value:
        case tuple():
            return tuple((key, _from_json(inner)) for key, inner in value)
        case list():
            return [_from_json(inner) for inner in value]
    return "" if value is None else displayed(value, "") if isinstance(value, bool) else str(value)


def _from_xml(element: Element) -> Node:
    attributes = [(str(key), str(value)) for key, value in element.items() if not str(key).startswith("{")]
    if len(element) and not (element.text or "").strip() and not any((child.tail or "").strip() for child in element):
        return (*attributes, *((local_name(child), _from_xml(child)) for child in element))
    text = text_of(element).strip()
    text = TRUTH.get(text, text)
    return (*attributes, *([("value", text)] if text else [])) if attributes else text


def _reading(tree: Node) -> Reading:
    blocks: list[Block] = []
    parts: list[tuple[str, bytes]] = []
    notices = set()
    for path, value, siblings in _leaves(tree, (), ()):
        if len(value) < SHORTEST_FILE or not (encoded := BASE64.fullmatch(value)):
            blocks.append(field(" – ".join(path), value))
            continue
        try:
            parts.append((_pick(siblings, "file_keys") or "vedlegg", base64.b64decode(encoded[1] + "==")))
        except ValueError:
            notices.add(Notice.GARBLED)
    return Reading(tuple(block for block in blocks if block.text), frozenset(notices), tuple(parts))


def _leaves(node: Node, path: Path, siblings: Node) -> Iterator[tuple[Path, str, Node]]:
    if isinstance(node, str):
        yield path, node, siblings
    elif isinstance(node, tuple):
        for inner_path, inner in _entries(node, path):
            yield from _leaves(inner, inner_path, node)
    elif all(isinstance(inner, str) and len(inner) < SHORTEST_FILE for inner in node):
        yield path, "; ".join(map(str, node)), siblings
    else:
        for number, inner in enumerate(node, 1):
            yield from _leaves(inner, _numbered(path, number) if len(node) > 1 and not _question(inner) else path, ())


def _entries(node: tuple[tuple[str, Node], ...], path: Path) -> Iterator[tuple[Path, Node]]:
    question = _question(node)
    counts, seen = Counter(key for key, _ in node), Counter[str]()
    for key, inner in node:
        seen[key] += 1
        if question and key.casefold() in words("answer_keys"):
            yield (*path, _worded(question)), inner
        elif not question:
            inner_path = path if _wraps(key, inner, path) else (*path, _worded(key))
            yield (_numbered(inner_path, seen[key]) if counts[key] > 1 and not _question(inner) else inner_path), inner


def _question(node: Node) -> str:
    """The wording of the question, if the node is one question with its answer."""
    if not isinstance(node, tuple) or not any(key.casefold() in words("answer_keys") for key, _ in node):
        return ""
    known = {*words("question_keys"), *words("answer_keys"), *words("form_keys")}
    return _pick(node, "question_keys") if all(key.casefold() in known for key, _ in node) else ""


def _pick(node: Node, keys: str) -> str:
    texts = {key.casefold(): inner for key, inner in node if isinstance(inner, str)} if isinstance(node, tuple) else {}
    return next((texts[key] for key in words(keys) if texts.get(key)), "")


def _wraps(key: str, inner: Node, path: Path) -> bool:
    if isinstance(inner, str):
        return bool(path) and key == "value"
    return key.casefold() in words("wrapper_keys") or bool(_question(inner))


def _numbered(path: Path, number: int) -> Path:
    return (*path[:-1], f"{path[-1]} {number}") if path else (f"Nr. {number}",)


def _worded(key: str) -> str:
    """A key as words: "antallUngeMedlemmer" gives "Antall unge medlemmer"."""
    return key if " " in key else WORD_BREAK.sub(" ", key).capitalize()
