"""A report on stocks: a planner settles what is wanted, and an executor gets the prices and draws the charts."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from crewai import BaseLLM, Crew


def build(llm: BaseLLM | None = None) -> Crew:
    """The crew. Its one input is `question`."""
    # Late, so that --help does not wait for crewAI.
    from crewai import Crew, Task

    from crews.ready import assemble
    from crews.stock_steps.executor import PlanFollower
    from crews.stock_steps.planning import MOST_STOCKS, Named, checked_plan

    crew = assemble("stocks", llm)
    (planner, executor), (plan, report) = crew.agents, crew.tasks
    # Made anew, as crewAI takes up a guardrail only when a task is made.
    plan = Task(
        description=plan.description,
        expected_output=plan.expected_output,
        agent=planner,
        output_pydantic=Named,
        guardrail=checked_plan,
    )
    executor.llm, executor.max_iter = PlanFollower(model="plan", provider="local"), 2 * MOST_STOCKS + 2
    return Crew(agents=[planner, executor], tasks=[plan, report], tracing=False)


if __name__ == "__main__":
    from crews.cli.ask import crew_main

    crew_main("stocks")
