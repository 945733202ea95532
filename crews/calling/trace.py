"""Watching the pipeline, and switching parts of it off to measure what they earn."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from crews.errors import UsageError

MECHANISMS = (
    "gate",
    "calibration",
    "evidence",
    "shortlist",
    "cues",
    "continuation",
    "translation",
    "intent",
    "gist",
    "lookups",
    "sentence",
    "grounding",
    "planner",
    "reviewer",
)

_events: ContextVar[list[dict[str, Any]] | None] = ContextVar("events", default=None)
_off: ContextVar[tuple[str, ...]] = ContextVar("off", default=())


@contextmanager
def traced() -> Iterator[list[dict[str, Any]]]:
    events: list[dict[str, Any]] = []
    token = _events.set(events)
    try:
        yield events
    finally:
        _events.reset(token)


def note(event: str, **details: Any) -> None:
    if (events := _events.get()) is not None:
        events.append({"event": event, **details})


@contextmanager
def without(*mechanisms: str) -> Iterator[None]:
    if unknown := set(mechanisms) - set(MECHANISMS):
        raise UsageError(f"There is no mechanism {unknown.pop()!r}. The mechanisms: {', '.join(MECHANISMS)}.")
    token = _off.set((*_off.get(), *mechanisms))
    try:
        yield
    finally:
        _off.reset(token)


def is_on(mechanism: str) -> bool:
    return mechanism not in _off.get()
