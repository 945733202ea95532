"""Call, ask, or use no tool."""

import math
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache

from crews.calling import trace
from crews.calling.evidence import Checked
from crews.calling.gate import Signals, weights_for
from crews.calling.parts import PLAIN, Part, home, parts, values_text, waits_for_result
from crews.calling.prompts import call_chat
from crews.calling.proposal import MOST_CALLS, propose
from crews.calling.relevance import is_ruled_out, is_search, leaves, vocabulary
from crews.calling.turn import Turn
from crews.calling.words import clauses, stems
from crews.errors import UsageError
from crews.models.chat import Call, Chat, Message, Tool
from crews.models.engine import Engine

_SHORTLIST = 4  # tools for the whole request, and one more for each clause
_HOPELESS = 0.08  # similarity
_WORTH_A_LOOK = 0.3  # similarity of an open clause and a tool that has not been used for it
_MOST_LOOKS = 3
_NEUTRAL = "Tell me something interesting."


@dataclass(frozen=True)
class Decision:
    """All empty: no tool applies."""

    calls: list[Call] = field(default_factory=list)
    lacking: Checked | None = None  # a fitting call that needs a value from the user
    problem: str = ""  # a tool fits, but the model could not write a valid call


def decide(turn: Turn) -> Decision:
    request = turn.request
    if request.choice == "required":
        if request.only and request.only not in turn.tools:
            raise UsageError(f"There is no tool {request.only!r}. The tools: {', '.join(turn.tools)}.")
        return _attempt(turn, [turn.tools[request.only]] if request.only else _shortlist(turn), forced=True)
    if not turn.done:
        return _with_suppliers(turn, _shortlist(turn), "")
    looks = [(part, tools) for part in parts(turn) if (tools := _tools_for(turn, part))]
    waiting = Decision()
    for part, tools in looks[:_MOST_LOOKS]:
        decision = _with_suppliers(turn, tools, part.text)
        if decision.calls:
            return decision
        # Only an untouched tool is worth a question; one that has run already has what the user gave.
        if decision.lacking and not waiting.lacking and not part.calls:
            waiting = decision
    return waiting


def _shortlist(turn: Turn) -> list[Tool]:
    tools = list(turn.tools.values())
    ranked = [tool for _, tool in turn.relevance.ranked(tools, f"{turn.before} {turn.english}".strip())]
    if not trace.is_on("shortlist"):
        return ranked
    best = [turn.relevance.ranked(tools, text)[0][1] for text in clauses(turn.english)]
    return [tool for rank, tool in enumerate(ranked) if rank < _SHORTLIST or tool in best]


def _tools_for(turn: Turn, part: Part) -> list[Tool]:
    """The tools that might still do something for a clause. They come from the request, never from a result."""
    if part.calls and not part.loose and not part.has_values:
        return []
    used = {call.name for call in part.calls}
    used_anywhere = {done.call.name for done in turn.done}

    def is_open(similarity: float, tool: Tool) -> bool:
        if tool.name in used_anywhere:
            return part.has_values and (tool.name in used or not part.calls)
        return bool(part.loose & vocabulary(tool) and similarity > _HOPELESS) or (
            not part.calls and similarity >= _WORTH_A_LOOK
        )

    ranked = turn.relevance.ranked(list(turn.tools.values()), part.text)
    return [tool for similarity, tool in ranked if is_open(similarity, tool)][:_SHORTLIST]


def _with_suppliers(turn: Turn, tools: list[Tool], focus: str) -> Decision:
    """Before asking the user for a value, see whether another tool can find it."""
    decision = _attempt(turn, tools, focus)
    if not decision.lacking:
        return decision
    call, missing = decision.lacking.call, decision.lacking.missing
    unused = stems(turn.english) - vocabulary(turn.tools[call.name]) - stems(values_text([call])) - PLAIN
    wanted = " ".join(missing).replace("_", " ")
    others = [
        tool
        for tool in turn.tools.values()
        if tool.name not in {call.name, *(d.call.name for d in turn.done)}
    ]
    suppliers = [
        tool
        for similarity, tool in turn.relevance.ranked(others, f"Find the {wanted}. {turn.english}")[:2]
        if similarity >= _WORTH_A_LOOK and stems(f"{tool.name} {tool.description}") & _LOOKING_UP
    ]
    if unused and suppliers:
        found = _attempt(turn, suppliers, focus, forced=True)
        if found.calls and stems(values_text(found.calls[:1])) & unused:
            return Decision(found.calls[:1])
    return decision


