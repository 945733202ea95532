"""What the model is shown, cut to fit its window. What never changes comes first."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from crews.calling.relevance import leaves
from crews.calling.turn import Done, Turn
from crews.errors import TooLong
from crews.models.chat import Chat, Message, Tool
from crews.models.formats.base import paragraphs

_TOOLS_SHARE = 0.6  # of the window
_SHORTEST_CUT = 200  # characters
_RESULT = "A tool's result"
_FROM_RESULTS = "Answer the request briefly, using only the results. Copy their figures and units exactly."

Cut = Callable[[str, str], str]


def call_chat(turn: Turn, wanted: list[Tool], focus: str = "") -> Chat:
    """The prompt for proposing calls. `focus` is the part of the request that is still open."""
    request, tools = turn.request, _shown_tools(turn, wanted)
    ask = f"{turn.ask}\n({turn.english})" if turn.is_foreign else turn.ask

    def build(history: tuple[Message, ...], cut: Cut) -> Chat:
        opening = Message("user", paragraphs(_context(turn, cut), ask))
        results = [replace(m, content=cut(_RESULT, m.content)) if m.role == "tool" else m for m in turn.since]
        return Chat(
            request.system, (*history, opening, *results, *([Message("user", focus)] if focus else [])), tools
        )

    return _fitted(turn, build)


def answer_chat(turn: Turn, form: str = "") -> Chat:
    """The prompt for the answer. It has no tools: with them in sight, small models only write more calls."""
    request = turn.request

    def build(history: tuple[Message, ...], cut: Cut) -> Chat:
        results = "\n".join(f"- {cut(_RESULT, labelled(done))}" for done in turn.done)
        expected = f"Expected answer: {request.expected}" if request.expected else ""
        ask = paragraphs(_context(turn, cut), results and f"Results:\n{results}", turn.ask, expected, form)
        system = paragraphs(request.system, _FROM_RESULTS if turn.done else "")
        said = [Message(m.role if m.role == "user" else "assistant", m.content) for m in history if m.content]
        return Chat(system, (*said, Message("user", ask)))

    return _fitted(turn, build)


def labelled(done: Done) -> str:
    """A result, with the call that gave it unless it already names its subject."""
    values = [str(value) for value in leaves(done.call.arguments)]
    if hasattr(done.result, "source") or (
        values and values[0].lower() in done.result.lower() and len(done.result) > 30
    ):
        return done.result
    subject = ", ".join(value[:60] for value in values[:6])
    return (
        f"{done.call.name.replace('_', ' ').capitalize()}{f' ({subject})' if subject else ''}: {done.result}"
    )


def _context(turn: Turn, cut: Cut) -> str:
    return f"Context:\n{cut('The context', turn.request.context)}" if turn.request.context else ""


def _shown_tools(turn: Turn, wanted: list[Tool]) -> tuple[Tool, ...]:
    """All the tools while they fit, so that the cached prefix stays the same; beyond that, the wanted ones."""
    for tools in (list(turn.tools.values()), wanted, wanted[:2]):
        size = turn.engine.count(Chat(turn.request.system, (Message("user", "?"),), tuple(tools)))
        if size <= turn.engine.context_size * _TOOLS_SHARE:
            return tuple(tools)
    return tuple(wanted[:1])


def _fitted(turn: Turn, build: Callable[[tuple[Message, ...], Cut], Chat]) -> Chat:
    """Shorten results and context, then drop old turns. Instructions and the request are never cut."""
    window = turn.engine.context_size
    room = window - min(window // 4, turn.request.sampling.max_tokens or window)
    history, most, shortened = turn.history, window * 8, set()

    def cut(what: str, text: str) -> str:
        if len(text) <= most:
            return text
        shortened.add(f"{what} of {len(text):,} characters was cut")
        return f"{text[:most]} [the rest was cut]"

    def shown() -> Chat:
        return build(
            tuple(replace(m, content=cut(_RESULT, m.content)) if m.role == "tool" else m for m in history),
            cut,
        )

    while (size := turn.engine.count(chat := shown())) > room:
        later_turns = [index for index, message in enumerate(history) if index and message.role == "user"]
        if history and most <= window:
            # Half at a time, so that the next turns keep the same prefix.
            history = history[later_turns[len(later_turns) // 2] :] if later_turns else ()
            shortened.add("The oldest turns were left out")
        elif most > _SHORTEST_CUT:
            most = most * 3 // 4
        elif size < window - window // 16:
            break
        else:
            raise TooLong(
                f"The request and its instructions take {size} tokens, and the model's window holds {window} with "
                "the answer. Shorten them, or raise context_size."
            )
    for what in shortened:
        _tell(what, window, turn.ask)
    return chat


@lru_cache(maxsize=64)
def _tell(what: str, window: int, _once_for: str) -> None:
    logging.getLogger("crews").warning(
        "%s to fit the window of %d tokens. Raise context_size to keep more.", what, window
    )
