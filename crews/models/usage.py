"""Token counts, added up for whoever is measuring the current work."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class Usage:
    evaluated: int = 0  # prompt tokens that were computed
    reused: int = 0  # prompt tokens that came from a cache
    generated: int = 0


@dataclass(frozen=True)
class Pass:
    """One batch through the embedded model."""

    after: int  # tokens that the sequence held before it
    tokens: int
    outputs: int = 1  # positions whose logits were wanted
    seconds: float = 0.0


_meters: ContextVar[tuple[Usage, ...]] = ContextVar("meters", default=())
_passes: ContextVar[list[Pass] | None] = ContextVar("passes", default=None)
_lock = threading.Lock()


@contextmanager
def metered() -> Iterator[Usage]:
    """Count the tokens spent inside the block. Blocks nest."""
    usage = Usage()
    token = _meters.set((*_meters.get(), usage))
    try:
        yield usage
    finally:
        _meters.reset(token)


def record(evaluated: int = 0, reused: int = 0, generated: int = 0) -> None:
    with _lock:
        for usage in _meters.get():
            usage.evaluated += evaluated
            usage.reused += reused
            usage.generated += generated


@contextmanager
def timed() -> Iterator[list[Pass]]:
    """List the passes that are made inside the block."""
    passes: list[Pass] = []
    token = _passes.set(passes)
    try:
        yield passes
    finally:
        _passes.reset(token)


def record_pass(made: Pass) -> None:
    if (passes := _passes.get()) is not None:
        passes.append(made)
