"""The time zone of a place, from the zone database if it can be, else from the place search."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import pytz
import tzlocal

from crews.errors import ToolError
from crews.tools._open_meteo import OpenMeteo
from crews.tools._places import MAX_LENGTH, find_place
from crews.tools._regions import country_code, fold
from crews.tools._text import given

_HERE = ("", "here", "local", "my", "current", "my location", "current location")
# People say EST all year round, so each abbreviation stands for its region's clock. The result names the zone.
_SPOKEN = {
    "America/New_York": "et est edt eastern",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific",
    "Europe/London": "bst",
    "Europe/Paris": "cet cest",
    "Europe/Athens": "eet eest",
    "Europe/Moscow": "msk",
    "Asia/Kolkata": "ist",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
}


def find_zone(place: str) -> tuple[str, tzinfo]:
    """The place's name for a sentence, empty for this machine's, and its zone."""
    name = re.sub(r"(?i)(?:^| )(?:standard |daylight )?time(?: ?zone)?$", "", place.strip())
    if name.lower() in _HERE:
        return "", tzlocal.get_localzone()
    name = given(name, "the place", MAX_LENGTH)
    if match := re.fullmatch(r"(?i)(?:utc|gmt) ?(?:([-+])(1[0-4]|0?\d)(?::?([0-5]\d))?)?", name):
        offset = timedelta(hours=int(match[2] or 0), minutes=int(match[3] or 0))
        return name.upper(), timezone(-offset if match[1] == "-" else offset)
    if key := _known().get(fold(name)) or _of_country(name):
        return name, ZoneInfo(key)
    found = find_place(OpenMeteo("the place search"), name)
    try:
        return str(found), ZoneInfo(found.timezone)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ToolError(f"the time zone of {found} is not known. Name a larger city.") from None


def split_zone(when: str) -> tuple[str, str]:
    """The time and the place in "3pm EST" or "noon in Tokyo". The place is empty if the phrase names none."""
    words = when.removesuffix(" time").split()
    for start in range(max(len(words) - 3, 1), len(words)):
        if fold(place := " ".join(words[start:])) in _known() and not re.search("(?i)christmas|easter$", place):
            return " ".join(words[:start]).removesuffix(" in"), place
    return when, ""


@cache
def _known() -> dict[str, str]:
    cities = {fold(key.rpartition("/")[2]): key for keys in pytz.country_timezones.values() for key in keys}
    spoken = {word: key for key, words in _SPOKEN.items() for word in words.split()}
    return cities | spoken | {fold(key): key for key in pytz.common_timezones}


def _of_country(name: str) -> str | None:
    """None also for a country with two clocks, such as Spain, as the place search knows its main one."""
    keys: list[str] = pytz.country_timezones.get(country_code(name) or "", [])
    offsets = {datetime.now(ZoneInfo(key)).utcoffset() for key in keys}
    if len(offsets) > 2:
        raise ToolError(f"{name} has several time zones. Name a city.")
    return keys[0] if len(offsets) == 1 else None
