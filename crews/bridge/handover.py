"""What passes between an agent and its coworker besides text: the task's form one way, and how it ended the other."""

from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from crewai.hooks.tool_hooks import ToolCallHookContext
from crewai.tools.agent_tools.base_agent_tools import BaseAgentTool

from crews.bridge.templates import unplanned


@dataclass
class Handover:
    task: Any  # the delegating agent's
    outcome: str | None = None  # the coworker's Question or Failure, of which crewAI keeps only an error text


_current: ContextVar[Handover | None] = ContextVar("handover", default=None)


def _is_delegation(context: ToolCallHookContext) -> bool:
    return isinstance(getattr(context.tool, "_original_tool", None), BaseAgentTool)


def begin(context: ToolCallHookContext) -> None:
    if _is_delegation(context):
        _current.set(Handover(context.task))


def end(context: ToolCallHookContext) -> str | None:
    """How the coworker ended, if this call was to one and it gave no answer."""
    if not _is_delegation(context) or not (handover := _current.get()):
        return None
    _current.set(None)
    return handover.outcome


def report(outcome: str) -> None:
    if handover := _current.get():
        handover.outcome = outcome


def whole_task(task: Any) -> Any:
    """The task whose form and rules apply: the delegating agent's, if all of it was handed over."""
    above = getattr(_current.get(), "task", None)
    is_whole = task and above and unplanned(above.description).strip() == task.description
    return above if is_whole else task
