"""The resident process's model, used from another process, so that its weights are in memory once."""

import os
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import asdict
from typing import Any

from crews.models import usage
from crews.models.channel import Gone, Packet, Record, code_stamp, exchange, read_record, result_of
from crews.models.chat import Call, Chat, Message, Tool
from crews.models.engine import GREEDY, Calls, Engine, Json, Reply, Sampling


def borrow(model: str, load: Callable[[], Engine]) -> Engine | None:
    """None unless a resident process has this model loaded. `load` takes over when that process leaves."""
    record = read_record()
    if record and record.pid != os.getpid() and record.code == code_stamp():
        with suppress(Gone):
            if facts := result_of(record, do="lend", model=model, method="describe"):
                return Shared(record, model, load, **facts)
    return None


class Shared:
    def __init__(self, record: Record, model: str, load: Callable[[], Engine], name: str, context_size: int) -> None:
        self.name, self.context_size = name, context_size
        self._record, self._model, self._load = record, model, load
        self._own: Engine | None = None

    def count(self, chat: Chat) -> int:
        return int(self._do("count", chat))

    def call_logprob(self, chat: Chat) -> float | None:
        return float(self._do("call_logprob", chat))

    def generate(
        self,
        chat: Chat,
        shape: Json | Calls | None = None,
        sampling: Sampling = GREEDY,
        on_text: Callable[[str], None] | None = None,
    ) -> Reply:
        details = {"shape": shape and asdict(shape), "sampling": asdict(sampling)}
        return Reply(**self._do("generate", chat, on_text, **details))

    def _do(self, method: str, chat: Chat, on_text: Callable[[str], None] | None = None, **details: Any) -> Any:
        request = {"model": self._model, "method": method, "chat": asdict(chat), **details}
        has_spoken = False
        if self._own is None:
            try:
                with closing(exchange(self._record, do="lend", **request)) as packets:
                    for packet in packets:
                        usage.record(**packet.get("spent", {}))
                        if "result" in packet:
                            return packet["result"]
                        if on_text and "text" in packet:
                            has_spoken = True
                            on_text(packet["text"])
            except Gone:
                if has_spoken:  # starting again would repeat that text
                    raise
            self._own = self._load()
        return perform(self._own, request, on_text)


def lend(engine: Engine, request: Packet, send: Callable[..., None]) -> Any:
    """The resident's side. Token counts go with each piece, since the borrower may hang up at any of them."""
    told = usage.Usage()

    def tell(**packet: Any) -> None:
        nonlocal told
        send(spent={name: count - getattr(told, name) for name, count in asdict(spent).items()}, **packet)
        told = usage.Usage(**asdict(spent))

    with usage.metered() as spent:
        result = perform(engine, request, lambda text: tell(text=text))
    tell()
    return result


def perform(engine: Engine, request: Packet, on_text: Callable[[str], None] | None) -> Any:
    if request["method"] == "describe":
        return {"name": engine.name, "context_size": engine.context_size}
    chat = _chat(**request["chat"])
    if request["method"] == "count":
        return engine.count(chat)
    if request["method"] == "call_logprob":
        return engine.call_logprob(chat)
    sampling = Sampling(**request["sampling"] | {"stop": tuple(request["sampling"]["stop"])})
    return asdict(engine.generate(chat, request["shape"] and _shape(**request["shape"]), sampling, on_text))


def _chat(messages: list[Packet], tools: list[Packet], **rest: Any) -> Chat:
    return Chat(
        messages=tuple(Message(**message | {"calls": _calls(message["calls"])}) for message in messages),
        tools=tuple(Tool(**tool) for tool in tools),
        **rest,
    )


def _shape(**fields: Any) -> Json | Calls:
    return Calls(**fields | {"after": _calls(fields["after"])}) if "most" in fields else Json(**fields)


def _calls(calls: list[Packet]) -> Any:
    return tuple(Call(**call) for call in calls)
