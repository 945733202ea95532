"""Finding calls in a reply, whatever markers and talk surround them."""

import json
import re
from decimal import Decimal
from typing import Any

import json_repair

from crews.calling.schemas import is_bottomless
from crews.models.chat import Call

_START = re.compile(r"""\{\s*["']?(?:name|arguments|parameters)["']?\s*:""")
_MOST_REPAIRED = 4000  # characters; repair is slow on long texts


def _exact(digits: str) -> float | str:
    """A number with more digits than a float holds stays text, for the tools that take it so."""
    return float(digits) if Decimal(repr(float(digits))) == Decimal(digits) else digits


_decoder = json.JSONDecoder(parse_float=_exact, parse_constant=str, strict=False)


def complete_calls(text: str) -> list[Call]:
    """The well-formed calls so far. Anything else that the model wrote, such as a made-up result, is ignored."""
    calls, position = [], 0
    while start := _START.search(text, position):
        try:
            value, position = _decoder.raw_decode(text, start.start())
        except (ValueError, ArithmeticError, RecursionError):
            break
        calls += _as_call(value)
    return calls


def parse_calls(text: str) -> list[Call]:
    """As `complete_calls`, but a finished reply may also have slips such as single quotes."""
    calls = complete_calls(text)
    start = _START.search(text)
    if calls or not start or len(text) > _MOST_REPAIRED:
        return calls
    try:
        repaired = json_repair.loads(text[start.start() :])
    except (ValueError, RecursionError):
        return []
    return [call for value in (repaired if isinstance(repaired, list) else [repaired]) for call in _as_call(value)]


def unfinished_call(text: str) -> Call | None:
    """The call in a reply that was cut short, as far as it got. Its last argument is cut short too."""
    begun = parse_calls(text[:_MOST_REPAIRED])
    return begun[0] if begun and isinstance(begun[0].arguments, dict) else None


def _as_call(value: Any) -> list[Call]:
    if not isinstance(value, dict) or not isinstance(value.get("name"), str) or is_bottomless(value):
        return []
    return [Call(value["name"], value.get("arguments", value.get("parameters")) or {})]
