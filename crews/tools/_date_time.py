"""The date and time here or elsewhere, and the days between two dates."""

from datetime import datetime, tzinfo

from crews.calling.result import Result
from crews.tools._moments import long_date, read_moment
from crews.tools._text import failing_to, one_line
from crews.tools._zones import find_zone, split_zone


def date_time(when: str = "now", place: str = "here", to_place: str = "") -> Result:
    with failing_to("tell the date or time"):
        when, its_place = split_zone(one_line(when).rstrip("?") or "now")
        if its_place and place != its_place:  # then `place` is where the time is wanted
            place, to_place = its_place, to_place or place
        name, zone = find_zone(place)
        now = _now(zone)
        at, has_clock = read_moment(when, now)
        if to_place.strip():
            other_name, other_zone = find_zone(to_place)
            there = _clock(at.astimezone(other_zone))
            return Result(f"{_clock(at)} {_where(name)} is {there} {_where(other_name)}.")
    where = f" {_where(name)}" if name else ""
    if at == now:
        return Result(f"The time{where} is {_clock(at)}." if has_clock else f"Today{where} is {long_date(at)}.")
    verb = "was" if at.date() < now.date() else "is"
    return Result(f"{when[0].upper()}{when[1:]}{where} {verb} {_clock(at) if has_clock else long_date(at)}.")


def days_between(start: str = "today", end: str = "today") -> Result:
    from dateutil.relativedelta import relativedelta

    now = _now(find_zone("here")[1])
    with failing_to("count the days"):
        # With no year, "since 1 May" is the last one and "until 1 May" the next.
        last = read_moment(end, now).at
        first = read_moment(start, now, "past" if last.date() == now.date() else "current_period").at
        if read_moment(end, first).at.strftime("%m%d") == last.strftime("%m%d") and last.date() != now.date():
            last = read_moment(end, first).at
    early, late = sorted([first.date(), last.date()])
    days, span = (late - early).days, relativedelta(late, early)
    parts = [_count(number, unit) for unit in ("year", "month", "day") if (number := getattr(span, f"{unit}s"))]
    also = f" ({', '.join(parts)})" if span.years or span.months else ""
    return Result(f"From {long_date(early)} to {long_date(late)} is {_count(days, 'day')}{also}.", value=str(days))


def _now(zone: tzinfo) -> datetime:
    return datetime.now(zone)


def _where(name: str) -> str:
    return f"in {name}" if name else "here"


def _clock(at: datetime) -> str:
    offset = f"{at:%z}"
    zone = ", ".join(filter(None, [getattr(at.tzinfo, "key", ""), f"UTC{offset[:3]}:{offset[3:5]}"]))
    return f"{at:%H:%M} on {long_date(at)} ({zone})"


def _count(number: int, unit: str) -> str:
    return f"{number} {unit}{'s' * (number != 1)}"
