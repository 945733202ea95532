"""How well a tool fits a request, by meaning and by wording. No language model is involved."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from crews.calling.english.figures import in_digits
from crews.calling.english.intent import CHANGES
from crews.calling.english.words import clauses, spelled, stem, stems, words
from crews.models.chat import Schema, Tool
from crews.models.embedder import Embedder

_NOT_FOR = re.compile(r"\b(?:Not for|Not to be used|Do not use|Don't use|Never use)\b[^.]*\.?")
_KINDS = {
    r"\b[\w.+-]{1,64}@[\w.-]+\w": "an email address",
    r"\bhttps?://\S+": "a URL",
    r"\b\d{4}-\d\d-\d\d\b": "a date",
    r"\b\d\d?:\d\d\b": "a time",
    r"\b\d{3}-\d{4}\b": "a phone number",
    r"(?<!\S)[\w./~-]{0,200}(?:[a-z]{3}/[\w-]{3,}[\w./-]*|\w\.(?:txt|md|csv|json|ya?ml|ini|log|pdf|py))\b": "a file",
}
_NOUNS = stems("order text email share post schedule message log record file place request roll water heat call leave")
_READS = stems("find search read lookup look fetch track return retrieve calculate compute query show") | {
    "get",
    "check",
}
_DETERMINERS = {"a", "an", "the", "more", "some", "another"}
_REPORTS = re.compile(r"(?:status|price|balance|info|details|availability|history|count)$")
_UNDOING = re.compile(
    r"^\W*(?:please )?(?:(?:turn|switch) off|cancel|delete|remove|stop|skip|void|disable|undo|pause)\b", re.I
)
_UNDOES = re.compile(
    r"\b(?:off|cancel|delet|remov|stop|skip|void|disabl|undo|paus|clear|refund|toggl|control|manag|updat|action)", re.I
)
_QUERY = stems("query question search keywords")


def purpose(tool: Tool) -> str:
    """The tool's name and description, less what it says that it is not for."""
    return f"{' '.join(words(tool.name))}. {_NOT_FOR.sub('', tool.description)}"


def fields(schema: Schema) -> Iterator[tuple[str, Schema]]:
    for name, field in schema.get("properties", {}).items():
        yield name, field
        yield from fields(field.get("items", field))


def field_text(name: str, field: Schema) -> str:
    return f"{name} {field.get('description', '')} {field.get('items', field).get('enum', '')}"


def vocabulary(tool: Tool) -> frozenset[str]:
    return stems(" ".join([purpose(tool), *(field_text(*field) for field in fields(tool.parameters))]))


def leaves(value: Any) -> list[Any]:
    if isinstance(value, dict | list):
        return [leaf for item in (value.values() if isinstance(value, dict) else value) for leaf in leaves(item)]
    return [value]


def is_ruled_out(tool: Tool, text: str) -> bool:
    """The text has a word from the tool's "Not for", and none from its purpose. Or it undoes what the tool does."""
    if _UNDOING.search(text) and not _UNDOES.search(f"{purpose(tool)} {tool.parameters['properties']}"):
        return True
    asked = stems(text)
    excluded = stems(" ".join(_NOT_FOR.findall(tool.description))) - vocabulary(tool)
    return bool(asked & excluded) and not asked & stems(purpose(tool))


def acts(tool: Tool) -> bool:
    """It changes something, to judge by the verbs in its name and at the start of its description."""
    name, opening = [stem(word) for word in words(tool.name)], [stem(word) for word in words(tool.description[:60])]
    is_sum = "add" in (*name, *opening[:1]) and stems(tool.description) & stems("numbers integers sum")
    if _READS & {*opening[:1]} or name[:1] == ["list"] or _REPORTS.search(tool.name.lower()) or is_sum:
        return False
    if verb := next((word for word in name if word in _READS | (CHANGES - _NOUNS)), None):
        # Later in a name, a verb may well be a noun: library_copies. Then the description decides.
        return verb not in _READS and (verb == name[0] or not opening or opening[0] in CHANGES)
    # "Order a product" is a command, and "Order details" is none.
    if {*name[:1]} & CHANGES:
        return bool({*opening[:1]} & {*CHANGES, "run"})
    return bool({*opening[:1]} & (CHANGES if {*opening[1:2]} & _DETERMINERS else CHANGES - _NOUNS))


def computes(tool: Tool) -> bool:
    """It works on figures that it is given, and knows none of its own."""
    required = tool.parameters["required"]
    return required in (["expression"], ["numbers"]) or (required == ["code"] and "python" in stems(purpose(tool)))


def is_search(tool: Tool) -> bool:
    """A search serves any topic, so its description resembles no request."""
    required = tool.parameters["required"]
    return len(required) == 1 and bool(stems(required[0]) & _QUERY)


@lru_cache(maxsize=8192)
def _typed(text: str) -> str:
    """A value's kind says something of the tool. Its spelling says nothing, yet would dominate the vector."""
    text = in_digits(text[:2000])
    for pattern, kind in _KINDS.items():
        text = re.sub(pattern, kind, text)
    return re.sub(r"\d[\d,.]*\d|\d", "5", spelled(text))


def _unnamed(text: str) -> str:
    """Two requests of one kind differ mostly in their names."""
    return re.sub(r"(?:,| in| for| and| or)? (?!I\b)[A-ZÀ-Þ][\w-]+| in [a-z]+(?=\W*$)", "", _typed(text))


class Relevance:
    def __init__(self, embedder: Embedder | None) -> None:
        self._embedder = embedder

    def alike(self, these: Sequence[str], those: Sequence[str]) -> float:
        """The similarity of the closest pair. With no embedder, shared words stand in for meaning."""
        if not these or not those:
            return 0.0
        if self._embedder:
            return float(np.max(self._embedder.embed(these) @ self._embedder.embed(those).T))
        pairs = ((stems(this), stems(that)) for this in these for that in those)
        return max(0.8 * math.sqrt(len(a & b) / (min(len(a), len(b)) or 1)) for a, b in pairs)

    def of(self, tool: Tool, text: str) -> float:
        arguments = ", ".join(
            " ".join(words(f"{name} {field.get('enum', '')}")[:12]) for name, field in fields(tool.parameters)
        )
        described = [purpose(tool), f"{purpose(tool)} {arguments}", " ".join(words(tool.name))]
        return max(
            self.alike([*map(_typed, [text, *clauses(text)])], [*map(_typed, described)]), self.shown(tool, text)
        )

    def shown(self, tool: Tool, text: str) -> float:
        """How like one of the tool's examples the text is."""
        if not tool.examples:
            return 0.0
        return self.alike([*map(_unnamed, [text, *clauses(text)])], [*map(_unnamed, tool.examples)])

    def ranked(self, tools: Sequence[Tool], text: str) -> list[tuple[float, Tool]]:
        return sorted(((self.of(tool, text), tool) for tool in tools), key=lambda pair: -pair[0])
