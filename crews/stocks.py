"""A report on stocks: a planner settles what is wanted, and an executor gets the prices and draws the charts."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from crewai import BaseLLM, Crew


def build(llm: BaseLLM | None = None) -> Crew:
    """The crew. Its one input is `question`."""
    # Late, so that --help does not wait for crewAI.
    from crews.bridge.follower import Follower
    from crews.ready import assemble
    from crews.stock_steps.executor import follow
    from crews.stock_steps.planning import MOST_STOCKS, Named, checked_plan
    from crews.tools import by_name

    by_name("stock_history")  # without it, say so before asking anything
    crew = assemble("stocks", llm)
    plan, executor = crew.tasks[0], crew.agents[1]
    # Made anew, as crewAI takes up a guardrail only when a task is made.
    wording = plan.model_dump(include={"name", "description", "expected_output", "examples"})
    crew.tasks[0] = type(plan)(**wording, agent=plan.agent, output_pydantic=Named, guardrail=checked_plan)
    executor.llm, executor.max_iter = Follower(model="plan", provider="local", follow=follow), 2 * MOST_STOCKS + 2
    return crew


if __name__ == "__main__":
    from crews.cli.ask import crew_main

    crew_main("stocks")
