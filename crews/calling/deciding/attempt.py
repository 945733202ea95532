"""One try with some tools: the model proposes, and the evidence and the gate decide."""

import re
from dataclasses import asdict, dataclass, field, replace

from crews.calling import trace
from crews.calling.deciding.gate import Signals, weights_for
from crews.calling.deciding.gist import commands
from crews.calling.deciding.signals import Eagerness, at_best, eagerness, signals, with_gist
from crews.calling.english.figures import readings
from crews.calling.english.statements import clearly_states
from crews.calling.english.words import stems, words
from crews.calling.evidence.arguments import Checked
from crews.calling.parts import PLAIN, home_text, parts, values_text, waits_for_result
from crews.calling.prompts import call_chat
from crews.calling.proposing.proposal import MOST_CALLS, Proposal, propose
from crews.calling.relevance import acts, computes, is_ruled_out, is_search, purpose
from crews.calling.turn import Turn
from crews.models.chat import Call, Chat, Tool

_CALL, _ASK = 0.5, 0.15  # a needless question costs less than a needless call
_HOPED = 0.7  # a call that was never written would hardly have turned out at its best
_NAMED, _MEANT = 0.55, 0.6
_HOPELESS, _SURE = 0.02, 0.9  # between these, the gist is worth its model turn


@dataclass(frozen=True)
class Decision:
    """All empty: no tool applies."""

    calls: list[Call] = field(default_factory=list)
    lacking: Checked | None = None  # a fitting call that needs a value from the user
    problem: str = ""  # a tool fits, but the model could not write a valid call
    waiting: str = ""  # the tool for which the calls look something up
    unmet: str = ""  # a condition that does not hold
    unsettled: str = ""  # one that no result settles
    tried: frozenset[str] = frozenset()
    probability: float = 0.0  # that the tool fits


def attempt(turn: Turn, tools: list[Tool], focus: str = "", forced: bool = False) -> Decision:
    """`focus` is the part of the request that is open. `forced` skips the gate, but not the evidence."""
    gated, weights = not forced and trace.is_on("gate"), weights_for(turn.engine.name)
    chat = call_chat(turn, tools, focus)
    wanted = set(weights.weights) if gated else {"odds", "lift"}
    eager = {} if forced or turn.done else _eagerness(turn, chat, wanted)

    def weighed(seen: Signals, tool: Tool, text: str) -> Signals:
        # With the gate off, a run collects signals for a calibration, which needs them all.
        sure = 1.0 if acts(tool) and seen.named < _NAMED else _SURE
        is_open = not forced and (not gated or _HOPELESS < weights.probability(seen) < sure)
        return with_gist(turn, seen, tool, text) if is_open else seen

    if gated:
        hopes = sorted(((at_best(turn, tool, focus, eager), tool) for tool in tools), key=lambda p: -p[0].similarity)
        hope = 0.0
        for seen, tool in hopes:
            if (hope := max(hope, weights.probability(weighed(seen, tool, focus or turn.topic)))) >= _CALL:
                break
        else:
            turn.nearness = max(turn.nearness, hope * _HOPED)
            return Decision()
    proposal = _proposal(turn, chat, tools, focus)
    # With no valid call, the gate still tells a failure from a request that no tool fits.
    candidates = [_checked(turn, call) for call in proposal.calls] or [Checked(Call(tools[0].name, {}), ())]
    made, written = [done.call for done in turn.done], [call.arguments for call in proposal.calls]
    fitting: list[Checked] = []
    best = 0.0
    for candidate in candidates:
        call = candidate.call
        seen = replace(signals(turn, candidate, [other.call for other in candidates], focus), **eager)
        is_one_job = len({other.call.name for other in candidates}) == 1
        seen = weighed(seen, turn.tools[call.name], focus or (turn.topic if is_one_job else home_text(turn, call)))
        probability = 0.0 if not forced and _is_excluded(turn, call, seen, focus) else weights.probability(seen)
        details = {"missing": list(candidate.missing), "signals": asdict(seen), "probability": round(probability, 3)}
        trace.note("forced" if forced else "proposal", calls=[asdict(call)], written=written, **details)
        turn.nearness = max(turn.nearness, 0.0 if candidate.missing else probability)
        is_sibling = any(call.name == other.call.name for other in fitting)
        is_accepted = not gated or is_sibling or probability >= (_ASK if candidate.missing else _CALL)
        is_accepted = is_accepted and not _leaks(turn, call)
        if is_accepted and not _is_made(call, made, turn.tools[call.name]):
            fitting.append(candidate)
            made.append(call)
            best = 1.0 if forced else max(best, weights.probability(replace(seen, complete=1.0)))
    if proposal.problem:
        return Decision(problem=proposal.problem if fitting else "")
    ready = [candidate.call for candidate in fitting if not candidate.missing]
    now = [*ready[:1], *(call for call in ready[1:] if not waits_for_result(turn, call, ready[0]))]
    tried = frozenset(candidate.call.name for candidate in candidates)
    return Decision(now, None if now else next(iter(fitting), None), tried=tried, probability=best)


