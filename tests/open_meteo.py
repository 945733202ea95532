"""A strict stand-in for Open-Meteo on loopback. Its figures and error texts are made up.

    with OpenMeteo() as service:      # service.env holds the two CREWS_*_URL variables
        service.plant("Cairo", temperature_2m=-17.3)
        service.plant("Paris, Texas", day=1, temperature_2m_max=31.4)

`python -m tests.open_meteo PORT` serves until it is interrupted.
"""

import unicodedata
from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tests.cities import CITIES
from tests.loopback import Service

# Variable: its unit, its base figure, and what is added for each city and each day.
_INSTANT = {
    "temperature_2m": ("°C", -4.1, 0.7, 0.3),
    "apparent_temperature": ("°C", -8.6, 0.7, 0.3),
    "relative_humidity_2m": ("%", 40, 1, 0),
    "precipitation_probability": ("%", 10, 1, 1),
    "precipitation": ("mm", 0.0, 0, 0),
    "rain": ("mm", 0.0, 0, 0),
    "showers": ("mm", 0.0, 0, 0),
    "snowfall": ("cm", 0.0, 0, 0),
    "weather_code": ("wmo code", 3, 0, 0),
    "wind_speed_10m": ("m/s", 4.1, 0.1, 0),
    "wind_gusts_10m": ("m/s", 9.0, 0.1, 0),
    "wind_direction_10m": ("°", 315, -7, 0),
}
_DAILY = {
    "temperature_2m_max": ("°C", -0.9, 0.7, 0.3),
    "temperature_2m_min": ("°C", -7.2, 0.7, 0.3),
    "precipitation_probability_max": ("%", 20, 1, 2),
    "precipitation_sum": ("mm", 1.1, 0.1, 0.1),
    "snowfall_sum": ("cm", 0.0, 0, 0),
    "weather_code": ("wmo code", 61, 0, 0),
    "wind_speed_10m_max": ("m/s", 6.3, 0.1, 0.1),
    "wind_gusts_10m_max": ("m/s", 12.4, 0.1, 0.1),
    "wind_direction_10m_dominant": ("°", 10, 7, 0),
}
# Unit: the parameter that chooses it, and each choice's label, factor and offset. The first is the default.
_CHOICES = {
    "°C": ("temperature_unit", {"celsius": ("°C", 1, 0), "fahrenheit": ("°F", 1.8, 32)}),
    "m/s": ("wind_speed_unit", {"kmh": ("km/h", 3.6, 0), "ms": ("m/s", 1, 0), "mph": ("mp/h", 2.237, 0)}),
    "mm": ("precipitation_unit", {"mm": ("mm", 1, 0), "inch": ("inch", 1 / 25.4, 0)}),
    "cm": ("precipitation_unit", {"mm": ("cm", 1, 0), "inch": ("inch", 1 / 2.54, 0)}),
}
_FAULTS = {
    429: (429, '{"error": true, "reason": "Minutely API request limit exceeded."}'),
    503: (503, '{"error": true, "reason": "The service is overloaded"}'),
    "not-json": (200, "Unexpected error while streaming data: timeout"),
}


class Request(NamedTuple):
    endpoint: str  # "search" or "forecast"
    query: dict


