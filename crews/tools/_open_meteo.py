"""Requests to Open-Meteo, and the shapes of its replies."""

from datetime import date, datetime, timedelta, timezone
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field, NaiveDatetime

from crews.config.settings import load_settings
from crews.errors import ToolError
from crews.tools._service import Service

SECONDS = 10.0  # for all the requests of one call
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
    timezone: _Name = ""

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
            raise ToolError("the weather service sent a reply that could not be read. Try again later.")
        return datetime.now(timezone(timedelta(seconds=self.utc_offset_seconds))).date()


class OpenMeteo:
    """The requests of one tool call, which share one deadline."""

    def __init__(self, name: str = "the weather service") -> None:
        self._settings = load_settings()
        self._service = Service(name, "the settings geocoding_url and forecast_url", SECONDS)

    def search(self, name: str, language: str) -> list[Place]:
        query: _Query = {"name": name, "count": 100, "language": language}
        return self._get(self._settings.geocoding_url, query, _Places).results or []

    def forecast(self, place: Place, query: _Query) -> Forecast:
        where: _Query = {"latitude": place.latitude, "longitude": place.longitude, "timezone": "auto"}
        return self._get(self._settings.forecast_url, where | query, Forecast)

    def _get[Reply: BaseModel](self, url: str, query: _Query, shape: type[Reply]) -> Reply:
        return self._service.read(self._service.request(url, params=query), shape)
