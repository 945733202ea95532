"""What the model is shown, cut to fit its window. What never changes comes first."""

import logging
import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from textwrap import shorten
from typing import Protocol

from crews.calling.english.excerpts import excerpt
from crews.calling.english.intent import is_question
from crews.calling.english.words import stems
from crews.calling.parts import PLAIN, found_figures, values_text
from crews.calling.relevance import leaves, vocabulary
from crews.calling.result import Result
from crews.calling.turn import Done, Turn
from crews.errors import TooLong
from crews.models.chat import Chat, Message, Tool
from crews.models.formats.base import paragraphs

_TOOLS_SHARE = 0.6  # of the window
_SHORTEST_CUT = 200  # characters
_COMPARES = re.compile(r"\b(?:which|than|compare|more|less|most|least)\b", re.I)
_ANY_ANSWER, _BRIEF = stems("answer result reply question request"), stems("short brief concise")
_RESULT = "A tool's result"
_FROM_RESULTS = "Answer the request briefly, using only the results. Copy their figures and units exactly."


class Cut(Protocol):
    def __call__(self, what: str, text: str, wanted: frozenset[str] = ...) -> str: ...


def call_chat(turn: Turn, wanted: list[Tool], focus: str = "") -> Chat:
    """The prompt for proposing calls. `focus` is the part of the request that is still open."""
    request, tools = turn.request, _shown_tools(turn, wanted)
    ask = f"{turn.ask}\n({turn.english})" if turn.is_foreign else turn.ask
    examples = _examples(turn, lambda reply: reply.calls)

    def build(history: tuple[Message, ...], cut: Cut) -> Chat:
        opening = Message("user", paragraphs(_context(turn, cut), ask))
        results = [replace(m, content=cut(_RESULT, m.content)) if m.role == "tool" else m for m in turn.since]
        messages = (*examples, *history, opening, *results, *([Message("user", focus)] if focus else []))
        return Chat(request.system, messages, tools, len(examples))

    return _fitted(turn, build)


def answer_chat(turn: Turn, form: str = "") -> Chat:
    """The prompt for the answer. It has no tools: with them in sight, small models only write more calls."""
    request, examples = turn.request, _examples(turn, lambda reply: reply.content)

    def build(history: tuple[Message, ...], cut: Cut) -> Chat:
        results = "\n".join(
            [*(cut(_RESULT, labelled(done), _sought(turn, done)) for done in turn.done), *ranking(turn)]
        )
        # In a conversation the instruction goes last. In the system text it would have all the history read again.
        rule = _FROM_RESULTS if turn.done else ""
        system, late = (request.system, rule) if history else (paragraphs(request.system, rule), "")
        ask = paragraphs(
            _context(turn, cut), results and f"Results:\n{results}", late, turn.ask, _expected(request.expected), form
        )
        said = [Message(m.role if m.role == "user" else "assistant", m.content) for m in history if m.content]
        return Chat(system, (*examples, *said, Message("user", ask)), (), len(examples))

    return _fitted(turn, build)


def _sought(turn: Turn, done: Done) -> frozenset[str]:
    """What a question looks for in a result. Any other request, such as for a summary, is about all of it."""
    tool = turn.tools.get(done.call.name)
    return stems(turn.english) - PLAIN - vocabulary(tool) if tool and is_question(turn.english) else frozenset()


def _examples(turn: Turn, is_wanted: Callable[[Message], object]) -> tuple[Message, ...]:
    """Each worked example's request, with the one reply that this prompt is to learn from."""
    pairs: list[Message] = []
    for message in turn.request.examples:
        if message.role == "user":
            asked = message
        elif is_wanted(message):
            pairs += [asked, message]
    return tuple(pairs)


def labelled(done: Done, explained: bool = True) -> str:
    """A result, with the call that gave it unless it already names its subject."""
    if isinstance(done.result, Result):
        return f"{done.result} {done.result.meaning if explained else ''}".strip()
    values = [str(value) for value in leaves(done.call.arguments)]
    if values and values[0].lower() in done.result.lower() and len(done.result) > 30:
        return done.result
    subject = ", ".join(shorten(value, 60, placeholder="...") if " " in value else value[:200] for value in values[:6])
    return f"{done.call.name.replace('_', ' ').capitalize()}{f' ({subject})' if subject else ''}: {done.result}"


def ranking(turn: Turn) -> list[str]:
    """Small models can't compare figures, so where one tool gave several to compare, they are put in order."""
    if len(turn.done) < 2 or len({done.call.name for done in turn.done}) > 1 or not _COMPARES.search(turn.english):
        return []
    ranked = []
    for done in turn.done:
        if not (found := found_figures(done)):
            return []
        figure = max(found, key=lambda pair: (len(pair[1] & stems(turn.english)), bool(pair[0].unit)))[0]
        ranked.append((figure.value, f"{values_text([done.call]).partition(' ; ')[0]} ({figure.value} {figure.unit})"))
    return [f"Highest: {max(ranked)[1]}. Lowest: {min(ranked)[1]}."] if max(ranked)[0] > min(ranked)[0] else []


def _expected(text: str) -> str:
    # Shown "A short answer", a small model replies with those very words.
    if stems(text) <= _ANY_ANSWER | _BRIEF:
        return "Be brief." if stems(text) & _BRIEF else ""
    return f"(Form of your reply: {text})"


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

    def cut(what: str, text: str, wanted: frozenset[str] = frozenset()) -> str:
        if len(text) <= most:
            return text
        shortened.add(f"{what} of {len(text):,} characters was cut")
        return excerpt(text, most, wanted)

    def shown(start: int = 0) -> Chat:
        kept = (replace(m, content=cut(_RESULT, m.content)) if m.role == "tool" else m for m in history[start:])
        return build(tuple(kept), cut)

    while (size := turn.engine.count(chat := shown())) > room:
        if history and most <= window:
            starts = _later_starts(history, window)
            first = bisect_left(starts, True, hi=len(starts) - 1, key=lambda at: turn.engine.count(shown(at)) <= room)
            history = history[starts[first] :]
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


def _later_starts(history: tuple[Message, ...], apart: int) -> list[int]:
    """Where a history may be cut. They are counted from its start, so the next turns cut alike and keep the prefix."""
    starts, passed, last = [], 0, 0
    for index, message in enumerate(history):
        last = index if message.role == "user" else last
        if message.role == "user" and passed >= apart:
            starts.append(index)
            passed = 0
        passed += len(message.content)
    return [*dict.fromkeys([*starts, last or len(history), len(history)])]


@lru_cache(maxsize=64)
def _tell(what: str, window: int, _once_for: str) -> None:
    logging.getLogger("crews").warning(
        "%s to fit the window of %d tokens. Raise context_size to keep more.", what, window
    )
