import json
import os
import re
import threading
from contextlib import suppress
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crews.errors import Stopped, ToolError
from crews.models.stop import stoppable
from crews.tools import _open_meteo
from crews.tools._weather import weather
from tests.open_meteo import OpenMeteo

FRANCE, TEXAS = "Paris, Île-de-France, France", "Paris, Texas, United States"


@pytest.fixture
def service(request, monkeypatch):
    with OpenMeteo(simple=getattr(request, "param", False)) as running:
        for name, url in running.env.items():
            monkeypatch.setenv(name, url)
        running.freeze("2026-06-10T20:00")
        yield running


def failure(*arguments):
    with pytest.raises(ToolError) as caught:
        weather(*arguments)
    return str(caught.value)


def test_now_is_one_line_from_two_requests_on_one_connection(service):
    result = weather("Minsk")
    assert result == (
        "Minsk, Minsk City, Belarus, now: overcast, -3.4 °C (feels like -7.9 °C), humidity 41%, rain 0 mm, "
        "showers 0 mm, snow 0 cm, wind 4.2 m/s from the NW, gusts 9.1 m/s."
    )
    assert result.value == "-3.4"
    assert result.source == (
        "Weather for Minsk, Minsk City, Belarus by Open-Meteo.com (https://open-meteo.com/), places by GeoNames."
    )
    assert [request.endpoint for request in service.requests] == ["search", "forecast"]
    assert len(service.connections) == 1


@pytest.mark.parametrize("service", [False, True], indirect=True, ids=["full", "simple"])
@pytest.mark.parametrize(
    ("asked", "named"),
    [
        ("Paris", FRANCE),
        ("Paris (France)", FRANCE),
        *((text, TEXAS) for text in ("Paris, Texas", "Paris TX", "paris texas", "Paris, Texas, USA")),
        *((text, TEXAS) for text in ("Paris Texas USA", "Paris in Texas", "Paris, the United States")),
        *((text, "Minsk City, Belarus") for text in ("Minsk Belarus", "Минск", "Минске", " Minsk?\n")),
        ("London, UK", "England, United Kingdom"),
        ("London, ON", "Ontario, Canada"),
        ("Portland, OR", "Oregon, United States"),
        ("Portland ME", "Maine, United States"),
        *((text, "New York, United States") for text in ("New York", "New York City", "New-York")),
        *((text, "Columbia, United States") for text in ("Washington DC", "Washington, D.C.")),
        ("Warszawa", "Masovia, Poland"),
        ("München, Germany", "Bavaria, Germany"),
        ("北京", "Beijing, China"),
        ("東京", "Tokyo, Japan"),
        ("St. Petersburg", "Petersburg, Russia"),
        ("Stratford upon Avon", "Stratford-upon-Avon, England, United Kingdom"),
        ("Porto", "Porto, Portugal"),
        ("Bombay", "Maharashtra, India"),
    ],
)
def test_finds_the_place_and_names_it(service, asked, named):
    assert f"{named}, now: " in weather(asked)


@pytest.mark.parametrize("service", [False, True], indirect=True, ids=["full", "simple"])
@pytest.mark.parametrize(
    "asked", ["Paris, Narnia", "Paris Narnia", "Qwxzville", "Paris, Texas, Canada", "Paris, IN", "Mins", "(x"]
)
def test_never_another_place(service, asked):
    assert failure(asked).startswith(f"Could not get the weather for {asked}: no such place")
    assert {request.endpoint for request in service.requests} == {"search"}


def test_a_qualifier_that_the_server_ignored_is_still_checked(service):
    service.fail((200, '{"results": [{"name": "Paris", "country": "France", "country_code": "FR"}]}'))
    assert "no such place" in failure("Paris, Texas")
    assert "no such place" in failure("Paris Texas")


def test_an_inflected_name_is_matched_by_its_stem(service):
    assert weather("Москве").startswith("Москва, Moscow, Russia, now")


def test_a_state_is_not_its_namesake(service):
    assert "Name a town" in failure("Texas")


@pytest.mark.parametrize("arguments", [("",), ("?!",), ("x" * 101,), ("Riga", "Easter"), ("Riga", "now", "K")])
def test_bad_arguments_send_nothing(service, arguments):
    assert failure(*arguments).startswith("Could not get the weather")
    assert not service.requests


def test_tomorrow_is_the_places_own(service):
    service.plant("Auckland", day=1, temperature_2m_max=58.25)
    result = weather("Auckland", "tomorrow", "imperial")
    assert "tomorrow, Friday 12 June: light rain, high 58.25 °F" in result
    assert " mph " in result
    assert "tomorrow, Thursday 11 June" in weather("Honolulu", "tomorrow")