def _eagerness(turn: Turn, chat: Chat, wanted: set[str]) -> Eagerness:
    """After two turns of talk a small model expects more talk, so the request is also weighed with no history."""
    alone = eagerness(turn.engine, replace(chat, messages=(*chat.messages[: chat.fixed], chat.messages[-1])), wanted)
    after = eagerness(turn.engine, chat, wanted) if turn.leans else alone
    return {name: max(value, after.get(name, value)) for name, value in alone.items()}


def _is_excluded(turn: Turn, call: Call, seen: Signals, focus: str) -> bool:
    tool, text = turn.tools[call.name], focus or home_text(turn, call)
    # An action is never a by-product: once other calls have run, its clause has to name it.
    is_named = stems(text) & stems(purpose(tool)) or set(words(text)) & set(words(tool.name)[:1])
    is_remark = re.match(r"(?:\S+ ){1,2}(?:is|was) an? ", text)  # "Order 71 is a present"
    is_aside = acts(tool) and bool(turn.done) and bool(is_remark or not (is_named or commands(turn.engine, text)))
    is_aside |= computes(tool) and bool(re.match(r"(?:who|where|why)\b", text, re.I))  # "Who wrote 1984?"
    # Our searches go out on the network, and who only states something has not asked for that.
    is_aside |= is_search(tool) and bool(tool.examples) and not turn.leans and clearly_states(turn.english)
    # "Close the blinds" is about the home, as a light is, but neither the request nor its gist speaks of a light.
    is_unnamed = max(seen.named, seen.head) < _NAMED and not set(words(text)[:1]) & set(words(tool.name)[1:])
    is_other_thing = is_unnamed and seen.meant < _MEANT
    return is_aside or (acts(tool) and (not seen.agrees or is_other_thing)) or is_ruled_out(tool, text)


def _leaks(turn: Turn, call: Call) -> bool:
    """The call carries private text to a tool that the user did not ask for. Figures may still be worked on."""
    results = [done for done in (*turn.earlier, *turn.done) if getattr(done.result, "private", False)]
    private = " ".join(done.result for done in results if done.call.name != call.name)
    tool, values = turn.tools[call.name], values_text([call])
    if not private or stems(turn.english) & stems(tool.name) - PLAIN:
        return False
    has_figures = is_search(tool) and readings(values) & readings(private) - readings(turn.ask)
    return bool(stems(values) & stems(private) - stems(turn.ask) or has_figures)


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
    return _with_counts(turn, chat, proposal, focus)


def _with_counts(turn: Turn, chat: Chat, proposal: Proposal, focus: str) -> Proposal:
    """An action that leaves out an optional number, though the request has one to spare, is written again with it."""
    if len(proposal.calls) != 1 or not acts(tool := turn.tools[(call := proposal.calls[0]).name]):
        return proposal
    fields = tool.parameters["properties"]
    left = [name for name in fields if name not in call.arguments and fields[name].get("type") in ("integer", "number")]
    used = values_text([call, *(done.call for done in turn.done)])
    spare = readings(focus or turn.english) - readings(used) - {1} if left else set()
    if not spare:
        return proposal
    stricter = replace(tool, parameters=tool.parameters | {"required": [*call.arguments, *left]})
    for again in propose(turn.engine, chat, [stricter], "", 1, lambda _: False).calls:
        added = {name: again.arguments[name] for name in left if readings(str(again.arguments[name])) & spare}
        return Proposal([Call(call.name, call.arguments | added)])
    return proposal


def _checked(turn: Turn, call: Call) -> Checked:
    return turn.evidence.check(call, turn.tools[call.name]) if trace.is_on("evidence") else Checked(call, ())


def _is_made(call: Call, made: list[Call], tool: Tool) -> bool:
    defaults = {name: spec["default"] for name, spec in tool.parameters["properties"].items() if "default" in spec}
    return any(old.name == call.name and defaults | old.arguments == defaults | call.arguments for old in made)
