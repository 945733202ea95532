"""--trace: each prompt, decision, call and token count, on standard error."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from textwrap import indent
from typing import Any

from crews.cli.terminal import say


@contextmanager
def tracing(is_on: bool) -> Iterator[None]:
    """Enter it in the thread that runs the crew."""
    from crews.bridge.events import listening

    with listening(_Printer() if is_on else None, in_detail=True):
        yield


class _Printer:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._prompts = 0
        self._first_in: dict[str, int] = {}  # the number of the prompt that showed a turn in full

    def __call__(self, kind: str, details: dict[str, Any]) -> None:
        with self._lock:
            heading, body = self._described(kind, details)
            say(f"== {heading}\n{indent(body, '   ')}".rstrip(), aside=True)

    def _described(self, kind: str, details: dict[str, Any]) -> tuple[str, str]:
        if kind == "task":
            return f"task for {details['agent']}", details["description"]
        if kind == "prompt":
            self._prompts += 1
            return f"prompt {self._prompts}", self._turns(details["chat"])
        if kind == "reply":
            counts = ", ".join(f"{count} {name}" for name, count in details["tokens"].items())
            return f"reply: tokens {counts}; {details['seconds']:.1f} s", details["text"]
        if kind == "decision":
            return f"decision: {details['event']}", _lines(details)
        if kind in ("call", "result"):
            return f"{kind}: {details['tool']} {_json(details['arguments'])}", details.get("result", "")
        return kind, _lines(details)

    def _turns(self, chat: Any) -> str:
        from crews.models.formats.plain import plain_turns

        shown = []
        for turn in plain_turns(chat, system_role=True):
            first = self._first_in.setdefault(turn["content"], self._prompts)
            is_old = first != self._prompts and len(turn["content"]) > 80
            shown.append(f"[{turn['role']}] {f'(as in prompt {first})' if is_old else turn['content']}")
        return "\n".join(shown)


def _lines(details: dict[str, Any]) -> str:
    return "\n".join(f"{name}: {_json(value)}" for name, value in details.items() if name != "event")


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
