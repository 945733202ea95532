"""Measuring what the gate weighs."""

import math
import re
from dataclasses import replace
from functools import lru_cache

from crews.calling.deciding.gate import Signals
from crews.calling.deciding.gist import gist
from crews.calling.english.figures import in_digits
from crews.calling.english.intent import deed, need, only_asks
from crews.calling.english.words import clauses, stems, words
from crews.calling.evidence.arguments import Checked
from crews.calling.parts import PLAIN, values_text
from crews.calling.relevance import acts, is_search, leaves, purpose, vocabulary
from crews.calling.turn import Turn
from crews.models.chat import Call, Chat, Message, Tool
from crews.models.engine import Engine

_NEUTRAL = "Tell me something interesting."
_MOST_ODDS = 7.0
_MOST_WORDS = 80
_TERSE_WORDS, _USUAL_TERSE = 8, 0.33
_SAME_DEED = 0.55  # similarity of a command's verb and a word of the tool's
# A search serves any topic, so its wording says little. These are the least that it is credited with.
_SEARCH = Signals(similarity=0.24, coverage=1.0, named=0.8, terse=0.5)
_WANTED_SEARCH = replace(_SEARCH, similarity=0.4, terse=0.6)
_POINTED_AT = Signals(similarity=0.5, coverage=1.0, named=1.0)
_RESEARCH = re.compile(
    r"\b(?:research|search|look (?:up|into|for)|investigate|gather|find out|latest|recent|news)\b", re.I
)

Eagerness = dict[str, float]


def signals(turn: Turn, candidate: Checked, kin: list[Call], focus: str) -> Signals:
    """Those that do not depend on the model. `kin` are all the calls that were proposed together."""
    tool, text = turn.tools[candidate.call.name], focus or turn.english
    given = {value for value in leaves(candidate.call.arguments) if not isinstance(value, bool)}
    if not focus and any(stems(str(value)) & stems(text) or str(value) in turn.ask for value in given):
        text = turn.topic  # it may be a follow-up: "and in Lima?"
    kin = [*kin, *(done.call for done in turn.done if done.call.name in turn.tools)]
    covered = stems(" ".join([values_text(kin), *tool.examples])).union(*(vocabulary(turn.tools[c.name]) for c in kin))
    asked = stems(in_digits(text)) - PLAIN
    return replace(
        _of_tool(turn, tool, text),
        coverage=(len(asked & covered) + 0.5) / (len(asked) + 1),
        complete=float(not candidate.missing),
    )


def at_best(turn: Turn, tool: Tool, focus: str, eager: Eagerness) -> Signals:
    """The signals if the proposal turned out as well as it could. Where even these fail, none is needed."""
    return replace(_of_tool(turn, tool, focus or turn.topic), **eager)


def _of_tool(turn: Turn, tool: Tool, text: str) -> Signals:
    name = [word for word in words(tool.name) if stems(word) - PLAIN] or words(tool.name)
    said = [word for word in dict.fromkeys(words(text)) if stems(word)][:_MOST_WORDS]
    closeness = [1.0 if stems(word) & stems(text) else turn.relevance.alike([word], said) for word in name]
    named = sum(closeness) / (len(closeness) or 1)
    least = Signals(0.0, 1.0, 0.0)
    if is_search(tool):
        least = _WANTED_SEARCH if 1.0 in closeness or _RESEARCH.search(text) else _SEARCH
    elif not acts(tool) and _is_pointed_at(tool, text):
        least = _POINTED_AT
    texts = clauses(text)
    needed = max(-1.0, min(1.0, max(need(turn.embedder, part) for part in texts)))
    terse = max(least.terse, 1 / (1 + min(len(vocabulary(tool)) / _TERSE_WORDS, 2.5)))
    ranked = [
        turn.relevance.ranked(list(turn.tools.values()), part)[0][0] - turn.relevance.of(tool, part) for part in texts
    ]
    seen = replace(
        least,
        similarity=max(least.similarity, turn.relevance.of(tool, text)),
        # Examples show how a tool is asked for, in other words than its name.
        named=max(least.named, named, turn.relevance.shown(tool, text)),
        terse=terse if least is _WANTED_SEARCH else _USUAL_TERSE + (terse - _USUAL_TERSE) * (needed + 1) / 2,
        need=needed,
        lead=0.0 if is_search(tool) else -min(ranked),
        agrees=_agreement(turn, tool, texts),
    )
    return replace(seen, meant=seen.similarity, head=seen.named)


def _is_pointed_at(tool: Tool, text: str) -> bool:
    """The text has the very thing that the tool reads, whatever it asks about it: "order W-71", or a file's path."""
    taken = stems(" ".join(tool.parameters["required"]))
    labels = stems(" ".join(re.findall(r"\b(\w+) #?[A-Za-z]{1,4}-?\d{2,}\b", text)))
    has_path = "path" in taken and "read" in words(tool.name) and re.search(r"\w/\w+\.\w{2,4}\b", text)
    return len(tool.parameters["required"]) == 1 and bool(labels & (taken | stems(tool.description)) or has_path)


def with_gist(turn: Turn, seen: Signals, tool: Tool, text: str) -> Signals:
    """The signals after a short model turn, which is spent only where the others leave doubt."""
    if not (said := gist(turn.engine, text)):
        return seen
    described = purpose(tool)
    seen = replace(seen, doing=float(not said.tells or said.verb in described))
    if is_search(tool):
        return seen
    head = [said.verb, *(word for word in said.subject if stems(word) - PLAIN)][-1]
    head = said.verb if said.verb in words(tool.name)[1:] else head  # "order paper" names place_order
    own = [word for word in words(described) if stems(word)][:_MOST_WORDS]
    return replace(
        seen,
        meant=max(
            seen.similarity,
            turn.relevance.alike([str(said)], [described, " ".join(words(tool.name)), tool.description]),
        ),
        head=max(
            turn.relevance.shown(tool, text),
            1.0 if stems(head) & stems(described) else turn.relevance.alike([head], own),
        ),
    )


def _agreement(turn: Turn, tool: Tool, texts: list[str]) -> float:
    verbs = [verb for text in texts if (verb := deed(text))]
    if not acts(tool):
        return float(len(verbs) < len(texts) or bool(stems(" ".join(verbs)) & stems(tool.name)))
    if not verbs:
        return float(not all(map(only_asks, texts)))
    return min(1.0, turn.relevance.alike(verbs, words(purpose(tool))[:_MOST_WORDS]) / _SAME_DEED)


def eagerness(engine: Engine, chat: Chat, wanted: set[str]) -> Eagerness:
    """How much the model wants to call, and how much more than for small talk. Empty if the engine can't tell."""
    neutral = _neutral_odds(engine, chat.system, _Tools(chat.tools)) if "lift" in wanted else None
    odds = _odds(engine, chat) if wanted & {"odds", "lift"} else None
    if odds is None:
        return {}
    return {"odds": _clipped(odds)} | ({} if neutral is None else {"lift": _clipped(odds - neutral)})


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
