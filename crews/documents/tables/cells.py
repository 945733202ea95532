"""A column's cells as numbers or dates. The whole column decides how they are spelled, never one cell."""

import re
import unicodedata
from datetime import date, datetime
from decimal import Decimal
from functools import cached_property

from dateutil import parser

from crews.documents.reading.content import Table

_BLANK = {"", "-", "–", "—", "n/a", "na", "#n/a", "null", "none", "nan"}
_CURRENCY = re.compile(r"[$€£¥₹₽%]|\b(?:USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|PLN|SEK)\b")
_POINT = re.compile(r"-?(?:[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}|\d+|(?=\.\d))(?:\.\d+)?(?:[eE][-+]?\d{1,2})?")
_COMMA = re.compile(r"-?(?:[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,\d+)?(?:[eE][-+]?\d{1,2})?")
# What a number may have that adds nothing. Between digits, only a gap before thousands is: "1 2" is not 12.
_IDLE = re.compile(r"^\+|(?<!\d)\s|\s(?!\d)|[\s'’](?=\d{3}(?!\d))|^'")
_MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-zA-Z]{0,6}"
_DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{1,4}\b|(?:\d\d?\w{0,2}[ -])?" + _MONTH + r"\.?[ -](?:\d\d?\w{0,2},? )?\d{2,4}\b"
)
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.]\d")
_SAMPLE = 200
_LONGEST_NUMBER = 60  # characters; sums of these stay exact


class Unclear(Exception):
    """Only the user can settle it. The message asks."""


class Column:
    def __init__(self, table: Table, index: int) -> None:
        self.table, self.name = table, table.columns[index]
        self.cells = [row[index] for row in table.rows]
        self._filled = [cell for cell in dict.fromkeys(self.cells) if cell.lower() not in _BLANK]

    @cached_property
    def kind(self) -> str:
        sample = self._filled[:_SAMPLE]
        if sum(bool(_DATE.match(cell)) for cell in sample) > len(sample) / 2:
            return "date"
        numbers = [_POINT.fullmatch(text) or _COMMA.fullmatch(text) for text in map(_bare, sample)]
        return "number" if sum(map(bool, numbers)) >= max(1, len(sample) / 2) else "text"

    def units(self, rows: list[int]) -> set[str]:
        return {unit for cell in {self.cells[row] for row in rows} for unit in _CURRENCY.findall(cell)}

    @cached_property
    def numbers(self) -> list[Decimal | None]:
        """None for a blank cell."""
        bare = {cell: _bare(cell) for cell in self._filled}
        not_point, not_comma = ([c for c in bare if not form.fullmatch(bare[c])] for form in (_POINT, _COMMA))
        if not_point and not_comma:
            raise self._unclear(min(not_point, not_comma, key=len)[0], "is not a number like the others")
        marked = [cell for cell in bare if re.search("[.,]", bare[cell])]
        if marked and not (not_point or not_comma or self.table.plain_numbers or self._has_point(marked[0])):
            raise self._unclear(marked[0], "could have decimals or thousands")
        marks = str.maketrans(",", ".", ".") if not_point else str.maketrans("", "", ",")
        values = {cell: Decimal(text.translate(marks)) for cell, text in bare.items()}
        return [values.get(cell) for cell in self.cells]

    @cached_property
    def dates(self) -> list[date | None]:
        pairs = {cell: (int(m[1]), int(m[2])) for cell in self._filled if (m := _YEAR_LAST.match(cell))}
        day_first, month_first = (any(pair[side] > 12 for pair in pairs.values()) for side in (0, 1))
        if day_first == month_first and (unsure := [cell for cell, (a, b) in pairs.items() if a != b]):
            raise self._unclear(unsure[0], "could have the day or the month first", "as 2024-03-09")
        values = {}
        for cell in self._filled:
            try:
                values[cell] = parser.parse(
                    cell, default=datetime(1, 1, 1), dayfirst=day_first and cell in pairs, ignoretz=True
                ).date()
            except (ValueError, ArithmeticError):
                raise self._unclear(cell, "is not a date", "as 2024-03-09") from None
        return [values.get(cell) for cell in self.cells]

    @staticmethod
    def _has_point(cell: str) -> bool:
        """Where these currencies are at home, "1,250" is over a thousand."""
        return cell[0] in "$£"

    def _unclear(self, cell: str, problem: str, form: str = "as 1234.50") -> Unclear:
        place = f"{self.table.unit} {self.table.numbers[self.cells.index(cell)]}"
        return Unclear(f'{self.name} in {place} is "{cell[:80]}", which {problem}. Write it {form}, and ask again.')


def _bare(cell: str) -> str:
    """With no currency or spaces, and its sign in front: accounts write (5) or 5- for -5."""
    text = _IDLE.sub("", _CURRENCY.sub("", unicodedata.normalize("NFKC", cell)).strip()).replace("−", "-")
    return re.sub(r"^\((.+)\)$|^(.+)-$", r"-\1\2", text) if len(text) <= _LONGEST_NUMBER else ""
