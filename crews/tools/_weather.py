"""The weather now, or on given days, as one line."""

from datetime import date, datetime, time, timedelta
from typing import Literal

from crews.calling.result import Result
from crews.errors import ToolError
from crews.tools import tables
from crews.tools._days import DAYS_AHEAD, DAYS_BACK, When, name_day, read_when
from crews.tools._open_meteo import Forecast, OpenMeteo, Place
from crews.tools._places import MAX_LENGTH, find_place
from crews.tools._readings import BRIEF, CURRENT, DAILY, HOURLY, describe, digits, extremes, outlook
from crews.tools._text import failing_to, one_line

_UNITS = {
    "metric": {"temperature_unit": "celsius", "wind_speed_unit": "ms", "precipitation_unit": "mm"},
    "imperial": {"temperature_unit": "fahrenheit", "wind_speed_unit": "mph", "precipitation_unit": "inch"},
}
# By a word of the variable's name; the first that fits counts.
_SHARES = {"humidity": "%", "probability": "%"}
_LABELS = {
    "metric": _SHARES | {"temperature": "°C", "wind": "m/s", "snow": "cm", "": "mm"},
    "imperial": _SHARES | {"temperature": "°F", "wind": "mph", "": "inch"},
}
_CHARTED = {"high": "temperature_2m_max", "low": "temperature_2m_min"}
_CREDIT = "by Open-Meteo.com (https://open-meteo.com/), places by GeoNames."


def weather(place: str, day: str = "now", units: Literal["metric", "imperial"] = "metric") -> Result:
    name = one_line(place).strip(" ,?!\"'")
    if not any(map(str.isalnum, name)) or len(name) > MAX_LENGTH:
        raise ToolError("Could not get the weather: that is not the name of a place. Name a city or town.")
    with failing_to(f"get the weather for {name}"):
        if units not in _UNITS:
            raise ToolError("the units must be metric or imperial.")
        when = read_when(day)
        service = OpenMeteo()
        found = find_place(service, name)
        forecast = service.forecast(found, {**_query(when), **_UNITS[units]})
        _assume_units(forecast, units)
        line = f"{found}, {_report(forecast, when)}.{_tabled(found, forecast, when)}"
    value = digits(dict(forecast.current)["temperature_2m"]) if when.day == "now" else ""
    return Result(line, value=value, source=f"Weather for {found} {_CREDIT}", meaning=_outlook(forecast, when))


def _query(when: When) -> dict[str, str | int]:
    """Only the reply tells the place's date, so ask for all the days that could be meant."""
    query: dict[str, str | int] = {"current": ",".join(CURRENT)}
    if when.day != "now":
        query |= {"daily": ",".join(DAILY), "forecast_days": DAYS_AHEAD + 1}
    if when.hours:
        query["hourly"] = ",".join(HOURLY)
    if when.may_be_past:
        query["past_days"] = DAYS_BACK
    return query


def _assume_units(forecast: Forecast, units: str) -> None:
    """A server's own labels win. One that sends none is taken to have used the units asked for."""
    asked = {
        name: next(label for word, label in _LABELS[units].items() if word in name) for name in CURRENT | DAILY | HOURLY
    }
    for labels in (forecast.current_units, forecast.hourly_units, forecast.daily_units):
        labels.update(asked | labels)


def _report(forecast: Forecast, when: When) -> str:
    if when.day == "now":
        return _now(forecast)
    days = when.dates(forecast.today)
    if when.hours and forecast.hourly.time:
        return "; ".join(_hours(forecast, day, when.hours) for day in days)
    # A server with no hourly figures gives the whole day, named as such.
    if days != [forecast.today]:
        return "; ".join(_day(forecast, day, DAILY if len(days) <= 2 else BRIEF) for day in days)
    if not forecast.daily.time:
        return _now(forecast)
    return f"{_now(forecast)}; {_day(forecast, forecast.today, DAILY)}"


def _tabled(place: Place, forecast: Forecast, when: When) -> str:
    """Keep the temperatures of three days or more, for a chart."""
    days = [] if when.day == "now" or when.hours else when.dates(forecast.today)
    if len(days) < 3:
        return ""
    rows = [forecast.daily.rows().get(_midnight(day), {}) for day in days]
    found = {name: [row.get(variable) for row in rows] for name, variable in _CHARTED.items()}
    columns = {name: [v if isinstance(v, int | float) else None for v in values] for name, values in found.items()}
    table = tables.Table(f"{place} temperature forecast", days, columns, forecast.daily_units[_CHARTED["high"]])
    return f" The temperatures are in {tables.keep(table)}."


def _now(forecast: Forecast) -> str:
    return f"now: {describe(dict(forecast.current), forecast.current_units, CURRENT)}"


def _day(forecast: Forecast, day: date, wording: dict[str, str]) -> str:
    row = forecast.daily.rows().get(_midnight(day), {})
    return f"{name_day(day, forecast.today)}: {describe(row, forecast.daily_units, wording)}"


def _hours(forecast: Forecast, day: date, hours: range) -> str:
    start, rows = _midnight(day) + timedelta(hours=hours.start), _hour_rows(forecast, day, hours)
    label = name_day(start.date(), forecast.today)
    if len(rows) == 1:
        return f"{label}, at {start:%H:%M}: {describe(rows[0], forecast.hourly_units, HOURLY)}"
    if hours.stop > 24:
        label = label.replace("today", "tonight")
    figures = describe(*extremes(rows, forecast.hourly_units), DAILY)
    return f"{label}, from {start:%H:%M} to {hours.stop % 24:02}:00: {figures}"


def _hour_rows(forecast: Forecast, day: date, hours: range) -> list[dict[str, object]]:
    known = forecast.hourly.rows()
    return [known.get(_midnight(day) + timedelta(hours=hour), {}) for hour in hours]


def _outlook(forecast: Forecast, when: When) -> str:
    if when.day == "now" or not forecast.daily.time:
        return outlook(dict(forecast.current), forecast.current_units)
    days = when.dates(forecast.today)
    if len(days) > 1:
        return ""
    if when.hours and forecast.hourly.time:
        row, _ = extremes(_hour_rows(forecast, days[0], when.hours), forecast.hourly_units)
        return outlook(row, forecast.hourly_units)
    return outlook(forecast.daily.rows()[_midnight(days[0])], forecast.daily_units)


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time())
