"""The weather: one agent finds the facts, and a second advises when the facts alone don't answer."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from crewai import BaseLLM, Crew, CrewOutput


def build(llm: BaseLLM | None = None) -> Crew:
    """The crew. Its one input is `question`."""
    from crews.ready import assemble  # late, so that --help does not wait for crewAI

    return assemble("weather", llm, after_kickoff_callbacks=[_with_facts])


def _with_facts(output: CrewOutput) -> CrewOutput:
    """Advice comes with the reading that it rests on."""
    output.raw = "\n".join(dict.fromkeys(task.raw for task in reversed(output.tasks_output) if task.raw))
    return output


if __name__ == "__main__":
    from crews.cli.ask import crew_main

    crew_main("weather")
