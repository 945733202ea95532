"""What is left to do once calls have run. It comes from the request, never from a result."""

from crews.calling.deciding.gist import commands
from crews.calling.english.intent import is_question, need
from crews.calling.english.words import marks, names, stems
from crews.calling.parts import PLAIN, Part, values_text
from crews.calling.relevance import acts, is_search, purpose, vocabulary
from crews.calling.result import is_empty
from crews.calling.turn import Turn
from crews.models.chat import Call, Tool

SHORTLIST = 4  # tools for a request or a clause
WORTH_A_LOOK = 0.3  # similarity of a clause and a tool that has not been used for it


def tools_for(turn: Turn, part: Part) -> list[Tool]:
    """The tools that might still do something for a clause."""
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
        is_close = similarity >= WORTH_A_LOOK and not (is_search(tool) and len(part.loose | part.spare) < 2)
        if acts(tool) and not has_acted and is_close and commands(turn.engine, part.text):
            return True
        is_supplied = any(stems(name) & supplied for name in tool.parameters["required"]) and bool(unnamed)
        may_follow = (is_unmet or is_supplied) and is_close
        if part.calls and not part.loose & stems(purpose(tool)):
            return may_follow and not acts(tool)  # finding nothing is no reason to change something
        return may_follow or bool(part.loose & vocabulary(tool))

    ranked = turn.relevance.ranked(list(turn.tools.values()), part.text)
    return [tool for similarity, tool in ranked if is_open(similarity, tool)][:SHORTLIST]


def goes_further(turn: Turn, part: Part, call: Call) -> bool:
    """A clause that has had its call gets another tool only to act, or to follow up on what was found."""
    tool = turn.tools[call.name]
    if any(acts(turn.tools[made.name]) for made in part.calls if made.name in turn.tools):
        return acts(tool) or bool(stems(tool.name) - PLAIN <= part.loose)
    found = " ".join([*(done.result[:5000] for done in turn.done), *part.spare])
    is_named = part.loose & stems(tool.name)
    return bool(acts(tool) or is_named or is_empty(turn.done[-1].result) or marks(values_text([call])) & marks(found))
