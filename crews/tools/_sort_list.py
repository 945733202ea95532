"""Putting a list in order, which small models cannot do in their heads."""

import re
from decimal import Decimal
from typing import Literal

from anyascii import anyascii

from crews.calling.english.figures import figures
from crews.calling.result import Result
from crews.errors import ToolError

MAX_ITEMS = 10_000


def sort_list(items: list[float | str], by: Literal["text", "last name", "number"], descending: bool = False) -> Result:
    if not 0 < len(items) <= MAX_ITEMS:
        raise ToolError(f"Could not sort that: give from 1 to {MAX_ITEMS:,} items.")
    texts = [item if isinstance(item, str) else f"{Decimal(str(item)).normalize():f}" for item in items]
    by = "number" if all(re.fullmatch(r"[-+$€£\d.,% ]*\d[% ]*", item) for item in texts) else by
    if by == "number" and (lacking := [item for item in texts if not figures(item)]):
        raise ToolError(f"Could not sort that by number: {lacking[0][:60]!r} has none.")

    def key(item: str) -> tuple[Decimal, list[str]]:
        words = anyascii(item).casefold().split()
        number = figures(item)[-1].value if by == "number" else Decimal(0)
        return number, [*words[-1:], *words] if by == "last name" and "," not in item else words

    joint = "; " if any("," in item for item in texts) else ", "
    ordered = joint.join(sorted(texts, key=key, reverse=descending))
    return Result(f"Sorted by {by}{', descending' * descending}: {ordered}")
