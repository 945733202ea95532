"""A conversation: each question runs a crew, with what came before."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cached_property
from importlib import import_module
from typing import Any

from crewai import Crew
from crewai.utilities.errors import DatabaseOperationError

from crews.bridge import ledger
from crews.bridge.llm import LocalLLM
from crews.bridge.running import RunResult, run
from crews.calling.english.statements import clearly_states
from crews.chat.memory import history, trimmed
from crews.chat.personal import checked_reply, is_held
from crews.chat.recall import notes_on, recall
from crews.chat.records import Exchange, Memory, State, require_ready
from crews.chat.store import Stored
from crews.database import whole_characters
from crews.errors import CrewsError, TooLong, UsageError
from crews.models.chat import Call, Message
from crews.models.loading import open_embedder
from crews.models.stop import check, stoppable
from crews.models.usage import metered

Build = Callable[[LocalLLM], Crew]
OnText = Callable[[str], None]
OnEvent = Callable[[str, dict[str, Any]], None]
MOST_CHARACTERS = 100_000


class Conversation:
    """A stored conversation, or a new one if the name is unused. It is stored from its first question on.

    `crew` is a ready crew's name, or a function from the LLM to a crew whose one input is `question`. A name and
    `memory` are stored, and hold until others are given.
    """

    def __init__(
        self,
        name: str | None = None,
        *,
        crew: str | Build | None = None,
        memory: Memory | None = None,
        llm: LocalLLM | None = None,
    ) -> None:
        self._stored = Stored(f"{time.strftime('%Y-%m-%d')}-{secrets.token_hex(3)}" if name is None else name)
        self.name = self._stored.name
        self._crew, self._memory, self._llm = crew, memory, llm
        if isinstance(crew, str):
            require_ready(crew)

    @cached_property
    def llm(self) -> LocalLLM:
        return self._llm or LocalLLM()

    @property
    def state(self) -> State:
        """The crew, the memory, the summary, and the first turn that the model is still shown."""
        state = self._stored.state() or State()
        if self._memory and self._memory != state.memory:
            state = State(state.crew, self._memory)  # every turn is still stored, so the new memory starts from all
        return replace(state, crew=self._crew) if isinstance(self._crew, str) else state

    def turns(self) -> list[Exchange]:
        return self._stored.turns()

    def clear(self) -> None:
        """Erase the turns and all that was remembered of them. The name, crew and memory stay."""
        self._stored.clear()

    def ask(
        self,
        question: str,
        *,
        on_text: OnText | None = None,
        on_event: OnEvent | None = None,
        stop: threading.Event | None = None,
    ) -> RunResult:
        """Take a turn. The result's time and tokens include any summary that had to be written first.

        The callbacks are those of `crews.run`, and may be called from other threads. `on_event` also gets "recall",
        with the `text` that was brought back. Setting `stop` ends the turn with `Stopped`.
        """
        question, stop = _checked(question), stop or threading.Event()
        with stoppable(stop), self._stored.held(), metered() as usage:
            started = time.perf_counter()
            state = self.state
            turn, shown = self._begin(question, state)
            if turn.recalled and on_event:
                on_event("recall", {"text": turn.recalled_text})
            holds = is_held(question)
            crew = self._crew_for(turn, state)
            turn, result = self._run(crew, turn, [*shown, *turn.recalled], None if holds else on_text, on_event)
            if holds and result.status == "answered" and not result.calls:
                about = turn.recalled if state.memory.recall else shown
                reply = checked_reply(question, result.answer, shown, about)
                result = replace(result, answer=reply, outputs=[*result.outputs[:-1], reply])
            if result.status == "failed":
                check()  # then the turn stays as it was stored: stopped, with the calls that ran
            result = replace(result, seconds=round(time.perf_counter() - started, 3), tokens=asdict(usage))
            turn = replace(turn, **{key: result[key] for key in ("answer", "status", "model", "seconds", "tokens")})
            self._end(turn)
        if holds and on_text:
            on_text(result.answer)
        return result

    def _begin(self, question: str, state: State) -> tuple[Exchange, list[Message]]:
        """Store the question, and give the history that it is asked after."""
        turns = self._stored.turns(state.start)
        number = turns[-1].number + 1 if turns else 1
        state = trimmed(state, turns, self.llm.engine)
        shown = [turn for turn in turns if turn.number >= state.start and turn.counts]
        recalled = recall(self._stored, question, shown, open_embedder()) if state.memory.recall else ()
        turn = Exchange(number, question, time.time(), recalled=recalled)
        self._stored.save_state(state)
        self._stored.save_turn(turn)
        return turn, history(state, shown)

    def _end(self, turn: Exchange) -> None:
        """The tools have run by now, so a full disk must not cost the answer as well."""
        try:
            self._stored.save_turn(turn, notes_on(turn, open_embedder()))
        except CrewsError as error:
            logging.getLogger("crews").warning("This answer was not stored. %s", error)

    def _run(
        self, crew: Crew, turn: Exchange, before: list[Message], on_text: OnText | None, on_event: OnEvent | None
    ) -> tuple[Exchange, RunResult]:
        saving = threading.Lock()  # crewAI runs calls side by side

        def watch(kind: str, details: dict[str, Any]) -> None:
            nonlocal turn
            if kind == "result":  # stored at once, so that no kill hides an action that was taken
                with saving, suppress(CrewsError):  # the end of the turn tries again
                    turn = _with_call(turn, details)
                    self._stored.save_turn(turn)
            if on_event:
                on_event(kind, details)

        crew._task_output_handler = _NoRecord()  # type: ignore[assignment]
        result = run(crew, {"question": turn.question}, history=before, on_text=on_text, on_event=watch)
        return turn, result

    def _crew_for(self, turn: Exchange, state: State) -> Crew:
        """A new crew for each turn, so that nothing but the history carries over."""
        try:
            if callable(self._crew):
                return self._crew(self.llm)
            crew: Crew = import_module(f"crews.{require_ready(state.crew)}").build(self.llm)
        except DatabaseOperationError as error:
            raise CrewsError(f"crewAI cannot open its own record ({error}). Check the free disk space.") from None
        is_reply = self._stored.turns(turn.number - 1, 1)[0].status == "needs_input"
        if state.crew == "assistant" and clearly_states(turn.question) and not is_reply:
            holders: list[Any] = [*crew.agents, *crew.tasks]
            for holder in holders:  # or "Anna moved to Tallinn" would be sent to a search
                holder.tools = []
        return crew


class _NoRecord:
    """Stands in for crewAI's record of the last run, whose copy of a turn would outlive a deleted conversation."""

    def update(self, *_: object) -> None: ...

    def reset(self) -> None: ...


def _with_call(turn: Exchange, ran: dict[str, Any]) -> Exchange:
    call = Call(ran["tool"], ran["arguments"], f"{turn.number:06d}{len(turn.steps):03d}")  # Mistral wants nine
    result = Message("tool", ledger.recall(ran["tool"], ran["result"]), call_id=call.id)
    return replace(turn, steps=(*turn.steps, Message("assistant", calls=(call,)), result))


def _checked(question: str) -> str:
    if not question.strip():
        raise UsageError("The question is empty. Type something to ask.")
    if len(question) > MOST_CHARACTERS:
        raise TooLong(f"The question has more than {MOST_CHARACTERS:,} characters. Add long texts with `crews docs`.")
    return whole_characters(question.strip())
