"""What a run is doing, told as it happens. Listeners are called from crewAI's worker threads."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

Listener = Callable[[str, dict[str, Any]], None]

_listeners: ContextVar[tuple[tuple[Listener, bool], ...]] = ContextVar("listeners", default=())


@contextmanager
def listening(listener: Listener | None, *, in_detail: bool = False) -> Iterator[None]:
    """The kinds are task, plan, call and result; in detail, also prompt, reply and decision. Blocks nest."""
    token = _listeners.set((*_listeners.get(), *([(listener, in_detail)] if listener else [])))
    try:
        yield
    finally:
        _listeners.reset(token)


def wants_detail() -> bool:
    return any(in_detail for _, in_detail in _listeners.get())


def emit(kind: str, /, **details: Any) -> None:
    for listener, in_detail in _listeners.get():
        if in_detail or kind in ("task", "plan", "call", "result"):
            listener(kind, details)
