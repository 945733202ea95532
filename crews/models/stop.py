"""Ending model work early. It runs in worker threads, which Ctrl-C does not reach by itself."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from types import FrameType

from crews.errors import Stopped

_events: ContextVar[tuple[threading.Event, ...]] = ContextVar("stop", default=())
_running: set[threading.Event] = set()


@contextmanager
def stoppable(event: threading.Event | None = None) -> Iterator[None]:
    """Inside the block, `check` raises once the event is set or Ctrl-C is pressed. Blocks nest."""
    event = event or threading.Event()
    token = _events.set((*_events.get(), event))
    _running.add(event)
    try:
        yield
    finally:
        _running.discard(event)
        _events.reset(token)


def check() -> None:
    if any(event.is_set() for event in _events.get()):
        raise Stopped("Stopped.")


@contextmanager
def holding(lock: "threading.Lock | threading.RLock") -> Iterator[None]:
    """Like `with lock`, but the wait can be stopped."""
    while not lock.acquire(timeout=0.1):
        check()
    try:
        yield
    finally:
        lock.release()


def watch_ctrl_c() -> None:
    if threading.current_thread() is threading.main_thread():
        _chain_handler()


@cache
def _chain_handler() -> None:
    earlier = signal.getsignal(signal.SIGINT)
    if not callable(earlier):
        return

    def handler(number: int, frame: FrameType | None) -> None:
        for event in tuple(_running):
            event.set()
        earlier(number, frame)

    signal.signal(signal.SIGINT, handler)