class OpenMeteo(Service):
    """`simple=True` is a lesser server: it ignores `language` and qualifiers, and has no hourly figures."""

    def __init__(self, port=0, *, simple=False):
        super().__init__(port)
        self.requests, self.simple = [], simple
        self._planted, self._faults, self._now = {}, {}, None
        self.env = {"CREWS_GEOCODING_URL": f"{self.url}/v1/search", "CREWS_FORECAST_URL": f"{self.url}/v1/forecast"}

    def plant(self, place, *, day=None, hour=None, **figures):
        """Serve these figures, None for null, exactly as given whatever units are asked for.

        `day` counts from the place's today. Without `day` or `hour` they hold for all days or hours.
        """
        assert set(figures) <= {*_INSTANT, *_DAILY}, figures
        self._planted.setdefault((self._matches(place, "en")[0].id, day, hour), {}).update(figures)

    def freeze(self, moment):
        """Stop the clock at an aware datetime, or at ISO text in UTC."""
        self._now = datetime.fromisoformat(f"{moment}+00:00") if isinstance(moment, str) else moment

    def fail(self, fault, endpoint=None):
        """From now on answer with 429, 503, "not-json", "nulls", "stall" or (status, body). None recovers."""
        self._faults |= dict.fromkeys([endpoint] if endpoint else ["search", "forecast"], fault)

    def answer(self, path, query, headers):
        endpoint = path.removeprefix("/v1/")
        self.requests.append(Request(endpoint, query))
        fault = self._faults.get(endpoint)
        if fault == "stall":
            return self.stall()
        if fault not in (None, "nulls"):
            return _FAULTS.get(fault, fault)
        if endpoint not in ("search", "forecast"):
            return 404, '{"error": true, "reason": "Not Found"}'
        try:
            return 200, self._search(query) if endpoint == "search" else self._forecast(query)
        except (KeyError, ValueError) as error:
            return 400, {"error": True, "reason": f"Invalid value: {error}"}

    def _matches(self, text, language):
        name, qualifier, *_ = [*map(_fold, [text] if self.simple else text.split(",")), ""]
        found = []
        for city in CITIES:
            names = [city.name, *dict(city.others).values()] if self.simple else city.names(language)
            named = any(_fold(own) == name or (len(name) > 2 and _fold(own).startswith(name)) for own in names)
            named |= len(name) == 2 and not name.isascii() and any(own.startswith(name) for own in names)
            regions = map(_fold, ("", city.region, city.abbreviation, city.country, city.code))
            if named and qualifier.strip() in regions:
                found.append(city)
        return found

    def _search(self, query):
        language = "en" if self.simple else query.get("language", "en")
        cities = sorted(self._matches(query["name"], language), key=lambda city: -city.population)
        cities = [city for city in cities if query.get("countryCode", city.code) == city.code]
        results = [city.record(language) for city in cities[: _within(query, "count", 10, 1, 100)]]
        return {"generationtime_ms": 0.5} | ({"results": results} if results else {})

    def _forecast(self, query):
        where = float(query["latitude"]), float(query["longitude"])
        city = {(city.latitude, city.longitude): city for city in CITIES}[where]
        zone = query.get("timezone", "GMT").replace("auto", city.zone)
        now = (self._now or datetime.now(UTC)).astimezone(ZoneInfo(zone))
        midnight = datetime.combine(now.date(), time())
        days = range(-_within(query, "past_days", 0, 0, 92), _within(query, "forecast_days", 7, 0, 16))
        reply = {"latitude": where[0], "longitude": where[1], "timezone": zone}
        reply["utc_offset_seconds"] = int(now.utcoffset().total_seconds())
        sections = {
            "current": (_INSTANT, [(0, None)], f"%Y-%m-%dT{now.hour:02}:{now.minute // 15 * 15:02}"),
            "hourly": (_INSTANT, [(day, hour) for day in days for hour in range(24)], "%Y-%m-%dT%H:%M"),
            "daily": (_DAILY, [(day, None) for day in days], "%Y-%m-%d"),
        }
        for section, (variables, slots, form) in sections.items():
            if section not in query or (self.simple and section == "hourly"):
                continue
            columns = {"time": [(midnight + timedelta(d, hours=h or 0)).strftime(form) for d, h in slots]}
            units = reply[f"{section}_units"] = {"time": "iso8601"}
            for name in variables if self.simple else query[section].split(","):
                units[name] = _unit(variables[name][0], query)[0]
                columns[name] = [self._figure(city, name, variables[name], slot, query) for slot in slots]
            reply[section] = {k: v[0] for k, v in columns.items()} if section == "current" else columns
        return reply

    def _figure(self, city, name, variable, slot, query):
        if self._faults.get("forecast") == "nulls":
            return None
        for key in (slot, (slot[0], None), (None, slot[1]), (None, None)):
            if name in (planted := self._planted.get((city.id, *key), {})):
                return planted[name]
        unit, base, per_city, per_day = variable
        _, factor, offset = _unit(unit, query)
        return round((base + per_city * city.id + per_day * slot[0]) * factor + offset, 1)


def _unit(unit, query):
    if unit not in _CHOICES:
        return unit, 1, 0
    parameter, choices = _CHOICES[unit]
    return choices[query.get(parameter, next(iter(choices)))]


def _within(query, name, default, least, most):
    value = int(query.get(name, default))
    if not least <= value <= most:
        raise ValueError(name)
    return value


def _fold(text):
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


if __name__ == "__main__":
    OpenMeteo.main()
