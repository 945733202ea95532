"""Any question: it goes to a specialist or to the assistant. A job of several steps is planned and reviewed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from crewai import BaseLLM, Crew
    from crewai.tools import BaseTool


def build(llm: BaseLLM | None = None, tools: Sequence[BaseTool] | None = None) -> Crew:
    """The crew. Its one input is `question`. `tools` take the place of the built-in ones."""
    # Late, so that --help does not wait for crewAI.
    from crews.jobs.task import Job
    from crews.ready import assemble

    crew = assemble("assistant", llm)
    assistant, answer = crew.agents[0], crew.tasks[0]
    assistant.tools = assistant.tools if tools is None else list(tools)
    fields = answer.model_dump(include={"name", "description", "expected_output", "required_tools", "examples"})
    crew.tasks = [Job(agent=assistant, **fields)]
    return crew


if __name__ == "__main__":
    from crews.cli.ask import crew_main

    crew_main("assistant")
