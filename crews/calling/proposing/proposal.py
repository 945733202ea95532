"""Having the model fill in calls. Only real tools, with valid arguments, come out."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from rapidfuzz import fuzz, process

from crews.calling.english.figures import figures, in_digits
from crews.calling.english.words import words
from crews.calling.evidence.kinds import is_composed
from crews.calling.loops import Loops
from crews.calling.proposing.long_numbers import StandIns
from crews.calling.proposing.parsing import complete_calls, parse_calls, unfinished_call
from crews.calling.relevance import fields
from crews.calling.schemas import call_schema, mend, mistake
from crews.models.chat import Call, Chat, Message, Schema, Tool
from crews.models.engine import GREEDY, Calls, Engine

MOST_CALLS = 12
_MOST_INVENTED = 8  # words or numbers in a row that are nowhere in the conversation
_ITEM = re.compile(r"\w+(?:\.\w+)*")
_CALL_LENGTH, _COMPOSED_LENGTH = 350, 3000  # characters in one call, besides what it may copy from the conversation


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
    insisted: Callable[[Tool], Collection[str]],
    most: int,
    is_hopeless: Callable[[list[Call]], bool],
    after: tuple[Call, ...] = (),
) -> Proposal:
    """Force calls to these tools. An engine that ignores the shape gets one turn to repair its reply.

    `insisted` names the optional arguments of a tool that the model has to write.
    """
    shape = Calls(call_schema({tool.name: _requiring(tool.parameters, insisted(tool)) for tool in tools}), most, after)
    for _ in range(2):
        text, cut = _reply(engine, chat, shape, tools, is_hopeless)
        calls, problem = _valid(complete_calls(text) if cut else parse_calls(text), tools)
        if calls and not problem:
            return Proposal(calls[:most])
        if cut:
            return _cut_short(text, tools)
        problem = problem or "it wrote no call"
        names = ", ".join(tool.name for tool in tools)
        repair = Message("user", f"That is not a valid call ({problem}). Write only the call, to one of: {names}.")
        chat = replace(chat, messages=(*chat.messages, Message("assistant", text[:300] or "?"), repair))
    return Proposal([], problem)


def _cut_short(text: str, tools: list[Tool]) -> Proposal:
    """It must not be mended into a call that nobody meant. One that lacks a required value is kept, to ask for it."""
    begun = unfinished_call(text)
    if not begun or not (tool := next((tool for tool in tools if tool.name == begun.name), None)):
        return Proposal([], "it did not finish writing the call")
    known, written = tool.parameters["properties"], list(begun.arguments.items())
    whole = {name: value for name, value in written[:-1] if name in known and not mistake(value, known[name])}
    if whole.keys() >= set(tool.parameters["required"]):
        return Proposal([], f"it did not finish writing {written[-1][0][:60] if written else 'the call'}")
    return Proposal([Call(tool.name, whole)])


def _requiring(schema: Schema, names: Collection[str]) -> Schema:
    return schema | {"required": [name for name in schema["properties"] if name in schema["required"] or name in names]}


def _reply(
    engine: Engine, chat: Chat, shape: Calls, tools: list[Tool], is_hopeless: Callable[[list[Call]], bool]
) -> tuple[str, bool]:
    """The reply, and whether it was cut short. It is ended as soon as it repeats itself or only invents."""
    stand_ins = StandIns(chat)
    chat, shape = stand_ins.chat, replace(shape, after=stand_ins.shortened(shape.after))
    said = " ".join(message.content for message in chat.messages)
    known = set(_ITEM.findall(f"{said} {shape.schema}".lower()))
    writes = any(is_composed(*field) for tool in tools for field in fields(tool.parameters))
    longest = (_COMPOSED_LENGTH if writes else _CALL_LENGTH) + len(said)
    text, loops = "", Loops(chat)

    def watch(piece: str) -> None:
        nonlocal text
        text += piece
        calls = complete_calls(stand_ins.restored(text)) if "}" in piece else []
        if loops.ends(text) or (calls and (calls[-1] in calls[:-1] or is_hopeless(_valid(calls, tools)[0]))):
            raise _Enough
        current = text.rpartition('"arguments"')[2]
        latest = _ITEM.findall(current[-400:].lower())[-_MOST_INVENTED:]
        # Numbers in words may come back in digits, so a request that has many is given the benefit of the doubt.
        is_inventing = len(latest) == _MOST_INVENTED and not known.intersection(latest) and not has_numbers
        if (is_inventing and not writes) or len(current) > longest or len(text) > longest * shape.most:
            raise _Enough

    has_numbers = len(figures(in_digits(said[-4000:]))) >= _MOST_INVENTED
    try:
        reply = engine.generate(chat, shape, GREEDY, watch)
    except _Enough:
        return stand_ins.restored(text), True
    return stand_ins.restored(reply.text), reply.cut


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
