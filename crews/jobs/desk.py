"""What all the steps of a job share: the tools, the calls made so far, and the model's help in wording one."""

from collections.abc import Callable, Sequence

from crews.bridge.outcomes import Failed
from crews.calling.deciding.attempt import attempt
from crews.calling.evidence.arguments import Checked
from crews.calling.prompts import labelled
from crews.calling.relevance import Relevance, acts
from crews.calling.request import Request
from crews.calling.result import is_empty
from crews.calling.turn import Done, Turn
from crews.jobs.triage import looks_up
from crews.models.chat import Call, Message, Tool
from crews.models.embedder import Embedder
from crews.models.engine import Engine


class Stuck(Exception):
    """The plan cannot be carried out. The message says why, to the user."""


class Desk:
    def __init__(
        self, engine: Engine, embedder: Embedder, tools: Sequence[Tool], request: str, run: Callable[[str, Call], str]
    ) -> None:
        """`run` gets a step in words and its call, and returns the result."""
        self.engine, self.embedder, self.request, self._run = engine, embedder, request, run
        self.relevance = Relevance(embedder)
        self.tools = {tool.name: tool for tool in tools}
        self.readers = list(filter(looks_up, tools))
        self.actors = [tool for tool in tools if acts(tool)]
        self.done: list[Done] = []
        self.served: dict[str, str] = {}  # the tool that gave a price is the one to ask for the next price
        self._written: dict[tuple[object, ...], Checked | None] = {}

    def write(self, step: str, tools: list[Tool], forced: bool = True) -> Checked | None:
        """The model's call to one of these tools, less the values that the step does not support."""
        key = (step, forced, *(tool.name for tool in tools))
        if key in self._written:  # the reviewer has tried it
            return self._written[key]
        shown = self.actors if acts(tools[0]) else self.readers  # two fixed prompts, whatever the step
        request = Request((Message("user", step),), tools=tuple(shown), parallel=False)
        decision = attempt(Turn(self.engine, self.embedder, request), tools, forced=forced)
        return self._written.setdefault(key, Checked(decision.calls[0], ()) if decision.calls else decision.lacking)

    def try_call(self, step: str, call: Call) -> Done | None:
        """None if a look-up finds nothing. No call runs twice."""
        if all(done.call != call for done in self.done):
            self.done.append(Done(call, self._run(step, call)))
        done = next(done for done in self.done if done.call == call)
        if done.failed:
            raise Failed(f"This step failed: {step}.")
        return None if is_empty(done.result) and not acts(self.tools[call.name]) else done

    def call(self, step: str, call: Call) -> Done:
        if not (done := self.try_call(step, call)):
            raise Failed(f"This step found nothing: {step}.")
        return done

    def results(self) -> list[str]:
        """As the tools gave them. A source that several share is named once."""
        lines = [labelled(done, explained=False) for done in self.done]
        sources = dict.fromkeys(getattr(done.result, "source", "") for done in self.done)
        return [*lines, *(source for source in sources if source and source not in "".join(lines))]


def only_argument(tool: Tool) -> str:
    """The name of the tool's one required argument, if it has just one."""
    required = tool.parameters["required"]
    return str(required[0]) if len(required) == 1 else ""
