"""Does the conversation support each value of a call? What it does not support is never sent to a tool."""

from dataclasses import dataclass
from typing import Any

from crews.calling.english.words import names, stems, words
from crews.calling.evidence.numbers import supported_number
from crews.calling.evidence.said import Said
from crews.calling.evidence.strings import supported_string
from crews.calling.relevance import acts, field_text, leaves, purpose
from crews.calling.schemas import branch
from crews.models.chat import Call, Schema, Tool

_POINTS_TO = 0.4  # similarity of a choice and a word of the request
_MOST_WORDS = 200
_UNSUPPORTED = object()


@dataclass(frozen=True)
class Checked:
    call: Call  # without the unsupported values
    missing: tuple[str, ...]  # the arguments to ask for


def check(said: Said, call: Call, tool: Tool) -> Checked:
    kept, missing = _Check(said, call, tool).fields(call.arguments, tool.parameters)
    return Checked(Call(call.name, kept), missing)


@dataclass(frozen=True)
class _Check:
    said: Said
    call: Call
    tool: Tool

    def fields(self, values: dict[str, Any], schema: Schema) -> tuple[dict[str, Any], tuple[str, ...]]:
        """The supported values, and the required ones that are not among them."""
        kept = {}
        for name, written in values.items():
            field = schema.get("properties", {}).get(name, {})
            if (value := self._value(written, name, field)) is _UNSUPPORTED:
                continue
            is_required = name in schema.get("required", values)
            if not self._is_pure_guess(value, field) if is_required else self._is_chosen(value, name, field):
                kept[name] = value
        return kept, tuple(name for name in schema.get("required", ()) if name not in kept)

    def _value(self, value: Any, name: str, field: Schema) -> Any:
        field = branch(value, field)
        if isinstance(value, bool) or value in (None, field.get("default")) or {"enum", "const"} & field.keys():
            return value
        if isinstance(value, dict):
            kept, missing = self.fields(value, field)
            return _UNSUPPORTED if missing or (value and not kept) else kept
        if isinstance(value, list):
            item = {"description": field.get("description", "")} | field.get("items", {})
            items = [self._value(each, name, item) for each in value]
            return _UNSUPPORTED if not items or _UNSUPPORTED in items else items
        if isinstance(value, str):
            return supported_string(self.said, value.strip(), name, field, self.tool, self.call) or _UNSUPPORTED
        number = supported_number(self.said, value, name, field)
        return _UNSUPPORTED if number is None else number

    def _is_pure_guess(self, value: Any, field: Schema) -> bool:
        """A choice for an action, where the request has no word left that could point to it."""
        if not isinstance(value, str) or len(field.get("enum", ())) < 2 or not acts(self.tool):
            return False
        if set(words(value)).intersection(self.said.words) or not words(value):
            return False
        others = " ".join(str(leaf) for leaf in leaves(self.call.arguments))
        return not stems(self.said.asked) - stems(f"{purpose(self.tool)} {others} update change set modify edit")

    def _is_chosen(self, value: Any, name: str, field: Schema) -> bool:
        """An optional choice needs no quotation, but something in the request has to point to it."""
        if not (value is True or (isinstance(value, str) and "enum" in field)):
            return True
        tool, asked = self.tool, self.said.asked
        cues = stems(field_text(name, field)) - stems(tool.name) if value is True else stems(value)
        if not cues or cues & stems(self.said.text) or value == field.get("default"):
            return True
        hints = stems(field.get("description", "")) - stems(purpose(tool))
        accounted = stems(f"{purpose(tool)} {names(asked)}")
        spare = [word for word in words(asked) if stems(word) - accounted][:_MOST_WORDS]
        meaning = " ".join(words(name if value is True else value))
        return bool(hints & stems(asked)) or self.said.relevance.alike([meaning], spare) >= _POINTS_TO
