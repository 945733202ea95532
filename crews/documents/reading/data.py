"""CSV and JSON, with their row and line numbers."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from crews.documents.reading.content import Content, Unreadable, squeezed

_JSON_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?|[-+.\w]+|\n')
_MOST_COLUMNS = 200  # records with more are no table
_LONGEST_NAME = 300  # characters of the keys above a value, which every value below them repeats


def read_csv(text: str, content: Content) -> None:
    def rows(part: str, delimiter: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(part), delimiter=delimiter, skipinitialspace=True)

    def regularity(delimiter: str) -> float:
        """The share of the rows that have the usual number of cells."""
        widths = Counter(len(row) for row in rows(text[:20_000], delimiter) if row)
        return max((count / widths.total() for width, count in widths.items() if width > 1), default=0)

    def numbered(delimiter: str) -> Iterator[tuple[int, list[str]]]:
        number, row = 0, list[str]()
        try:
            for number, row in enumerate(rows(f"{text}\n\n", delimiter), 1):
                yield number, row
        except csv.Error:
            raise Unreadable(f"row {number + 1} has an unclosed quote, or too long a cell. Mend it") from None
        if row:  # the empty line at the end went into a cell, and so did every row since the quote
            raise Unreadable(f"row {number} has an unclosed quote. Mend it")

    # csv.Sniffer gives up on a title above the header.
    content.add_table(numbered(max("\t;,|", key=regularity)), "row")


def read_json(text: str, content: Content) -> None:
    """Each value is named by the keys above it. A list of records is a table."""
    lines = _value_lines(text)

    def walk(item: Any, name: str) -> None:
        is_listing = isinstance(item, list) and len(item) > 1 and all(isinstance(record, dict) for record in item)
        records = [_distinct(_leaves(record, "")) for record in item] if is_listing else []
        columns = list(dict.fromkeys(key for record in records for key in record))
        if 0 < len(columns) <= _MOST_COLUMNS:
            rows = [(min([next(lines) for _ in r], default=0), [*map(r.get, columns)]) for r in records]
            content.heading = squeezed(name)
            content.add_table([(0, columns), *rows], "line", plain_numbers=True)
            content.heading = ""
        elif isinstance(item, dict | list):
            for key, inner in item.items() if isinstance(item, dict) else (("", inner) for inner in item):
                walk(inner, _named(name, key))
        else:
            content.add(" ".join(f"{name.replace('_', ' ')}: {item}".lstrip(": ").split()), "line", next(lines))

    walk(json.loads(text, parse_float=str, parse_int=str, object_pairs_hook=_distinct), "")


def _value_lines(text: str) -> Iterator[int]:
    """The parser keeps no positions, but it keeps the values' order."""
    line = 1
    for token in _JSON_TOKEN.finditer(text):
        line += token[0].count("\n")
        if token[0] != "\n" and not token[1]:
            yield line


def _distinct(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """A key that comes again is numbered, so that it does not replace the first."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        while key in found:
            key = f"{key} ({len(found) + 1})"
        found[key] = value
    return found


def _leaves(item: Any, name: str) -> Iterator[tuple[str, Any]]:
    if isinstance(item, dict | list):
        for key, inner in item.items() if isinstance(item, dict) else enumerate(item, 1):
            yield from _leaves(inner, _named(name, key))
    else:
        yield name, item


def _named(above: str, key: object) -> str:
    return f"{above[-_LONGEST_NAME:]} {key}".strip()
