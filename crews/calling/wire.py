"""OpenAI's JSON for messages, tools and calls, which crewAI and most clients speak."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from crews.calling.schemas import is_bottomless
from crews.config.descriptions import Description, built_in, overrides
from crews.errors import UsageError
from crews.models.chat import Call, Message, Tool
from crews.models.formats.base import dumps, paragraphs


def read_messages(messages: Iterable[Mapping[str, Any]]) -> tuple[str, tuple[Message, ...]]:
    """The system text, and the other messages."""
    system, read = [], []
    for message in messages:
        if not isinstance(message, Mapping) or not isinstance(message.get("tool_calls") or [], list | tuple):
            raise UsageError('A message must look like {"role": ..., "content": ...}, with any tool_calls in a list.')
        role, text = message.get("role"), _text(message.get("content"))
        if role in ("system", "developer"):
            system.append(text)
        elif role in ("user", "assistant", "tool"):
            calls = tuple(map(_read_call, message.get("tool_calls") or ()))
            read.append(Message(role, text, calls, str(message.get("tool_call_id") or "")))
        else:
            raise UsageError(f"A message has the role {role!r}. Use system, user, assistant or tool.")
    return paragraphs(*system), tuple(read)


def _text(content: Any) -> str:
    if not isinstance(content, list):
        return "" if content is None else str(content)
    if not all(isinstance(part, Mapping) and isinstance(part.get("text"), str) for part in content):
        raise UsageError("A message holds something other than text, which these models cannot read.")
    return "\n".join(part["text"] for part in content)


def _read_call(call: Mapping[str, Any]) -> Call:
    try:
        function = call["function"]
        arguments = function.get("arguments") or {}
        arguments = json.loads(arguments) if isinstance(arguments, str) else arguments
        if is_bottomless(arguments):
            raise UsageError("The arguments of an earlier tool call are nested too deeply. Flatten them.")
        return Call(str(function["name"]), dict(arguments), str(call.get("id") or ""))
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError) as error:
        raise UsageError("An earlier tool call needs function.name, and a JSON object as its arguments.") from error


def write_call(call: Call) -> dict[str, Any]:
    return {
        "id": call.id,
        "type": "function",
        "function": {"name": call.name, "arguments": dumps(call.arguments)},
    }


def read_tools(tools: Iterable[Mapping[str, Any]]) -> tuple[Tool, ...]:
    """The tools, in the wording of the user's tools.yaml where it has any."""
    ours, theirs = built_in(), overrides()
    read = []
    for tool in tools:
        name, description, parameters = _read_function(tool)
        given = Description.model_construct(description=description)
        # Someone else's tool may share a name with ours, and must not get its examples.
        is_ours = name in ours and ours[name].overridden(theirs.get(name)).description == given.description
        wording = (ours[name] if is_ours else given).overridden(theirs.get(name))
        if wording.arguments and isinstance(fields := parameters.get("properties"), dict):
            described = {
                key: fields[key] | {"description": text} for key, text in wording.arguments.items() if key in fields
            }
            parameters["properties"] = fields | described
        read.append(Tool(name, wording.description, parameters, tuple(wording.examples)))
    return tuple(read)


def _read_function(tool: Any) -> tuple[str, str, dict[str, Any]]:
    function = tool.get("function", tool) if isinstance(tool, Mapping) else None
    if isinstance(function, Mapping):
        match function.get("name"), function.get("description") or "", function.get("parameters") or {}:
            case str(name), str(description), Mapping() as parameters if name:
                return name, description, dict(parameters)
    raise UsageError('A tool must look like {"type": "function", "function": {"name": ..., "parameters": {...}}}.')
