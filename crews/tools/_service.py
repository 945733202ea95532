"""Requests to an outside service, bounded in time and size. Every fault is a ToolError in plain words."""

import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from functools import cache
from threading import Thread
from typing import Any

import requests
from pydantic import BaseModel, ValidationError
from requests.adapters import HTTPAdapter

from crews.config.approval import is_loopback
from crews.errors import ToolError
from crews.models import stop


@dataclass
class Service:
    """The requests of one tool call, which share one deadline."""

    name: str  # as it reads in a sentence
    settings: str  # what to check when the address seems wrong
    seconds: float
    max_bytes: int = 1_000_000
    refusals: Mapping[int, str] = field(default_factory=dict)  # statuses that mean something particular here
    _started: float = field(default_factory=time.monotonic)

    def request(self, url: str, method: str = "GET", **options: Any) -> bytes:
        return self.in_time(lambda: self._download(method, url, options))

    def read[Reply: BaseModel](self, body: bytes, shape: type[Reply]) -> Reply:
        try:
            return shape.model_validate_json(body)
        except ValidationError as error:
            raise ToolError(f"{self.name} sent a reply that could not be read. Try again later.") from error

    def in_time[T](self, work: Callable[[], T]) -> T:
        """A client's time-out bounds each read, but neither the name look-up nor a reply that trickles."""
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)

        Thread(target=run, daemon=True).start()
        with stop.stoppable():
            while not wait([outcome], timeout=0.1).done:
                stop.check()
                if time.monotonic() > self._started + self.seconds:
                    raise self._slow()
        return outcome.result()

    def _download(self, method: str, url: str, options: dict[str, Any]) -> bytes:
        # A redirect would send the user's words to an address that the user did not set.
        options |= {"timeout": self.seconds, "stream": True, "allow_redirects": False}
        # The errors are not chained, as they quote the URL, which may hold a key.
        try:
            with _session(is_loopback(url)).request(method, url, **options) as reply:
                if reply.status_code != 200:
                    raise ToolError(self.refusal(reply.status_code))
                body = bytearray()
                for chunk in reply.iter_content(65_536):
                    body += chunk
                    if len(body) > self.max_bytes:
                        raise ToolError(f"{self.name} sent far too much data. Check {self.settings}.")
                return bytes(body)
        except requests.Timeout:
            raise self._slow() from None
        except requests.exceptions.SSLError:
            raise ToolError(f"no secure connection to {self.name} could be made.") from None
        except requests.RequestException:
            raise ToolError(f"{self.name} could not be reached. Check the connection.") from None

    def _slow(self) -> ToolError:
        return ToolError(f"{self.name} did not answer in time. Try again later.")

    def refusal(self, status: int) -> str:
        if status in self.refusals:
            return self.refusals[status]
        if status == 429:
            return f"{self.name} has had too many requests from this address. Try again later."
        if status >= 500:
            return f"{self.name} is unavailable. Try again later."
        return f"{self.name} refused the request. Check {self.settings}."


@cache
def _session(loopback: bool) -> requests.Session:
    session = requests.Session()
    session.trust_env = not loopback  # a proxy cannot reach this machine's loopback, and must not see it
    # Wikipedia allows three requests at once and Open-Meteo five, but crewAI runs up to eight calls together.
    session.mount("https://", HTTPAdapter(pool_maxsize=3, pool_block=True))
    return session
