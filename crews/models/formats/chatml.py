"""The ChatML families: SmolLM2 and Qwen3."""

from collections.abc import Iterable
from itertools import groupby

from crews.models.chat import Chat
from crews.models.formats.base import Format, Marker, Prompt, call_json, dumps, function_json, paragraphs
from crews.models.formats.plain import plain_turns

_START, _END = Marker("<|im_start|>"), Marker("<|im_end|>")


def _turn(role: str, *parts: str) -> Prompt:
    return [_START, f"{role}\n", *parts, _END, "\n"]


class SmolLM2(Format):
    def _render(self, chat: Chat) -> Prompt:
        turns = plain_turns(chat, system_role=True)
        return [*(part for turn in turns for part in _turn(turn["role"], turn["content"])), _START, "assistant\n"]


class Qwen3(Format):
    opening = (Marker("<tool_call>"), "\n")
    closing = ("\n", Marker("</tool_call>"))
    between = (*closing, "\n", *opening)

    def __init__(self, markers: Iterable[str], thinks: bool) -> None:
        super().__init__(markers)
        # An empty thought switches thinking off. It stays in the history, so that the prompt only grows.
        self._thought = [Marker("<think>"), "\n\n", Marker("</think>"), "\n\n"] if thinks else []

    def _render(self, chat: Chat) -> Prompt:
        prompt = self._system(chat)
        for role, run in groupby(chat.messages, lambda message: message.role):
            parts: Prompt = []
            for message in run:
                if role == "tool":
                    result = f"\n{message.content}\n"
                    parts += ["\n", Marker("<tool_response>"), result, Marker("</tool_response>")]
                elif message.content:
                    parts += ["\n\n", message.content]
                for call in message.calls:
                    parts += ["\n", *self.opening, dumps(call_json(call)), *self.closing]
            speaker = ["assistant", *self._thought] if role == "assistant" else ["user"]
            prompt += _turn(*speaker, *parts[1:])
        return [*prompt, _START, "assistant\n", *self._thought]

    def _system(self, chat: Chat) -> Prompt:
        if not chat.tools:
            return _turn("system", chat.system) if chat.system else []
        listing = "\n".join(dumps(function_json(tool)) for tool in chat.tools)
        tools = f"# Tools\n\nYou can call these functions:\n<tools>\n{listing}\n</tools>\n\nWrite each call as:\n"
        example = '{"name": <function-name>, "arguments": <args-json-object>}'
        return _turn("system", paragraphs(chat.system, tools), *self.opening, example, *self.closing)
