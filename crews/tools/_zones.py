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

_OFFSET = re.compile(r"(?:utc|gmt)(?:([-+])(1[0-4]|0?\d)(?::?([0-5]\d))?)?", re.I)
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
    if not place:
        return "", tzlocal.get_localzone()
    name = re.sub(r"(?i) (?:standard|daylight)$", "", given(place, "the place", MAX_LENGTH))
    if match := _OFFSET.fullmatch(name):
        offset = timedelta(hours=int(match[2] or 0), minutes=int(match[3] or 0))
        return name.upper(), timezone(-offset if match[1] == "-" else offset)
    if key := _known().get(fold(name)) or _of_country(name):
        return name, ZoneInfo(key)
    found = find_place(OpenMeteo("the place search"), name)
    try:
        return str(found), ZoneInfo(found.timezone)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ToolError(f"the time zone of {found} is not known. Name a larger city.") from None


def is_zone(name: str) -> bool:
    """Easter and Christmas have islands, and zones, but are seldom meant so."""
    key = re.sub(" (?:standard|daylight)$", "", fold(name))
    return (key in _known() and key not in ("easter", "christmas")) or bool(_OFFSET.fullmatch(name))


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
