"""One call of the LLM: who asks, and small questions to the model that need no pipeline."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import json_repair

from crews.calling.request import Request, Step
from crews.models.chat import Chat, Message, Schema
from crews.models.embedder import Embedder
from crews.models.engine import Engine, Json, Sampling

Solve = Callable[[Request, Callable[[str], None] | None], Step]  # the second argument gets the text in pieces


@dataclass(frozen=True)
class Job:
    engine: Engine
    embedder: Embedder | None
    task: Any  # crewAI's, or None
    agent: Any

    def choose(self, chat: Chat, name: str, options: Sequence[str]) -> str | None:
        """One of the options, written as {name: option}. An engine with no grammar gets one correction."""
        shape = Json(record(name, {"type": "string", "enum": list(options)}))
        for _ in range(2):
            text = self.engine.generate(chat, shape, Sampling(max_tokens=100)).text
            value = json_repair.loads(text)
            said = str(value.get(name) if isinstance(value, dict) else text)
            if named := [option for option in options if _plain(option) == _plain(said)]:
                return named[0]
            correction = Message("user", f"The {name} must be exactly one of: {', '.join(options)}.")
            chat = replace(chat, messages=(*chat.messages, Message("assistant", text or "?"), correction))
        return None


def _plain(name: str) -> list[str]:
    return name.replace('"', " ").casefold().split()


def record(name: str, field: Schema) -> Schema:
    """An object of one field. Some servers take no other schema."""
    return {"type": "object", "properties": {name: field}, "required": [name], "additionalProperties": False}


def asked_at(request: Request) -> int:
    return max((index for index, message in enumerate(request.messages) if message.role == "user"), default=-1)


def ask_of(request: Request) -> str:
    return request.messages[asked_at(request)].content if request.messages else ""


def this_turn(request: Request) -> tuple[Message, ...]:
    """The calls and results since the request."""
    return request.messages[asked_at(request) + 1 :]
