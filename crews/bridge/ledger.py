"""What really happened in a run. crewAI hands an LLM only strings, so a hook keeps what they stood for."""

import logging
import threading
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from crewai.hooks.tool_hooks import (
    ToolCallHookContext,
    get_after_tool_call_hooks,
    get_before_tool_call_hooks,
    register_after_tool_call_hook,
    register_before_tool_call_hook,
)
from crewai.tools.tool_failure import ToolFailure

from crews.bridge import events, handover
from crews.bridge.recent import Recent
from crews.calling.result import Failure, Result
from crews.models.chat import Call, Message
from crews.models.formats.base import dumps

_MOST_LOGGED = 300  # characters
_NOT_RUN = ("Error executing tool", "Tool not found", "Tool execution blocked")
_lock = threading.Lock()


_originals: Recent[str] = Recent()


@dataclass
class Ledger:
    calls: list[dict[str, Any]] = field(default_factory=list)  # in the order proposed; "result" once run
    models: list[str] = field(default_factory=list)
    history: tuple[Message, ...] = ()  # the conversation before this run
    started: set[Any] = field(default_factory=set)  # the ids of tasks
    last_task: Any = None
    on_text: Callable[[str], None] | None = None  # gets the last task's answer in pieces


current: ContextVar[Ledger | None] = ContextVar("ledger", default=None)


class Partial(str):
    """A task's output that gives facts and leaves part of the request unanswered."""


class Question(str):
    """What a coworker needs to know from the user."""


def remember(owner: str, text: str, original: str) -> None:
    _originals.put((owner, text), original)


def recall(owner: str, text: str) -> str:
    """The Result, Failure or Partial that a tool's or task's text was made from; else the text."""
    return _originals.get((owner, text), text)


def note_task(task: Any, agent: Any) -> None:
    if task and (ledger := current.get()) and task.id not in ledger.started:
        ledger.started.add(task.id)
        events.emit("task", description=task.description, agent=getattr(agent, "role", "").strip())


def note_step(model: str, calls: tuple[Call, ...]) -> None:
    for call in calls:
        logging.getLogger("crews").info("-> %s %s", call.name, dumps(call.arguments)[:_MOST_LOGGED])
        events.emit("call", tool=call.name, arguments=call.arguments)
    if ledger := current.get():
        ledger.models.append(model)
        ledger.calls += [{"tool": call.name, "arguments": call.arguments} for call in calls]


def watch_tools() -> None:
    with _lock:
        if _after_tool not in get_after_tool_call_hooks():
            register_after_tool_call_hook(_after_tool)
        if handover.begin not in get_before_tool_call_hooks():
            register_before_tool_call_hook(handover.begin)


def _after_tool(context: ToolCallHookContext) -> None:
    raw, text = context.raw_tool_result, context.tool_result or ""
    if (outcome := handover.end(context)) is not None:
        remember(context.tool_name, text, outcome)
        text = outcome
    elif isinstance(raw, ToolFailure) or text.startswith(_NOT_RUN):
        message = raw.message if isinstance(raw, ToolFailure) else text.removeprefix("Error executing tool: ")
        remember(context.tool_name, text, Failure(message))
    elif isinstance(raw, Result) and raw == text:  # else another hook has edited it
        remember(context.tool_name, text, raw)
    if ledger := current.get():
        ran = {"tool": context.tool_name, "arguments": context.tool_input}
        with _lock:
            if ran not in ledger.calls:
                ledger.calls.append(ran)
            ledger.calls[ledger.calls.index(ran)]["result"] = str(text)
    events.emit("result", tool=context.tool_name, arguments=context.tool_input, result=str(text))
