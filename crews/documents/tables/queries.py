"""From a question to a query on a table. Every word must be accounted for, so no condition is silently dropped."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal

from crews.calling.english.words import stems
from crews.documents.answer import Answer
from crews.documents.reading.content import Table
from crews.documents.tables.cells import Column, Unclear
from crews.documents.tables.conditions import date_filters, number_filters, truth_filters, value_filters
from crews.documents.tables.totals import Filter, Operation, Query, run, without_totals
from crews.documents.tables.wording import Wording, tokens

_CUES = {
    "average": "average|mean|avg",
    "highest": "highest|largest|biggest|greatest|maximum|max|most expensive|(?<!at )most|top",
    "lowest": "lowest|smallest|minimum|min|least expensive|cheapest|(?<!at )least|fewest",
    "count": "how many|(?:total )?number of|count",
    "total": "total|totals|sum|add up|how much|altogether|combined",
}
_WANTS_ALL_ROWS = re.compile(rf"\b(?:{'|'.join(_CUES.values())}|median)\b", re.I)
_MONEY = stems("amount price cost total spend spent pay paid earn revenue sales salary value money expense fee worth")
# Words that choose no rows.
_NEUTRAL = _MONEY | stems(
    """row entry record item line table sheet spreadsheet file document data column csv xlsx json according list listed
    overall altogether whole different distinct unique work live make made buy bought sell sold get got place come
    belong contain calculate compute times dollars euros pounds"""
)
_NOT_A_MEASURE = re.compile(r"\b(?:id|no|nr|number|code|year|date|zip|postcode|phone)\b|#", re.I)
_SAME_THING = 0.5  # the similarity of "employees" to a table named "staff"


@dataclass(frozen=True)
class Attempt:
    matched: int  # the question's words that name the table, its columns or its values
    answer: Answer | None = None
    hint: str = ""  # why there is no answer


def wants_all_rows(question: str) -> bool:
    return bool(_WANTS_ALL_ROWS.search(question))


def states_it(question: str, rows: Sequence[str]) -> bool:
    """One row's cells have the question's very words, as a table of limits has "maximum load"."""
    cues, wanted = stems(" ".join(_WANTS_ALL_ROWS.findall(question))), stems(question)
    cells = (stems(re.sub(r"(^|; )[^:;]*: ", " ", row)) for row in rows)
    return bool(cues) and any(wanted <= words for words in cells)


def attempt(question: str, source: str, table: Table, alike: Callable[[str, str], float]) -> Attempt:
    table, file = without_totals(table), PurePath(source)
    if not table.rows:
        return Attempt(0)
    reading = _Reading(question, table, f"{file.stem} {table.name}", alike)
    try:
        query = reading.query()
        answer = run(query, table, source) if query else None
    except Unclear as unclear:
        if not reading.is_about_the_table():
            return Attempt(0)
        return Attempt(reading.matched, Answer(f"In {source}, {unclear}", status="needs_input"))
    hint = f"In {source}, no column or value matches {reading.unmatched}. It has: {', '.join(table.columns[:20])}."
    return Attempt(reading.matched, answer, hint if reading.matched and reading.unmatched else "")


class _Reading:
    def __init__(self, question: str, table: Table, name: str, alike: Callable[[str, str], float]) -> None:
        columns = [Column(table, index) for index in range(len(table.columns))]
        self._wording, self._name, self._alike = Wording(question, columns), " ".join(tokens(name)), alike
        numeric = [column for column in columns if column.kind == "number"]
        self._measures = [column for column in numeric if not _NOT_A_MEASURE.search(column.name.replace("_", " "))]
        self._question, self._cues, self._is_complete = question, set[str](), False
        self.matched, self.unmatched = 0, ""

    def is_about_the_table(self) -> bool:
        """Whether a doubt is worth putting to the user."""
        return self._is_complete or (wants_all_rows(self._question) and len(self._wording.left()) <= 3)

    def query(self) -> Query | None:
        wording = self._wording
        filters = self._filters()
        for index in wording.left():
            word = wording.words[index]
            is_counted = " ".join(wording.words[:index]).lower().endswith(("how many", "number of", "most", "fewest"))
            is_own = word.lower() in self._name.lower().split() or (stems(word) and stems(word) <= stems(self._name))
            if is_own or (is_counted and self._alike(word, self._name) >= _SAME_THING):
                wording.free[index], self.matched = False, self.matched + 1
            elif stems(word) and stems(word) <= _NEUTRAL:
                wording.free[index] = False
        self.matched += len(filters) + len(wording.named)
        self.unmatched = ", ".join(f'"{wording.words[index]}"' for index in wording.left())
        is_bare = not self.matched and not stems(self._question) & stems("spend spent row table spreadsheet")
        if self.unmatched or is_bare:
            return None
        self._is_complete = True
        return self._shaped(filters)

    def _filters(self) -> list[Filter]:
        wording = self._wording
        # A column may be called "total" or "count". Such a word is the operation unless another word is.
        cues = re.findall(_WANTS_ALL_ROWS, self._question)
        if len(cues) == 1:
            self._take_cues()
        wording.find_columns()
        filters = [*truth_filters(wording), *value_filters(wording), *date_filters(wording)]
        self._take_cues()
        wording.find_columns_by_part(stems(self._name))
        filters += number_filters(wording, self._measures)
        neutral = [i for i in wording.left() if stems(wording.words[i]) & (_NEUTRAL | stems(self._name))]
        for index in neutral:
            wording.free[index] = False
        filters += value_filters(wording, partly=True)
        for index in neutral:
            wording.free[index] = True
        return filters

    def _take_cues(self) -> None:
        self._cues |= {name for name, pattern in _CUES.items() if self._wording.has(pattern)}

    def _shaped(self, filters: list[Filter]) -> Query | None:
        wording, cues = self._wording, self._cues
        lead = {place: " ".join(wording.words[max(place - 1, 0) : place]).lower() for place in wording.named}
        grouped = [place for place in wording.named if lead[place] in ("by", "per", "each", "every")]
        group = wording.named.pop(grouped[0]) if grouped and cues else None
        numeric = list(dict.fromkeys(c for c in wording.named.values() if c.kind == "number"))
        others = list(dict.fromkeys(c for c in wording.named.values() if c.kind != "number"))
        if not cues:
            wanted = numeric + others
            return Query("list", wanted[0], filters) if len(wanted) == 1 and filters else None
        if len(numeric) > 1:  # in "the total price of orders", no one means the order ids
            numeric = [column for column in numeric if column in self._measures] or numeric
        if len(numeric) > 1 or len(others) > 1 or {"highest", "lowest"} <= cues:
            raise Unclear("I can work out one figure at a time. Which one do you want?")
        if cues & {"highest", "lowest"}:
            return self._extreme(numeric, others, filters, group)
        if cues == {"count"} and not numeric:
            is_counted = not others or any(
                lead[place] in ("many", "of", "different", "distinct", "unique") for place in wording.named
            )
            return Query("distinct" if others else "count", [*others, None][0], filters, group) if is_counted else None
        if cues == {"count"} and not any(lead[place] in ("many", "of") for place in wording.named):
            return None  # "how many orders have a discount?" is not the sum of the discounts
        if cues == {"count"} and numeric[0] not in self._measures:
            return Query("distinct", numeric[0], filters, group)
        if others or (cues == {"count", "average"} and not numeric):
            return None
        return Query("average" if "average" in cues else "total", self._measure(numeric), filters, group)

    def _extreme(
        self, numeric: list[Column], others: list[Column], filters: list[Filter], group: Column | None
    ) -> Query:
        pick: Literal["highest", "lowest"] = "highest" if "highest" in self._cues else "lowest"
        words = {word.lower() for word in self._wording.words}
        if others and numeric and numeric[0] not in self._measures and words & {"most", "fewest"}:
            return Query("distinct", numeric[0], filters, others[0], pick)  # the most orders, by their ids
        repeats = bool(others) and len(set(others[0].cells)) < len(others[0].cells)
        is_count = not numeric and not stems(self._question) & _MONEY - stems(self._name) and "expensive" not in words
        is_count = is_count and bool(words & {"most", "fewest"} or "count" in self._cues)
        # "Which region sold the most?" compares regions. "The highest price" compares rows.
        if repeats and (
            self._cues & {"average", "total", "count"}
            or (words & {"most", "least", "fewest"} and "expensive" not in words)
        ):
            operation: Operation = "count" if is_count else "average" if "average" in self._cues else "total"
            return Query(operation, None if is_count else self._measure(numeric), filters, others[0], pick)
        if is_count or (words & {"who", "whom"} and words & {"most", "least"}) or self._cues & {"average", "count"}:
            raise Unclear('which column should I group by? Ask, say, "which region has the highest total price?"')
        return Query(pick, self._measure(numeric), filters, group)

    def _measure(self, named: list[Column]) -> Column:
        monetary = [column for column in self._measures if stems(column.name) & _MONEY or column.units([0])]
        is_money = bool(stems(self._question) & _MONEY - {"total"}) or "how much" in self._question.lower()
        totals = [column for column in self._measures if stems(column.name) == {"total"}]
        choices = named or totals or (monetary if is_money and monetary else self._measures)
        if len(choices) == 1:
            return choices[0]
        listed = " or ".join(column.name for column in choices)
        raise Unclear(f"which column do you mean: {listed}?" if choices else "no column holds numbers to work with.")
