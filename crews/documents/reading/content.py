"""What a reader makes of a file: blocks of text that know their place, and tables."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time
from statistics import median_high

from crews.errors import UsageError

MOST_ROWS = 200_000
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
    notice: str = ""  # what was left out
    heading: str = ""  # of the text that is added next
    _bare: Block | None = None  # a heading with nothing under it yet

    def add(self, text: str, unit: str, number: int, term: str = "") -> None:
        """`term` is what the text defines."""
        if text.strip():
            self._keep(Block(text, unit, number, ": ".join(filter(None, [self.heading, term]))))

    def add_heading(self, text: str, unit: str, number: int) -> None:
        self.heading, self._bare = squeezed(text), None
        if self.heading:
            self.blocks.append(block := Block(self.heading, unit, number))
            self._bare = block

    def add_table(self, rows: Iterable[tuple[int, Sequence[object]]], unit: str, plain_numbers: bool = False) -> None:
        """Numbered rows. Those above the header, such as a title, are kept as text."""
        filled = []
        for number, row in rows:
            if any(cells := [_cell(value) for value in row]):
                filled.append((number, cells))
            if len(filled) > MOST_ROWS:
                raise Unreadable(f"it has a table of over {MOST_ROWS:,} rows. Split it")
        top = _header_row([cells for _, cells in filled[:_HEADER_WITHIN]])
        body = filled[top + 1 :]
        for number, cells in filled[:top] if body else filled:
            self.add("; ".join(filter(None, cells)), unit, number)
        if not body:
            return
        header = filled[top][1]
        body = [(number, cells) for number, cells in body if cells != header]  # it may be repeated on each page
        used = sorted({index for _, cells in filled[top:] for index, cell in enumerate(cells) if cell})
        names, *values = [[row[i] if i < len(row) else "" for i in used] for row in (header, *(c for _, c in body))]
        columns = [name or f"column {index + 1}" for index, name in enumerate(names)]
        table = Table(self.heading, unit, columns, values, [number for number, _ in body], plain_numbers)
        self.tables.append(table)
        for number, cells in zip(table.numbers, values, strict=True):
            self._keep(Block(row_text(columns, cells), unit, number, self.heading, is_row=True))

    def _keep(self, block: Block) -> None:
        if self._bare:  # it now stands over this block, and need not be text of its own
            self.blocks.pop()
        self._bare = None
        self.blocks.append(block)


def row_text(columns: Sequence[str], cells: Sequence[str]) -> str:
    return "; ".join(f"{column}: {cell}" for column, cell in zip(columns, cells, strict=True) if cell)


def squeezed(text: str) -> str:
    """On one line, and with no half of a surrogate pair, which SQLite would refuse."""
    return " ".join(_INVISIBLE.sub("", text.encode(errors="replace").decode()).split())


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
    return "" if value is None else squeezed(str(value))
