"""Call, ask, or use no tool."""

import re
from dataclasses import asdict, dataclass, field, replace

from crews.calling import trace
from crews.calling.evidence import Checked
from crews.calling.gate import weights_for
from crews.calling.intent import deed, is_question, need
from crews.calling.parts import PLAIN, Part, home_text, parts, values_text, waits_for_result, with_result
from crews.calling.prompts import call_chat
from crews.calling.proposal import MOST_CALLS, Proposal, propose
from crews.calling.relevance import acts, field_text, is_ruled_out, is_search, purpose, vocabulary
from crews.calling.result import is_empty
from crews.calling.signals import at_best, eagerness, signals
from crews.calling.turn import Turn
from crews.calling.words import clauses, stems
from crews.errors import UsageError
from crews.models.chat import Call, Chat, Tool

_SHORTLIST = 4  # tools for the whole request, besides the best for each clause and any search
_WORTH_A_LOOK = 0.3  # similarity of a clause and a tool that has not been used for it
_CALL, _ASK = 0.5, 0.2  # a needless question costs less than a needless call
_LOOKS_UP = re.compile(r"\b(?:find|look|search|retrieve|fetch|list|read|return|get)", re.I)
_NEARLY = 0.3
_SUPPLIES = 0.4  # similarity of a missing argument and a tool that may find it
_RIVAL = 0.05
_MOST_LOOKS = 3
_GENERAL = -0.1  # need for a tool, below which a question is one of general knowledge


@dataclass(frozen=True)
class Decision:
    """All empty: no tool applies."""

    calls: list[Call] = field(default_factory=list)
    lacking: Checked | None = None  # a fitting call that needs a value from the user
    problem: str = ""  # a tool fits, but the model could not write a valid call
    tried: frozenset[str] = frozenset()
    probability: float = 0.0  # that the tool fits


def decide(turn: Turn) -> Decision:
    request = turn.request
    if request.choice == "required":
        if request.only and request.only not in turn.tools:
            raise UsageError(f"There is no tool {request.only!r}. The tools: {', '.join(turn.tools)}.")
        return _attempt(turn, [turn.tools[request.only]] if request.only else _shortlist(turn), forced=True)
    if not turn.done:
        return _with_second_choice(turn, _shortlist(turn), "")
    looks = [(part, tools) for part in parts(turn) if (tools := _tools_for(turn, part))]
    waiting = Decision()
    for part, tools in looks[:_MOST_LOOKS]:
        decision = _with_second_choice(turn, tools, with_result(turn, part))
        if decision.calls:
            return decision
        # Only an untouched clause is worth a question; the others already have what the user gave.
        if decision.lacking and not waiting.lacking and not part.calls:
            waiting = decision
    return waiting


def _shortlist(turn: Turn) -> list[Tool]:
    tools = list(turn.tools.values())
    ranked = turn.relevance.ranked(tools, turn.topic)
    if not trace.is_on("shortlist"):
        return [tool for _, tool in ranked]
    best = [turn.relevance.ranked(tools, text)[0] for text in clauses(turn.english)]
    also = [tool for fit, tool in best if fit >= _WORTH_A_LOOK] + [tool for _, tool in ranked if is_search(tool)][:1]
    return [tool for rank, (_, tool) in enumerate(ranked) if rank < _SHORTLIST or tool in also]


def _tools_for(turn: Turn, part: Part) -> list[Tool]:
    """The tools that might still do something for a clause. They come from the request, never from a result."""
    used = {done.call.name for done in turn.done}
    is_unmet = all(is_empty(done.result) for done in turn.done if done.call in part.calls)
    is_undone = deed(part.text) and not any(acts(turn.tools[c.name]) for c in part.calls if c.name in turn.tools)

    def is_open(similarity: float, tool: Tool) -> bool:
        if tool.name in used:
            return part.has_more and (not part.calls or any(call.name == tool.name for call in part.calls))
        if acts(tool) and is_undone and similarity >= _WORTH_A_LOOK:
            return True
        if acts(tool) and part.calls and not part.loose & stems(purpose(tool)):
            return False  # finding nothing is no reason to change something
        return bool(part.loose & vocabulary(tool)) or (is_unmet and similarity >= _WORTH_A_LOOK)

    ranked = turn.relevance.ranked(list(turn.tools.values()), part.text)
    return [tool for similarity, tool in ranked if is_open(similarity, tool)][:_SHORTLIST]


def _with_second_choice(turn: Turn, tools: list[Tool], focus: str) -> Decision:
    """Small models often start with the last step, or the wrong tool. So try the others before giving up."""
    # A search takes any words, so it comes first only where it is the closest tool to some clause.
    closest = [turn.relevance.ranked(tools, text)[0][1] for text in clauses(focus or turn.english)]
    first = [tool for tool in tools if not is_search(tool) or tool in closest]
    decision = _attempt(turn, first, focus)
    if decision.calls or decision.problem:
        return decision
    text, others = (
        focus or turn.topic,
        [tool for tool in tools if tool.name not in (decision.tried or {t.name for t in first})],
    )
    if decision.lacking:
        # Only a close rival is worth a try.
        least = turn.relevance.of(turn.tools[decision.lacking.call.name], text) - _RIVAL
        others = [tool for tool in others if not is_search(tool) and turn.relevance.of(tool, text) >= least]
    second = _attempt(turn, others, focus) if others else Decision()
    if second.calls:
        return second
    asking = [each for each in (decision, second) if each.lacking]
    best = max(asking, key=lambda each: each.probability, default=second)
    return (_supplied(turn, best.lacking, focus) if best.lacking else None) or best


