"""Read a date or time in the user's words, such as "next Friday at 3pm" or "90 days after 14 June"."""

import re
from datetime import UTC, date, datetime, timedelta
from typing import Literal, NamedTuple

from crews.calling.english.dates import MONTHS, WEEKDAYS
from crews.errors import ToolError

Lean = Literal["past", "future", "current_period"]
_SPAN = r"(?:\d+(?:\.\d+)? (?:second|minute|hour|day|week|month|year)s?(?:,| and)? ?)+"
_CLOCK = re.compile(r"\d:\d\d|\d ?[ap]\.?m\b|\b(?:now|noon|midnight|hours?|minutes?|seconds?)\b")
_UNREADABLE = "was not understood. Say it like tomorrow, next Friday, in 3 weeks, 14 June 2030 or 3pm."


class Moment(NamedTuple):
    at: datetime
    has_clock: bool  # or only its day counts


def read_moment(phrase: str, now: datetime, lean: Lean = "future") -> Moment:
    """In the zone of `now`. `lean` settles a weekday, or a date with no year."""
    text = phrase.lower()
    if (both := re.search(r"(?<![\d-])(\d\d?)[/.-](\d\d?)[/.-]\d|^(\d\d?)/(\d\d?)$", text)) and (
        len(parts := {int(part) for part in both.groups() if part}) == 2 and max(parts) <= 12
    ):
        raise ToolError(f"{phrase!r} could be read in two ways. Write the month's name.")
    try:
        moment = _read(text, now, lean)
    except (OverflowError, ValueError):
        moment = None
    if moment is None or not 1 < moment.at.year < 9999:
        raise ToolError(f"{phrase!r} {_UNREADABLE}")
    return moment


def long_date(day: date, weekday: bool = True) -> str:
    """In English, whatever the locale."""
    text = f"{day.day} {MONTHS[day.month - 1].title()} {day.year}"
    return f"{WEEKDAYS[day.weekday()].title()} {text}" if weekday else text


def _read(text: str, now: datetime, lean: Lean) -> Moment | None:
    text = re.sub(rf"^({_SPAN})later$", r"in \1", text)
    if (match := re.fullmatch(r"([a-z]+day) (next|last) week|(next|last) week ([a-z]+day)", text)) and (
        weekday := match[1] or match[4]
    ) in WEEKDAYS:
        days = WEEKDAYS.index(weekday) - now.weekday() + (7 if "next" in text else -7)
        return Moment(now + timedelta(days), False)
    if match := re.fullmatch(rf"(?P<span>{_SPAN})(?P<way>after|from|before) (?P<start>.+)", text) or re.fullmatch(
        rf"(?P<start>.+?) ?(?P<way>\+|plus| -|minus) ?(?P<span>{_SPAN})", text
    ):
        start = _read(match["start"], now, lean)
        is_back = match["way"] in ("before", " -", "minus")
        moved = start and _read(f"{match['span']} ago" if is_back else f"in {match['span']}", start.at, lean)
        has_clock = bool(start and start.has_clock and match["start"] != "now")
        return moved and Moment(moved.at, moved.has_clock or has_clock)
    if not re.search(r"[^\d\s]", text):  # a bare number could be a day, an hour or a year
        return None
    at = _parsed(text, now, lean)
    return Moment(at, bool(_CLOCK.search(text))) if at else None


def _parsed(text: str, now: datetime, lean: Lean) -> datetime | None:
    import dateparser

    def parse(lean: Lean) -> datetime | None:
        settings = {"RELATIVE_BASE": wall, "PREFER_DATES_FROM": lean, "PREFER_DAY_OF_MONTH": day}
        return dateparser.parse(text, languages=["en"], settings=settings)  # type: ignore[no-any-return]

    wall, is_relative = now.replace(tzinfo=None), re.search("day|week|month|year", text)
    day = "current" if is_relative else "first"  # "June 2030" starts on the 1st, and "in 1 month" does not
    at = parse("current_period")
    if at and at.date() != wall.date():  # today's date or a bare time stays today, though its hour has passed
        at = parse(lean)
    if at is None or at.tzinfo:
        return at and at.astimezone(now.tzinfo)
    if re.search(r"\b(?:hour|minute|second)", text) and not is_relative:
        # Hours really pass, even when the clocks change.
        return (now.astimezone(UTC) + (at - wall)).astimezone(now.tzinfo)
    return at.replace(tzinfo=now.tzinfo)
