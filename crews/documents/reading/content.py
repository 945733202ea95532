"""What a reader makes of a file: blocks of text that know their place, and tables."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time
from statistics import median_high

from crews.database import whole_characters
from crews.errors import UsageError

MOST_CHARACTERS = 20_000_000
MOST_ROWS = 200_000
MOST_CELLS = 20_000_000  # with the empty ones
_LONGEST_HEADING = 160  # characters
_HEADER_WITHIN = 30  # rows
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0\xad\u200b\ufeff]")  # the first is a terminal's colour code


class Unreadable(UsageError):
    """The message says why, and follows the file's name."""


@dataclass(frozen=True)
class Block:
    text: str
    unit: str  # "line", "page", "paragraph", "row", or a sheet's "Sales, row"
    number: int
    heading: str = ""
    is_row: bool = False


@dataclass(frozen=True)
class Table:
    name: str  # of its sheet or section
    unit: str
    columns: list[str]
    rows: list[list[str]]
    numbers: list[int]  # each row's place
    plain_numbers: bool = False  # the format stores numbers itself, so a point is a decimal point


@dataclass
class Content:
    blocks: list[Block] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    notice: str = ""  # what was left out, or is in doubt
    heading: str = ""  # of the text that is added next
    _bare: bool = False  # the last block is a heading with nothing under it yet
    _size: int = 0  # characters

    def add(self, text: str, unit: str, number: int, term: str = "") -> None:
        """`term` is what the text defines."""
        if squeezed(text):
            self._keep(Block(text, unit, number, ": ".join(filter(None, [self.heading, term]))[:_LONGEST_HEADING]))

    def add_heading(self, text: str, unit: str, number: int) -> None:
        text, self.heading, self._bare = squeezed(text), "", False
        self.add(text, unit, number)
        self.heading = text[:_LONGEST_HEADING]
        self._bare = bool(text) and text == self.heading  # one that was cut stays as text too

    def add_table(self, rows: Iterable[tuple[int, Sequence[object]]], unit: str, plain_numbers: bool = False) -> None:
        """Numbered rows. Those above the header, such as a title, are kept as text."""
        filled = _filled(rows)
        top = _header_row([cells for _, cells in filled[:_HEADER_WITHIN]])
        header = filled[top][1] if filled else []
        body = [(number, cells) for number, cells in filled[top:] if cells != header]  # it may be on each page
        for number, cells in filled[:top] if body else filled:
            self.add("; ".join(filter(None, cells)), unit, number)
        if not body:
            return
        used = sorted({index for _, cells in filled[top:] for index, cell in enumerate(cells) if cell})
        check_size(len(used) * len(body), MOST_CELLS, "cells in a table")
        if not plain_numbers and (long := [number for number, cells in body if any(cells[len(header) :])]):
            self.notice = f"{unit} {long[0]} has more cells than the header, so its values may be in the wrong columns"
        names, *values = [[row[i] if i < len(row) else "" for i in used] for row in (header, *(c for _, c in body))]
        columns = [name or f"column {index + 1}" for index, name in enumerate(names)]
        table = Table(self.heading, unit, columns, values, [number for number, _ in body], plain_numbers)
        self.tables.append(table)
        for number, cells in zip(table.numbers, values, strict=True):
            self._keep(Block(row_text(columns, cells), unit, number, self.heading[:_LONGEST_HEADING], is_row=True))

    def _keep(self, block: Block) -> None:
        if self._bare:  # it now stands over this block, and need not be text of its own
            self.blocks.pop()
        self._bare, self._size = False, self._size + len(block.text)
        check_size(self._size, MOST_CHARACTERS, "characters")  # as it grows: a long header repeats in every row
        self.blocks.append(block)


def check_size(size: int, most: int, of_what: str) -> None:
    if size > most:
        raise Unreadable(f"it has over {most:,} {of_what}. Split it")


def row_text(columns: Sequence[str], cells: Sequence[str]) -> str:
    return "; ".join(f"{column}: {cell}" for column, cell in zip(columns, cells, strict=True) if cell)


def squeezed(text: str) -> str:
    """On one line, with nothing invisible, and fit to store."""
    return " ".join(_INVISIBLE.sub("", whole_characters(text)).split())


def _filled(rows: Iterable[tuple[int, Sequence[object]]]) -> list[tuple[int, list[str]]]:
    filled, seen = [], 0
    for number, row in rows:
        if any(cells := ["" if value is None else _cell(value) for value in row]):
            filled.append((number, cells))
        seen += len(cells) or 1
        check_size(len(filled), MOST_ROWS, "rows in a table")
        check_size(seen, MOST_CELLS, "cells in a table")
    return filled


def _header_row(rows: list[list[str]]) -> int:
    """The first that is mostly filled, and reaches as far right as most rows do."""
    filled = [[index for index, cell in enumerate(row) if cell] for row in rows]
    widest, reach = max(map(len, filled), default=0), median_high([row[-1] for row in filled] or [0])
    return next((number for number, row in enumerate(filled) if len(row) > widest * 0.6 and row[-1] >= reach), 0)


def _cell(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, float):
        value = f"{value:.15g}"  # as a spreadsheet shows it
    return squeezed(str(value))
