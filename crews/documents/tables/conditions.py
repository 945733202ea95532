"""The conditions in a question about a table. Each value comes from the question, and is checked against the table."""

import calendar
import operator
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

from anyascii import anyascii

from crews.calling.english.figures import figures
from crews.calling.english.words import FILLER, stem
from crews.documents.tables.cells import Column, Unclear
from crews.documents.tables.totals import Filter

_TOKEN = re.compile(r"\d{4}-\d\d-\d\d|(?:(?<!\w)-)?\d+(?:,\d{3})*(?:\.\d+)?(?![^\W_])|[^\W_]+|[<>]=?")
_NOT = r"(?:not|non|except|excluding|outside|without|other than|apart from)(?: (?:in|for|from|on|of|by|the|an?))* "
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
_IDLE = FILLER - {"not", "no", "or", "without", "than", "same", "other", "another"}
_LONGEST_VALUE = 8  # words


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(re.sub(r"n't\b", " not", re.sub(r"'s\b", "", anyascii(text))))


def key(text: str) -> tuple[str, ...]:
    """For comparing values: case, accents and plurals do not count."""
    return tuple(word.lower().removesuffix("s") if len(word) > 3 else word.lower() for word in tokens(text))


class Wording:
    """A question's words. Each is struck out once it is understood, so that none is silently ignored."""

    def __init__(self, question: str, columns: list[Column]) -> None:
        self.words, self.columns = tokens(question), columns
        self.free = [True] * len(self.words)
        self.named: dict[int, Column] = {}  # the columns that it names, by position

    def take(self, pattern: str) -> Iterator[tuple[int, re.Match[str]]]:
        text = " ".join(word.lower() if free else "|" for word, free in zip(self.words, self.free, strict=True))
        for match in re.finditer(rf"(?<!\S)(?:{pattern})(?!\S)", text):
            start, length = text[: match.start()].count(" "), match[0].count(" ") + 1
            self.free[start : start + length] = [False] * length
            yield start, match

    def has(self, pattern: str) -> bool:
        return bool(list(self.take(pattern)))

    def left(self) -> list[int]:
        return [i for i, word in enumerate(self.words) if self.free[i] and word.lower() not in _IDLE]

    def runs(self) -> Iterator[tuple[int, int]]:
        """The stretches of words that are still free, longest first."""
        for length in range(_LONGEST_VALUE, 0, -1):
            for start in range(len(self.words) - length + 1):
                if all(self.free[start : start + length]):
                    yield start, start + length

    def strike(self, start: int, end: int) -> None:
        self.free[start:end] = [False] * (end - start)

    def find_columns(self) -> None:
        by_name = {_stemmed(tokens(re.sub(r"\(.*\)", "", c.name)) or tokens(c.name)): c for c in self.columns}
        for start, end in self.runs():
            words = self.words[start:end]
            if (column := by_name.get(_stemmed(words))) and not {word.lower() for word in words} <= FILLER:
                self.named[start] = column
                self.strike(start, end)

    def find_columns_by_part(self, table: frozenset[str]) -> None:
        """As "price" is of "unit price". In the table's name, "orders" means its rows, but "order 7" an order id."""
        for index in self.left():
            if stem(self.words[index].lower()) in table and not "".join(self.words[index + 1 : index + 2]).isdigit():
                continue
            having = [c for c in self.columns if stem(self.words[index].lower()) in _stemmed(tokens(c.name))]
            if len(having) == 1:
                self.free[index] = False
                if having[0] not in self.named.values():
                    self.named[index] = having[0]

    def column_for(self, place: int, among: list[Column], what: str) -> Column:
        """The one that is named nearest, or else the only one."""
        end = place + what.count(" ")
        near = sorted((max(place - at, at - end), at) for at, column in self.named.items() if column in among)
        if near and (near[0][0] <= 3 or len(among) > 1):
            return self.named.pop(near[0][1])
        if len(among) == 1:
            return among[0]
        raise Unclear(f'which column is "{what}" about: {" or ".join(column.name for column in among)}?')

    def is_negated(self, place: int) -> bool:
        before = [word.lower() if free else "|" for word, free in zip(self.words[:place], self.free, strict=False)]
        if match := re.search(rf"\b{_NOT}$", " ".join([*before, ""])):
            self.strike(place - match[0].count(" "), place)
        return bool(match)


def _stemmed(words: list[str]) -> tuple[str, ...]:
    return tuple(stem(word.lower()) for word in words)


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
