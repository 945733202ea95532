"""Tools written into ordinary turns, for models and servers whose template knows nothing of them."""

from itertools import groupby
from typing import Any

from crews.models.chat import Chat, Message, Schema, Tool
from crews.models.formats.base import call_json, dumps, paragraphs

_INSTRUCTIONS = """\
Answer the request by calling functions, one call for each thing asked. If no function fits, say so.
<tools>{tools}</tools>
Reply in this form: <tool_call>[{{"name": "function", "arguments": {{"argument": "value"}}}}]</tool_call>"""


def plain_turns(chat: Chat, system_role: bool) -> list[dict[str, str]]:
    """Turns that alternate strictly from the user's. With no system role, its text opens the first turn."""
    tools = _INSTRUCTIONS.format(tools=dumps([_flat_tool(tool) for tool in chat.tools])) if chat.tools else ""
    system = paragraphs(chat.system, tools)
    texts = [(system, "system" if system_role else "user")] if system else []
    if not chat.messages or chat.messages[0].role == "assistant":
        texts.append(("Hello.", "user"))
    texts += [(_text(m), "assistant" if m.role == "assistant" else "user") for m in chat.messages]
    return [
        {"role": role, "content": paragraphs(*(text for text, _ in run))}
        for role, run in groupby(texts, lambda pair: pair[1])
    ]


def _text(message: Message) -> str:
    if message.role == "tool":
        return f"<tool_response>{message.content}</tool_response>"
    calls = dumps([call_json(call) for call in message.calls])
    return paragraphs(message.content, f"<tool_call>{calls}</tool_call>" if message.calls else "")


def _flat_tool(tool: Tool) -> dict[str, Any]:
    # Shown a full JSON Schema, small models copy its keywords into their arguments.
    return {"name": tool.name, "description": tool.description, "parameters": flat_fields(tool.parameters)}


def flat_fields(schema: Schema) -> dict[str, Any]:
    fields = {}
    for name, field in schema.get("properties", {}).items():
        flat = {"type": _type(field) + ("" if name in schema.get("required", ()) else ", optional")}
        inner = field.get("items", field)
        flat |= {key: field[key] for key in ("description", "default") if field.get(key) is not None}
        flat |= {key: inner[key] for key in ("enum", "format", "pattern") if key in inner}
        fields[name] = flat | ({"fields": flat_fields(inner)} if inner.get("properties") else {})
    return fields


def _type(schema: Schema) -> str:
    kind = schema.get("type", "any")
    if kind == "array" and schema.get("items"):
        return f"list of {_type(schema['items'])}"
    if "anyOf" in schema:
        return " or ".join(dict.fromkeys(map(_type, schema["anyOf"])))
    return " or ".join(kind) if isinstance(kind, list) else str(kind)
