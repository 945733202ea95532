"""date_time, and the periods of a price history."""

from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from crews.errors import ToolError
from crews.tools._date_time import date_time
from crews.tools._moments import long_date, read_moment
from crews.tools.periods import period_in, read_period

NOW = datetime(2026, 3, 28, 21, 30, tzinfo=UTC)  # a Saturday; Europe's clocks change that night
TODAY = NOW.date()


@pytest.fixture(autouse=True)
def in_berlin(monkeypatch):
    monkeypatch.setattr("crews.tools._date_time._now", NOW.astimezone)
    monkeypatch.setattr("tzlocal.get_localzone", lambda: ZoneInfo("Europe/Berlin"))


@pytest.mark.parametrize(
    ("question", "part"),
    [
        ("What time is it?", "The time is 22:30 on Saturday 28 March 2026 (Europe/Berlin, UTC+01:00)."),
        ("What's today's date in Tokyo?", "Today in Tokyo is Sunday 29 March 2026."),
        ("Which day of the week is it?", "Today is Saturday"),
        ("what year is it", "Today is Saturday 28 March 2026."),
        ("What is the current local time in India right now?", "03:00 on Sunday"),
        ("What time is it in Lima and in Riga?", "UTC-05:00). The time in Riga is 23:30"),
        ("sao paulo time", "18:30"),
        ("Tokyo", "06:30"),
        ("the time in the UK", "21:30"),
        ("time in UTC-3:30", "18:00"),
        ("Eastern Standard Time", "17:30 on Saturday 28 March 2026 (America/New_York"),
        ("What date is next Friday?", "Friday 3 April 2026"),
        ("What's the date on Tuesday next week?", "Tuesday 31 March 2026"),
        ("What date will it be forty-five days from now?", "is Tuesday 12 May 2026."),
        ("What is the date in 20 days?", "17 April 2026"),
        ("What was the date a week ago?", "was Saturday 21 March 2026."),
        ("What day is the day after tomorrow?", "Monday 30 March"),
        ("What weekday was the 9th of May, 1995?", "Tuesday 9 May 1995"),
        ("What day does Christmas fall on this year?", "Friday 25 December 2026"),
        ("What day is Christmas in 2030?", "Wednesday 25 December 2030"),
        ("Add 1 month to 31 January 2028", "Tuesday 29 February 2028"),
        ("2027-03-01 - 3 days", "Friday 26 February 2027"),
        ("What time will it be in 5 hours?", "04:30 on Sunday"),
        ("When it is 3 p.m. in London, what time is it in Los Angeles?", "is 08:00 on Saturday"),
        ("What time is it in Los Angeles when it's 3pm in London?", "is 08:00 on Saturday"),
        ("What time is it in Tokyo when it is 9:15 here?", "is 17:15 on Saturday"),
        ("Convert 3pm EST to UTC", "is 19:00 on Saturday"),
        ("Convert noon to Tokyo time", "is 20:00 on Saturday"),
        ("What is 8am New York time in my time?", "is 13:00 on Saturday"),
        ("What is the time difference between India and London?", "India is now 5.5 hours ahead of London."),
        ("How many weeks until 1 May?", "34 days (4 weeks, 6 days)"),
        ("How long until 11pm?", "0 hours and 30 minutes"),
    ],
)
def test_date_time(question, part):
    assert part in date_time(question)


def test_only_a_place_with_no_zone_of_its_name_is_searched_for(meteo):
    date_time("What time is it in Paris?")
    assert not meteo.requests
    assert "16:30" in date_time("What time is it in Paris, Texas?")


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("What day is 06/07/2026?", "two ways"),
        ("30", "not understood"),
        ("31 February 2026", "not understood"),
        ("in 99999 years", "not understood"),
        ("When is Easter?", "no date or place"),
        ("What time is my meeting?", "no date or place"),
        ("How many days until then?", "until which date"),
        ("How many business days until 1 May?", "calendar days"),
        ("What time is it in the USA?", "several time zones"),
        ("What time is it in Narnia?", "no such place"),
    ],
)
def test_refusals(question, reason, meteo):
    with pytest.raises(ToolError, match=reason):
        date_time(question)


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("How many days until Christmas?", 272),
        ("How many days are left in the year?", 278),
        ("How long has it been since 1 April?", 361),
        ("days till March 1st", 338),
        ("How many days are there from 20 December to 5 January?", 16),
        ("days between February 1, 2024 and March 1", 29),
        ("How many days from 1 January 2026 until tomorrow?", 87),
        ("Number of days between 2025-01-10 and 2025-01-01", 9),
        ("5 January 2024 - 17 August 2024", 225),
        ("How old am I if I was born on 7 July 1988?", 37),
    ],
)
def test_counting(question, value):
    assert date_time(question).value == str(value)


_WORDS = "what time in to since until between and Tokyo UTC+3 3pm 0 31 2024 may next week days ago from the now"


@given(st.lists(st.sampled_from(_WORDS.split()), max_size=8))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_any_question_gives_a_sentence_or_a_tool_error(meteo, words):
    with suppress(ToolError):
        assert date_time(" ".join(words)).endswith(".")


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
