"""Tables pass from tool to tool by name, so that the model never retypes their figures."""

import re
import threading
import zlib
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from crews.calling.english.words import stems
from crews.errors import ToolError

MAX_TABLES = 64
MAX_CELLS = 100_000
NAME = re.compile(r"\btable\d+\b")
_lock = threading.Lock()
_kept: OrderedDict[str, "Table"] = OrderedDict()
_NUMBERS = range(10_000, 100_000)  # a model that has seen no table makes up "table1", which must not exist


@dataclass(frozen=True)
class Table:
    """Columns of figures along one axis. None is a gap."""

    title: str
    labels: Sequence[date | str | float]  # one for each row
    columns: Mapping[str, Sequence[float | None]]
    unit: str = ""

    def __post_init__(self) -> None:
        if not self.columns or any(len(column) != len(self.labels) for column in self.columns.values()):
            raise ToolError("A table needs at least one column, and each column one figure for each label.")
        if len(self.labels) * len(self.columns) > MAX_CELLS:
            raise ToolError(f"A table holds at most {MAX_CELLS:,} figures.")


def keep(table: Table) -> str:
    """Keep a table in memory, and give the name to put in the tool's result. The oldest tables make room.

    The name comes from the contents, so one from an earlier process finds the same figures or none.
    """
    contents = _contents(table)
    number = zlib.crc32(contents)
    with _lock:
        while (name := f"table{_NUMBERS[number % len(_NUMBERS)]}") in _kept and _contents(_kept[name]) != contents:
            number += 1
        _kept[name] = table
        _kept.move_to_end(name)
        if len(_kept) > MAX_TABLES:
            _kept.popitem(last=False)
    return name


def _contents(table: Table) -> bytes:
    columns = {name: list(column) for name, column in table.columns.items()}
    return repr((table.title, list(table.labels), columns, table.unit)).encode()


def find(name: str) -> Table:
    """The table of that name, or else the newest whose title has all of these words."""
    named = NAME.search(name.lower().replace("table ", "table"))
    with _lock:
        titled = (table for table in reversed(_kept.values()) if stems(name) and stems(name) <= stems(table.title))
        table = _kept.get(named[0]) if named else next(titled, None)
    if table is None:
        raise ToolError(f"there is no table {name[:60]!r}. Get the figures first, then use the name in that result.")
    return table
