"""Which parts of a request the calls have dealt with, and which are still open."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from crews.calling.evidence import is_composed
from crews.calling.figures import figures, in_digits, readings
from crews.calling.relevance import leaves, vocabulary
from crews.calling.turn import Turn
from crews.calling.words import clauses, names, stems
from crews.models.chat import Call, Tool

# Words that ask for a result and say nothing more about it.
PLAIN = stems(
    """answer result value information details report say calculate compute work figure fetch retrieve check tool call
    return provide short brief plain clear simple sentence line text one question request user exact correct together
    equal number go come make see take next finally after last first second finish start"""
)
_RESULT = re.compile(
    r"\b(?:the|that|this) (?:result|answer|outcome)\b|\b(?:that|this|the previous) (?:total|sum|amount|number)\b"
    r"|\b(?:to|from|by) (?:that|it)\b(?! \w+ing)",
    re.I,
)
_PRONOUN = re.compile(r"\b(?:it|them|that|those)\b", re.I)


@dataclass(frozen=True)
class Part:
    text: str
    calls: list[Call]  # those made for it
    loose: frozenset[str]  # stems that no call or result accounts for
    has_values: bool  # it has names or numbers that no call used


def values_text(calls: Sequence[Call]) -> str:
    return " ; ".join(str(value) for call in calls for value in leaves(call.arguments))


def home(turn: Turn, call: Call, texts: list[str]) -> int:
    """The index of the clause that a call answers."""
    if len(texts) == 1:
        return 0
    values = values_text([call])
    numbers = {abs(figure.value) for figure in figures(values)}

    def fit(text: str) -> float:
        quoted = len(stems(values) & stems(text)) + len(numbers & {abs(number) for number in readings(text)})
        tool = turn.tools.get(call.name)
        return min(quoted, 2) * 0.2 + (turn.relevance.of(tool, text) if tool else 0)

    return max(range(len(texts)), key=lambda index: fit(texts[index]))


def waits_for_result(turn: Turn, call: Call, tool: Tool) -> bool:
    """The call's clause speaks of an earlier one's outcome, so its values can't be known yet."""
    texts = clauses(turn.english)
    index = home(turn, call, texts)
    writes = any(is_composed(name, tool.parameters["properties"][name]) for name in call.arguments)
    return index > 0 and bool(_RESULT.search(texts[index]) or (writes and _PRONOUN.search(texts[index])))


def parts(turn: Turn) -> list[Part]:
    texts = clauses(turn.english)
    calls = [done.call for done in turn.done]
    homes = [home(turn, call, texts) for call in calls]
    values = values_text(calls)
    used = {abs(figure.value) for figure in figures(values)}
    told = stems(values).union(*(stems(done.result) for done in turn.done if hasattr(done.result, "source")))
    tools = [turn.tools[call.name] for call in calls if call.name in turn.tools]
    covered = PLAIN.union(told, *map(vocabulary, tools), *(stems(" ".join(tool.examples)) for tool in tools))
    found = []
    for index, text in enumerate(texts):
        digits = in_digits(text)
        spare = [
            f for f in figures(digits) if not {abs(n) for n in readings(digits[f.start : f.end + 12])} & used
        ]
        unnamed = [
            name for name in names(text) if not stems(name) <= covered and not _is_code_for(name, values)
        ]
        loose = stems(re.sub(r"\d", " ", digits)) - covered - stems(" ".join(set(names(text)) - set(unnamed)))
        here = [call for call, at in zip(calls, homes, strict=True) if at == index]
        found.append(Part(text, here, loose, bool(spare or unnamed)))
    return found


def _is_code_for(name: str, values: str) -> bool:
    return any(code[0] == name[0] for code in re.findall(r"\b[A-Z]{2,5}\b", values))
