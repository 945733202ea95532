"""The assistant's one task. It is handed to one agent, or else split into tasks for several."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from crewai import Task, TaskOutput

from crews.bridge import events, ledger
from crews.bridge.llm import LocalLLM
from crews.bridge.outcomes import Ended, Failed, NeedsInput
from crews.bridge.tasks import GuidedTask
from crews.calling import trace
from crews.calling.english.intent import deed
from crews.calling.english.words import clauses
from crews.calling.turn import Done
from crews.config.examples import Example
from crews.jobs import review
from crews.jobs.routing import Router
from crews.jobs.steps import (
    CALCULATION,
    REFERENCE,
    Outcome,
    Plan,
    at_rate,
    compared,
    filled,
    halves,
    total,
)
from crews.models.chat import Call

MOST_RETURNS = 2  # of the plan, and again of the work
_log = logging.getLogger("crews")


class Job(GuidedTask):
    plan_examples: list[Example] = []  # noqa: RUF012

    def execute_sync(self, agent: Any = None, context: str | None = None, tools: Any = None) -> TaskOutput:
        owner: Any = agent or self.agent
        assistant, planner, *specialists = owner.crew.agents
        if not isinstance(assistant.llm, LocalLLM):
            return super().execute_sync(assistant, context, assistant.tools)
        book, router = ledger.current.get() or ledger.Ledger(), Router(assistant, specialists)
        is_job = trace.is_on("planner") and router.needs_plan(self.description)
        if is_job and (steps := self._planned(planner, book)) and (steps[1:] or steps[0].startswith("Convert")):
            _log.info("Plan: %s", " ".join(f"{number}. {step}" for number, step in enumerate(steps, 1)))
            events.emit("plan", steps=steps)
            if report := _Work(self.description, router, assistant, book).report(steps):
                self.output = TaskOutput(name=self.name, description=self.description, raw=report, agent=assistant.role)
                return self.output
        # A conversation stays with one agent, whose cached prompt holds it.
        agent, tools = (assistant, assistant.tools) if book.history else router.choose(self.description)
        return super().execute_sync(agent, context, tools)

    async def aexecute_sync(self, *args: Any, **kwargs: Any) -> TaskOutput:
        return await asyncio.to_thread(self.execute_sync, *args, **kwargs)

    def _planned(self, planner: Any, book: ledger.Ledger) -> list[str]:
        """A plan that the reviewer passes, or none."""
        objections: list[str] = []
        for _ in range(MOST_RETURNS):
            task = GuidedTask(
                description=" ".join([self.description, *objections]),
                expected_output="The answer.",
                examples=self.plan_examples,
                output_pydantic=Plan,
            )
            try:
                steps = Plan.model_validate_json(_run(task, planner, [], replace(book, history=())).raw).texts
            except Failed:
                return []
            steps, objection = review.of_plan(steps, self.description) if trace.is_on("reviewer") else (steps, "")
            trace.note("plan", steps=steps, objection=objection)
            if not objection:
                return steps
            _log.info("The reviewer sends the plan back: %s", objection)
            objections.append(f"({objection})")
        if any(map(deed, clauses(self.description))):  # one agent would act on a figure that nobody has worked out
            raise NeedsInput("I found no sound plan for that, so I did nothing. What is the first step?")
        return []


class _Work:
    def __init__(self, request: str, router: Router, assistant: Any, book: ledger.Ledger) -> None:
        self._request, self._router, self._assistant, self._book = request, router, assistant, book
        self._outcomes: list[Outcome] = []  # one for each step
        self._lines: list[str] = []

    def report(self, steps: Sequence[str]) -> str:
        """The results as the tools gave them; empty if no step came to a call."""
        try:
            is_whole = all(self._step(step) for step in steps)
            for clause in self._open(is_whole)[:MOST_RETURNS]:
                _log.info("The reviewer sends this back: %s", clause)
                trace.note("sent back", text=clause)
                before = len(self._lines)
                self._do(clause, self._outcomes)
                if len(self._lines) == before:  # the results so far must not pass for the whole answer
                    raise Failed(f"I could not finish this: {clause}")
        except Ended as ending:
            raise type(ending)("\n".join([*self._lines, ending.text])) from ending
        # A source that several results share is named once, at its last place.
        return "\n".join(reversed(dict.fromkeys(reversed(self._lines))))

    def _open(self, is_whole: bool) -> list[str]:
        if not self._lines or not trace.is_on("reviewer"):
            return []
        has_acted = any(done.call.name in self._router.acting for outcome in self._outcomes for done in outcome.done)
        if (
            is_whole
            and review.lacks_total(self._request, self._outcomes, self._router.computing)
            and (sum_ := total(self._outcomes))
        ):
            return [sum_]
        left = review.undone(self._request, self._outcomes, self._router.acting)
        return [self._request] if not has_acted and (left or not is_whole) else left

    def _step(self, step: str) -> bool:
        """False if the plan cannot go on."""
        if any(not 0 < int(number) <= len(self._outcomes) for number in REFERENCE.findall(step)):
            return False
        if (text := filled(step, self._outcomes)) is None:
            return False
        if step.startswith(("The ", "Determine ")) and self._lines:  # it only announces the answer
            self._outcomes.append(replace(self._outcomes[-1], done=()))
            return True
        if parts := halves(text):
            before = self._outcomes
            for part in parts:
                self._do(part, [])
            text, self._outcomes = total(self._outcomes[-2:]), before
            if not text:
                return False
        seen = [] if CALCULATION.match(text) else self._outcomes
        if step.lower().startswith("compare") and REFERENCE.search(step):
            order, self._outcomes = compared(step, self._outcomes, self._request)
            self._lines.append(order)
        self._do(text, seen)
        if product := at_rate(self._outcomes[-1]):
            self._outcomes.pop()
            self._do(product, [])
        return True

    def _do(self, text: str, seen: Sequence[Outcome]) -> None:
        agent, tools = self._router.choose(text)
        history = (*self._book.history, *(message for outcome in seen for message in outcome.messages))
        before, book = len(self._book.calls), replace(self._book, history=history if seen else ())
        if not deed(text) and text != self._request:
            # Only a step that gives an order may change anything, and one that fetches must not work in its head.
            barred = self._router.acting | (set() if CALCULATION.match(text) else self._router.computing)
            tools = [tool for tool in tools if tool.name not in barred]
        output = _run(
            Task(description=text, expected_output="The answer, with any results verbatim."), agent, tools, book
        )
        ran = [(number, call) for number, call in enumerate(book.calls) if number >= before and "result" in call]
        done = tuple(
            Done(Call(call["tool"], call["arguments"], f"job{number:06}"), ledger.recall(call["tool"], call["result"]))
            for number, call in ran
        )
        self._outcomes = [*self._outcomes, Outcome(text, done)]
        if done:  # what a step says with no call is nobody's result
            self._lines += output.raw.splitlines()


def _run(task: Task, agent: Any, tools: list[Any], book: ledger.Ledger) -> TaskOutput:
    ledger.watch_tools()
    token = ledger.current.set(book)
    try:
        return task.execute_sync(agent, None, tools)
    finally:
        ledger.current.reset(token)
