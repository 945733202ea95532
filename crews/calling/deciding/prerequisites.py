"""What has to come before a call: the check of its condition, or the look-up of a value."""

import re

from crews.calling import trace
from crews.calling.deciding.attempt import Decision, attempt
from crews.calling.deciding.conditions import Condition, condition_of, is_conditional, is_met
from crews.calling.deciding.lookups import look_up
from crews.calling.deciding.offers import narrowed
from crews.calling.english.intent import asks_knowledge
from crews.calling.english.words import marks
from crews.calling.evidence.doubts import doubted
from crews.calling.parts import home_text, values_text
from crews.calling.relevance import acts, computes, is_search
from crews.calling.turn import Turn
from crews.models.chat import Call

_FITS = 0.5  # the probability from which a tool is worth a look-up
_RELATED = 0.2  # similarity of a condition and a tool that may settle it


def followed_up(turn: Turn, decision: Decision, focus: str) -> Decision:
    """The decision, or what has to come before it."""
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
    is_general = decision.lacking and asks_knowledge(turn.embedder, text)
    return Decision() if is_general else decision


def _checked_first(turn: Turn, call: Call, condition: Condition) -> Decision | None:
    """None if the condition holds."""
    if (verdict := is_met(turn, condition)) is not None:
        return None if verdict else Decision(unmet=condition.said)
    used = {done.call.name for done in turn.done}
    unread = [tool for tool in turn.tools.values() if not acts(tool) and not is_search(tool) and tool.name not in used]
    for similarity, tool in turn.relevance.ranked(unread, condition.subject)[:2]:
        if similarity >= _RELATED and not computes(tool):
            check = followed_up(turn, attempt(turn, [tool], condition.subject, forced=True), condition.subject)
            if check.calls and (
                not check.calls[0].arguments or marks(values_text(check.calls)) & marks(condition.subject)
            ):
                return Decision(check.calls, waiting=call.name)
    return Decision(unsettled=f"whether {condition.text}")
