from contextlib import suppress
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crews.errors import ToolError
from crews.tools._days import DAYS_AHEAD, DAYS_BACK, name_day, read_when

WEDNESDAY = date(2026, 6, 10)
PHRASES = {
    (10,): "today|Today's|tonight|this morning|later today|Wednesday|at noon|сегодня",
    (11,): "tomorrow|tomorrow morning|tomorrow in the evening|in a day|Thu|завтра|tomorrow's forecast",
    (12,): "day after tomorrow|the day after tomorrow|on Friday|this Friday night|2026-06-12|2026-06-12T15:00",
    (13,): "in 3 days|in three days|3 days from now|in 3 days' time",
    (14,): "14 June|June 14th|the 14th of June|Sunday, 14 Jun 2026|June fourteenth",
    (15,): "next Monday|Monday next week",
    (17,): "next Wednesday|in a week",
    (9,): "yesterday|last night|last Tuesday|1 day ago",
    (13, 14): "this weekend|over the weekend",
    (12, 13, 14): "end of the week|at the end of this week|by the end of the week",
    (19, 20, 21): "the end of next week",
    (10, 11): "in the middle of the week",
    (15, 16): "start of next week|the beginning of the week",
    (20, 21): "next weekend",
    (10, 11, 12): "next 3 days|in the next three days|for 3 days|3-day forecast|the next few days",
    (10, 11, 12, 13, 14): "this week|the rest of the week",
    (15, 16, 17, 18, 19, 20, 21): "next week",
}


@pytest.mark.parametrize(("phrase", "days"), [(p, days) for days, text in PHRASES.items() for p in text.split("|")])
def test_reads_the_phrase(phrase, days):
    assert read_when(phrase).dates(WEDNESDAY) == [date(2026, 6, day) for day in days]


@pytest.mark.parametrize("phrase", ["now", "", "Right now", "currently", "at the moment", "сейчас"])
def test_now(phrase):
    assert read_when(phrase).day == "now"


@pytest.mark.parametrize("phrase", ["Christmas", "06/11", "31 June", "not tomorrow", "in 2 hours", "June", "3"])
def test_an_unreadable_day_says_what_is_accepted(phrase):
    with pytest.raises(ToolError, match="Say now, today"):
        read_when(phrase)


@pytest.mark.parametrize("phrase", ["in 16 days", "next 30 days", "8 days ago", "14 June 2025", "next 0 days"])
def test_out_of_range(phrase):
    with pytest.raises(ToolError, match="out of range"):
        read_when(phrase).dates(WEDNESDAY)


@pytest.mark.parametrize(
    ("phrase", "hour"), [("3 p.m.", 15), ("12am", 0), ("tonight at 2am", 26), ("this evening at 8:30", 20)]
)
def test_clock_times(phrase, hour):
    assert read_when(phrase).hours == range(hour, hour + 1)


@given(st.dates(date(2020, 1, 1), date(2090, 1, 1)), st.integers(-DAYS_BACK, DAYS_AHEAD))
def test_a_date_as_we_write_it_reads_back(today, offset):
    day = today + timedelta(offset)
    for phrase in (day.isoformat(), name_day(day, today).split(", ")[-1]):
        assert read_when(phrase).dates(today) == [day]
        assert read_when(phrase).may_be_past


WORDS = [
    "in",
    "next",
    "last",
    "3",
    "days",
    "week",
    "night",
    "feb",
    "29",
    "friday",
    "9pm",
    "ago",
    "0000-01-01",
]


@given(st.text() | st.lists(st.sampled_from(WORDS)).map(" ".join))
def test_any_text_is_refused_or_in_range(text):
    with suppress(ToolError):
        assert all(-DAYS_BACK <= (day - WEDNESDAY).days <= DAYS_AHEAD for day in read_when(text).dates(WEDNESDAY))
