"""JSON Schemas: made compact for the prompt and the grammar, and enforced on whatever comes back."""

import json
from contextlib import suppress
from functools import lru_cache
from typing import Any

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from crews.errors import UsageError
from crews.models.chat import Schema, Tool

MOST_DEPTH = 24
MOST_NODES = 5000
_RECURSIONS = 2
_MOST_NESTING = 4 * MOST_DEPTH  # of the JSON, in which a schema's level takes several
_KEPT = """type description enum const default format pattern minimum maximum exclusiveMinimum exclusiveMaximum
    multipleOf minLength maxLength minItems maxItems""".split()  # noqa: SIM905
_TYPES = {"dict": "object", "float": "number", "tuple": "array", "list": "array", "int": "integer"}
_TYPES |= {"str": "string", "bool": "boolean"}
_TYPES |= {name: name for name in ("object", "number", "array", "integer", "string", "boolean", "null")}
_FORMATS = ("date", "time", "date-time", "duration", "email", "uri", "uuid")


def compact(root: Schema, owner: str) -> Schema:
    """The schema with references inlined, objects closed and titles gone. Recursion is cut at a few levels."""
    nodes = 0

    def visit(node: Any, path: tuple[str, ...], refs: tuple[str, ...]) -> Schema:
        nonlocal nodes
        nodes += 1
        if len(path) > MOST_DEPTH or nodes > MOST_NODES:
            raise UsageError(
                f"The schema of {owner} is too large at {'.'.join(filter(None, path))}: the limits are "
                f"{MOST_DEPTH} levels and {MOST_NODES} fields. Flatten it."
            )
        if not isinstance(node, dict):
            return {}
        if ref := node.get("$ref"):
            if refs.count(ref) > _RECURSIONS:
                return {"type": "object"}
            return visit(_target(root, ref, owner) | _without(node, "$ref"), path, (*refs, ref))
        if len(node.get("allOf", ())) == 1:
            return visit(node["allOf"][0] | _without(node, "allOf"), path, refs)
        out = _own_keywords(node)
        for key, name in {"anyOf": "anyOf", "oneOf": "anyOf", "prefixItems": "prefixItems"}.items():
            if node.get(key):
                out[name] = [visit(option, (*path, ""), refs) for option in node[key]]
        for key in ("items", "additionalProperties"):
            if isinstance(node.get(key), dict):
                out[key] = visit(node[key], (*path, ""), refs)
        if node.get("properties"):
            fields = {name: visit(field, (*path, name), refs) for name, field in node["properties"].items()}
            required = [name for name in fields if name in node.get("required", ())]
            fields |= {name: _not_null(field) for name, field in fields.items() if name not in required}
            out |= {
                "type": "object",
                "properties": fields,
                "required": required,
                "additionalProperties": False,
            }
        return out

    try:
        schema = visit(root, (), ())
        Draft202012Validator.check_schema(schema)
    except UsageError:
        raise
    except Exception as error:  # it came from outside, and can be wrong in any way
        where = ".".join(str(step) for step in getattr(error, "path", ()) if step != "properties")
        reason = getattr(error, "message", error)
        raise UsageError(f"The schema of {owner} is not valid at {where or 'its top'}: {reason}.") from error
    return schema


def _own_keywords(node: Schema) -> Schema:
    out = {key: node[key] for key in _KEPT if node.get(key) is not None}
    kinds = out.pop("type", [])
    if known := [_TYPES[kind] for kind in ([kinds] if isinstance(kinds, str) else kinds) if kind in _TYPES]:
        out = {"type": known[0] if len(known) == 1 else known} | out
    if out.get("type") == "array" and "enum" in out:  # a common slip: the items' choices, on the list
        del out["enum"]
    return out if out.get("format") in _FORMATS else _without(out, "format")


def _target(root: Schema, ref: str, owner: str) -> Schema:
    if not ref.startswith("#"):
        raise UsageError(f"The schema of {owner} refers to {ref}, which is not fetched. Inline it.")
    for step in ref.split("/")[1:]:
        root = root[step]
    return root


