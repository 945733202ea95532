"""Take a question about dates apart, into its places and its dates or times."""

import re
from dataclasses import dataclass
from itertools import groupby

from crews.calling.english.dates import MONTHS, WEEKDAYS
from crews.calling.english.figures import in_digits
from crews.calling.english.words import FILLER
from crews.errors import ToolError
from crews.tools._zones import is_zone

_UNIT = r"(?:second|minute|hour|day|week|month|year)s?"
_SYNONYMS = {
    r"['’](?:s|ll|m)\b|[?!]|\.(?= |$)|^may i\b|\bo['’]clock\b": "",
    r"\bday of (?:the )?week\b": "weekday",
    r"(?<=\d) ?([ap])\.?m\b": r"\1m",
    rf"\ban?(?= {_UNIT}\b)": "1",
    rf"\badd (\d+ {_UNIT}) to\b": r"\1 after",
    rf"\bsubtract (\d+ {_UNIT}) from\b": r"\1 before",
    r"\b(?:next )?christmas eve\b": "24 december",
    r"\b(?:next )?christmas(?: day)?\b": "25 december",
    r"\bnew years? eve\b|\bend of (?:the|this) year\b|(?<=left) in (?:the|this) year\b": " 31 december",
    r"\bnew years?(?: day)?\b": "1 january",
    r"\bhalloween\b": "31 october",
    r"\bvalentines?(?: day)?\b": "14 february",
    r"(?<=\d) in the morning\b": "am",
    r"(?<=\d) in the (?:afternoon|evening)\b": "pm",
}
_DATES = {*MONTHS, *WEEKDAYS, *(month[:3] for month in MONTHS), "sept", "noon", "midnight"}
_DATES |= {"today", "tonight", "tomorrow", "yesterday", "now", "ago", "next", "last", "after", "before"}
_DATES |= {"from", "plus", "minus", "+", "-", "later"}
_FRAME = FILLER | set(
    """time times date dates weekday clock zone timezone local convert fall falls land long old until till since
    between count number left passed remain remaining born difference ahead behind gone go coming exact exactly
    calculate over elapsed moment away working business weekdays""".split()  # noqa: SIM905
)
_BEFORE_PLACE = ("in", "to", "into", "at", "for", "and", "between", "of", "than", "behind")
_TWO_DATES = r"(?P<start>.*\d{4}\S*) (?:-|to|and) (?P<end>.*\d{4}.*)"
COUNTS = re.compile(rf"\b(?:how (?:many|long|old|much)|until|till|since|between|count|number of)\b|{_TWO_DATES}", re.I)
_RANGES = (
    r"\b(?:between|from) (?P<start>.+) (?:and|to|until|till) (?P<end>.+)",
    _TWO_DATES,
    r"\b(?:since|born|ago (?:was|is)|from) (?P<start>.+)",
    r"\b(?:until|till|to|before|left|away is) (?P<end>.+)",
)


@dataclass(frozen=True)
class Asked:
    when: str  # empty for now
    places: list[str]
    source: str | None  # the place whose clock `when` is on


def plain(text: str) -> str:
    for pattern, word in _SYNONYMS.items():
        text = re.sub(pattern, word, text, flags=re.I)
    return " ".join(in_digits(text).split())


def ends(text: str) -> tuple[str, str]:
    """The two dates of a question that counts. Either may be empty, for now."""
    for pattern in _RANGES:
        if match := re.search(pattern, text, re.I):
            return read(match.groupdict().get("start", "")).when, read(match.groupdict().get("end", "")).when
    raise ToolError("say until which date, or since which.")


def read(text: str) -> Asked:
    """A word that is no date, place or part of a question is refused, or "when is Easter" would get today."""
    tokens = text.split()
    bare = ["", *(token.lower().strip(",") for token in tokens), ""]  # padded, so token n is bare[n + 1]
    kinds = [_kind(token, *bare[n : n + 3]) for n, token in enumerate(tokens)]
    places, source, has_date = [], None, False
    for kind, run in groupby(range(len(tokens)), kinds.__getitem__):
        rows = list(run)
        has_date |= kind == "date" and any(bare[n + 1] != "now" for n in rows)
        if kind == "other":
            name = " ".join(tokens[n] for n in rows).strip(",")
            lead = bare[rows[0] - (bare[rows[0]] == "the")]
            if lead not in _BEFORE_PLACE and bare[rows[-1] + 2] != "time" and not is_zone(name):
                raise ToolError(f"{name!r} is no date or place that I know.")
            places.append(name)
            is_mine = bool({"here", "my", "local"} & set(bare[: rows[0] + 1]))
            if has_date and source is None and lead not in ("to", "into") and not is_mine:
                source = name
    when = " ".join(word for word, kind in zip(bare[1:], kinds, strict=False) if kind == "date")
    return Asked(re.sub(r"^now (?!plus|minus|[-+])|(?<!from) now$|^now$", "", when), places, source)


def _kind(token: str, before: str, word: str, after: str) -> str:
    if re.fullmatch(r"(?:utc|gmt)\S*", word) or token in ("US", "LA"):
        return "other"
    if re.fullmatch(_UNIT, word):  # "in 3 days" is a date, and "which day" is not
        is_counted = before[-1:].isdigit() or before in ("next", "last")
        return "date" if is_counted or after in ("after", "before") else "frame"
    if word == "in":
        return "date" if after.isdigit() and len(after) != 4 else "frame"  # "in 20 days", but not "in 2030"
    if word in _DATES or re.search(r"\d", word):
        return "date"
    return "frame" if word in _FRAME or not word else "other"
