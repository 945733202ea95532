"""The ready crews' agents and tasks, in crewAI's YAML vocabulary."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from crews.config.yaml_file import read_yaml


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class AgentEntry(_Strict):
    role: str
    goal: str
    backstory: str
    tools: list[str] = []


class TaskEntry(_Strict):
    description: str
    expected_output: str
    agent: str
    only_if_open: bool = False  # skipped when the task before it has answered the whole request


class CrewFile(_Strict):
    version: Literal[1] = 1
    sample: str
    agents: dict[str, AgentEntry]
    tasks: dict[str, TaskEntry]


def ready_crew(name: str) -> CrewFile:
    return read_yaml(Path(__file__).with_name("crews") / f"{name}.yaml", CrewFile)
