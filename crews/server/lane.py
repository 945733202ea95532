"""Blocking work, run in the order of arrival."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from crews.models.stop import stoppable
from crews.server.failures import ApiError


class Lane:
    def __init__(self, parallel: int, queue: int) -> None:
        self._threads = ThreadPoolExecutor(parallel, "crews-serve")
        self._turns = asyncio.Semaphore(parallel)
        self._room = parallel + queue

    async def run[T](self, work: Callable[[], T]) -> T:
        """Cancelling this drops work that waits, and stops work that runs."""
        if not self._room:
            message = "The server's queue is full. Try again soon, or start it with a larger --queue."
            raise ApiError(message, 429, "queue_full")
        self._room -= 1
        try:
            async with self._turns:
                return await self._in_thread(work)
        finally:
            self._room += 1

    async def _in_thread[T](self, work: Callable[[], T]) -> T:
        unwanted = threading.Event()
        try:
            return await asyncio.wrap_future(self._threads.submit(stoppable(unwanted)(work)))
        finally:
            unwanted.set()
