"""The documents that LangChain's loaders give. LangChain itself is not imported."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, Protocol

from crews.documents.reading.content import Content, Unreadable, squeezed

_FIELD = re.compile(r"^([^:\n]*): (.*(?:\n(?![^:\n]*: ).*)*)", re.M)  # CSVLoader writes "column: value"


class Loaded(Protocol):
    page_content: str
    metadata: dict[Any, Any]


def by_source(documents: Iterable[Loaded]) -> dict[str, list[Loaded]]:
    found = defaultdict(list)
    for part in documents:
        found[squeezed(str(part.metadata.get("source") or f"text-{digest(part.page_content)[:8]}"))].append(part)
    return found


def read_loaded(parts: Sequence[Loaded]) -> Content:
    """One source's parts. Loaders count pages and rows from 0."""
    content, records = Content(), []
    for number, part in enumerate(parts, 1):
        text, row, page = part.page_content, part.metadata.get("row"), part.metadata.get("page")
        if isinstance(row, int) and _FIELD.match(text):
            records.append((row + 2, dict(_FIELD.findall(text))))
        elif isinstance(page, int):
            content.add(text, "page", page + 1)
        else:
            content.add(text, "part" if len(parts) > 1 else "line", number)  # a splitter keeps no line numbers
    columns = list(dict.fromkeys(name for _, cells in records for name in cells))
    content.add_table(chain([(1, columns)], ((n, [*map(cells.get, columns)]) for n, cells in records)), "row")
    if not content.blocks:
        raise Unreadable("it has no text")
    return content


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
