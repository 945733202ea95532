"""Measuring what the gate weighs."""

import math
from dataclasses import replace
from functools import lru_cache

from crews.calling.evidence import Checked
from crews.calling.figures import in_digits
from crews.calling.gate import Signals
from crews.calling.parts import PLAIN, values_text
from crews.calling.relevance import is_search, leaves, vocabulary
from crews.calling.turn import Turn
from crews.calling.words import stems
from crews.models.chat import Call, Chat, Message, Tool
from crews.models.engine import Engine

_NEUTRAL = "Tell me something interesting."
_MOST_ODDS = 7.0
_MOST_QUOTED = 3

Eagerness = dict[str, float]


def signals(turn: Turn, candidate: Checked, kin: list[Call], focus: str) -> Signals:
    """Those that do not depend on the model. `kin` are all the calls that were proposed together."""
    tool, text = turn.tools[candidate.call.name], focus or turn.english
    said = f"{turn.ask} {in_digits(text)}".lower().replace(",", "")
    given = {value for value in leaves(candidate.call.arguments) if _spelling(value) in said}
    if given and not focus:
        text = turn.topic  # it may be a follow-up: "and in Lima?"
    kin = [*kin, *(done.call for done in turn.done if done.call.name in turn.tools)]
    covered = stems(" ".join([values_text(kin), *tool.examples])).union(
        *(vocabulary(turn.tools[c.name]) for c in kin)
    )
    asked = stems(in_digits(text)) - PLAIN
    # A call that needs no value from the request, or will ask for one, is not held to quote any.
    is_excused = bool(candidate.missing) or not tool.parameters["required"] or bool(turn.done)
    return replace(
        _of_tool(turn, tool, text),
        coverage=(len(asked & covered) + 0.5) / (len(asked) + 1),
        quoted=min(max(len(given), is_excused), _MOST_QUOTED) / _MOST_QUOTED,
    )


def at_best(turn: Turn, tool: Tool, focus: str, eager: Eagerness) -> Signals:
    """The signals if the proposal turned out as well as it could. Where even these fail, none is needed."""
    most = sum(
        _MOST_QUOTED if field.get("type") in ("array", "object") else 1
        for field in tool.parameters["properties"].values()
    )
    quoted = min(max(most, 1), _MOST_QUOTED) / _MOST_QUOTED
    return replace(_of_tool(turn, tool, focus or turn.topic), quoted=quoted, doubt=0.0, **eager)


def _of_tool(turn: Turn, tool: Tool, text: str) -> Signals:
    name = stems(tool.name) - PLAIN or stems(tool.name)
    named = 1.0 if is_search(tool) else len(name & stems(text)) / (len(name) or 1)
    return Signals(similarity=turn.relevance.of(tool, text), coverage=1.0, named=named, quoted=1.0)


def _spelling(value: object) -> str:
    return str(value).lower().replace(",", "").lstrip("-").removesuffix(".0")


def eagerness(engine: Engine, chat: Chat) -> Eagerness:
    """How much the model wants to call, and how much more than for small talk. Empty if the engine can't tell."""
    neutral = _neutral_odds(engine, chat.system, _Tools(chat.tools))
    odds = None if neutral is None else _odds(engine, chat)
    if odds is None or neutral is None:
        return {}
    return {"odds": _clipped(odds), "lift": _clipped(odds - neutral)}


def _clipped(odds: float) -> float:
    return max(-_MOST_ODDS, min(_MOST_ODDS, odds))


class _Tools(tuple[Tool, ...]):
    """Tools as a cache key."""

    def __hash__(self) -> int:
        return hash(tuple(tool.name for tool in self))


@lru_cache(maxsize=64)
def _neutral_odds(engine: Engine, system: str, tools: _Tools) -> float | None:
    return _odds(engine, Chat(system, (Message("user", _NEUTRAL),), tools))


def _odds(engine: Engine, chat: Chat) -> float | None:
    logprob = engine.call_logprob(chat)
    return None if logprob is None else logprob - math.log(max(-math.expm1(logprob), 1e-6))
