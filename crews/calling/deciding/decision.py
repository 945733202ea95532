"""Call, ask, or use no tool: which tools get a try, and for which part of the request."""

from dataclasses import replace

from crews.calling import trace
from crews.calling.deciding.attempt import Decision, attempt
from crews.calling.deciding.offers import with_extreme
from crews.calling.deciding.open_clauses import SHORTLIST, WORTH_A_LOOK, goes_further, tools_for
from crews.calling.deciding.prerequisites import followed_up
from crews.calling.english.intent import asks_knowledge, is_writing
from crews.calling.english.words import clauses
from crews.calling.parts import home_text, parts, with_result
from crews.calling.relevance import is_search
from crews.calling.result import is_empty
from crews.calling.turn import Turn
from crews.errors import UsageError
from crews.models.chat import Call, Tool

_RIVAL = 0.05  # how far a second choice's similarity may trail the first's
_MOST_LOOKS = 3


def decide(turn: Turn) -> Decision:
    request = turn.request
    if request.choice == "required":
        if request.only and request.only not in turn.tools:
            raise UsageError(f"There is no tool {request.only!r}. The tools: {', '.join(turn.tools)}.")
        return attempt(turn, [turn.tools[request.only]] if request.only else _shortlist(turn), forced=True)
    if not turn.done:
        return followed_up(turn, _with_second_choice(turn, _shortlist(turn), ""), "")
    waiting = Decision()
    if goal := turn.waiting:
        if turn.done[-1].failed or is_empty(turn.done[-1].result):
            return waiting
        focus = home_text(turn, Call(goal.name, {})) if any(not done.is_lookup for done in turn.done) else turn.english
        waiting = followed_up(turn, attempt(turn, [with_extreme(turn, goal)], focus, forced=True), focus)
        if waiting.calls or waiting.lacking or waiting.unsettled:
            return waiting
    looks = [(part, tools) for part in parts(turn) if (tools := tools_for(turn, part))]
    for part, tools in looks[:_MOST_LOOKS]:
        focus = with_result(turn, part)
        decision = followed_up(turn, _with_second_choice(turn, tools, focus), focus)
        wanted = [call for call in decision.calls if not part.calls or part.has_more or goes_further(turn, part, call)]
        if wanted:
            return replace(decision, calls=wanted)
        # Only an untouched clause is worth a question; the others already have what the user gave.
        if decision.unmet or decision.unsettled or (decision.lacking and not waiting.lacking and not part.calls):
            waiting = decision
    return waiting


def _shortlist(turn: Turn) -> list[Tool]:
    tools = list(turn.tools.values())
    ranked = turn.relevance.ranked(tools, turn.topic)
    if not trace.is_on("shortlist"):
        return [tool for _, tool in ranked]
    best = [turn.relevance.ranked(tools, text)[0] for text in clauses(turn.english)]
    also = [tool for fit, tool in best if fit >= WORTH_A_LOOK] + [tool for _, tool in ranked if is_search(tool)][:1]
    return [tool for rank, (_, tool) in enumerate(ranked) if rank < SHORTLIST or tool in also]


def _with_second_choice(turn: Turn, tools: list[Tool], focus: str) -> Decision:
    """Small models often start with the last step, or the wrong tool. So try the others before giving up."""
    # A search takes any words, so it comes first only where it is the closest tool to some clause.
    closest = [turn.relevance.ranked(tools, text)[0][1] for text in clauses(focus or turn.english)]
    first = [tool for tool in tools if not is_search(tool) or tool in closest]
    decision = attempt(turn, first, focus)
    is_general = asks_knowledge(turn.embedder, turn.english)
    if decision.calls or decision.problem or ((is_general or is_writing(turn.english)) and not decision.lacking):
        return decision
    text, tried = focus or turn.topic, decision.tried or {tool.name for tool in first}
    others = [tool for tool in tools if tool.name not in tried]
    if decision.lacking:
        # Only a close rival is worth a try.
        least = turn.relevance.of(turn.tools[decision.lacking.call.name], text) - _RIVAL
        others = [tool for tool in others if not is_search(tool) and turn.relevance.of(tool, text) >= least]
    second = attempt(turn, others, focus) if others else Decision()
    # A tool that lacks a value is not given up for a worse one that happens to lack none.
    fitting = [each for each in (decision, second) if each.calls or each.lacking]
    return max(fitting, key=lambda each: each.probability, default=second)
