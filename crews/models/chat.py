"""A conversation as plain data, before any model's markers."""

from dataclasses import dataclass, field
from typing import Any, Literal

Schema = dict[str, Any]


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: Schema  # a JSON Schema of type object
    examples: tuple[str, ...] = ()  # requests that it serves; they help the decision and cost no prompt tokens


@dataclass(frozen=True)
class Call:
    name: str
    arguments: dict[str, Any]
    id: str = field(default="", compare=False)


@dataclass(frozen=True)
class Message:
    role: Literal["user", "assistant", "tool"]
    content: str = ""
    calls: tuple[Call, ...] = ()  # an assistant's
    call_id: str = ""  # the call that a tool message answers


@dataclass(frozen=True)
class Chat:
    system: str
    messages: tuple[Message, ...]
    tools: tuple[Tool, ...] = ()
    fixed: int = 0  # how many leading messages are worked examples, the same in every request