def _supplied(turn: Turn, lacking: Checked, focus: str) -> Decision | None:
    """A call that may find the value that another lacks, from something that the user did name."""
    call = lacking.call
    unused = stems(turn.english) - vocabulary(turn.tools[call.name]) - stems(values_text([call])) - PLAIN
    used = {call.name, *(done.call.name for done in turn.done)}
    others = [tool for tool in turn.tools.values() if tool.name not in used]
    fields = turn.tools[call.name].parameters["properties"]
    wanted = " ".join(field_text(name, fields[name]) for name in lacking.missing)
    suppliers = [
        tool
        for similarity, tool in turn.relevance.ranked(others, f"Find the {wanted}")[:2]
        if similarity >= _SUPPLIES or stems(wanted) & stems(tool.description)
        if _LOOKS_UP.search(purpose(tool)) and not acts(tool)
    ]
    found = _attempt(turn, suppliers, focus, forced=True).calls[:1] if unused and suppliers else []
    return Decision(found) if stems(values_text(found)) & unused else None


def _attempt(turn: Turn, tools: list[Tool], focus: str = "", forced: bool = False) -> Decision:
    gated, weights = not forced and trace.is_on("gate"), weights_for(turn.engine.name)
    chat = call_chat(turn, tools, focus)
    eager = (
        {} if forced or turn.done else eagerness(turn.engine, chat, set(weights.weights) if gated else {"odds", "lift"})
    )
    if gated and all(weights.probability(at_best(turn, tool, focus, eager)) < _CALL for tool in tools):
        return Decision()
    proposal = _proposal(turn, chat, tools, focus)
    candidates = [_checked(turn, call) for call in proposal.calls] or [Checked(Call(tools[0].name, {}), ())]
    made = [done.call for done in turn.done]
    fitting: list[Checked] = []
    best = 0.0
    for candidate in candidates:
        call, tool = candidate.call, turn.tools[candidate.call.name]
        seen = signals(turn, candidate, [other.call for other in candidates], focus)
        seen = replace(seen, **eager)
        text = focus or home_text(turn, call)
        # "What is a dividend?" lacks a ticker because it wants no share price.
        is_general = candidate.missing and is_question(text) and need(turn.embedder, text) < _GENERAL
        is_excluded = is_general or is_ruled_out(tool, text) or (acts(tool) and not seen.agrees)
        probability = 0.0 if is_excluded else weights.probability(seen)
        trace.note(
            "proposal",
            calls=[asdict(call)],
            written=[written.arguments for written in proposal.calls],
            missing=list(candidate.missing),
            signals=asdict(seen),
            probability=round(probability, 3),
        )
        turn.nearly_called |= probability >= _NEARLY and not candidate.missing
        is_accepted = (
            not gated
            or probability >= (_ASK if candidate.missing else _CALL)
            or any(tool.name == other.call.name for other in fitting)
        )
        if is_accepted and not _is_made(call, made, tool):
            fitting.append(candidate)
            made.append(call)
            best = max(best, probability)
    if proposal.problem:
        return Decision(problem=proposal.problem if fitting else "")
    ready = [candidate.call for candidate in fitting if not candidate.missing]
    now = [*ready[:1], *(call for call in ready[1:] if not waits_for_result(turn, call, ready[0]))]
    tried = frozenset(candidate.call.name for candidate in candidates)
    return Decision(now, None if now else next(iter(fitting), None), tried=tried, probability=best)


def _proposal(turn: Turn, chat: Chat, tools: list[Tool], focus: str) -> Proposal:
    """Small models stop after a call or two, so they are made to go on while the request lists more."""

    def is_hopeless(calls: list[Call]) -> bool:
        return len(calls) > 1 and all(_checked(turn, call).missing for call in calls[-2:])

    def is_unfinished(calls: list[Call]) -> bool:
        return any(part.has_more and not part.is_dependent for part in parts(turn, calls))

    most = MOST_CALLS if turn.request.parallel else 1
    proposal = propose(turn.engine, chat, tools, focus or turn.english, most, is_hopeless)
    while trace.is_on("continuation") and not turn.done and 0 < len(calls := proposal.calls) < most:
        if _checked(turn, calls[-1]).missing or not is_unfinished(calls):
            break
        longer = propose(turn.engine, chat, tools, turn.english, most, is_hopeless, tuple(calls)).calls
        added = [call for call in longer if call not in calls and not _checked(turn, call).missing]
        spare = frozenset().union(*(part.spare for part in parts(turn, calls) if part.has_more))
        if not added or spare <= frozenset().union(*(part.spare for part in parts(turn, calls + added))):
            break
        proposal = replace(proposal, calls=calls + added)
    return proposal


def _checked(turn: Turn, call: Call) -> Checked:
    return turn.evidence.check(call, turn.tools[call.name]) if trace.is_on("evidence") else Checked(call, ())


def _is_made(call: Call, made: list[Call], tool: Tool) -> bool:
    defaults = {name: spec["default"] for name, spec in tool.parameters["properties"].items() if "default" in spec}
    return any(old.name == call.name and defaults | old.arguments == defaults | call.arguments for old in made)
