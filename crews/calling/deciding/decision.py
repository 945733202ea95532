"""Call, ask, or use no tool: which tools get a try, and for which part of the request."""

import re
from dataclasses import replace

from crews.calling import trace
from crews.calling.deciding.attempt import Decision, attempt
from crews.calling.deciding.conditions import Condition, condition_of, is_conditional, is_met
from crews.calling.deciding.gist import commands
from crews.calling.deciding.lookups import look_up
from crews.calling.deciding.offers import narrowed, with_extreme
from crews.calling.english.intent import is_question, is_writing, need
from crews.calling.english.words import clauses, marks, names, stems
from crews.calling.evidence.doubts import doubted
from crews.calling.parts import PLAIN, Part, home_text, parts, values_text, with_result
from crews.calling.relevance import acts, computes, is_search, purpose, vocabulary
from crews.calling.result import is_empty
from crews.calling.turn import Turn
from crews.errors import UsageError
from crews.models.chat import Call, Tool

_SHORTLIST = 4  # tools for the whole request, besides the best for each clause and any search
_WORTH_A_LOOK = 0.3  # similarity of a clause and a tool that has not been used for it
_RIVAL = 0.05  # how far a second choice's similarity may trail the first's
_MOST_LOOKS = 3
_FITS, _RELATED = 0.5, 0.2
_KNOWLEDGE = -0.2  # need for a tool, below which a question gets no second choice


def decide(turn: Turn) -> Decision:
    request = turn.request
    if request.choice == "required":
        if request.only and request.only not in turn.tools:
            raise UsageError(f"There is no tool {request.only!r}. The tools: {', '.join(turn.tools)}.")
        return attempt(turn, [turn.tools[request.only]] if request.only else _shortlist(turn), forced=True)
    if not turn.done:
        return _followed_up(turn, _with_second_choice(turn, _shortlist(turn), ""), "")
    waiting = Decision()
    if goal := turn.waiting:
        if turn.done[-1].failed or is_empty(turn.done[-1].result):
            return waiting
        focus = home_text(turn, Call(goal.name, {})) if any(not done.is_lookup for done in turn.done) else turn.english
        waiting = _followed_up(turn, attempt(turn, [with_extreme(turn, goal)], focus, forced=True), focus)
        if waiting.calls or waiting.lacking or waiting.unsettled:
            return waiting
    looks = [(part, tools) for part in parts(turn) if (tools := _tools_for(turn, part))]
    for part, tools in looks[:_MOST_LOOKS]:
        focus = with_result(turn, part)
        decision = _followed_up(turn, _with_second_choice(turn, tools, focus), focus)
        # A clause that has had its call gets another tool only to act, or to follow up on what was found.
        wanted = [call for call in decision.calls if not part.calls or part.has_more or _goes_further(turn, part, call)]
        if wanted:
            return replace(decision, calls=wanted)
        # Only an untouched clause is worth a question; the others already have what the user gave.
        if decision.unmet or decision.unsettled or (decision.lacking and not waiting.lacking and not part.calls):
            waiting = decision
    return waiting


def _goes_further(turn: Turn, part: Part, call: Call) -> bool:
    tool = turn.tools[call.name]
    if any(acts(turn.tools[made.name]) for made in part.calls if made.name in turn.tools):
        return acts(tool) or bool(stems(tool.name) - PLAIN <= part.loose)
    found = " ".join([*(done.result[:5000] for done in turn.done), *part.spare])
    is_named = part.loose & stems(tool.name)
    return bool(acts(tool) or is_named or is_empty(turn.done[-1].result) or marks(values_text([call])) & marks(found))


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
    mine = [done for done in turn.done if done.call in part.calls and done.call.name in turn.tools]
    # A search that found nothing leaves its clause open. A remark ("the quote is in USD") was never open.
    is_unmet = all(is_empty(done.result) and is_search(turn.tools[done.call.name]) for done in mine)
    is_unmet = is_unmet and (part.is_dependent or is_question(part.text) or need(turn.embedder, part.text) > 0)
    is_unmet = is_unmet and bool(part.calls or part.is_dependent or part.spare or part.loose)
    unnamed = part.loose - stems(" ".join(names(part.text)))
    supplied = stems(" ".join(done.result[:2000] for done in mine))
    has_acted = any(acts(turn.tools[call.name]) for call in part.calls if call.name in turn.tools)

    def is_open(similarity: float, tool: Tool) -> bool:
        if tool.name in used:
            return part.has_more and (not part.calls or any(call.name == tool.name for call in part.calls))
        # A search takes any words, so "what do I pay?" is not enough for one.
        is_close = similarity >= _WORTH_A_LOOK and not (is_search(tool) and len(part.loose | part.spare) < 2)
        if acts(tool) and not has_acted and is_close and commands(turn.engine, part.text):
            return True
        is_supplied = any(stems(name) & supplied for name in tool.parameters["required"]) and bool(unnamed)
        may_follow = (is_unmet or is_supplied) and is_close
        if part.calls and not part.loose & stems(purpose(tool)):
            return may_follow and not acts(tool)  # finding nothing is no reason to change something
        return may_follow or bool(part.loose & vocabulary(tool))

    ranked = turn.relevance.ranked(list(turn.tools.values()), part.text)
    return [tool for similarity, tool in ranked if is_open(similarity, tool)][:_SHORTLIST]


