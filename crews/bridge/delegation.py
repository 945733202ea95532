"""Delegation and the manager. Coworkers get the user's own words, and their checked answers come back unchanged."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from crewai.tools.agent_tools.base_agent_tools import BaseAgentTool
from crewai.utilities.agent_utils import convert_tools_to_openai_schema
from crewai.utilities.string_utils import sanitize_tool_name

from crews.bridge.job import Job, Solve, ask_of, asked_at, this_turn
from crews.bridge.ledger import Question
from crews.bridge.recent import Recent
from crews.bridge.routing import Member, Share, background, shares, substitute
from crews.bridge.schemas import own_tools, real_schemas
from crews.bridge.tasks import required_tools
from crews.calling.answering.answer import NO_TOOL
from crews.calling.english.words import stems
from crews.calling.parts import PLAIN
from crews.calling.request import Request, Step
from crews.calling.result import Failure, Result
from crews.calling.schemas import compact_tool
from crews.calling.turn import call_id
from crews.calling.wire import read_tools
from crews.models.chat import Call, Message, Tool
from crews.models.formats.base import paragraphs

_DELEGATE = "delegate_work_to_coworker"
_plans: Recent[list[Share]] = Recent()  # by the id of each call that hands over a share


def with_delegation(job: Job, solve: Solve, is_retry: bool) -> Solve:
    """`solve` does the agent's own work, and never sees the delegation tools. `is_retry`: after a guardrail."""
    tools = reversed(own_tools(job.agent, job.task))
    handing = {sanitize_tool_name(tool.name): tool for tool in tools if isinstance(tool, BaseAgentTool)}

    def solve_together(request: Request, show: Callable[[str], None] | None) -> Step:
        offered = [tool.name for tool in request.tools if tool.name in handing]
        if not offered:
            return solve(request, show)
        name = _DELEGATE if _DELEGATE in offered else offered[0]
        request = replace(request, tools=tuple(tool for tool in request.tools if tool.name not in handing))
        team = [_member(agent) for agent in handing[name].agents if agent is not job.agent]
        made = [call.id for message in this_turn(request) for call in message.calls]
        plan = (made and _plans.get(made[0], [])) or _plan(job, request, team)
        if len(plan) == 1 and plan[0].member not in team:
            outcome = solve(request, show)
        else:
            outcome = _Work(job, request, team, name, solve).advance(plan, is_retry)
        for call in outcome.calls[:1]:
            _plans.put(call.id, plan)
        return outcome

    return solve_together


def _plan(job: Job, request: Request, team: list[Member]) -> list[Share]:
    only_manages = not request.tools and job.agent is getattr(job.agent.crew, "manager_agent", None)
    myself = None if only_manages and team else _member(job.agent, request.tools)
    if required := set(required_tools(job.task)):
        everyone = [myself, *team] if myself else team
        able = (member for member in everyone if required <= {tool.name for tool in member.tools})
        return [Share(ask_of(request), next(able, everyone[0]))]
    return shares(job, ask_of(request), team, myself)


def _member(agent: Any, tools: tuple[Tool, ...] | None = None) -> Member:
    if tools is None:
        tools = read_tools(real_schemas(convert_tools_to_openai_schema(agent.tools or [])[0], agent, None))
    return Member(agent.role.strip(), agent.goal.strip(), tuple(map(compact_tool, tools)))


class _Work:
    """The shares in order, set against the calls so far, up to the first that is not done."""

    def __init__(self, job: Job, request: Request, team: list[Member], tool: str, solve: Solve) -> None:
        self._job, self._request, self._team, self._tool, self._solve = job, request, team, tool, solve
        self._unread = list(this_turn(request))

    def advance(self, plan: list[Share], is_retry: bool) -> Step:
        request, answers = self._request, list[str]()
        told = background(ask_of(request)) if len(plan) > 1 else ""
        for share in plan:
            known = paragraphs(told, *(answers if share.follows else ()))
            if share.member not in self._team:
                outcome = self._own(share.text, known)
            else:
                outcome = self._handed(share.member, share.text, known)
            if outcome.text == NO_TOOL and (other := substitute(self._job, share, self._team)):
                outcome = self._handed(other, share.text, known)
            if outcome.calls:
                return outcome
            answers.append(outcome.text)
            if outcome.status != "answered":
                return replace(outcome, text="\n".join(answers))
        # A coworker who had the whole task also had its form.
        if is_retry or (len(plan) > 1 and (request.schema or stems(request.expected) - PLAIN)):
            return _rewritten(request, plan, answers, self._solve)
        return Step(text="\n".join(answers))

    def _own(self, text: str, known: str) -> Step:
        request, unread = self._request, self._unread
        end = next((i for i, m in enumerate(unread) if m.calls and m.calls[0].name == self._tool), len(unread))
        messages = (*request.messages[: asked_at(request)], Message("user", text), *unread[:end])
        del unread[:end]
        context = paragraphs(request.context, known)
        return self._solve(replace(request, messages=messages, context=context, expected="", schema=None), None)

    def _handed(self, member: Member, text: str, known: str) -> Step:
        if self._unread:
            _, result, *self._unread = self._unread
            return _returned(result.content)
        # Not the request's context: a coworker gets the crew's memories and knowledge by itself.
        context = paragraphs(getattr(self._job.task, "prompt_context", None) or "", known)
        arguments = {
            "coworker": member.role,
            "task" if self._tool == _DELEGATE else "question": text,
            "context": context,
        }
        return Step(calls=(Call(self._tool, arguments, call_id()),))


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
