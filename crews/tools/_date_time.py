"""Answers about the calendar and the clock. It takes the whole question, as a small model would garble its dates."""

import re
from datetime import datetime, timedelta, tzinfo

from crews.calling.result import Result
from crews.errors import ToolError
from crews.tools._date_words import COUNTS, Asked, ends, plain, read
from crews.tools._moments import Moment, long_date, read_moment
from crews.tools._text import failing_to, given
from crews.tools._zones import find_zone

MOST_PLACES = 5


def date_time(question: str) -> Result:
    with failing_to("tell the date or time"):
        text = plain(given(question, "the question"))
        asked = read(text)
        if len(asked.places) > MOST_PLACES:
            raise ToolError(f"name at most {MOST_PLACES} places.")
        if len(asked.places) == 2 and re.search(r"(?i)\b(?:difference|ahead|behind|between)\b", text):
            return _difference(*asked.places)
        if COUNTS.search(text):
            return _counted(text.lower(), _now(find_zone(next(iter(asked.places), ""))[1]), *ends(text))
        if asked.places and re.search(r"\d:\d\d|\d[ap]m|noon|midnight", asked.when):
            return _converted(asked)
        wants_clock = "time" in text.lower() or not re.search("(?i)da[yt]|year|month", text)
        return Result(" ".join(_told(asked.when, place, wants_clock) for place in asked.places or [""]))


def _told(when: str, place: str, wants_clock: bool) -> str:
    name, zone = find_zone(place)
    now, where = _now(zone), f" in {name}" if name else ""
    if when in ("", "today"):
        return f"The time{where} is {_clock(now)}." if wants_clock else f"Today{where} is {long_date(now)}."
    at, has_clock = read_moment(when, now)
    verb = "was" if at.date() < now.date() else "is"
    return f"{when.capitalize()}{where} {verb} {_clock(at) if has_clock else long_date(at)}."


def _converted(asked: Asked) -> Result:
    name, zone = find_zone(asked.source or "")
    at = read_moment(asked.when, _now(zone)).at
    others = [find_zone(place) for place in [place for place in asked.places if place != asked.source] or [""]]
    there = ", and ".join(f"{_clock(at.astimezone(other))} {_where(place)}" for place, other in others)
    return Result(f"{at:%H:%M} {_where(name)} on {long_date(at)} is {there}.")


def _difference(*places: str) -> Result:
    (first, here), (second, there) = ((name, _now(zone)) for name, zone in map(find_zone, places))
    hours = ((here.utcoffset() or timedelta()) - (there.utcoffset() or timedelta())) / timedelta(hours=1)
    if not hours:
        return Result(f"{first} and {second} have the same time now.", value="0")
    way = "ahead of" if hours > 0 else "behind"
    return Result(f"{first} is now {_count(abs(hours), 'hour')} {way} {second}.", value=f"{abs(hours):g}")


def _counted(text: str, now: datetime, start: str, end: str) -> Result:
    from dateutil.relativedelta import relativedelta

    if re.search(r"\b(?:working|business|weekdays)\b", text):
        raise ToolError("only calendar days can be counted.")
    first, last = _ends(start, end, now)
    if re.search(r"\b(?:hour|minute|second)s\b", text) or (start and first.has_clock) or (end and last.has_clock):
        minutes = round(abs(last.at.timestamp() - first.at.timestamp()) / 60)
        length = f"{_count(minutes // 60, 'hour')} and {_count(minutes % 60, 'minute')}"
        return Result(f"From {_clock(first.at)} to {_clock(last.at)} is {length}.")
    early, late = sorted([first.at.date(), last.at.date()])
    days, span = (late - early).days, relativedelta(late, early)
    sizes = {"year": span.years, "month": span.months, "day": span.days}
    if "weeks" in text:
        sizes = {"week": days // 7, "day": days % 7}
    parts = ", ".join(_count(number, unit) for unit, number in sizes.items() if number)
    length = _count(days, "day") + ("" if sizes["day"] == days else f" ({parts})")
    value = span.years if "old" in text else None if re.search("many (?:week|month|year)", text) else days
    return Result(
        f"From {long_date(early)} to {long_date(late)} is {length}.", value="" if value is None else str(value)
    )


def _ends(start: str, end: str, now: datetime) -> tuple[Moment, Moment]:
    """With no year, "since 1 May" is the last one, and "until 1 May" the first after the start."""
    if not start and not end:
        raise ToolError("say until which date, or since which.")
    if end in ("", "today"):
        return read_moment(start or "now", now, "past"), Moment(now, False)
    first = read_moment(start or "now", now, "current_period")
    last, following = read_moment(end, now), read_moment(end, first.at)
    # "Tomorrow" moves with the day that it is read from, and "1 May" does not.
    return first, following if f"{following.at:%m%d}" == f"{last.at:%m%d}" else last


def _now(zone: tzinfo) -> datetime:
    return datetime.now(zone)


def _where(name: str) -> str:
    return f"in {name}" if name else "here"


def _clock(at: datetime) -> str:
    offset = f"{at:%z}"
    zone = ", ".join(filter(None, [getattr(at.tzinfo, "key", ""), f"UTC{offset[:3]}:{offset[3:5]}"]))
    return f"{at:%H:%M} on {long_date(at)} ({zone})"


def _count(number: float, unit: str) -> str:
    return f"{number:.12g} {unit}{'s' * (number != 1)}"
