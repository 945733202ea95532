"""Which turns the model is shown.

Dropping the oldest turn changes the start of the prompt, and then all of it is computed again. So turns leave many at
a time, and until the next such cut the history only grows at its end.
"""

import logging
from collections.abc import Sequence
from dataclasses import replace

from crews.chat.records import Exchange, State
from crews.chat.summary import summarise
from crews.models.chat import Chat, Message
from crews.models.engine import Engine

# The prompt for calls and the one for answers each hold the history, and both must stay in the model's memory.
_SHARE_OF_WINDOW = 4
_KEPT_SHARE = 4  # of the budget, for the turns that outlast a cut; the summary gets as much


def history(state: State, turns: Sequence[Exchange]) -> list[Message]:
    """`turns` are those from `state.start` on."""
    notes = Message("user", f"Notes on our conversation so far:\n{state.summary}")
    opening = (notes, Message("assistant", "I will keep these notes in mind.")) if state.summary else ()
    return [*opening, *(message for turn in turns if turn.counts for message in (*turn.recalled, *turn.messages))]


def trimmed(state: State, turns: Sequence[Exchange], engine: Engine) -> State:
    """The state to ask the next question in: the same one, unless the history has outgrown its memory."""
    memory, turns = state.memory, [turn for turn in turns if turn.counts]
    if memory.kind == "window":
        return replace(state, start=turns[-memory.window].number) if len(turns) > 2 * memory.window else state

    def size(messages: list[Message]) -> int:
        return engine.count(Chat("", (*messages, Message("user", "?"))))

    budget = memory.budget or engine.context_size // _SHARE_OF_WINDOW
    if memory.kind == "whole" or len(turns) < 2 or size(history(state, turns)) <= budget:
        return state
    # The last turn always stays, as a follow-up leans on it.
    room, kept = budget // _KEPT_SHARE * (1 if memory.kind == "summary" else 2), 1
    while kept < len(turns) - 1 and size(history(State(), turns[-kept - 1 :])) <= room:
        kept += 1
    if memory.kind == "budget":
        logging.getLogger("crews").info("The oldest %d turns were left out, to keep the budget.", len(turns) - kept)
        return replace(state, start=turns[-kept].number)
    return replace(state, start=turns[-kept].number, summary=summarise(engine, state.summary, turns[:-kept], room))
