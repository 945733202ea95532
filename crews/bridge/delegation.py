"""Delegation and the manager. Coworkers get the user's own words, and their checked answers come back unchanged."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from crewai.tools.agent_tools.base_agent_tools import BaseAgentTool
from crewai.utilities.agent_utils import convert_tools_to_openai_schema
from crewai.utilities.string_utils import sanitize_tool_name

from crews.bridge.job import Job, Solve, ask_of, asked_at, this_turn
from crews.bridge.ledger import Question, Recent
from crews.bridge.routing import Member, Share, background, shares
from crews.bridge.schemas import own_tools, real_schemas
from crews.bridge.tasks import required_tools
from crews.calling.parts import PLAIN
from crews.calling.request import Request, Step
from crews.calling.result import Failure, Result
from crews.calling.schemas import compact_tool
from crews.calling.wire import read_tools
from crews.calling.words import stems
from crews.models.chat import Call, Message
from crews.models.formats.base import paragraphs

_DELEGATE = "delegate_work_to_coworker"
_plans: Recent[list[Share]] = Recent()  # by the id of each call that hands over a share


def with_delegation(job: Job, solve: Solve, is_retry: bool) -> Solve:
    """`solve` does the agent's own work, and never sees the delegation tools. `is_retry`: after a guardrail."""
    tools = reversed(own_tools(job.agent, job.task))
    handing = {sanitize_tool_name(tool.name): tool for tool in tools if isinstance(tool, BaseAgentTool)}

    def solve_together(request: Request, show: Callable[[str], None] | None) -> Step:
        name = next((tool.name for tool in request.tools if tool.name in handing), None)
        if name is None:
            return solve(request, show)
        request = replace(request, tools=tuple(tool for tool in request.tools if tool.name not in handing))
        made = [call.id for message in this_turn(request) for call in message.calls]
        plan = (made and _plans.get(made[0], [])) or _plan(job, request, handing[name].agents)
        if len(plan) == 1 and _is_own(job, plan[0]):
            outcome = solve(request, show)
        else:
            outcome = _advance(job, request, plan, _DELEGATE if _DELEGATE in handing else name, solve, is_retry)
        for call in outcome.calls[:1]:
            _plans.put(call.id, plan)
        return outcome

    return solve_together


def _plan(job: Job, request: Request, coworkers: list[Any]) -> list[Share]:
    team = [_member(agent) for agent in coworkers if agent is not job.agent]
    only_manages = not request.tools and job.agent is getattr(job.agent.crew, "manager_agent", None)
    myself = None if only_manages and team else replace(_member(job.agent), tools=_compact(request.tools))
    if required := set(required_tools(job.task)):
        everyone = [myself, *team] if myself else team
        able = (member for member in everyone if required <= {tool.name for tool in member.tools})
        return [Share(ask_of(request), next(able, everyone[0]))]
    return shares(job, ask_of(request), team, myself)


def _member(agent: Any) -> Member:
    offered = convert_tools_to_openai_schema(agent.tools or [])[0]
    return Member(agent.role.strip(), agent.goal.strip(), _compact(read_tools(real_schemas(offered, agent, None))))


def _compact(tools: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(map(compact_tool, tools))


def _is_own(job: Job, share: Share) -> bool:
    return bool(share.member.role == job.agent.role.strip())


def _advance(job: Job, request: Request, plan: list[Share], tool: str, solve: Solve, is_retry: bool) -> Step:
    """Go through the shares in order, up to the first that is not done."""
    history, rest = request.messages[: asked_at(request)], list(this_turn(request))
    told = background(ask_of(request)) if len(plan) > 1 else ""
    answers: list[str] = []
    for share in plan:
        context = paragraphs(request.context, told, *answers)
        if _is_own(job, share):
            end = next((i for i, m in enumerate(rest) if m.calls and m.calls[0].name == tool), len(rest))
            messages, rest = (*history, Message("user", share.text), *rest[:end]), rest[end:]
            outcome = solve(replace(request, messages=messages, context=context, expected="", schema=None), None)
        elif rest:
            outcome, rest = _returned(rest[1].content), rest[2:]
        else:
            work = {"task" if tool == _DELEGATE else "question": share.text, "context": context}
            outcome = Step(calls=(Call(tool, {"coworker": share.member.role, **work}, secrets.token_hex(5)[:9]),))
        if outcome.calls:
            return outcome
        answers.append(outcome.text)
        if outcome.status != "answered":
            return replace(outcome, text="\n".join(answers))
    # A coworker who had the whole task also had its form.
    lacks_form = len(plan) > 1 and (request.schema or stems(request.expected) - PLAIN)
    return _rewritten(request, plan, answers, solve) if is_retry or lacks_form else Step(text="\n".join(answers))


def _returned(result: str) -> Step:
    if isinstance(result, Question):
        return Step(text=str(result), status="needs_input")
    return Step(text=str(result), status="failed" if isinstance(result, Failure) else "answered")


def _rewritten(request: Request, plan: list[Share], answers: list[str], solve: Solve) -> Step:
    """The answers in the task's form, with their figures checked like any results'."""
    calls = tuple(Call("work", {"task": share.text}, str(index)) for index, share in enumerate(plan))
    results = [Message("tool", Result(text), call_id=call.id) for call, text in zip(calls, answers, strict=True)]
    messages = (*request.messages[: asked_at(request) + 1], Message("assistant", calls=calls), *results)
    return solve(replace(request, messages=messages, tools=(), choice="none"), None)
