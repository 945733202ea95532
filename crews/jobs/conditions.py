"""The test that a planned action waits for: how the request states it, and whether a result meets it."""

import operator
import re
from decimal import Decimal

from crews.calling.deciding.conditions import OTHERWISE
from crews.calling.english.figures import figures, in_digits
from crews.calling.english.words import stem, words
from crews.jobs.text import CONDITION, numbers_in
from crews.jobs.values import Value, is_record, values_in

TESTS = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt, "=": operator.eq}
_OPPOSITE = {"<": ">=", ">": "<=", "<=": ">", ">=": "<"}
_CUES = {
    ">=": "at least|no (?:less|fewer) than",
    "<=": "at most|within|no more than",
    "<": "below|under|(?:less|fewer|lower|colder|cheaper|shorter) than",
    ">": "above|over|past|exceeds?|tops|(?:more|higher|greater|warmer|hotter|longer|further) than",
}
_STATED = re.compile(rf"\b({'|'.join(_CUES.values())}) (?:[$€£]?(-?[\d.,]*\d)|that\b|my \w+)", re.I)
_NEGATION = re.compile(r"\b(?:unless|not?|never)\b|n['’]t", re.I)
_HOLDING_BACK = re.compile(r"\b(?:do nothing|leave it|don['’]t|do not|skip it|forget it|never mind)\b", re.I)
_DENIED = re.compile(r"\b(?:not|no|never) (?:yet )?\w+", re.I)


def as_stated(test: str, request: str) -> str:
    """The planner's test; or code's reading, where the request's condition states a limit outright."""
    if not (limits := numbers_in(test)):
        return test
    text = in_digits(request)
    # "Is it under 200? If so..." has its limit in the sentence before.
    sentences = re.split(r"(?<=[.?!;])\s(?!if (?:so|it is|they are)\b)", text, flags=re.I)
    stated = [(_reading(found, each, limits[0]), each) for each in sentences for found in _STATED.finditer(each)]
    if len(own := [reading for reading, sentence in stated if CONDITION.search(sentence)]) == 1:
        return own[0]
    # A limit in another sentence may be meant either way, so it can only cast doubt.
    rivals = [reading for reading, _ in stated if numbers_in(reading) == limits[:1]]
    return "in doubt" if rivals and all(reading[0] != test[0] for reading in rivals) else test


def has_limit(text: str) -> bool:
    return any(found[2] for found in _STATED.finditer(text))


def _reading(found: re.Match[str], sentence: str, limit: Decimal) -> str:
    sign = next(sign for sign, cue in _CUES.items() if re.fullmatch(cue, found[1], re.I))
    before, after = re.split(r"[,;] ", sentence[: found.start()])[-1], OTHERWISE.split(sentence[found.end() :])[0]
    is_inverse = len(_NEGATION.findall(before)) % 2 != bool(_HOLDING_BACK.search(after))
    return f"{_OPPOSITE[sign] if is_inverse else sign} {figures(found[2])[0].value if found[2] else limit}"


def is_met(test: str, value: Value) -> bool | None:
    """None if the value does not say. Of a record, only the field counts: a note may speak of other times."""
    if sign := next((sign for sign in TESTS if test.startswith(sign)), ""):
        return bool(TESTS[sign](value.figure, figures(test)[0].value))
    wanted, is_negated = _stems(test) - {"is", "not"}, "not" in words(test)
    flags = [
        each.text for each in values_in(value.source) if each.text in ("True", "False") and wanted <= _stems(each.label)
    ]
    if flags:
        return (flags[0] == "True") != is_negated
    if is_record(value.source) and (value.number is not None or not value.label):
        return None
    said = value.text if is_record(value.source) else value.source.result
    if value.number is not None and not wanted & _stems(said) - _stems(value.label):
        return None
    return (wanted <= _stems(_DENIED.sub(" ", said))) != is_negated if wanted else None


def _stems(text: str) -> set[str]:
    """Of every word: "on" and "out" matter here."""
    return set(map(stem, words(text)))