def _without(node: Schema, key: str) -> Schema:
    return {name: value for name, value in node.items() if name != key}


def _not_null(field: Schema) -> Schema:
    """An optional field is simply left out, so it needs no null."""
    options = [option for option in field.get("anyOf", ()) if option.get("type") != "null"]
    return options[0] | _without(field, "anyOf") if len(options) == 1 else field


@lru_cache(maxsize=2048)  # checking a schema takes milliseconds, and every step brings the same ones
def _compact_json(text: str, owner: str) -> Schema:
    return compact(json.loads(text), owner)


def is_bottomless(value: Any) -> bool:
    """It nests so deeply that to walk it by recursion, as `json` does, might overflow the stack."""
    level = [value]
    for _ in range(_MOST_NESTING):
        inner = (item for each in level for item in (each.values() if isinstance(each, dict) else each))
        if not (level := list({id(item): item for item in inner if isinstance(item, dict | list)}.values())):
            return False
    return True


def refuse_if_bottomless(schema: Any, owner: str) -> None:
    if is_bottomless(schema):
        raise UsageError(f"The schema of {owner} is too deep: the limit is {MOST_DEPTH} levels. Flatten it.")


def compact_tool(tool: Tool) -> Tool:
    refuse_if_bottomless(tool.parameters, f"the tool {tool.name}")
    parameters = _compact_json(json.dumps(tool.parameters, default=str), f"the tool {tool.name}")
    if "properties" not in parameters:
        parameters = {"type": "object", "properties": {}, "required": [], "additionalProperties": False}
    return Tool(tool.name, " ".join(tool.description.split()), _without(parameters, "description"), tool.examples)


def call_schema(arguments: dict[str, Schema]) -> Schema:
    """One call to any of these tools."""
    options = [
        {
            "type": "object",
            "properties": {"name": {"type": "string", "enum": [name]}, "arguments": schema},
            "required": ["name", "arguments"],
            "additionalProperties": False,
        }
        for name, schema in arguments.items()
    ]
    return options[0] if len(options) == 1 else {"anyOf": options}


def mistake(value: Any, schema: Schema) -> str | None:
    """What is wrong with a value, if anything."""
    error = best_match(Draft202012Validator(schema).iter_errors(value))
    return f"{'.'.join(map(str, error.absolute_path)) or 'the value'}: {error.message[:200]}" if error else None


def branch(value: Any, schema: Schema) -> Schema:
    """The alternative of a schema that a value takes."""
    option = next((option for option in schema.get("anyOf", ()) if not mistake(value, option)), None)
    return schema if option is None else _without(schema, "anyOf") | option


def mend(value: Any, schema: Schema) -> Any:
    """Undo the slips that leave no doubt about what was meant. They come from engines with no grammar."""
    if not mistake(value, schema):
        return value
    kind, fields = schema.get("type"), schema.get("properties")
    if isinstance(value, str) and kind != "string":
        with suppress(ValueError, RecursionError):
            return mend(json.loads(value), schema)
    if isinstance(value, dict) and fields is not None:
        value = {name: item for name, item in value.items() if item is not None or name in schema["required"]}
        unknown, missing = value.keys() - fields.keys(), set(schema["required"]) - value.keys()
        if len(unknown) == len(missing) == 1:
            value[missing.pop()] = value.pop(unknown.pop())
        return {name: mend(item, fields.get(name, {})) for name, item in value.items()}
    if isinstance(value, dict) and kind != "object" and len(inner := _without(value, "type")) == 1:
        return mend(inner.popitem()[1], schema)
    if kind == "array":
        return [mend(item, schema.get("items", {})) for item in (value if isinstance(value, list) else [value])]
    if isinstance(value, str):
        return next((choice for choice in schema.get("enum", ()) if str(choice).lower() == value.lower()), value)
    return str(value) if kind == "string" and type(value) in (int, float) else value
