"""Holding an argument to the values that were looked up for it. Left free, small models often overlook them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import json_repair

from crews.calling.english.figures import figures
from crews.calling.english.words import LEAST, stems, words
from crews.calling.evidence.arguments import Checked
from crews.calling.evidence.kinds import is_composed, is_id
from crews.calling.parts import values_text
from crews.calling.relevance import field_text
from crews.calling.turn import Turn
from crews.models.chat import Schema, Tool

_MOST_CHARACTERS, _MOST_OFFERS = 20_000, 50
_ALIKE = 0.45  # similarity of an argument's name and a result's key
_EXTREME = re.compile(r"\bthe (?:(?:most|least) \w+|(?:cheap|low|high|short|long|larg|small|bigg|near|clos|fast)est)\b")
_CODE = re.compile(r"(?<![\w-])(?=[\w-]*\d)[\w-]+")


def narrowed(turn: Turn, lacking: Checked) -> Tool | None:
    """The tool with its lacking arguments held to what the last look-up found, if that has any such values."""
    tool = turn.tools[lacking.call.name]
    if turn.waiting is not tool:
        return None
    offers = {name: _offers(turn, name, tool.parameters["properties"][name]) for name in lacking.missing}
    return _held(tool, offers) if all(offers.values()) else None


def with_extreme(turn: Turn, tool: Tool) -> Tool:
    """For "the cheapest", the tool with its id held to that item of a list. Small models take the first."""
    items, wanted = _records(turn.done[-1].result), _EXTREME.findall(turn.english)
    numeric = [key for item in items[:1] for key in item if all(type(each.get(key)) in (int, float) for each in items)]
    ids = [name for name, field in tool.parameters["properties"].items() if is_id(name, field)]
    if not wanted or not ids or not (keys := [key for key in numeric if not is_id(key, {})]):
        return tool
    key = max(keys, key=lambda key: turn.relevance.alike([" ".join(words(key))], wanted))
    best = (min if LEAST.search(turn.english) else max)(items, key=lambda item: item[key])
    offers = _in_records(turn, [best], ids[0], tool.parameters["properties"][ids[0]])
    return _held(tool, {ids[0]: offers}) if offers else tool


def _held(tool: Tool, offers: Mapping[str, Sequence[object]]) -> Tool:
    fields = tool.parameters["properties"]
    held = {name: fields[name] | {"enum": values} for name, values in offers.items()}
    return replace(tool, parameters=tool.parameters | {"properties": fields | held})


def _records(result: str) -> list[dict[str, Any]]:
    parsed = json_repair.loads(result[:_MOST_CHARACTERS]) if result.startswith(("[", "{")) else []
    return [item for item in (parsed if isinstance(parsed, list) else [parsed]) if isinstance(item, dict)]


def _offers(turn: Turn, name: str, field: Schema) -> list[Any]:
    if is_composed(name, field) or "enum" in field:
        return []
    result, own = turn.done[-1].result[:_MOST_CHARACTERS], values_text([turn.done[-1].call])
    if records := _records(result):
        offers = _in_records(turn, records, name, field)
    elif field.get("type") == "number":
        offers = [float(figure.value) for figure in figures(result)]
        offers = offers if len(offers) == 1 else []
    else:
        offers = _CODE.findall(result) if is_id(name, field) and field.get("type") == "string" else []
    return [offer for offer in dict.fromkeys(offers) if str(offer) not in own][:_MOST_OFFERS]


def _in_records(turn: Turn, records: list[dict[str, Any]], name: str, field: Schema) -> list[Any]:
    """The values of the right type whose key means what the argument does."""
    kinds = {"string": (str,), "integer": (int,), "number": (int, float)}.get(str(field.get("type")), ())

    def fits(key: str) -> bool:
        is_alike = turn.relevance.alike([" ".join(words(name))], [" ".join(words(key))]) >= _ALIKE
        return is_alike or bool(stems(key) & stems(field_text(name, field))) or (is_id(name, field) and is_id(key, {}))

    keys = set(filter(fits, {key for record in records for key in record}))
    return [value for record in records for key, value in record.items() if key in keys and type(value) in kinds]
