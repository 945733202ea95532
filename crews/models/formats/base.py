"""What every prompt format provides."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any

from crews.errors import TooLong
from crews.models.chat import Call, Chat, Message, Tool

_DEEPEST = 100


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
    return partial(defuse, re.compile("|".join(re.escape(m) for m in markers if len(m.strip()) > 2) or "(?!)"))


def defuse(markers: re.Pattern[str], text: str) -> str:
    """Break each marker in the text, with a space after its first character."""
    return markers.sub(lambda found: f"{found[0][0]} {found[0][1:]}", text)


def defused(chat: Chat, mend: Callable[[str], str]) -> Chat:
    def message(old: Message) -> Message:
        calls = tuple(Call(mend(call.name), each_text(call.arguments, mend), call.id) for call in old.calls)
        return replace(old, content=mend(old.content), calls=calls)

    tools = tuple(Tool(mend(t.name), mend(t.description), each_text(t.parameters, mend)) for t in chat.tools)
    return Chat(mend(chat.system), tuple(map(message, chat.messages)), tools, chat.fixed)


def each_text(value: Any, mend: Callable[[str], str], depth: int = 0) -> Any:
    """A JSON value with all its strings mended."""
    if depth > _DEEPEST:
        raise TooLong(f"A call's arguments or a schema are nested over {_DEEPEST} levels deep. Flatten them.")
    if isinstance(value, dict):
        return {each_text(key, mend): each_text(item, mend, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [each_text(item, mend, depth + 1) for item in value]
    return mend(value) if isinstance(value, str) else value


def dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def call_json(call: Call) -> dict[str, Any]:
    return {"name": call.name, "arguments": call.arguments}


def function_json(tool: Tool) -> dict[str, Any]:
    function = {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
    return {"type": "function", "function": function}


def paragraphs(*texts: str) -> str:
    return "\n\n".join(text for text in texts if text)
