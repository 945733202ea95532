"""Replies that are worked out only for as long as the client waits."""

import asyncio
import json
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from crews.errors import CrewsError
from crews.server.failures import ApiError
from crews.server.lane import Lane

_STREAM_HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-cache")]


class _Delivery(ABC):
    """A response to a request whose body has been read, so that all there is to receive is its leaving."""

    @abstractmethod
    async def _deliver(self, scope: Scope, receive: Receive, send: Send) -> None: ...

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        delivering = asyncio.ensure_future(self._deliver(scope, receive, send))
        leaving = asyncio.ensure_future(receive())
        try:
            done, _ = await asyncio.wait([delivering, leaving], return_when=asyncio.FIRST_COMPLETED)
        finally:
            delivering.cancel()
            leaving.cancel()
        if delivering in done:
            delivering.result()


@dataclass
class Whole(_Delivery):
    lane: Lane
    work: Callable[[], dict[str, Any]]

    async def _deliver(self, scope: Scope, receive: Receive, send: Send) -> None:
        text = await self.lane.run(lambda: json.dumps(self.work()))
        await Response(text, media_type="application/json")(scope, receive, send)


@dataclass
class Streamed(_Delivery):
    """The headers wait for the first event, so that an error before it has its own HTTP status."""

    lane: Lane
    work: Callable[[Callable[[dict[str, Any]], None]], None]

    async def _deliver(self, scope: Scope, receive: Receive, send: Send) -> None:
        loop = asyncio.get_running_loop()
        events: asyncio.Queue[str | None] = asyncio.Queue()

        def put(event: dict[str, Any]) -> None:
            loop.call_soon_threadsafe(events.put_nowait, json.dumps(event))

        working = asyncio.ensure_future(self.lane.run(lambda: self.work(put)))
        working.add_done_callback(lambda _: events.put_nowait(None))
        try:
            if (event := await events.get()) is None:
                working.result()
            await send({"type": "http.response.start", "status": 200, "headers": _STREAM_HEADERS})
            while event is not None:
                await _send_event(send, event)
                event = await events.get()
        finally:
            working.cancel()
        try:
            working.result()
            ending = "[DONE]"
        except Exception as error:
            ending = json.dumps(ApiError.of(error).body())
            if not isinstance(error, CrewsError):
                loop.call_exception_handler({"message": "A stream failed.", "exception": error})
        await _send_event(send, ending, is_last=True)


async def _send_event(send: Send, data: str, is_last: bool = False) -> None:
    await send({"type": "http.response.body", "body": f"data: {data}\n\n".encode(), "more_body": not is_last})
