"""The assistant's one task. It is handed to one agent, or else planned and split into tasks for several."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any

from crewai import Agent, Task, TaskOutput

from crews.bridge import ledger
from crews.bridge.follower import Follower
from crews.bridge.llm import LocalLLM
from crews.bridge.outcomes import Ended, Failed
from crews.bridge.tasks import GuidedTask
from crews.bridge.watched import watched
from crews.calling import trace
from crews.calling.request import Request
from crews.calling.result import Failure
from crews.calling.turn import Turn, call_id
from crews.errors import CrewsError
from crews.jobs.routing import Router
from crews.jobs.triage import likely_kinds
from crews.models import stop
from crews.models.chat import Call, Message
from crews.models.loading import open_embedder


class Job(GuidedTask):
    def execute_sync(self, agent: Any = None, context: str | None = None, tools: Any = None) -> TaskOutput:
        owner: Any = agent or self.agent
        assistant, planner, *specialists = owner.crew.agents
        if not isinstance(assistant.llm, LocalLLM):
            return super().execute_sync(assistant, context, assistant.tools)
        book, router = ledger.current.get(), Router(assistant, specialists)
        if trace.is_on("planner") and (report := self._planned(planner, router, book.history if book else ())):
            self.output = TaskOutput(name=self.name, description=self.description, raw=report, agent=assistant.role)
            return self.output
        # A conversation stays with one agent, whose cached prompt holds it.
        agent, tools = (assistant, assistant.tools) if book and book.history else router.choose(self.description)
        return super().execute_sync(agent, context, tools)

    async def aexecute_sync(self, *args: Any, **kwargs: Any) -> TaskOutput:
        return await asyncio.to_thread(self.execute_sync, *args, **kwargs)

    def _planned(self, planner: Any, router: Router, history: tuple[Message, ...]) -> str:
        embedder = open_embedder()
        if not embedder or not (kinds := likely_kinds(embedder, self.description, router.tools)):
            return ""
        from crews.jobs.desk import Desk  # late, as a simple question pays for none of this
        from crews.jobs.solving import solve

        try:
            with stop.stoppable(), watched(planner.llm.engine) as engine:
                if Turn(engine, embedder, Request((*history, Message("user", self.description)))).leans:
                    return ""  # the planner does not see the conversation
                ledger.note_step(engine.name, ())
                desk = Desk(engine, embedder, router.tools, self.description, partial(_hand_over, router))
                return solve(desk, planner.goal, kinds)
        except CrewsError as error:
            raise error if isinstance(error, Ended) else Failed(str(error)) from None


def _hand_over(router: Router, step: str, call: Call) -> str:
    """Have the tool's specialist make the call, and return the result."""
    owner, tool = router.owner(call.name)
    got: list[str] = []

    def follow(_request: Request, results: list[str]) -> Call | str:
        got[:] = results
        return "Done." if results else replace(call, id=call_id())

    llm = Follower(model="plan", provider="local", follow=follow)
    agent = Agent(role=owner.role, goal=owner.goal, backstory=owner.backstory, llm=llm, tools=[tool], max_retry_limit=0)
    Task(description=step, expected_output="The tool's result.").execute_sync(agent, None, [tool])
    return got[0] if got else Failure(f"The tool {call.name} did not run.")
