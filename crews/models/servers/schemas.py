"""Schemas in the form that servers can enforce."""

from typing import Any

from crews.models.chat import Schema
from crews.models.engine import Calls

_COUNTS = ("minLength", "maxLength", "minItems", "maxItems")
_MOST_REPEATS = 100


def portable(schema: Any) -> Any:
    """Without what llama.cpp's grammars choke on: patterns and long repeats. Validation checks both."""
    if isinstance(schema, list):
        return [portable(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        key: value if key in ("const", "enum") and not isinstance(value, dict) else portable(value)
        for key, value in schema.items()
        if not (key == "pattern" and isinstance(value, str))
        and not (key in _COUNTS and isinstance(value, int) and value > _MOST_REPEATS)
    }


def call_list(shape: Calls) -> Schema:
    """All the calls as one JSON value."""
    call = {key: value for key, value in shape.schema.items() if key != "$defs"}
    schema: Schema = {"type": "array", "items": call, "minItems": 1, "maxItems": shape.most}
    return schema | {key: value for key, value in shape.schema.items() if key == "$defs"}
