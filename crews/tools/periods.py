"""A stretch of the past in the user's words, such as "the last 10 days" or "since March"."""

import calendar
import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from crews.calling.english.dates import MONTHS
from crews.calling.english.figures import in_digits
from crews.errors import ToolError
from crews.tools._moments import read_moment

_MONTH = rf"(?:{'|'.join([*MONTHS, 'sept', *(month[:3] for month in MONTHS)])})\b"
_DAY = r"\d\d?(?:st|nd|rd|th)?\b"
_YEAR = r"(?:19|20)\d\d\b"
_DATE = rf"(?:{_YEAR}-\d\d-\d\d|(?:{_DAY} (?:of )?{_MONTH}|{_MONTH}(?: {_DAY})?)(?:,? {_YEAR})?|{_YEAR})"
_UNITS = {"d": "days", "w": "weeks", "m": "months", "y": "years"}
# The first form that occurs anywhere in a text counts.
_FORMS = (
    rf"(?:from |between )?(?P<start>{_DATE}) (?:to|and|until|through|-) (?P<end>{_DATE}|today|now)",
    rf"(?:since|from) (?P<start>{_DATE}|\d+ \w+ ago|(?:last )?[a-z]+day)",
    r"(?<![\d.-])(?P<count>\d+)(?:[ -](?P<trading>trading|business|market))?"
    r"(?:[ -]?(?P<unit>day|week|month|year)s?|(?P<short>d|wk?|mo|yr?))(?! ago)",
    r"^(?P<count>\d+)(?P<short>m)$",  # in a longer text, 3M is a company
    r"(?P<this>ytd|(?:year|month|week)(?=[ -]to[ -]date)|(?<=this )(?:week|month|year))",
    rf"(?:in |during |for |on |^(?={_DATE}$))(?P<within>{_DATE})",
    r"(?P<all>all[ -]time|max|ever)",
    r"(?P<latest>today|^now$|latest|current|yesterday)",
)
_COUNTS = {
    r"\b(?:(?:last|past|previous|a) )?fortnight\b": "2 weeks",
    r"\b(?:last|past|previous|a) quarter\b": "3 months",
    r"\bhalf a year\b": "6 months",
    r"\b(?:last|past|previous|a) decade\b": "10 years",
    r"\b(?:last|past|previous|a) (?=(?:day|week|month|year)\b)|^(?=(?:day|week|month|year)$)": "1 ",
}
_EARLIEST = date(1930, 1, 1)


@dataclass(frozen=True)
class Period:
    start: date
    end: date  # inclusive
    rows: int | None = None  # only so many of its last trading days


def period_in(text: str) -> str | None:
    """The words of a longer text that give a period, in a form that `read_period` takes."""
    match = _match(text)
    return match and (
        f"this {match['this']}".replace("this ytd", "this year") if match.lastgroup == "this" else match[0]
    )


def read_period(phrase: str, today: date) -> Period:
    match = _match(f"{phrase.strip()} days" if phrase.strip().isdigit() and len(phrase.strip()) < 4 else phrase[:200])
    if not match:
        raise ToolError("that period was not understood. Say it like 10 days, 6 months, this year or since 1 March.")
    try:
        period = _period({name: text for name, text in match.groupdict().items() if text}, today)
    except (OverflowError, ValueError):
        raise ToolError("that period is too long.") from None
    if period.start > min(period.end, today):
        raise ToolError("that period has no days in the past.")
    return Period(max(period.start, _EARLIEST), min(period.end, today), period.rows)


def _match(text: str) -> re.Match[str] | None:
    text = in_digits(" ".join(text.lower().split()))
    if re.search(r"\bnext (?:\d+ )?(?:day|week|month|year)|\d\.\d+ ?(?:day|week|month|year)", text):
        return None
    for pattern, count in _COUNTS.items():
        text = re.sub(pattern, count, text)
    return next(filter(None, (re.search(rf"\b(?:{form})\b", text) for form in _FORMS)), None)


def _period(said: dict[str, str], today: date) -> Period:
    from dateutil.relativedelta import relativedelta

    if "count" in said:
        count, unit = int(said["count"]), _UNITS[(said.get("unit") or said["short"])[0]]
        if "trading" in said and unit == "days" and count:
            return Period(today - timedelta(2 * count + 10), today, count)
        return Period(today - relativedelta(**{unit: count}), today)  # type: ignore[arg-type]
    if "this" in said:
        starts = {"week": today - timedelta(today.weekday()), "month": today.replace(day=1)}
        return Period(starts.get(said["this"], date(today.year, 1, 1)), today)
    if "within" in said:
        return Period(*_extent(said["within"], today))
    if "start" in said:
        end = _extent(said["end"], today)[1] if "end" in said else today
        return Period(_extent(said["start"], min(end, today))[0], end)
    if "all" in said:
        return Period(_EARLIEST, today)
    return Period(today - timedelta(14), today - timedelta(said["latest"] == "yesterday"), 2)


def _extent(text: str, today: date) -> tuple[date, date]:
    """The first and last day of a year, a month or one day."""
    if text.isdigit():
        return date(int(text), 1, 1), date(int(text), 12, 31)
    day = read_moment(text, datetime.combine(today, time(12)), "past").at.date()
    if re.fullmatch(rf"{_MONTH}(?:,? {_YEAR})?", text):
        return day.replace(day=1), day.replace(day=calendar.monthrange(day.year, day.month)[1])
    return day, day
