"""A reply's JSON schema, cut down to what every provider's strict mode accepts."""

from functools import cache
from typing import Any

from pydantic import BaseModel, Field

Schema = dict[str, Any]
_BOUNDS = "bounds"


def bounds(**keywords: Any) -> Any:
    """Annotates a field with limits for a model that writes by a grammar, which can otherwise run on for ever.

    They steer the model and are not validated, since a model that was never told of them may pass them.
    """
    return Field(json_schema_extra={_BOUNDS: keywords})


@cache
def strict_schema(reply: type[BaseModel], *, bounded: bool = False) -> Schema:
    """Has no references, optional fields or defaults. Whoever reads the reply still validates it."""
    whole = reply.model_json_schema()

    def strict(node: Schema) -> Schema:
        return shape(node) | (node.get(_BOUNDS, {}) if bounded else {})

    def shape(node: Schema) -> Schema:
        if "$ref" in node:
            return strict(whole["$defs"][node["$ref"].rpartition("/")[2]])
        if "anyOf" in node:
            return {"anyOf": [strict(branch) for branch in node["anyOf"]]}
        if "properties" in node:
            fields = {name: strict(field) for name, field in node["properties"].items()}
            return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
        if "items" in node:
            return {"type": "array", "items": strict(node["items"])}
        return {keyword: node[keyword] for keyword in ("type", "enum") if keyword in node}

    return strict(whole)
