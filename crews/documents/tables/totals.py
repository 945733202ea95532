"""A typed query, run over every row of a table. The answer says what was computed, and over which rows."""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Context, Decimal, localcontext
from statistics import median_high
from typing import Literal

from crews.documents.answer import Answer
from crews.documents.passages import Citation, span
from crews.documents.reading.content import Table, row_text
from crews.documents.tables.cells import Column, Unclear

Operation = Literal["count", "distinct", "total", "average", "highest", "lowest", "list"]
_MOST_SHOWN = 20
_TOTAL = re.compile(r"\b(?:grand |sub-? ?)?(?:totals?|sum)\b:?", re.I)
_EXACT = Context(prec=400)


@dataclass(frozen=True)
class Filter:
    text: str  # such as "region is North"
    holds: Callable[[int], bool]  # of a row's index


@dataclass
class Query:
    operation: Operation
    column: Column | None = None
    filters: list[Filter] = field(default_factory=list)
    group: Column | None = None
    pick: Literal["highest", "lowest", ""] = ""  # one of the groups


def without_totals(table: Table) -> Table:
    """A table's own "Total" rows would count everything twice."""
    usual = median_high(row.count("") for row in table.rows) if table.rows else 0

    def is_total(row: list[str]) -> bool:
        label = next(filter(None, row), "")
        return bool(_TOTAL.fullmatch(label) or (_TOTAL.search(label) and row.count("") > usual))

    kept = [index for index, row in enumerate(table.rows) if not is_total(row)]
    if len(kept) == len(table.rows) > 2 and not table.rows[-1][0] and _ends_with_its_sum(table):
        kept.pop()
    return replace(table, rows=[table.rows[i] for i in kept], numbers=[table.numbers[i] for i in kept])


def _ends_with_its_sum(table: Table) -> bool:
    for column in (Column(table, index) for index, cell in enumerate(table.rows[-1]) if cell):
        with suppress(Unclear):
            *above, last = column.numbers
            if last and abs(sum(filter(None, above), Decimal(0)) - last) < Decimal("0.005"):
                return True
    return False


def run(query: Query, table: Table, source: str) -> Answer:
    rows = [row for row in range(len(table.rows)) if all(test.holds(row) for test in query.filters)]
    where = f" where {' and '.join(test.text for test in query.filters)}" if query.filters else ""
    scope = f"{len(rows):,} of {len(table.rows):,} rows{where}" if where else f"all {len(rows):,} rows"
    column, cited = query.column, rows
    with localcontext(_EXACT):
        if not rows and query.operation not in ("count", "distinct"):
            text = f"There is no row{where}."
        elif query.group:
            text = f"{_by_group(query, query.group, rows)} ({scope})."
        elif column is None:
            text = f"{len(rows):,} ({scope})."
        elif query.operation in ("list", "distinct"):
            values = list(dict.fromkeys(filter(None, (column.cells[row] for row in rows))))
            lead = (
                f"{len(values):,}, counting each {column.name} once" if query.operation == "distinct" else column.name
            )
            text = f"{lead}: {_some(values) or 'empty'} ({scope})."
        else:
            value = _compute(query, rows)
            text = f"The {query.operation} {column.name} is {_written(value, column, rows)} ({scope}"
            blank = sum(column.numbers[row] is None for row in rows)
            text += f"; {blank:,} left blank)." if blank else ")."
            if query.operation in ("highest", "lowest"):
                cited = [row for row in rows if column.numbers[row] == value]
                text += f" {_some([row_text(table.columns, table.rows[row]) for row in cited], ' | ')}"
    return Answer(text, (_citation(table, source, cited),), "table")


def _compute(query: Query, rows: list[int]) -> Decimal | None:
    if (column := query.column) is None:
        return Decimal(len(rows))
    if query.operation == "distinct":
        return Decimal(len({column.cells[row] for row in rows} - {""}))
    if len(units := column.units(rows)) > 1:
        raise Unclear(f"{column.name} mixes {' and '.join(sorted(units))}. Convert it to one unit, and ask again.")
    values = [value for row in rows if (value := column.numbers[row]) is not None]
    if not values or query.operation in ("highest", "lowest"):
        return (max if query.operation == "highest" else min)(values, default=None)
    total = sum(values, Decimal(0))
    if query.operation != "average":
        return total
    return round(total / len(values), max(2, -int(total.as_tuple().exponent)))


def _by_group(query: Query, group: Column, rows: list[int]) -> str:
    members = defaultdict(list)
    for row in rows:
        members[group.cells[row].casefold()].append(row)
    results = [(value, rows) for rows in members.values() if (value := _compute(query, rows)) is not None]
    results.sort(key=lambda pair: pair[0], reverse=query.pick != "lowest")
    results = [pair for pair in results if not query.pick or pair[0] == results[0][0]]
    shown = [f"{group.cells[rows[0]] or '(blank)'}: {_written(value, query.column, rows)}" for value, rows in results]
    what = f"{query.operation} {query.column.name}" if query.column else "count"
    return f"The {query.pick} {what} by {group.name}: {_some(shown, '; ')}".replace("The  ", "The ", 1)


def _written(value: Decimal | None, column: Column | None, rows: list[int]) -> str:
    if value is None:
        return "not given"
    unit = min(column.units(rows), default="") if column else ""
    return f"{unit}{value:,f}" if len(unit) == 1 and unit != "%" else f"{value:,f} {unit}".strip()


def _some(items: list[str], between: str = ", ") -> str:
    more = len(items) - _MOST_SHOWN
    return between.join(items[:_MOST_SHOWN]) + (f", and {more:,} more" if more > 0 else "")


def _citation(table: Table, source: str, rows: list[int]) -> Citation:
    if 0 < len(rows) <= 5:
        numbers = ", ".join(str(table.numbers[row]) for row in rows)
        quote = row_text(table.columns, table.rows[rows[0]]) if len(rows) == 1 else ""
        return Citation(source, f"{table.unit}{'s' * (len(rows) > 1)} {numbers}", quote)
    return Citation(source, span(f"{table.unit} {table.numbers[0]}", f"{table.unit} {table.numbers[-1]}"), "")
