"""HTTP to one server. A request can be ended at any moment, even while the server is silent."""

import asyncio
import json
import logging
import queue
import re
import threading
import time
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import httpx
from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_delay, wait_fixed
from urllib3.util import Url, parse_url

from crews.config.approval import is_loopback
from crews.errors import CrewsError, UsageError
from crews.models import stop
from crews.models.servers.failures import (
    Crashed,
    Loading,
    Locked,
    Outage,
    Refused,
    failure,
    printable,
    understood,
)

_CONNECT_SECONDS = 5
_MOST_BYTES = 64 << 20  # a model's whole vocabulary takes a tenth of this
_STREAMS = ("text/event-stream", "application/x-ndjson")
_END = object()
# The last three come from unusable proxy or certificate variables.
_UNREACHABLE = (
    httpx.ConnectError,
    httpx.ConnectTimeout,
    httpx.ProxyError,
    httpx.InvalidURL,
    ImportError,
    OSError,
    ValueError,
)

_tls = cache(httpx.create_ssl_context)


@cache
def _loop() -> asyncio.AbstractEventLoop:
    """Requests run here because cancelling a task closes its socket, which tells the server to stop too."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="crews-http", daemon=True).start()
    return loop


def root_address(base_url: str) -> str:
    """The address without /v1, however it was pasted."""
    text = base_url.strip()
    try:
        url = parse_url(text if "://" in text else f"http://{text}")
    except ValueError:
        url = Url()
    if url.scheme not in ("http", "https") or not url.host or url.auth or url.query:
        # Not quoted, as it may hold a password.
        raise UsageError("base_url must look like http://localhost:1234/v1. A key belongs in api_key.")
    path = re.sub(r"(/v1)?(/chat/completions|/models)?$", "", (url.path or "").rstrip("/"), count=1)
    return Url(url.scheme, None, url.host, url.port, path).url


@dataclass(frozen=True)
class Connection:
    address: str
    stall_seconds: float
    key: str = field(default="", repr=False)
    patient: bool = True  # it waits for a model that is loading

    def __post_init__(self) -> None:
        if not re.fullmatch("[!-~]*", self.key):
            raise UsageError("api_key holds a space or a character that no key has. Copy it again.")

    def fetch(self, path: str, body: Any = None) -> Any:
        """One JSON reply: a GET, or with a body a POST."""
        with closing(self.events(path, body)) as events:
            return next(events, None)

    def peek(self, path: str, body: Any = None) -> dict[str, Any]:
        """The reply from a path that only some servers have; empty if this one does not."""
        try:
            reply = self.fetch(path, body)
        except Refused:
            return {}
        except Locked:
            if self.key:  # a hosted service may guard every path that it does not have
                return {}
            raise
        return reply if isinstance(reply, dict) else {}

    def events(self, path: str, body: Any = None) -> Generator[Any]:
        """Each JSON value of a streamed reply as it arrives, or the one value of a plain reply."""
        retrying = Retrying(
            retry=retry_if_exception_type(Loading),
            stop=stop_after_delay(self.stall_seconds if self.patient else 0),
            wait=wait_fixed(0.5),
            before_sleep=self._say_loading,
            reraise=True,
        )
        for attempt in retrying:
            with attempt:
                events = self._exchange(path, body)
                first = next(events, _END)
        with closing(events):
            if first is not _END:
                yield first
                yield from events

    def _say_loading(self, state: RetryCallState) -> None:
        if state.attempt_number == 1:
            logging.getLogger("crews").warning("Waiting for %s to load its model.", self.address)

    def _exchange(self, path: str, body: Any) -> Generator[Any]:
        stop.check()
        inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        request = asyncio.run_coroutine_threadsafe(self._request(path, body, inbox), _loop())
        request.add_done_callback(lambda _: inbox.put(_END))
        try:
            while (event := self._wait(inbox)) is not _END:
                yield event
            request.result()
        finally:
            request.cancel()

    def _wait(self, inbox: "queue.SimpleQueue[Any]") -> Any:
        deadline = time.monotonic() + self.stall_seconds
        while time.monotonic() < deadline:
            stop.check()
            try:
                return inbox.get(timeout=0.1)
            except queue.Empty:
                continue
        raise Outage(
            f"{self.address} sent nothing for {self.stall_seconds:g} seconds.",
            "Check the server; if it is only slow, raise the setting stall_seconds (CREWS_STALL_SECONDS).",
        )

    async def _request(self, path: str, body: Any, inbox: "queue.SimpleQueue[Any]") -> None:
        headers = {"Content-Type": "application/json"}
        if self.key:
            headers["Authorization"] = f"Bearer {self.key}"
        # Half of a surrogate pair, which a broken file can leave in a text, has no UTF-8 form.
        content = None if body is None else json.dumps(body, ensure_ascii=False).encode(errors="replace")
        method, timeout = "GET" if body is None else "POST", httpx.Timeout(None, connect=_CONNECT_SECONDS)
        proxied = not is_loopback(self.address)
        try:
            async with (
                httpx.AsyncClient(headers=headers, timeout=timeout, verify=_tls(), trust_env=proxied) as client,
                client.stream(method, self.address + path, content=content) as response,
            ):
                await self._read(response, inbox)
        except _UNREACHABLE as error:
            reason = printable(error) or "timed out"
            raise Outage(f"Cannot reach {self.address} ({reason}).", "Start the server, or correct base_url.") from None
        except httpx.HTTPError:
            raise broken_off(self.address) from None

    async def _read(self, response: httpx.Response, inbox: "queue.SimpleQueue[Any]") -> None:
        if response.is_redirect:
            target = printable(self._hidden(response.headers.get("location", "")))
            raise Refused(f"{self.address} redirects to {target}. If you trust that, make it your base_url.")
        streamed = response.is_success and response.headers.get("content-type", "").startswith(_STREAMS)
        pending = bytearray()
        async for chunk in response.aiter_bytes():
            pending += chunk
            if len(pending) > _MOST_BYTES:
                raise Refused(f"{self.address} sent a reply of over {_MOST_BYTES >> 20} MiB. Check base_url.")
            if streamed and b"\n" in chunk:
                *lines, pending = pending.split(b"\n")
                for line in lines:
                    self._deliver(line, inbox)
        if not response.is_success:
            raise self._failure(response.status_code, pending)
        if streamed:
            self._deliver(pending, inbox)
        else:
            inbox.put(self._value(pending))

    def _deliver(self, line: bytearray, inbox: "queue.SimpleQueue[Any]") -> None:
        """Keep-alive comments are no sign of progress, so they are dropped with all else that is not data."""
        data = line.removeprefix(b"data:").strip()
        if data.startswith(b"{"):
            inbox.put(self._value(data))

    def _value(self, data: bytearray) -> Any:
        with understood(self.address):
            value = json.loads(data.decode("utf-8-sig", errors="replace"))
        if isinstance(value, dict) and value.get("error"):
            raise self._failure(200, data)
        return value

    def _failure(self, status: int, data: bytearray) -> CrewsError:
        text = self._hidden(data.decode(errors="replace"))
        try:
            body = json.loads(text)
            return failure(self.address, status, body.get("error") or body)
        except (ValueError, AttributeError, RecursionError):
            return failure(self.address, status, "a web page" if text.lstrip().startswith("<") else text)

    def _hidden(self, text: str) -> str:
        return text.replace(self.key, "***") if self.key else text


def broken_off(address: str) -> Crashed:
    return Crashed(f"{address} broke off its reply.", "Look at the server's log, and try again.")
