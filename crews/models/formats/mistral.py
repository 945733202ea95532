"""Mistral's v3 format."""

import hashlib
import json
import re
from contextlib import suppress
from itertools import groupby
from typing import Any

from crews.errors import TooLong
from crews.models.chat import Chat, Message
from crews.models.formats.base import Format, Marker, Prompt, call_json, dumps, each_text, function_json, paragraphs


class Mistral(Format):
    """Token-identical to mistral-common within one user turn.

    The reference moves the tools and the system text to each new user turn, which would void the whole cache.
    Here they stay on the first.
    """

    opening = (Marker("[TOOL_CALLS]"), " [")

    def _render(self, chat: Chat) -> Prompt:
        prompt: Prompt = [Marker("<s>")]
        if chat.tools:
            tools = dumps([function_json(tool) for tool in chat.tools])
            prompt += [Marker("[AVAILABLE_TOOLS]"), tools, Marker("[/AVAILABLE_TOOLS]")]
        messages = (Message("user", chat.system), *chat.messages)
        for role, run in groupby(messages, lambda message: message.role):
            turn = list(run)
            text = paragraphs(*(message.content for message in turn))
            calls = [call_json(call) | {"id": _id(call.id)} for message in turn for call in message.calls]
            if role == "user":
                prompt += [Marker("[INST]"), text, Marker("[/INST]")]
            elif role == "assistant":
                prompt += [Marker("[TOOL_CALLS]"), dumps(calls)] if calls else [text.rstrip(" ")]
                prompt.append(Marker("</s>"))
            else:
                for message in turn:
                    result = dumps({"content": self._content(message.content), "call_id": _id(message.call_id)})
                    prompt += [Marker("[TOOL_RESULTS]"), result, Marker("[/TOOL_RESULTS]")]
        return prompt

    def _content(self, text: str) -> Any:
        with suppress(ValueError, RecursionError, TooLong):
            return each_text(json.loads(text or "{}"), self.defuse)  # an escape may have hidden a marker
        return text


def _id(call_id: str) -> str:
    """The model knows only ids of nine letters and digits."""
    return call_id if re.fullmatch("[A-Za-z0-9]{9}", call_id) else hashlib.sha256(call_id.encode()).hexdigest()[:9]
