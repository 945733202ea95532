"""The one value in a result that a step is after. Code picks it, as a model would retype it wrongly."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import json_repair

from crews.calling.english.figures import UNIT_OF, figures
from crews.calling.english.words import FILLER, stem, stems, words
from crews.calling.evidence.kinds import is_id
from crews.calling.parts import values_text
from crews.calling.relevance import Relevance
from crews.calling.turn import Done
from crews.jobs.text import ADDRESS, CODE, NAME, attribute

_MOST_CHARACTERS, _MOST_VALUES, _LONGEST = 5000, 60, 120
_ALIKE = 0.35  # similarity of a label and what is wanted
_MEASURES = {"°C": "temperature", "°F": "temperature", "km": "distance", "mile": "distance"}
_MEASURES |= dict.fromkeys("$€£¥", "price")
_SAME = {  # words that a request and a result may use for one thing
    "somebody": stems("person whoever addressee recipient customer client assignee owner sender buyer guest"),
    "money": stems("price cost total amount balance owes outstanding fare fee"),
    "supply": stems("stock shelf inventory available"),
    "superior": stems("boss manager supervisor"),
    "wetness": stems("rain precipitation"),
}
_MOST_DIGITS = 15
# 1.250,50 and 2.5 million would be read as other numbers.
_UNCLEAR = re.compile(r"(?<![\d.,])[\d.]{1,20},\d\d?(?!\d)|(?<![\d.,])[\d.,]{1,20} ?(?:thousand|[mb]illion|bn|k)\b")
_NAMED = re.compile(rf"{ADDRESS.pattern}|{CODE.pattern}|(?<=[\w,:] ){NAME.pattern}")


@dataclass(frozen=True)
class Value:
    label: str
    text: str
    source: Done
    number: Decimal | None = None
    unit: str = ""

    @property
    def name(self) -> str:
        return " ".join(word for word in dict.fromkeys(self.label.split()) if word not in UNIT_OF).capitalize()

    @property
    def described(self) -> str:
        """Its label, with what its unit measures."""
        return f"{self.label} {_MEASURES.get(self.unit, '')}"

    @property
    def figure(self) -> Decimal:
        return self.number or Decimal(0)

    def __str__(self) -> str:
        return f"{self.text} {self.unit}".strip()


def is_record(done: Done) -> bool:
    return done.result.lstrip().startswith(("{", "["))


def values_in(done: Done) -> list[Value]:
    """A record's fields, or a sentence's figures, names and codes. What only repeats the call is left out."""
    text = done.result[:_MOST_CHARACTERS]
    try:
        found = list(_fields(json_repair.loads(text), "", done) if is_record(done) else _mentions(text, done))
    except (RecursionError, ValueError):  # nested without end
        return []
    given = {str(value).casefold() for value in done.call.arguments.values() if isinstance(value, str)}
    usual = [value for value in found if abs(value.figure.adjusted()) <= _MOST_DIGITS]
    return [value for value in usual if value.text.casefold() not in given][:_MOST_VALUES]


def _fields(item: Any, key: str, done: Done) -> Iterator[Value]:
    if isinstance(item, dict):
        for name, inner in item.items():
            yield from _fields(inner, name, done)
    elif isinstance(item, list):
        # Of several matches, none is the one that was meant.
        yield from _fields(item[0], key, done) if len(item) == 1 else ()
    elif item is not None and len(text := str(item)) <= _LONGEST:
        label, found = " ".join(words(key)), figures(text)
        rest = text[found[0].end :].strip() if len(found) == 1 and found[0].start == 0 else "?"
        is_amount = type(item) in (int, float) or not (_UNCLEAR.search(text) or re.search(r"^0\d|\d[eE]", text))
        if (
            is_amount
            and not is_id(key, {})
            and rest != "?"
            and (not rest or (found[0].unit and rest == found[0].after))
        ):
            unit = found[0].unit or UNIT_OF.get("".join(words(key)[-1:]), "")
            yield Value(label, f"{found[0].value:f}"[:_LONGEST], done, found[0].value, unit)
        else:
            yield Value(label, text, done)


def _mentions(text: str, done: Done) -> Iterator[Value]:
    def label(start: int) -> str:
        lead = re.split(r"[,;(\n]|\.\s|\d", text[max(0, start - 60) : start])[-1]
        return " ".join([word for word in words(lead) if word not in FILLER and word not in UNIT_OF][-3:])

    own = values_text([done.call])
    echoes = {given.value for given in figures(own)}
    without_codes = _NAMED.sub(lambda found: "_" * len(found[0]) if re.search(r"\d", found[0]) else found[0], text)
    for figure in figures(_UNCLEAR.sub(lambda found: "_" * len(found[0]), without_codes)):
        if figure.unit or not (figure.value in echoes or figure.after.istitle()):  # "15 April" is a date
            named = f"{label(figure.start)} {_MEASURES.get(figure.unit, '' if figure.unit else figure.after)}"
            yield Value(named.strip(), f"{figure.value:f}", done, figure.value, figure.unit)
    yield from (Value(label(name.start()), name[0], done) for name in _NAMED.finditer(text) if name[0] not in own)


def meanings(text: str) -> frozenset[str]:
    """Its stems, and the name of each group of like words that it has one of."""
    return stems(text) | {name for name, group in _SAME.items() if stems(text) & group}


def is_about(relevance: Relevance, value: Value, wanted: str) -> bool:
    label = value.described
    return bool(meanings(label) & meanings(wanted)) or relevance.alike([label], [attribute(wanted)]) >= _ALIKE


def best(relevance: Relevance, values: list[Value], wanted: str, request: str = "") -> Value | None:
    """The value whose label is most like what is wanted. Where that leaves a doubt, the request has a say."""

    def fit(numbered: tuple[int, Value]) -> float:
        place, value = numbered
        own = stems(values_text([value.source.call]))
        asked = " ".join(word for word in words(wanted) if word not in FILLER and stem(word) not in own) or wanted
        label = meanings(value.described)
        shared = len(label & meanings(asked)) + 0.2 * bool(label & stems(request) - own - stems(asked))
        shared += 0.5 * bool(label & meanings(attribute(wanted)))
        return shared + relevance.alike([value.label], [asked]) - 0.04 * place

    return max(enumerate(values), key=fit, default=(0, None))[1]
