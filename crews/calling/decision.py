"""Call, ask, or use no tool: which tools get a try, and for which part of the request."""

import re

from crews.calling import trace
from crews.calling.attempt import Decision, attempt
from crews.calling.evidence import Checked
from crews.calling.intent import deed, is_question, need
from crews.calling.parts import PLAIN, Part, parts, values_text, with_result
from crews.calling.relevance import acts, field_text, is_search, purpose, vocabulary
from crews.calling.result import is_empty
from crews.calling.turn import Turn
from crews.calling.words import clauses, stems
from crews.errors import UsageError
from crews.models.chat import Tool

_SHORTLIST = 4  # tools for the whole request, besides the best for each clause and any search
_WORTH_A_LOOK = 0.3  # similarity of a clause and a tool that has not been used for it
_LOOKS_UP = re.compile(r"\b(?:find|look|search|retrieve|fetch|list|read|return|get)", re.I)
_SUPPLIES = 0.4  # similarity of a missing argument and a tool that may find it
_RIVAL = 0.05  # how far a second choice's similarity may trail the first's
_MOST_LOOKS = 3
_KNOWLEDGE = -0.2  # need for a tool, below which a question gets no second choice


def decide(turn: Turn) -> Decision:
    request = turn.request
    if request.choice == "required":
        if request.only and request.only not in turn.tools:
            raise UsageError(f"There is no tool {request.only!r}. The tools: {', '.join(turn.tools)}.")
        return attempt(turn, [turn.tools[request.only]] if request.only else _shortlist(turn), forced=True)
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
    mine = [done for done in turn.done if done.call in part.calls and done.call.name in turn.tools]
    # A search that found nothing leaves its clause open. A remark ("the quote is in USD") was never open.
    is_unmet = all(is_empty(done.result) and is_search(turn.tools[done.call.name]) for done in mine)
    is_unmet = is_unmet and (part.is_dependent or is_question(part.text) or need(turn.embedder, part.text) > 0)
    supplied = stems(" ".join(done.result[:2000] for done in mine))
    is_undone = deed(part.text) and not any(acts(turn.tools[c.name]) for c in part.calls if c.name in turn.tools)

    def is_open(similarity: float, tool: Tool) -> bool:
        if tool.name in used:
            return part.has_more and (not part.calls or any(call.name == tool.name for call in part.calls))
        is_close = similarity >= _WORTH_A_LOOK
        if acts(tool) and is_undone and is_close:
            return True
        is_supplied = any(stems(name) & supplied for name in tool.parameters["required"]) and bool(part.loose)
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
    if decision.calls or decision.problem or (is_general and not decision.lacking):
        return decision
    text, tried = focus or turn.topic, decision.tried or {tool.name for tool in first}
    others = [tool for tool in tools if tool.name not in tried]
    if decision.lacking:
        # Only a close rival is worth a try.
        least = turn.relevance.of(turn.tools[decision.lacking.call.name], text) - _RIVAL
        others = [tool for tool in others if not is_search(tool) and turn.relevance.of(tool, text) >= least]
    second = attempt(turn, others, focus) if others else Decision()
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
    wanted += " email" if "mail" in call.name.lower() else ""
    suppliers = [
        tool
        for similarity, tool in turn.relevance.ranked(others, f"Find the {wanted}")[:2]
        if similarity >= _SUPPLIES or stems(wanted) & stems(tool.description)
        if _LOOKS_UP.search(purpose(tool)) and not acts(tool)
    ]
    found = attempt(turn, suppliers, focus, forced=True).calls[:1] if unused and suppliers else []
    return Decision(found) if stems(values_text(found)) & unused else None
