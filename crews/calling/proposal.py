"""Having the model fill in calls. Only real tools, with valid arguments, come out."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from rapidfuzz import fuzz, process

from crews.calling import trace
from crews.calling.evidence import is_composed
from crews.calling.figures import UNIT_OF
from crews.calling.parsing import complete_calls, parse_calls
from crews.calling.relevance import field_text, fields, purpose
from crews.calling.schemas import call_schema, mend, mistake
from crews.calling.words import stems, words
from crews.models.chat import Call, Chat, Message, Schema, Tool
from crews.models.engine import GREEDY, Calls, Engine

MOST_CALLS = 12
_SWITCHING = stems("include enable return")
_IN_UNITS = re.compile(rf"\bin (?:{'|'.join(re.escape(unit) for unit in UNIT_OF if len(unit) > 1)})\b", re.I)
_CALL_LENGTH, _COMPOSED_LENGTH = (
    350,
    3000,
)  # characters in one call, besides what it may copy from the conversation


@dataclass(frozen=True)
class Proposal:
    calls: list[Call]
    problem: str = ""  # why there are no calls


class _Enough(Exception):
    """The rest of the reply could not change the outcome."""


def propose(
    engine: Engine,
    chat: Chat,
    tools: list[Tool],
    ask: str,
    most: int,
    is_hopeless: Callable[[list[Call]], bool],
    after: tuple[Call, ...] = (),
) -> Proposal:
    """Force calls to these tools. An engine that ignores the shape gets one turn to repair its reply."""
    shape = Calls(call_schema({tool.name: _with_cues(tool, ask) for tool in tools}), most, after)
    # Only composed text can be longer than what it is copied from. Anything else that long is a loop.
    writes = any(is_composed(*field) for tool in tools for field in fields(tool.parameters))
    longest = (_COMPOSED_LENGTH if writes else _CALL_LENGTH) + sum(len(m.content) for m in chat.messages[-6:])
    problem = ""
    for _ in range(2):
        pieces: list[str] = []

        def watch(piece: str, pieces: list[str] = pieces) -> None:
            pieces.append(piece)
            text = "".join(pieces)
            calls = complete_calls(text) if "}" in piece else []
            if calls and (calls[-1] in calls[:-1] or is_hopeless(_valid(calls, tools)[0])):
                raise _Enough
            if len(text) - max(0, text.rfind('"arguments"')) > longest or len(text) > longest * most:
                raise _Enough

        try:
            reply = engine.generate(chat, shape, GREEDY, watch)
            text, cut = reply.text, reply.cut
        except _Enough:
            text, cut = "".join(pieces), True
        # What was cut short must not be mended into a call that nobody meant.
        calls, problem = _valid(complete_calls(text) if cut else parse_calls(text), tools)
        if calls and not problem:
            return Proposal(calls[:most])
        if cut:
            return Proposal([], problem="it did not finish writing the call")
        problem = problem or "it wrote no call"
        repair = (
            f"That is not a valid call ({problem}). Write only the call, to one of: {', '.join(t.name for t in tools)}."
        )
        chat = replace(
            chat, messages=(*chat.messages, Message("assistant", text[:300] or "?"), Message("user", repair))
        )
    return Proposal([], problem=problem)


def _valid(calls: list[Call], tools: list[Tool]) -> tuple[list[Call], str]:
    by_name = {tool.name: tool for tool in tools}
    valid: list[Call] = []
    for call in calls:
        # "weather tool" and "Weather" mean weather; "weather_alerts" does not.
        spelled = process.extractOne(call.name.partition(" ")[0], list(by_name), scorer=fuzz.ratio,
                                     processor=lambda name: "".join(words(name)), score_cutoff=100)  # fmt: skip
        tool = by_name.get(call.name) or (by_name[spelled[0]] if spelled else None)
        if not tool:
            return valid, f"there is no tool {call.name[:60]!r}"
        mended = Call(tool.name, mend(call.arguments, tool.parameters))
        if problem := mistake(mended.arguments, tool.parameters):
            return valid, problem
        if mended not in valid:
            valid.append(mended)
    return valid, ""


def _with_cues(tool: Tool, ask: str) -> Schema:
    """Require the optional arguments that the request speaks of: small models skip them."""
    schema = tool.parameters
    if not trace.is_on("cues"):
        return schema
    texts = {name: stems(field_text(name, field)) for name, field in schema["properties"].items()}

    def is_cued(name: str) -> bool:
        others = stems(purpose(tool)).union(*(text for other, text in texts.items() if other != name))
        field = schema["properties"][name]
        choices = stems(str(field.get("items", field).get("enum", "")))
        is_named = field.get("type") == "boolean" and stems(name) - _SWITCHING <= stems(ask)
        wants_unit = "unit" in stems(name) and _IN_UNITS.search(ask)
        return bool((texts[name] - others | choices) & stems(ask) or is_named or wants_unit)

    return schema | {"required": [name for name in texts if name in schema["required"] or is_cued(name)]}