def _with_second_choice(turn: Turn, tools: list[Tool], focus: str) -> Decision:
    """Small models often start with the last step, or the wrong tool. So try the others before giving up."""
    # A search takes any words, so it comes first only where it is the closest tool to some clause.
    closest = [turn.relevance.ranked(tools, text)[0][1] for text in clauses(focus or turn.english)]
    first = [tool for tool in tools if not is_search(tool) or tool in closest]
    decision = attempt(turn, first, focus)
    is_general = is_question(turn.english) and need(turn.embedder, turn.english) < _KNOWLEDGE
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


def _followed_up(turn: Turn, decision: Decision, focus: str) -> Decision:
    """The decision, or what has to come before it: the check of a condition, or the look-up of a value."""
    wanted = decision.calls or ([decision.lacking.call] if decision.lacking else [])
    choice = re.search(r"\bwhichever ([^,.;?!]+?)(?= and |[,.;?!]|$)", turn.english)
    if choice and not turn.done and not turn.earlier and any(acts(turn.tools[call.name]) for call in wanted):
        return Decision(unsettled=f"which {choice[1]}")  # nothing has been compared, so the choice would be a guess
    for index, call in enumerate(wanted):
        if (condition := condition_of(turn, call)) and (before := _checked_first(turn, call, condition)):
            return Decision(wanted[:index]) if index else before
    if not trace.is_on("lookups"):
        return decision
    doubts = (doubt for call in decision.calls if (doubt := doubted(turn, call)).missing)
    if not (lacking := decision.lacking or next(doubts, None)):
        return decision
    # What was read for a condition is no value for the action.
    if not (is_conditional(turn.english) and acts(turn.tools[lacking.call.name])) and (tool := narrowed(turn, lacking)):
        retry = attempt(turn, [tool], focus, forced=True)
        if retry.calls and not doubted(turn, retry.calls[0]).missing:
            return retry
    if decision.probability >= _FITS and (found := look_up(turn, lacking, focus)):
        return found
    if any(done.is_lookup for done in turn.done):
        return Decision(lacking=lacking)
    # "What is a dividend?" lacks a ticker because it wants no share price.
    text = focus or home_text(turn, lacking.call)
    is_general = decision.lacking and is_question(text) and need(turn.embedder, text) < _KNOWLEDGE
    return Decision() if is_general else decision


def _checked_first(turn: Turn, call: Call, condition: Condition) -> Decision | None:
    """None if the condition holds."""
    if (verdict := is_met(turn, condition)) is not None:
        return None if verdict else Decision(unmet=condition.said)
    used = {done.call.name for done in turn.done}
    unread = [tool for tool in turn.tools.values() if not acts(tool) and not is_search(tool) and tool.name not in used]
    for similarity, tool in turn.relevance.ranked(unread, condition.subject)[:2]:
        if similarity >= _RELATED and not computes(tool):
            check = _followed_up(turn, attempt(turn, [tool], condition.subject, forced=True), condition.subject)
            if check.calls and (
                not check.calls[0].arguments or marks(values_text(check.calls)) & marks(condition.subject)
            ):
                return Decision(check.calls, waiting=call.name)
    return Decision(unsettled=f"whether {condition.text}")
