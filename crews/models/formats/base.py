"""What every prompt format provides."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import groupby
from typing import Any

from crews.models.chat import Call, Chat, Message, Tool


class Marker(str):
    """Prompt text in which control tokens count. All other text is tokenised as plain text."""


Prompt = list[str]


class Format(ABC):
    # How the model writes calls: `opening` call (`between` call)* `closing`.
    opening: tuple[str, ...] = ("<tool_call>[",)
    between: tuple[str, ...] = (", ",)
    closing: tuple[str, ...] = ("]",)

    def __init__(self, markers: Iterable[str] = ()) -> None:
        """`markers` are strings that the engine would read as control tokens even in plain text."""
        self.defuse = defuser([*markers, *_TOOL_MARKERS])

    def render(self, chat: Chat) -> Prompt:
        """The whole prompt, up to where the model's reply starts. Neighbouring plain texts are joined."""
        parts = [part for part in self._render(defused(chat, self.defuse)) if part]
        prompt: Prompt = []
        for is_marker, run in groupby(parts, lambda part: isinstance(part, Marker)):
            texts = list(run)
            prompt += texts if is_marker else ["".join(texts)]
        return prompt

    @abstractmethod
    def _render(self, chat: Chat) -> Prompt: ...


# These are ordinary text to some tokenisers, so tokenising alone cannot keep users' text from forging them.
_TOOL_MARKERS = [f"<{slash}{tag}>" for tag in ("tools", "tool_call", "tool_response") for slash in ("", "/")]


def defuser(markers: Iterable[str]) -> Callable[[str], str]:
    """A function that breaks each marker in a text, with a space after its first character."""
    pattern = re.compile("|".join(re.escape(marker) for marker in markers if len(marker.strip()) > 2) or "(?!)")
    return lambda text: pattern.sub(lambda found: f"{found[0][0]} {found[0][1:]}", text)


def defused(chat: Chat, defuse: Callable[[str], str]) -> Chat:
    def deep(value: Any) -> Any:
        if isinstance(value, dict):
            return {deep(key): deep(item) for key, item in value.items()}
        if isinstance(value, list):
            return [deep(item) for item in value]
        return defuse(value) if isinstance(value, str) else value

    def message(old: Message) -> Message:
        calls = tuple(Call(defuse(call.name), deep(call.arguments), call.id) for call in old.calls)
        return replace(old, content=defuse(old.content), calls=calls)

    tools = tuple(Tool(defuse(tool.name), defuse(tool.description), deep(tool.parameters)) for tool in chat.tools)
    return Chat(defuse(chat.system), tuple(map(message, chat.messages)), tools, chat.fixed)


def dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def call_json(call: Call) -> dict[str, Any]:
    return {"name": call.name, "arguments": call.arguments}


def function_json(tool: Tool) -> dict[str, Any]:
    function = {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
    return {"type": "function", "function": function}


def paragraphs(*texts: str) -> str:
    return "\n\n".join(text for text in texts if text)
