"""Our own pipeline as an arm: one agent, or the assistant crew."""

import threading
from dataclasses import asdict, dataclass

from crews import assistant
from crews.bench.backends import Stage
from crews.bench.cases import Attempt, Case, Made, made_calls
from crews.bridge.llm import LocalLLM
from crews.bridge.running import run
from crews.calling import trace
from crews.calling.request import Request
from crews.calling.step import step
from crews.config.settings import Settings
from crews.errors import CrewsError, Stopped
from crews.models import stop
from crews.models.chat import Message, Tool
from crews.models.embedded import Embedded
from crews.models.engine import Sampling
from crews.models.loading import open_embedder, open_engine
from crews.models.usage import metered


@dataclass(frozen=True)
class Crews:
    llm: LocalLLM
    settings: Settings
    is_assistant: bool = False  # the ready crew, with its planner, in place of one agent

    def attempt(self, case: Case, seconds: float) -> Attempt:
        late = threading.Event()
        timer = threading.Timer(seconds, late.set)
        timer.daemon = True
        timer.start()
        with stop.stoppable(late), trace.traced() as events, metered() as usage:
            try:
                status, answer, calls = self._first_reply(case) if case.bfcl else self._whole_task(case)
            finally:
                timer.cancel()
        status = "timed_out" if late.is_set() else status
        if status == "failed" and not isinstance(self.llm.engine, Embedded):
            open_engine(self.settings)  # raises if the server is gone, which is no fault of the model
        return Attempt(status, answer, calls, tokens=asdict(usage), trace=tuple(events))

    def _whole_task(self, case: Case) -> tuple[str, str, tuple[Made, ...]]:
        stage = Stage(case)
        crew = assistant.build(self.llm, [*stage.tools.values()]) if self.is_assistant else stage.crew(self.llm)
        try:
            result = run(crew, {"question" if self.is_assistant else "request": case.ask})
        except Stopped:
            return "failed", "", stage.calls(())
        return result.status, result.answer, stage.calls(made_calls(result.calls))

    def _first_reply(self, case: Case) -> tuple[str, str, tuple[Made, ...]]:
        tools = tuple(Tool(tool.name, tool.description, tool.parameters) for tool in case.tools)
        request = Request((Message("user", case.ask),), case.system, tools, sampling=Sampling(max_tokens=1))
        try:
            outcome = step(self.llm.engine, open_embedder(), request)
        except CrewsError as error:
            return "failed", str(error), ()
        return outcome.status, outcome.text, tuple(Made(call.name, call.arguments) for call in outcome.calls)
