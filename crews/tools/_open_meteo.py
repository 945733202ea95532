"""Requests to Open-Meteo, bounded in time and size. Every fault is a ToolError in plain words."""

import time
from concurrent.futures import Future, wait
from datetime import date, datetime, timedelta, timezone
from functools import cache
from threading import Thread
from typing import Annotated, TypeVar

import requests
from pydantic import BaseModel, BeforeValidator, Field, NaiveDatetime, ValidationError
from requests.adapters import HTTPAdapter

from crews.config.approval import is_loopback
from crews.config.settings import load_settings
from crews.errors import ToolError
from crews.models import stop

SECONDS = 10.0  # for all the requests of one call
MAX_BYTES = 1_000_000
_SLOW = "the weather service did not answer in time. Try again later."
_UNREADABLE = "the weather service sent a reply that could not be read. Try again later."
_CHECK_URLS = "Check the settings geocoding_url and forecast_url."
_Reply = TypeVar("_Reply", bound=BaseModel)
_Query = dict[str, str | int | float]
# Names go into the answer, which is one line of printable text.
_Name = Annotated[
    str,
    BeforeValidator(lambda name: "".join(filter(str.isprintable, str(name or "")))),
    Field(max_length=200),
]


class Place(BaseModel):
    """A geocoding record. The service leaves out empty and zero values."""

    name: _Name
    latitude: float = 0
    longitude: float = 0
    feature_code: _Name = ""
    population: int | None = None
    country: _Name = ""
    country_code: _Name = ""
    admin1: _Name = ""
    admin2: _Name = ""

    def __str__(self) -> str:
        parts = (self.name, self.admin1, self.country or self.country_code)
        return ", ".join(dict.fromkeys(filter(None, parts)))


class _Places(BaseModel):
    results: list[Place] | None = None


class _Current(BaseModel, extra="allow"):
    time: NaiveDatetime | None = None


class _Series(BaseModel, extra="allow"):
    time: list[NaiveDatetime] = []

    def rows(self) -> dict[NaiveDatetime, dict[str, object]]:
        columns = {name: values for name, values in self if isinstance(values, list)}
        return {
            moment: {name: values[index] for name, values in columns.items() if index < len(values)}
            for index, moment in enumerate(self.time)
        }


class Forecast(BaseModel):
    """Times are the place's own."""

    utc_offset_seconds: int | None = Field(None, gt=-86_400, lt=86_400)
    current: _Current = _Current()
    hourly: _Series = _Series()
    daily: _Series = _Series()
    current_units: dict[str, _Name] = {}
    hourly_units: dict[str, _Name] = {}
    daily_units: dict[str, _Name] = {}

    @property
    def today(self) -> date:
        if self.current.time:
            return self.current.time.date()
        if self.utc_offset_seconds is None:
            raise ToolError(_UNREADABLE)
        return datetime.now(timezone(timedelta(seconds=self.utc_offset_seconds))).date()


class OpenMeteo:
    """The requests of one tool call, which share one deadline."""

    def __init__(self) -> None:
        self._settings = load_settings()
        self._deadline = time.monotonic() + SECONDS

    def search(self, name: str, language: str) -> list[Place]:
        query: _Query = {"name": name, "count": 100, "language": language}
        return self._get(self._settings.geocoding_url, query, _Places).results or []

    def forecast(self, place: Place, query: _Query) -> Forecast:
        where: _Query = {"latitude": place.latitude, "longitude": place.longitude, "timezone": "auto"}
        return self._get(self._settings.forecast_url, where | query, Forecast)

    def _get(self, url: str, query: _Query, shape: type[_Reply]) -> _Reply:
        body: Future[bytes] = Future()

        def fetch() -> None:
            try:
                body.set_result(_download(url, query))
            except Exception as error:
                body.set_exception(error)

        # A time-out in requests bounds each read, but neither the name look-up nor a reply that trickles.
        Thread(target=fetch, daemon=True).start()
        with stop.stoppable():
            while not wait([body], timeout=0.1).done:
                stop.check()
                if time.monotonic() > self._deadline:
                    raise ToolError(_SLOW)
        try:
            return shape.model_validate_json(body.result())
        except ValidationError as error:
            raise ToolError(_UNREADABLE) from error


@cache
def _session(loopback: bool) -> requests.Session:
    session = requests.Session()
    session.trust_env = not loopback  # a proxy cannot reach this machine's loopback, and must not see it
    # The service refuses more than five requests at once, and crewAI runs up to eight calls together.
    session.mount("https://", HTTPAdapter(pool_maxsize=4, pool_block=True))
    return session


def _download(url: str, query: _Query) -> bytes:
    session = _session(is_loopback(url))
    try:
        # A redirect would send the place to an address that the user did not set.
        with session.get(url, params=query, timeout=SECONDS, stream=True, allow_redirects=False) as reply:
            if reply.status_code != 200:
                raise ToolError(_refusal(reply.status_code))
            body = b""
            for chunk in reply.iter_content(65_536):
                body += chunk
                if len(body) > MAX_BYTES:
                    raise ToolError(f"the weather service sent far too much data. {_CHECK_URLS}")
            return body
    except requests.Timeout as error:
        raise ToolError(_SLOW) from error
    except requests.exceptions.SSLError as error:
        raise ToolError("no secure connection to the weather service could be made.") from error
    except requests.RequestException as error:
        raise ToolError("the weather service could not be reached. Check the connection.") from error


def _refusal(status: int) -> str:
    if status == 429:
        return "the weather service has had too many requests from this address. Try again later."
    if status >= 500:
        return "the weather service is unavailable. Try again later."
    return f"the weather service refused the request. {_CHECK_URLS}"