_LOOKING_UP = stems("find lookup search retrieve fetch list read returns gets looks finds")


def _attempt(turn: Turn, tools: list[Tool], focus: str = "", forced: bool = False) -> Decision:
    gated = not forced and trace.is_on("gate")
    whole = f"{turn.before} {turn.english}".strip()
    if gated and not turn.done and max(turn.relevance.of(tool, whole) for tool in tools) < _HOPELESS:
        return Decision()
    chat = call_chat(turn, tools, focus)
    lift = None if forced or turn.done else _lift(turn.engine, chat)
    weights = weights_for(turn.engine.name)

    def checked(call: Call) -> Checked:
        return (
            turn.evidence.check(call, turn.tools[call.name]) if trace.is_on("evidence") else Checked(call, ())
        )

    def is_hopeless(calls: list[Call]) -> bool:
        return len(calls) > 1 and all(checked(call).missing for call in calls[-2:])

    most = MOST_CALLS if turn.request.parallel else 1
    proposal = propose(turn.engine, chat, tools, focus or turn.english, most, is_hopeless)
    candidates = [checked(call) for call in proposal.calls] or [Checked(Call(tools[0].name, {}), ())]
    made = [done.call for done in turn.done]
    fitting = []
    for candidate in candidates:
        kin = [other.call for other in candidates]
        signals = _signals(turn, candidate.call, kin, focus)
        signals = replace(signals, lift=lift, doubt=None if candidate.missing else proposal.doubt)
        tool, texts = turn.tools[candidate.call.name], clauses(focus or turn.english)
        probability = (
            0.0
            if is_ruled_out(tool, texts[home(turn, candidate.call, texts)])
            else weights.probability(signals)
        )
        trace.note("proposal", calls=[asdict(candidate.call)], missing=list(candidate.missing),
                   signals=asdict(signals), probability=round(probability, 3), written=[c.arguments for c in proposal.calls])  # fmt: skip
        is_repeat = any(tool.name == other.call.name for other in fitting)
        if (not gated or probability >= 0.5 or is_repeat) and not _is_made(candidate.call, made, tool):
            fitting.append(candidate)
            made.append(candidate.call)
    if proposal.problem:
        return Decision(problem=proposal.problem if fitting else "")
    ready = [candidate.call for candidate in fitting if not candidate.missing]
    now = [
        call
        for index, call in enumerate(ready)
        if not (index and waits_for_result(turn, call, turn.tools[call.name]))
    ]
    return Decision(now, None if now else next(iter(fitting), None))


def _is_made(call: Call, made: list[Call], tool: Tool) -> bool:
    defaults = {
        name: spec["default"] for name, spec in tool.parameters["properties"].items() if "default" in spec
    }
    return any(
        old.name == call.name and defaults | old.arguments == defaults | call.arguments for old in made
    )


def _signals(turn: Turn, call: Call, kin: list[Call], focus: str) -> Signals:
    """The signals that do not depend on the model. `kin` are all the calls that were proposed together."""
    tool, text = turn.tools[call.name], focus or turn.english
    given = [
        value
        for value in leaves(call.arguments)
        if str(value).lower().lstrip("-") in f"{turn.ask} {text}".lower()
    ]
    if given and not focus:
        text = f"{turn.before} {text}".strip()  # a follow-up: "and in Lima?"
    kin = [*kin, *(done.call for done in turn.done if done.call.name in turn.tools)]
    described = frozenset().union(
        *(vocabulary(turn.tools[other.name]) for other in kin), stems(" ".join(tool.examples))
    )
    asked, name = stems(text) - PLAIN, stems(tool.name) - PLAIN or stems(tool.name)
    coverage = (len(asked & (described | stems(values_text(kin)))) + 0.5) / (len(asked) + 1)
    return Signals(
        similarity=turn.relevance.of(tool, text),
        coverage=coverage,
        named=1.0 if is_search(tool) else len(name & stems(text)) / (len(name) or 1),
        quoted=min(len(given), 3) / 3,
    )


def _lift(engine: Engine, chat: Chat) -> float | None:
    neutral = _neutral_odds(engine, chat.system, _Tools(chat.tools))
    odds = _odds(engine, chat) if neutral is not None else None
    return None if odds is None or neutral is None else max(-6.0, min(6.0, odds - neutral))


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
