"""date_time, days_between, and the periods of a price history."""

from contextlib import suppress
from datetime import date, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crews.errors import ToolError
from crews.tools._date_time import date_time, days_between
from crews.tools._moments import long_date, read_moment
from crews.tools.periods import period_in, read_period

NOW = datetime(2026, 3, 28, 21, 30, tzinfo=timezone.utc)  # a Saturday; Europe's clocks change that night
TODAY = NOW.date()


@pytest.fixture(autouse=True)
def in_berlin(monkeypatch):
    monkeypatch.setattr("crews.tools._date_time._now", NOW.astimezone)
    monkeypatch.setattr("tzlocal.get_localzone", lambda: ZoneInfo("Europe/Berlin"))


@pytest.mark.parametrize(
    ("arguments", "part"),
    [
        ({}, "The time is 22:30 on Saturday 28 March 2026 (Europe/Berlin, UTC+01:00)."),
        ({"when": "today", "place": "Tokyo"}, "Today in Tokyo is Sunday 29 March 2026."),
        ({"place": "India"}, "03:00 on Sunday"),
        ({"place": "sao paulo time"}, "18:30"),
        ({"place": "UTC-3:30"}, "18:00"),
        ({"place": "EST"}, "17:30 on Saturday 28 March 2026 (America/New_York"),
        ({"when": "next Friday"}, "Friday 3 April 2026"),
        ({"when": "forty-five days from now"}, "is Tuesday 12 May 2026."),
        ({"when": "a week ago"}, "was Saturday 21 March 2026."),
        ({"when": "1 month after 31 January 2028"}, "Tuesday 29 February 2028"),
        ({"when": "2027-03-01 - 3 days"}, "Friday 26 February 2027"),
        ({"when": "in 5 hours"}, "04:30 on Sunday"),
        ({"when": "3pm", "place": "London", "to_place": "Los Angeles"}, "is 08:00 on Saturday"),
        ({"when": "3pm EST", "to_place": "UTC"}, "is 19:00 on Saturday"),
    ],
)
def test_date_time(arguments, part):
    assert part in date_time(**arguments)


def test_only_a_place_with_no_zone_of_its_name_is_searched_for(meteo):
    date_time(place="Paris")
    assert not meteo.requests
    assert "16:30" in date_time(place="Paris, Texas")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"when": "06/07/2026"}, "two ways"),
        ({"when": "30"}, "not understood"),
        ({"when": "31 February 2026"}, "not understood"),
        ({"when": "in 99999 years"}, "not understood"),
        ({"place": "the USA"}, "several time zones"),
        ({"place": "Narnia"}, "no such place"),
    ],
)
def test_refusals(arguments, reason, meteo):
    with pytest.raises(ToolError, match=reason):
        date_time(**arguments)


@pytest.mark.parametrize(
    ("arguments", "days"),
    [
        ({"end": "Christmas"}, 272),
        ({"start": "1 April"}, 361),
        ({"end": "1 March"}, 338),
        ({"start": "20 December", "end": "5 January"}, 16),
        ({"start": "1 February 2024", "end": "1 March"}, 29),
        ({"start": "1 January 2026", "end": "tomorrow"}, 87),
        ({"start": "2025-01-10", "end": "2025-01-01"}, 9),
    ],
)
def test_days_between(arguments, days):
    assert days_between(**arguments).value == str(days)


@given(st.dates(date(1600, 1, 1), date(2900, 1, 1)), st.integers(1, 5000))
def test_a_written_date_reads_back(day, days):
    assert read_moment(f"{days} days after {long_date(day, weekday=False)}", NOW).at.date() == day + timedelta(days)


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("TSLA for the last ten days, please", "2026-03-18", "2026-03-28"),
        ("3M over the past 2 weeks", "2026-03-14", "2026-03-28"),
        ("6mo", "2025-09-28", "2026-03-28"),
        ("over the past year", "2025-03-28", "2026-03-28"),
        ("KO year to date", "2026-01-01", "2026-03-28"),
        ("KO YTD", "2026-01-01", "2026-03-28"),
        ("this month", "2026-03-01", "2026-03-28"),
        ("KO since June", "2025-06-01", "2026-03-28"),
        ("KO in February 2024", "2024-02-01", "2024-02-29"),
        ("KO in 2024", "2024-01-01", "2024-12-31"),
        ("from 3 March to 5 May 2024", "2024-03-03", "2024-05-05"),
    ],
)
def test_periods(text, start, end):
    period = read_period(period_in(text), TODAY)
    assert (str(period.start), str(period.end)) == (start, end)


@pytest.mark.parametrize(
    "text", ["3M and the S&P 500", "May I see KO?", "the next 5 days", "chart KO now", "1.5 years"]
)
def test_no_period_is_read_into_other_words(text):
    assert period_in(text) is None


@given(st.lists(st.sampled_from("since from to in last 0 7 31 2024 99999999 days years may feb trading".split())))  # noqa: SIM905
def test_any_period_is_in_the_past_or_a_tool_error(words):
    with suppress(ToolError):
        period = read_period(" ".join(words), TODAY)
        assert period.start <= period.end <= TODAY
