"""Any question, with all the tools."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from crewai import BaseLLM, Crew


def build(llm: BaseLLM | None = None) -> Crew:
    """The crew. Its one input is `question`."""
    from crews.ready import assemble  # late, so that --help does not wait for crewAI

    return assemble("assistant", llm)


if __name__ == "__main__":
    from crews.cli.ask import crew_main

    crew_main("assistant")
