"""Servers that we reach through /chat/completions. Tools go in the text, as templates drop them unseen."""

import json
import re
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from typing import Any

from crews.models.chat import Schema
from crews.models.formats.base import dumps, paragraphs
from crews.models.servers.connection import Connection
from crews.models.servers.failures import Refused
from crews.models.servers.remote import CANDIDATES, Ask, Piece, Remote, first_odds

# Fields that a request can do without, and how a server's refusal names each.
_DISPENSABLE = {
    "response_format": r"response.format|schema|grammar",
    **{name: name for name in ("stream_options", "seed", "temperature", "top_p", "repeat_penalty", "max_tokens")},
}


@dataclass(frozen=True)
class Dialect:
    fields: dict[str, Any] = field(default_factory=dict)  # added to every request
    inline_schema: bool = False  # the schema goes in `json_object`, as `json_schema` is refused


# These two penalise repeats by default, and a call's arguments are repeats of the request.
LM_STUDIO = Dialect({"repeat_penalty": 1.0})
LLAMA_CPP = Dialect({"repeat_penalty": 1.0}, inline_schema=True)
STANDARD = Dialect()


class OpenAIStyle(Remote):
    def __init__(self, connection: Connection, name: str, context_size: int, api: str, dialect: Dialect) -> None:
        super().__init__(connection, name, context_size)
        self._path, self._dialect = f"{api}/chat/completions", dialect
        self._refused: frozenset[str] = frozenset()

    def _stream(self, ask: Ask) -> Generator[Piece]:
        calls: dict[int, dict[str, str]] = {}
        for event in self._events(ask):
            choice = (event.get("choices") or [{}])[0]
            delta = choice.get("delta") or choice.get("message") or {}
            for position, call in enumerate(delta.get("tool_calls") or ()):
                _extend(calls.setdefault(call.get("index", position), {"name": "", "arguments": ""}), call)
            counts = event.get("usage") or {}
            yield Piece(
                delta.get("content") or "",
                first_odds((choice.get("logprobs") or {}).get("content")),
                choice.get("finish_reason") or ("stop" if "message" in choice else ""),
                counts.get("prompt_tokens") or 0,
                (counts.get("prompt_tokens_details") or {}).get("cached_tokens") or 0,
                counts.get("completion_tokens") or 0,
            )
        if calls:  # the server found calls in the reply and took them out of its text
            texts = [f'{{"name": {dumps(c["name"])}, "arguments": {c["arguments"] or "{}"}}}' for c in calls.values()]
            yield Piece(f"<tool_call>[{', '.join(texts)}]</tool_call>")

    def _events(self, ask: Ask) -> Iterator[dict[str, Any]]:
        """Send the request, again and again without each field that the server names in a refusal."""
        left_out = self._refused
        while True:
            body = self._body(ask, left_out)
            events = self.connection.events(self._path, body)
            try:
                first: dict[str, Any] = next(events, {})
            except Refused as refusal:
                named = {name for name, words in _DISPENSABLE.items() if re.search(words, str(refusal), re.I)}
                if not named & body.keys():
                    raise
                left_out |= named
                continue
            self._refused |= left_out - {"response_format"}  # another schema may well pass
            yield first
            yield from events
            return

    def _body(self, ask: Ask, left_out: frozenset[str]) -> dict[str, Any]:
        turns = self._turns(ask.chat)
        body = {
            "model": self.name,
            "messages": turns,
            "stream": True,
            "stream_options": {"include_usage": True},
        }
        body |= ask.options() | self._dialect.fields
        if ask.sampling.max_tokens:
            body["max_completion_tokens" if "max_tokens" in left_out else "max_tokens"] = ask.sampling.max_tokens
        if ask.odds:
            body |= {"logprobs": True, "top_logprobs": CANDIDATES}
        if ask.schema is not None and "response_format" in left_out:
            wish = f"Reply only with JSON that fits this schema: {self._defuse(dumps(ask.schema))}"
            turns[-1]["content"] = paragraphs(turns[-1]["content"], wish)
        elif ask.schema is not None:
            body["response_format"] = self._response_format(ask.schema)
        return {name: value for name, value in body.items() if name not in left_out}

    def _response_format(self, schema: Schema) -> dict[str, Any]:
        if self._dialect.inline_schema:
            return {"type": "json_object", "schema": schema}
        return {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}


def _extend(call: dict[str, str], fragment: dict[str, Any]) -> None:
    for key in call:
        part = fragment["function"].get(key) or ""
        call[key] += part if isinstance(part, str) else json.dumps(part)
