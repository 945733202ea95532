"""The conditions in a question about a table. Each value comes from the question, and is checked against the table."""

import calendar
import operator
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

from crews.calling.english.figures import figures
from crews.calling.english.words import FILLER
from crews.documents.tables.cells import Column, Unclear
from crews.documents.tables.totals import Filter
from crews.documents.tables.wording import Wording, key

_NUMBER = r"-?\d[\d,]*(?:\.\d+)?"
_COMPARISONS: dict[str, tuple[str, Callable[[Any, Any], bool]]] = {
    "at least": ("at least|no less than|>=|since", operator.ge),
    "at most": ("at most|no more than|up to|<=|until", operator.le),
    "over": ("over|above|(?:more|greater|higher|larger|older) than|exceeds?|exceeding|>|after", operator.gt),
    "under": ("under|below|(?:less|fewer|lower|smaller|younger) than|<|before", operator.lt),
}
_COMPARE = "|".join(words for words, _ in _COMPARISONS.values())
_MONTHS = {n.lower(): i for names in (calendar.month_abbr, calendar.month_name) for i, n in enumerate(names) if i}
_MONTH = "|".join(_MONTHS)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = rf"\d{{4}}-\d\d-\d\d|(?:{_DAY} )?(?:{_MONTH})(?: {_DAY})?(?: \d{{4}})?|(?:19|20)\d\d"
_TRUTH = {"yes": True, "true": True, "y": True, "no": False, "false": False, "n": False}


def value_filters(wording: Wording, partly: bool = False) -> list[Filter]:
    """Words that are a cell's whole text; or, `partly`, one word of it, as "Ana" is of "Ana Ruiz"."""
    cells: dict[tuple[str, ...], dict[Column, set[str]]] = {}
    for column in (column for column in wording.columns if column.kind == "text"):
        for cell in set(column.cells):
            for found in [(word,) for word in key(cell)] if partly else [key(cell)]:
                cells.setdefault(found, {}).setdefault(column, set()).add(cell)
    found_at: dict[int, dict[Column, set[str]]] = {}
    for start, end in wording.runs():
        text = " ".join(wording.words[start:end])
        # "A" may be a grade and "IN" a state, but only when written so.
        is_filler = set(text.lower().split()) <= FILLER and (partly or not start or text.islower() or text == "I")
        if key(text) in cells and not is_filler:
            found_at[start] = cells[key(text)]
            wording.strike(start, end)
    chosen: dict[tuple[Column, bool], set[str]] = {}
    last: tuple[Column, bool] | None = None
    for start, having in sorted(found_at.items()):
        column = wording.column_for(start, list(having), wording.words[start])
        is_not = wording.is_negated(start)
        if last and last[0] is column and not is_not:  # a list, as in "not North or West"
            for index in range(max(start - 3, 0), start):
                wording.free[index] &= wording.words[index] != "or"
        else:
            last = (column, is_not)
        chosen.setdefault(last, set()).update(having[column])
    return [_among(column, values, is_not) for (column, is_not), values in chosen.items()]


def _among(column: Column, values: set[str], is_not: bool) -> Filter:
    shown = " or ".join(sorted(values)[:5]) + (" or the like" if len(values) > 5 else "")
    return Filter(f"{column.name} is {'not ' * is_not}{shown}", lambda row: (column.cells[row] in values) != is_not)


def truth_filters(wording: Wording) -> Iterator[Filter]:
    """ "Paid" and "not paid", for a column of yes and no."""
    for place, column in list(wording.named.items()):
        if (values := set(column.cells) - {""}) and all(value.lower() in _TRUTH for value in values):
            del wording.named[place]
            yes = {value for value in values if _TRUTH[value.lower()]}
            yield _among(column, yes or {"yes"}, wording.is_negated(place))


def number_filters(wording: Wording, measures: list[Column]) -> Iterator[Filter]:
    numeric = [column for column in wording.columns if column.kind == "number"]
    for place, match in (
        wording.take(rf"between ({_NUMBER}) and ({_NUMBER})|({_COMPARE}) ({_NUMBER})") if numeric else ()
    ):
        column = wording.column_for(
            place, [c for c in numeric if c in (*measures, *wording.named.values())] or numeric, match[0]
        )
        bounds = [(match[3], match[4])] if match[3] else [("at least", match[1]), ("at most", match[2])]
        yield from (_compared(column, words, figures(number)[0].value) for words, number in bounds)
    for index in wording.left():  # "order 1042", or "2024" where there is a column for the year
        beside = [at for at in (index - 1, index - 2) if wording.named.get(at) in numeric]
        years = [c for c in numeric if key(c.name) == ("year",) and re.fullmatch(r"\d{4}", wording.words[index])]
        if re.fullmatch(_NUMBER, wording.words[index]) and (beside or years):
            wording.free[index] = False
            yield _compared(
                years[0] if years else wording.named.pop(beside[0]), "", figures(wording.words[index])[0].value
            )


def _comparison(words: str) -> tuple[str, Callable[[Any, Any], bool]]:
    found = ((f"{name} ", test) for name, (forms, test) in _COMPARISONS.items() if re.fullmatch(forms, words))
    return next(found, ("", operator.eq))


def _compared(column: Column, words: str, bound: Decimal) -> Filter:
    name, test = _comparison(words)
    return Filter(
        f"{column.name} is {name}{bound}", lambda row: (n := column.numbers[row]) is not None and test(n, bound)
    )


def date_filters(wording: Wording) -> Iterator[Filter]:
    dated = [column for column in wording.columns if column.kind == "date"]
    pattern = (
        rf"(?:between|from) ({_DATE}) (?:and|to) ({_DATE})|(in|on|during|for|of|before|after|since|until) ({_DATE})"
    )
    for place, match in wording.take(pattern) if dated else ():
        column = wording.column_for(place, dated, match[0])
        bounds = [(match[3], match[4])] if match[3] else [("since", match[1]), ("until", match[2])]
        year = _parts(bounds[-1][1]).get("year")  # "from March to May 2024"
        yield from (_dated(column, words, text, year) for words, text in bounds)


def _parts(text: str) -> dict[str, int]:
    if re.fullmatch(r"\d+-\d+-\d+", text):
        return dict(zip(("year", "month", "day"), map(int, text.split("-")), strict=True))
    found = {"year": re.findall(r"\d{4}", text), "month": [_MONTHS[w] for w in text.split() if w in _MONTHS]}
    found["day"] = re.findall(r"\b\d\d?(?!\d)", text)
    return {name: int(values[0]) for name, values in found.items() if values}


def _dated(column: Column, words: str, text: str, year: int | None) -> Filter:
    parts = ({"year": year} if year else {}) | _parts(text)
    if "year" not in parts and len(years := sorted({day.year for day in column.dates if day})) > 1:
        raise Unclear(f"{column.name} runs from {years[0]} to {years[-1]}. {text.title()} of which year?")
    name, test = _comparison(words)

    def holds(row: int) -> bool:
        return bool(day := column.dates[row]) and test([getattr(day, part) for part in parts], [*parts.values()])

    return Filter(f"{column.name} is {words if name else 'on' if 'day' in parts else 'in'} {text.title()}", holds)
