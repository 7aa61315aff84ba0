"""A reply's JSON schema, cut down to what every provider's strict mode accepts."""

from functools import cache
from typing import Any

from pydantic import BaseModel

Schema = dict[str, Any]


@cache
def strict_schema(reply: type[BaseModel]) -> Schema:
    """Has no references, optional fields, defaults or bounds. Whoever reads the reply still validates those."""
    whole = reply.model_json_schema()
    return _strict(whole, whole.get("$defs", {}))


def _strict(node: Schema, definitions: Schema) -> Schema:
    if "$ref" in node:
        return _strict(definitions[node["$ref"].rpartition("/")[2]], definitions)
    if branches := node.get("anyOf") or node.get("oneOf"):
        return {"anyOf": [_strict(branch, definitions) for branch in branches]}
    if "properties" in node:
        fields = {name: _field(field, definitions) for name, field in node["properties"].items()}
        return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
    if "items" in node:
        return {"type": "array", "items": _strict(node["items"], definitions)}
    if "const" in node:
        return {"type": node["type"], "enum": [node["const"]]}
    return {keyword: node[keyword] for keyword in ("type", "enum") if keyword in node}


def _field(node: Schema, definitions: Schema) -> Schema:
    # A field's description is written for the model. A class's docstring is not, and stays behind.
    return _strict(node, definitions) | ({"description": node["description"]} if "description" in node else {})
