"""Plans for `planning=True`: a few short steps, which add nothing to what the task says."""

import json
from typing import Any

import json_repair
from crewai.utilities.i18n import I18N_DEFAULT
from crewai.utilities.planning_handler import CrewPlanner, PlannerTaskPydanticOutput, PlanPerTask
from pydantic import BaseModel

from crews.bridge.job import Job, record
from crews.bridge.recent import Recent
from crews.bridge.templates import PLAN_HEADING, field, unplanned
from crews.calling.english.arithmetic import value_of
from crews.calling.english.figures import figures
from crews.calling.english.intent import need
from crews.calling.english.words import clauses, names, stems
from crews.models.chat import Chat, Message
from crews.models.engine import Json, Sampling
from crews.models.formats.base import dumps

AGENT_PLANNER = "create_reasoning_plan"
_MOST_STEPS, _MOST_TOKENS, _MOST_SHOWN = 4, 100, 2000
_WRITING = -0.4  # need for a tool, below which a task is one of writing or reasoning
_STEPS = record("steps", {"type": "array", "items": {"type": "string"}, "minItems": 1, "maxItems": _MOST_STEPS})
_EXAMPLE = (
    Message("user", "Write a notice that the lift is out of order."),
    Message("assistant", dumps({"steps": ["Say what is broken", "Say what to use instead", "Apologise"]})),
)
_by_agent: Recent[str] = Recent()


class Plan(BaseModel):
    text: str


def plan(job: Job, task: str) -> Plan:
    """Work with tools is planned in the task's own words: a step that the model made up would become a call."""
    parts = clauses(task)
    if value_of(task) is not None or any(need(job.embedder, part) > _WRITING for part in parts):
        steps = parts if len(parts) > 1 else []
    else:
        chat = Chat("Plan the task in a few short steps.", (*_EXAMPLE, Message("user", task[:_MOST_SHOWN])), fixed=2)
        reply = job.engine.generate(chat, Json(_STEPS), Sampling(_MOST_TOKENS))
        value = json_repair.loads(reply.text)
        written = value.get("steps") if isinstance(value, dict) else None
        steps = [step for step in written if isinstance(step, str)] if isinstance(written, list) else []
        steps = [step for step in steps[: -1 if reply.cut else _MOST_STEPS] if _adds_nothing(step, task)]
    return Plan(text="\n".join(f"- {step.strip()}" for step in dict.fromkeys(steps)))


def _adds_nothing(step: str, task: str) -> bool:
    """A name or figure in a plan would pass for something that the user said."""
    given = {figure.value for figure in figures(task)}
    return stems(" ".join(names(step))) <= stems(task) and all(figure.value in given for figure in figures(step))


class LocalPlanner(CrewPlanner):
    """One short prompt for each task, in place of one that holds every task, agent and tool."""

    def _handle_crew_planning(self) -> PlannerTaskPydanticOutput:
        llm: Any = self.planning_agent_llm
        plans = []
        for number, task in enumerate(self.tasks, 1):
            task.description = unplanned(task.description)  # less the plan of an earlier run
            text = llm.call(task.description, response_model=Plan).text
            plans.append(PlanPerTask(task_number=number, task=task.description, plan=text and PLAN_HEADING + text))
        return PlannerTaskPydanticOutput(list_of_plans_per_task=plans)


def agent_plan(job: Job, prompt: str) -> str:
    """The agent's own plan. It lists no steps for crewAI, which would run each with a long prompt and unchecked."""
    template = I18N_DEFAULT.retrieve("planning", "create_plan_prompt")
    task = job.task.description if job.task else field(template, "description", prompt)
    text = plan(job, unplanned(task)).text
    _by_agent.put(job.agent.id, text)
    return json.dumps({"plan": text, "steps": [], "ready": True})


def plan_for(agent: Any, task: Any) -> str:
    """The agent's own plan, or else the crew's for this task."""
    own = _by_agent.get(agent.id, "") if getattr(agent, "planning_enabled", False) else ""
    return own or getattr(task, "description", "").partition(PLAN_HEADING)[2]
