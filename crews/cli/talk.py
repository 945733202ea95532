"""A conversation at the terminal: read a line, take a turn, print what comes."""

import json
import logging
import re
import signal
import sys
import threading
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from crews.cli.outcome import CODES, Answer
from crews.cli.terminal import FAILED, INTERRUPTED, interrupted, readable, say
from crews.cli.tracing import tracing
from crews.config.folders import require_writable
from crews.errors import CrewsError, Stopped

if TYPE_CHECKING:
    from crews.chat import Conversation, Exchange, Memory

_HELP = """\
/history  Print the turns so far.
/memory   Show what the model is given of them.
/clear    Erase them.
/exit     Leave; so does Ctrl-D.
Ctrl-C stops a turn. Alt-Enter starts a new line. Up and Ctrl-R find earlier questions."""
_COMMAND = re.compile(r"/[a-z?]*")
_RECALL_SHOWN = 200  # characters
_TURNS_SHOWN = 3  # on resuming
_log = logging.getLogger("crews")


def talk(
    name: str | None, crew: str | None, memory: "Memory | None", chosen: dict[str, Any], as_json: bool, trace: bool
) -> None:
    """Piped in, the exit code is 1 if any turn failed, and otherwise the last turn's."""
    signal.signal(signal.SIGINT, interrupted)
    conversation = _open(name, crew, memory, chosen)
    is_typed, code = bool(sys.stdin and sys.stdin.isatty()), 0
    for line in _typed(conversation) if is_typed else _piped():
        if line in ("/exit", "/quit"):
            break
        if _COMMAND.fullmatch(line):
            _log.info("%s", _command(conversation, line))
        elif line:
            with tracing(trace):
                latest = _turn(conversation, line, as_json)
            if latest == INTERRUPTED and not is_typed:
                sys.exit(INTERRUPTED)
            code = FAILED if code == FAILED else latest
    if conversation.turns():
        _log.info('To go on: crews chat resume "%s"', conversation.name)
    sys.exit(0 if is_typed else code)


def transcript(turn: "Exchange") -> str:
    calls = [
        f"-> {call['tool']} {json.dumps(call['arguments'], ensure_ascii=False)}\n<- {call['result']}"
        for call in turn.calls
    ]
    return "\n".join([f"> {turn.question}", *calls, turn.answer, ""])


def _open(name: str | None, crew: str | None, memory: "Memory | None", chosen: dict[str, Any]) -> "Conversation":
    from crews.chat.records import require_ready
    from crews.resident.asking import build

    require_writable()
    build(require_ready(crew or "assistant"), chosen)  # loads the model now, so that the first turn does not wait
    from crews.bridge.llm import LocalLLM
    from crews.chat.conversation import Conversation

    return Conversation(name, crew=crew, memory=memory, llm=LocalLLM(**chosen))


def _piped() -> Iterator[str]:
    for line in sys.stdin.buffer if sys.stdin else ():
        yield readable(line).strip()


def _typed(conversation: "Conversation") -> Iterator[str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.history import InMemoryHistory
    from prompt_toolkit.key_binding import KeyBindings
    from prompt_toolkit.output import create_output

    turns = conversation.turns()
    _log.info("Conversation %s, with %s. /help lists the commands.\n", conversation.name, conversation.llm.engine.name)
    for turn in turns[-_TURNS_SHOWN:]:
        _log.info("> %s\n%s\n", turn.question, turn.answer)
    keys = KeyBindings()
    keys.add("escape", "enter")(lambda event: event.current_buffer.newline())
    session: PromptSession[str] = PromptSession(
        "> ",
        history=InMemoryHistory([turn.question for turn in turns]),
        key_bindings=keys,
        output=create_output(always_prefer_tty=True),  # the answers may be going to a file
    )
    while True:
        try:
            yield session.prompt().strip()
        except KeyboardInterrupt:
            _log.info("Ctrl-D or /exit leaves the chat.")
        except EOFError:
            return


def _command(conversation: "Conversation", command: str) -> str:
    if command == "/history":
        return "\n".join(map(transcript, conversation.turns())) or "There are no turns yet."
    if command == "/clear":
        conversation.clear()
        return "Cleared."
    if command == "/memory":
        state = conversation.state
        about = f"Memory: {state.memory.kind}, with recall {'on' if state.memory.recall else 'off'}."
        summary = f", after this summary:\n{state.summary}" if state.summary else "."
        return f"{about} The model is shown the turns from number {state.start} on{summary}"
    return _HELP if command in ("/help", "/?", "/") else f"There is no command {command}.\n{_HELP}"


def _turn(conversation: "Conversation", question: str, as_json: bool) -> int:
    """Ask and print, and give the turn's exit code."""
    stop, answer = threading.Event(), Answer()

    def on_ctrl_c(*_: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, interrupted)  # a tool that hangs cannot be stopped, so the next press leaves

    signal.signal(signal.SIGINT, on_ctrl_c)
    try:
        show = None if as_json else answer.show
        result = asdict(conversation.ask(question, on_text=show, on_event=_note, stop=stop))
    except CrewsError as error:
        if answer.shown:
            say("")
        _log.error("%s", error)
        if as_json:
            say(json.dumps({"answer": str(error), "status": "failed", "calls": []}))
        return INTERRUPTED if isinstance(error, Stopped) else FAILED
    finally:
        signal.signal(signal.SIGINT, interrupted)
    if as_json:
        say(json.dumps(result | {"conversation": conversation.name}))
    else:
        answer.finish(result)
        _log.info("[%.1f s]\n", result["seconds"])
    return CODES.get(result["status"], FAILED)


def _note(kind: str, details: dict[str, Any]) -> None:
    """The calls announce themselves in the log."""
    if kind == "recall":
        _log.info("Recalled: %s", details["text"][:_RECALL_SHOWN])
