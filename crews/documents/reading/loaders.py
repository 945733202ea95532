"""The documents that LangChain's loaders give. LangChain itself is not imported."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, Protocol

from crews.documents.reading.content import Content, squeezed


class Loaded(Protocol):
    page_content: str
    metadata: dict[Any, Any]


def read_loaded(documents: Iterable[Loaded]) -> dict[str, Content]:
    """Those of one source are one document. Loaders count pages and rows from 0."""
    contents: dict[str, Content] = {}
    records: dict[str, list[tuple[int, dict[str, str]]]] = defaultdict(list)
    for document in documents:
        text, about = document.page_content, document.metadata
        source = squeezed(str(about.get("source") or f"text-{digest(text)[:8]}"))
        content = contents.setdefault(source, Content())
        if isinstance(about.get("row"), int) and re.match(r"[^:\n]*: ", text):  # CSVLoader's "column: value" lines
            records[source].append(
                (about["row"] + 2, dict(re.findall(r"^([^:\n]*): (.*(?:\n(?![^:\n]*: ).*)*)", text, re.M)))
            )
        elif isinstance(about.get("page"), int):
            content.add(text, "page", about["page"] + 1)
        else:
            content.add(text, "line", 1)
    for source, rows in records.items():
        columns = list(dict.fromkeys(name for _, cells in rows for name in cells))
        contents[source].add_table([(1, columns), *((n, [cells.get(c) for c in columns]) for n, cells in rows)], "row")
    return contents


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
