"""Dates in arguments. A model does not know today's date, so it makes one up for "tomorrow"."""

import re
from contextlib import suppress
from datetime import date, timedelta

from crews.calling.english.figures import in_digits
from crews.calling.english.words import words

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()  # noqa: SIM905
ISO_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)")
CLOCK = re.compile(r"(\d\d):\d\d(:00)?")
_HALF_DAY = re.compile(r"(?<!\d[:.])\b(\d\d?)(?:[:.]([0-5]\d))? ?([ap])\.?m\b", re.I)
_OFFSETS = {"day after tomorrow": 2, "tomorrow": 1, "today": 0, "tonight": 0, "yesterday": -1}
_RELATIVE = re.compile(rf"\b(?:({'|'.join(_OFFSETS)})|(last )?({'|'.join(WEEKDAYS)})|in (\d{{1,3}}) days)\b")
_MONTH = "|".join(f"{month[:3]}(?:{month[3:]})?" for month in MONTHS)
_NTH = r"\d\d?(?:st|nd|rd|th)?"
_COUNT = r"(?:\d{1,3}|a|one|two|three|four|five|six|seven|eight|nine|ten) (?:day|week)s?"
_DAY = re.compile(
    rf"\b(?:day (?:after tomorrow|before yesterday)|now|today|tonight|tomorrow|yesterday|in {_COUNT}|{_COUNT} ago"
    rf"|\d{{4}}-\d\d-\d\d|{_NTH} (?:of )?(?:{_MONTH})|(?:{_MONTH}) {_NTH}"
    rf"|(?:(?:next|last) )?(?:{'|'.join(WEEKDAYS)})(?: next week)?|(?<=\bon )(?:mon|tues?|wed|thu(?:rs?)?|fri|sat|sun)"
    r"|(?:(?:this|next|last) )?weekend|(?:this|next|last|(?:end|start|middle|rest) of (?:the|this|next)) (?:week|month)"
    r"|(?:this|last)(?= (?:morning|afternoon|evening|night)))(?: (?:morning|afternoon|evening|night))?\b",
    re.I,
)


def days_in(text: str) -> list[str]:
    """The phrases that say on which day, as they were written."""
    return list(dict.fromkeys(_DAY.findall(text.replace("tmrw", "tomorrow"))))


def months_in(text: str) -> set[int]:
    said = set(words(text))
    return {number for number, month in enumerate(MONTHS, 1) if said & {month, month[:3]}}


def dated(value: str, said: str, today: date) -> str | None:
    """A value that opens with an ISO date, with the date that the conversation means. None if it names none."""
    match = ISO_DATE.match(value)
    if not match:
        return None
    year, month, day = map(int, match.groups())
    text = in_digits(said).lower()
    numbers = {int(digits) for digits in re.findall(r"(?<!\d)\d{1,4}(?!\d)", text)}
    has_month = month in months_in(text) or re.search(rf"\b0?{month}[-/.]\d|\d[-/.]0?{month}\b", text)
    is_edge = day == 1 or day >= 28  # "March 2020" and "2020" stand for their first and last days
    if year in numbers and (has_month or (month in (1, 12) and is_edge)) and (day in numbers or is_edge):
        return value
    meant = {_resolve(found, today) for found in _RELATIVE.finditer(text)}
    if has_month and day in numbers:
        with suppress(ValueError):
            meant = {date(today.year, month, day)}
    if match[0] in map(str, meant):
        return value
    return f"{meant.pop()}{value[match.end() :]}" if len(meant) == 1 else None


def _in_figures(said: str) -> str:
    """Spoken times as clock times: "half past seven in the evening" is 7:30 pm."""
    said = in_digits(said).lower()
    said = re.sub(r"(quarter|half) past (\d\d?)", lambda m: f"{m[2]}:{15 if m[1] == 'quarter' else 30}", said)
    said = re.sub(r"quarter to (\d\d?)", lambda m: f"{int(m[1]) - 1 or 12}:45", said)
    said = re.sub(
        r"(?<=\d)(?: o'clock)? (?:in the |this |at |tomorrow )?(?:afternoon|evening|night|tonight)", " pm", said
    )
    return re.sub(r"(?<=\d)(?: o'clock)? (?:in the |this |tomorrow )morning", " am", said)


def clocked(value: str, said: str) -> str | None:
    """A 24-hour time for the am or pm time that was said, since models turn 8 pm into 18:00."""
    said = _in_figures(said)
    times = {
        f"{int(hour) % 12 + 12 * (half.lower() == 'p'):02}:{minutes or '00'}{value[5:]}"
        for hour, minutes, half in _HALF_DAY.findall(said)
    }
    is_only_time = len(times) == 1 and value[:5].lstrip("0") not in re.sub(_HALF_DAY, "", said)
    if not times and re.search(rf"\b{int(value[:2]) % 12}:{value[3:5]}", said):
        return value
    return value if value in times else times.pop() if is_only_time else None


def _resolve(found: re.Match[str], today: date) -> date:
    word, last, weekday, days = found.groups()
    if weekday:
        ahead = (WEEKDAYS.index(weekday) - today.weekday()) % 7
        return today + timedelta(ahead - 7 if last else ahead or 7)
    return today + timedelta(_OFFSETS[word] if word else int(days))
