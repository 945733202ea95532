"""A task that names the tools which must run, and shows the model worked examples."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from crewai import Task
from crewai.utilities.string_utils import sanitize_tool_name
from pydantic import Field

from crews.bridge.job import Solve, this_turn
from crews.calling.request import Request, Step
from crews.calling.result import is_failure
from crews.config.examples import Example
from crews.errors import UsageError
from crews.models.chat import Call, Message


class GuidedTask(Task):
    """A crewAI task with two more fields, which a LocalLLM reads."""

    required_tools: list[str] = Field(default_factory=list, description="Tools that must run, in this order.")
    examples: list[Example] = Field(default_factory=list, description="Requests, with the right calls or answer.")


def required_tools(task: Any) -> list[str]:
    return [sanitize_tool_name(name) for name in getattr(task, "required_tools", ())]


def example_turns(task: Any) -> tuple[Message, ...]:
    turns: list[Message] = []
    for number, example in enumerate(getattr(task, "examples", ())):
        calls = tuple(
            Call(sanitize_tool_name(call.tool), call.arguments, f"ex{number:04}{index:03}")
            for index, call in enumerate(example.calls)
        )
        turns += [Message("user", example.request), *([Message("assistant", calls=calls)] if calls else [])]
        turns += [Message("assistant", example.answer)] if example.answer else []
    return tuple(turns)


def with_required(names: list[str], solve: Solve) -> Solve:
    """Run these tools first. Their values still need evidence, and a failure ends the task."""

    def solve_in_order(request: Request, show: Callable[[str], None] | None) -> Step:
        turn = this_turn(request)
        waiting = list(names)
        for call in (call for message in turn for call in message.calls):
            waiting = waiting[1:] if waiting[:1] == [call.name] else waiting
        if not waiting:
            return solve(request, show)
        if any(message.role == "tool" and is_failure(message.content) for message in turn):
            return solve(replace(request, choice="none"), show)
        offered = [tool.name for tool in request.tools]
        if unknown := [name for name in waiting if name not in offered]:
            raise UsageError(
                f"The task requires the tool {unknown[0]}, which its agent lacks. "
                f"The agent's tools: {', '.join(offered) or 'none'}."
            )
        outcome = solve(replace(request, choice="required", only=waiting[0]), None)
        if outcome.calls or outcome.status != "answered":
            return outcome
        return Step(text=f"The task requires the tool {waiting[0]}, and the model wrote no new call.", status="failed")

    return solve_in_order