def test_today_has_the_present_too(service):
    service.plant("Cairo", temperature_2m=-17.3, temperature_2m_max=-11.5)
    assert re.search(r"now: overcast, -17.3 °C .*; today, Wednesday 10 June: .*high -11.5", weather("Cairo", "today"))


def test_tonight_runs_past_midnight(service):
    service.plant("Lima", day=0, hour=4, temperature_2m=-30.5)
    service.plant("Lima", day=1, hour=4, temperature_2m=-20.5, weather_code=75)
    result = weather("Lima", "tonight")
    assert "tonight, Wednesday 10 June, from 18:00 to 06:00: heavy snow" in result
    assert "low -20.5 °C" in result
    assert "Thursday 11 June, at 04:00: heavy snow, -20.5 °C" in weather("Lima", "tomorrow at 4am")


def test_past_days_and_several_days(service):
    service.plant("Riga", day=-1, temperature_2m_max=33.3)
    assert "yesterday, Tuesday 9 June: light rain, high 33.3 °C" in weather("Riga", "yesterday")
    assert re.findall(r"\d+ June", weather("Riga", "this weekend")) == ["13 June", "14 June"]
    assert "out of range" in failure("Riga", "4 July")


@pytest.mark.parametrize("service", [True], indirect=True)
def test_without_hourly_figures_the_whole_day_is_named(service):
    assert "tomorrow, Thursday 11 June: light rain, high" in weather("Lima", "tomorrow morning")


def test_labels_come_from_the_reply_or_else_from_the_request(service):
    reply = {"current": {"temperature_2m": 5, "wind_speed_10m": 7.25}}
    service.fail((200, json.dumps(reply)), "forecast")
    assert weather("Oslo") == "Oslo, Norway, now: 5 °C, wind 7.25 m/s."
    service.fail((200, json.dumps(reply | {"current_units": {"wind_speed_10m": "km/h"}})), "forecast")
    assert weather("Oslo") == "Oslo, Norway, now: 5 °C, wind 7.25 km/h."


def test_null_secondary_figures_are_left_out(service):
    service.plant("Oslo", temperature_2m=0.0, weather_code=None, apparent_temperature=None, wind_speed_10m=None)
    assert re.fullmatch(r"Oslo, Norway, now: 0 °C, humidity .* snow 0 cm, gusts \S+ m/s\.", weather("Oslo"))


@pytest.mark.parametrize("day", ["now", "today", "tomorrow", "tonight"])
def test_a_null_temperature_is_a_failure(service, day):
    service.fail("nulls")
    assert "has no temperature" in failure("Oslo", day)


@pytest.mark.parametrize("endpoint", ["search", "forecast"])
@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (429, "too many requests"),
        (503, "unavailable"),
        ("not-json", "could not be read"),
        ("stall", "in time"),
        ((200, "[]"), "could not be read"),
        ((200, " " * 1_000_001), "too much data"),
        ((302, ""), "refused the request"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_fault_is_a_plain_failure(service, monkeypatch, endpoint, fault, reason):
    if fault == "stall":
        monkeypatch.setattr(_open_meteo, "SECONDS", 0.3)
    service.fail(fault, endpoint)
    message = failure("Quito")
    assert message.startswith("Could not get the weather for Quito: ")
    assert reason in message
    assert not re.search(r"\d|http|Error", message)


def test_no_figure_once_the_service_has_stopped(service):
    service.plant("Cairo", temperature_2m=-17.3)
    assert "-17.3 °C" in weather("Cairo")
    service.stop()
    assert re.fullmatch(r"Could not get the weather for Cairo: \D*could not be reached\D*", failure("Cairo"))


def test_a_stop_ends_the_wait(service):
    service.fail("stall")
    pressed = threading.Event()
    pressed.set()
    with stoppable(pressed), pytest.raises(Stopped):
        weather("Cairo")


def test_a_proxy_does_not_capture_loopback(service, monkeypatch):
    with OpenMeteo() as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", proxy.env["CREWS_FORECAST_URL"].removesuffix("/v1/forecast"))
        assert weather("Minsk").value == "-3.4"
        assert not proxy.requests


PLACE_WORDS = [
    "Paris",
    "Texas",
    "TX",
    "Narnia",
    "St.",
    "Минске",
    "北京",
    "the",
    "city",
    ",",
    "(",
    ")",
    "-",
    "*",
    "\\",
    "'",
]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(PLACE_WORDS), max_size=4).map(" ".join))
def test_any_place_gives_a_reading_or_a_tool_error_and_a_bounded_search(text):
    with OpenMeteo() as service, patch.dict(os.environ, service.env):
        with suppress(ToolError):
            assert ", now: " in weather(text)
        assert len(service.requests) <= 11
