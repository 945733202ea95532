"""The pipeline, with all that crewAI adds around a task: memory, knowledge, guardrails, coworkers, required tools."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from crewai.tasks.llm_guardrail import LLMGuardrailResult
from pydantic import BaseModel

from crews.bridge import guardrails, handover, memory, planning
from crews.bridge.delegation import with_delegation
from crews.bridge.job import Job, ask_of
from crews.bridge.knowledge import with_knowledge
from crews.bridge.tasks import example_turns, required_tools, with_required
from crews.calling.request import Request, Step
from crews.calling.step import step

_CHORES: dict[Any, Callable[[Job, str], BaseModel]] = {
    LLMGuardrailResult: guardrails.verdict,
    planning.Plan: planning.plan,
}


def without_model(request: Request, model: type[BaseModel] | None) -> Step | None:
    """The answer to one of the memory's prompts, for which no model has to be loaded."""
    if analysis := memory.ANALYSES.get(model):
        return Step(text=analysis(ask_of(request)).model_dump_json())
    return Step(text="Noted.") if memory.is_second_look(ask_of(request)) else None


def chore(job: Job, request: Request, model: type[BaseModel] | None) -> Step | None:
    """The answer to one of crewAI's own prompts, which are long and written for large models."""
    if model in _CHORES:
        return Step(text=_CHORES[model](job, ask_of(request)).model_dump_json())
    if job.agent and [tool.name for tool in request.tools] == [planning.AGENT_PLANNER]:
        return Step(text=planning.agent_plan(job, ask_of(request)))
    return None


def respond(job: Job, request: Request, show: Callable[[str], None] | None) -> Step:
    if job.agent and any(tool.name in memory.TOOLS for tool in request.tools):
        may_save = request.tools[-1].name == "save_to_memory" and not request.schema
        if may_save and memory.is_only_to_remember(ask_of(request)):
            return Step(text="I will remember that.")
        request = replace(request, tools=tuple(tool for tool in request.tools if tool.name not in memory.TOOLS))
    task, first_form = handover.whole_task(job.task), request.expected
    request = guardrails.retried(job, request)
    if examples := example_turns(task):
        request = replace(request, examples=examples)
    solve = with_required(required_tools(task), lambda asked, to: step(job.engine, job.embedder, asked, to))
    return with_delegation(job, with_knowledge(job, solve), is_retry=request.expected != first_form)(request, show)
