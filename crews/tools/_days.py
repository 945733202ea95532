"""Read a phrase such as "tomorrow morning" as dates in a place's own calendar."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from text_to_num import alpha2digit

from crews.calling.english.dates import MONTHS, WEEKDAYS
from crews.errors import ToolError

DAYS_AHEAD = 15
DAYS_BACK = 7
_PARTS = {
    "morning": range(6, 12),
    "afternoon": range(12, 18),
    "evening": range(18, 24),
    "night": range(18, 30),
}
# A model copies the user's word, so the commonest ones are known in several languages.
_SYNONYMS = {
    "now": "right now|just now|currently|current|at the moment|at present|outside|"
    "сейчас|зараз|jetzt|maintenant|ahora|adesso|agora|teraz|现在|今",
    "today": "later today|later|сегодня|сьогодні|heute|aujourd'hui|hoy|oggi|hoje|dzisiaj|dziś|今天|今日",
    "tomorrow": "next day|завтра|morgen|demain|mañana|domani|amanhã|jutro|明天|明日",
    "day after tomorrow": "послезавтра|übermorgen|后天|明後日",
    "today night": "tonight|overnight",
    "yesterday night": "last night",
    "12:00": "noon|midday",
    "next 7 days": "week ahead|^forecast$",
}
_OFFSETS = {"day before yesterday": -2, "yesterday": -1, "today": 0, "tomorrow": 1, "day after tomorrow": 2}
_OF_WEEK = {"start": (0, 2), "beginning": (0, 2), "middle": (1, 4), "end": (4, 7)}  # from Monday; the end is left out
_UNREADABLE = (
    "that day was not understood. Say now, today, tonight, tomorrow, a weekday, this weekend, "
    "this week, in a number of days, or a date with the month's name."
)
_OUT_OF_RANGE = "that day is out of range. The weather is known from a week back to about two weeks ahead."


@dataclass(frozen=True)
class When:
    day: str  # the phrase without its time of day
    hours: range | None = None  # counted from the day's midnight, so a night runs past 24

    @property
    def may_be_past(self) -> bool:
        return bool(re.search(r"yesterday|last|ago", self.day) or _date(self.day, date(2000, 1, 1)))

    def dates(self, today: date) -> list[date]:
        offsets = _offsets(self.day, today)
        if not offsets or offsets[0] < -DAYS_BACK or offsets[-1] > DAYS_AHEAD:
            raise ToolError(_OUT_OF_RANGE)
        return [today + timedelta(offset) for offset in offsets]


def read_when(phrase: str) -> When:
    """Refuses an unreadable phrase at once, before the place and so its date are known."""
    if len(phrase) > 60:
        raise ToolError(_UNREADABLE)
    text = re.sub(r"'s\b|(?<=s)'|[,?!_]|\.(?!\d)", " ", phrase.lower().replace(".m.", "m").replace("’", "'"))
    for word, others in _SYNONYMS.items():
        text = re.sub(rf"\b({others})\b", word, text)
    text = re.sub(r"\b(on|for|the|of|at|in|during|over|this|coming|upcoming|forecast)\b", _filler, text)
    text = " ".join(alpha2digit(re.sub(r"\ba(?= day| week)", "1", text), "en", threshold=0).split())
    text, hours = _time_of_day(text)
    when = When(text if text not in ("", "now") else "now" if hours is None else "today", hours)
    if when.day != "now" and _offsets(when.day, date(2000, 1, 1)) is None:
        raise ToolError(_UNREADABLE)
    return when


def name_day(day: date, today: date) -> str:
    """Such as "tomorrow, Friday 12 June", in English whatever the locale."""
    relative = {-1: "yesterday, ", 0: "today, ", 1: "tomorrow, "}.get((day - today).days, "")
    return f"{relative}{WEEKDAYS[day.weekday()].title()} {day.day} {MONTHS[day.month - 1].title()}"


def _filler(match: re.Match[str]) -> str:
    """Drop a word that says nothing. Before a count it does: "in 3 days" is one day, "for 3 days" three."""
    counted = re.match(r" +(\w+ )+?(days?|weeks?)\b", match.string[match.end() :])
    return "in" if match[0] == "in" and counted and "next" not in counted[0] else ""


def _time_of_day(text: str) -> tuple[str, range | None]:
    clock = r"(?:\b|(?<=\d)t)(?:(1[0-2]|0?[1-9])(?::[0-5]\d)? ?([ap])m|([01]?\d|2[0-3])(?::[0-5]\d){1,2})\b"
    if match := re.search(clock, text):
        hour = int(match[3]) if match[3] else int(match[1]) % 12 + 12 * (match[2] == "p")
        text, part = _time_of_day(text.replace(match[0], "").strip())
        hour = next((h for h in (hour, hour + 12, hour + 24) if h in (part or ())), hour)  # "tonight at 2am"
        return text, range(hour, hour + 1)
    day, _, part_name = text.rpartition(" ")
    return (day, _PARTS[part_name]) if part_name in _PARTS else (text, None)


def _offsets(text: str, today: date) -> range | None:
    """The days meant, counted from today; None if the text is unreadable."""
    weekday = today.weekday()
    spans = {
        "today and tomorrow": range(2),
        "week": range(7 - weekday),
        "rest week": range(7 - weekday),
        "next week": range(7 - weekday, 14 - weekday),
        "weekend": range(max(5 - weekday, 0), 7 - weekday),
        "next weekend": range(12 - weekday, 14 - weekday),
        "last weekend": range(-2 - weekday, -weekday),
    }
    if text in spans:
        return spans[text]
    if match := re.fullmatch(rf"(?:in |by |towards? )?({'|'.join(_OF_WEEK)}) (next )?week", text):
        first, end = (day - weekday for day in _OF_WEEK[match[1]])
        return range(first + 7, end + 7) if match[2] or end <= 0 else range(max(first, 0), end)
    if match := re.fullmatch(r"(?:next )?(\d{1,4}|few|couple)[ -](day|week)s?", text):
        count = {"few": 3, "couple": 2}.get(match[1]) or int(match[1])
        return range(count * (7 if match[2] == "week" else 1))
    offset = _offset(text, today)
    return None if offset is None else range(offset, offset + 1)


def _offset(text: str, today: date) -> int | None:
    if text in _OFFSETS:
        return _OFFSETS[text]
    if match := re.fullmatch(r"(in )?(\d{1,4}) (day|week)s?( ago| from now| from today| time)?", text):
        return int(match[2]) * (7 if match[3] == "week" else 1) * (-1 if match[4] == " ago" else 1)
    match = re.fullmatch(r"(next |last )?([a-z]+)( next week)?", text)
    if match and (weekday := _index(match[2], WEEKDAYS)) is not None:
        ahead = (weekday - today.weekday()) % 7
        if match[3]:
            return 7 - today.weekday() + weekday
        return {"next ": ahead or 7, "last ": ahead - 7}.get(match[1], ahead)
    day = _date(text, today)
    return None if day is None else (day - today).days


def _date(text: str, today: date) -> date | None:
    """An ISO date, or a day and a named month in the nearest year. 01/02 is ambiguous, so it is not read."""
    first, _, rest = text.partition(" ")
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text if _index(first, WEEKDAYS) is None else rest)
    if match := re.fullmatch(r"(\d{4})-(\d\d?)-(\d\d?)", text):
        years, month, day = [int(match[1])], int(match[2]), int(match[3])
    elif match := re.fullmatch(r"(?:(\d\d?) ([a-z]+)|([a-z]+) (\d\d?))(?: (\d{4}))?", text):
        index = _index(match[2] or match[3], MONTHS)
        years = [int(match[5])] if match[5] else list(range(today.year - 4, today.year + 5))
        month, day = 0 if index is None else index + 1, int(match[1] or match[4])
    else:
        return None
    dates = []
    for year in years:
        try:
            dates.append(date(year, month, day))
        except ValueError:  # no such day, in that year at least
            continue
    return min(dates, key=lambda candidate: abs(candidate - today), default=None)


def _index(word: str, names: list[str]) -> int | None:
    return next((i for i, name in enumerate(names) if len(word) >= 3 and name.startswith(word)), None)
