"""One step of the pipeline as a chat completion, whole or in chunks."""

import logging
import secrets
import time
from collections.abc import Callable, Iterator
from typing import Any

from crews.calling.request import Step
from crews.calling.step import step
from crews.calling.wire import write_call
from crews.models.embedder import Embedder
from crews.models.engine import Engine
from crews.models.usage import Usage, metered
from crews.server.chat import ChatBody, to_request
from crews.server.failures import ApiError

Json = dict[str, Any]


class Completion:
    """A wrong request is refused as this is made. `whole` and `stream` run the model, and so block."""

    def __init__(self, engine: Engine, embedder: Embedder | None, body: ChatBody) -> None:
        self._engine, self._embedder, self._body = engine, embedder, body
        self._request = to_request(body)
        self._id, self._created = f"chatcmpl-{secrets.token_hex(12)}", int(time.time())
        # The client's code will take the reply for a call or for JSON, so prose must not reach it as one.
        self._is_strict = self._request.choice == "required" or self._request.schema is not None

    def whole(self) -> Json:
        outcome, usage = self._run(None)
        message = {"role": "assistant", "content": None if outcome.calls else outcome.text}
        reply = self._reply("chat.completion", {"message": message | self._calls(outcome)}, outcome)
        return reply | {"usage": _counts(usage)}

    def stream(self, send: Callable[[Json], None]) -> None:
        role = {"role": "assistant"}  # only the first chunk has it: clients join what repeats

        def send_delta(delta: Json) -> None:
            send(self._chunk(role | delta))
            role.clear()

        outcome, usage = self._run(None if self._is_strict else lambda text: send_delta({"content": text}))
        for delta in self._unsent(outcome):
            send_delta(delta)
        last, counts = self._chunk(role, outcome), {"usage": _counts(usage)}
        if self._body.stream_options.include_usage:
            send(last)
            send(self._chunk({}) | {"choices": []} | counts)
        else:
            send(last | counts)  # where Mistral's client, which cannot ask, looks for it

    def _run(self, on_text: Callable[[str], None] | None) -> tuple[Step, Usage]:
        started = time.perf_counter()
        with metered() as usage:
            outcome = step(self._engine, self._embedder, self._request, on_text)
        logging.getLogger("crews").info(
            "%s in %.1f s; tokens: %d evaluated, %d reused, %d generated",
            ", ".join(f"call {call.name}" for call in outcome.calls) or outcome.status,
            *(time.perf_counter() - started, usage.evaluated, usage.reused, usage.generated),
        )
        if self._is_strict and outcome.status != "answered":
            param = "tool_choice" if self._request.choice == "required" else "response_format"
            raise ApiError(outcome.text, 400, outcome.status, param)
        return outcome, usage

    def _calls(self, outcome: Step) -> Json:
        calls = [write_call(call) for call in outcome.calls]
        if not calls:
            return {}
        return {"function_call": calls[0]["function"]} if self._body.functions else {"tool_calls": calls}

    def _unsent(self, outcome: Step) -> Iterator[Json]:
        calls = self._calls(outcome)
        if "tool_calls" in calls:
            for index, call in enumerate(calls["tool_calls"]):
                yield {"tool_calls": [{"index": index} | call]}
        elif calls or self._is_strict:
            yield calls or {"content": outcome.text}

    def _chunk(self, delta: Json, ending: Step | None = None) -> Json:
        return self._reply("chat.completion.chunk", {"delta": delta}, ending)

    def _reply(self, kind: str, choice: Json, ending: Step | None) -> Json:
        finish = ending and next(iter(self._calls(ending)), "length" if ending.cut else "stop")
        return {
            "id": self._id,
            "object": kind,
            "created": self._created,
            "model": self._engine.name,
            "choices": [{"index": 0, **choice, "logprobs": None, "finish_reason": finish}],
            **({"crews": {"status": ending.status}} if ending else {}),
        }


def _counts(usage: Usage) -> Json:
    prompt = usage.evaluated + usage.reused
    return {
        "prompt_tokens": prompt,
        "completion_tokens": usage.generated,
        "total_tokens": prompt + usage.generated,
        "prompt_tokens_details": {"cached_tokens": usage.reused},
    }
