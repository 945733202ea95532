"""Put the service's figures into words, each with its label and unit, and none rounded."""

import math
from collections.abc import Mapping
from decimal import Decimal

from crews.errors import ToolError

# Each variable and its wording, in the order of the sentence.
CURRENT = {
    "weather_code": "{}",
    "temperature_2m": "{}",
    "apparent_temperature": "(feels like {})",
    "relative_humidity_2m": "humidity {}",
    "rain": "rain {}",
    "showers": "showers {}",
    "snowfall": "snow {}",
    "wind_speed_10m": "wind {}",
    "wind_direction_10m": "from the {}",
    "wind_gusts_10m": "gusts {}",
}
BRIEF = {
    "weather_code": "{}",
    "temperature_2m_max": "high {}",
    "temperature_2m_min": "low {}",
    "precipitation_probability_max": "chance of precipitation {}",
}
DAILY = BRIEF | {
    "precipitation_sum": "precipitation {}",
    "snowfall_sum": "snow {}",
    "wind_speed_10m_max": "wind up to {}",
    "wind_direction_10m_dominant": "from the {}",
    "wind_gusts_10m_max": "gusts {}",
}
HOURLY = {
    "weather_code": "{}",
    "temperature_2m": "{}",
    "precipitation_probability": "chance of precipitation {}",
    "wind_speed_10m": "wind {}",
    "wind_gusts_10m": "gusts {}",
}
_COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
# WMO codes. The service also sends the hail codes for storms without hail, so hail is not promised.
_CONDITIONS = {
    **{0: "clear", 1: "mostly clear", 2: "partly cloudy", 3: "overcast", 45: "fog", 48: "rime fog"},
    **{51: "light drizzle", 53: "moderate drizzle", 55: "dense drizzle"},
    **{56: "light freezing drizzle", 57: "dense freezing drizzle"},
    **{61: "light rain", 63: "moderate rain", 65: "heavy rain"},
    **{66: "light freezing rain", 67: "heavy freezing rain"},
    **{71: "light snow", 73: "moderate snow", 75: "heavy snow", 77: "snow grains"},
    **{80: "light rain showers", 81: "moderate rain showers", 82: "violent rain showers"},
    **{85: "light snow showers", 86: "heavy snow showers"},
    **{95: "thunderstorm", 96: "thunderstorm, hail possible", 99: "thunderstorm, heavy hail possible"},
}
_FELT = ("apparent_temperature", "temperature_2m", "temperature_2m_max")
_WARMTH = {  # below so many °C
    11: "Cold, so wear a coat or warm jacket",
    19: "Cool, so wear a light jacket or coat",
    28: "Warm, so no coat or jacket is needed",
    math.inf: "Hot, so no coat or jacket is needed",
}
_UNIT_NAMES = {"mp/h": "mph"}
NO_TEMPERATURE = "the weather service has no temperature for that time."


def describe(row: Mapping[str, object], units: Mapping[str, str], wording: Mapping[str, str]) -> str:
    """A missing temperature is a failure; any other missing figure is left out."""
    text, previous = "", None
    for name, template in wording.items():
        words = _words(name, number(row.get(name)), units.get(name))
        if words is None and name.startswith("temperature"):
            raise ToolError(NO_TEMPERATURE)
        if words is not None and (previous or "direction" not in name):
            joint = " " if template.startswith(("(", "from")) else ", "
            text += (joint if text else "") + template.format(words)
        previous = words
    return text


def outlook(row: Mapping[str, object], units: Mapping[str, str]) -> str:
    """What the figures mean outdoors. Left to judge them, a small model advises a coat and an umbrella every time."""
    name = next(name for name in _FELT if number(row.get(name)) is not None)
    degrees = number(row[name]) or 0.0
    celsius = (degrees - 32) / 1.8 if "F" in units.get(name, "") else degrees
    warmth = next(words for limit, words in _WARMTH.items() if celsius < limit)
    code = number(row.get("weather_code"))
    chance = number(row.get("precipitation_probability_max", row.get("precipitation_probability")))
    is_wet = (code or 0) > 50 or (chance or 0) >= 50 or any(number(row.get(n)) for n in ("rain", "showers"))
    if is_wet:
        return f"{warmth}; wet, so take an umbrella."
    return f"{warmth}." if code is None else f"{warmth}; dry, so no umbrella is needed."


def extremes(rows: list[dict[str, object]], units: Mapping[str, str]) -> tuple[dict[str, object], dict[str, str]]:
    """Several hours as one row and its units, under the daily names. Worse weather has a higher code."""
    row: dict[str, object] = {}
    for name in HOURLY:
        values = [number(hour.get(name)) for hour in rows]
        if known := [value for value in values if value is not None and None not in values]:
            row |= {name: max(known), f"{name}_max": max(known), f"{name}_min": min(known)}
    return row, {f"{name}_{end}": unit for name, unit in units.items() for end in ("max", "min")}


def number(value: object) -> float | None:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return value if is_number and math.isfinite(value) else None  # type: ignore[arg-type, return-value]


def digits(value: object) -> str:
    return f"{Decimal(str(value or 0)):f}".removesuffix(".0")


def _words(name: str, value: float | None, unit: str | None) -> str | None:
    if value is None:
        return None
    if name == "weather_code":
        return _CONDITIONS.get(int(value))
    if "direction" in name:
        return _COMPASS[round(value / 45) % 8]
    if not unit or unit == "undefined":
        return None
    return f"{digits(value)}%" if unit == "%" else f"{digits(value)} {_UNIT_NAMES.get(unit, unit)}"
