"""Running any crew to a result that scripts can read."""

import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from crewai import Crew
from crewai.types.streaming import CrewStreamingOutput
from crewai.utilities.errors import DatabaseOperationError

from crews.bridge import events, ledger
from crews.bridge.outcomes import NeedsInput
from crews.calling.request import Status
from crews.errors import CrewsError
from crews.models.chat import Message
from crews.models.usage import metered

# Ends that a user can expect, for which crewAI has no exception class.
_CREWAI_FAILURES = ("Task failed guardrail", "Failed to save output file", "Missing required template variable")


@dataclass(frozen=True)
class RunResult:
    answer: str  # or the question back, or what failed
    status: Status
    calls: list[dict[str, Any]]  # those that ran: tool, arguments, result
    model: str
    seconds: float
    tokens: dict[str, int]  # evaluated, reused, generated
    outputs: list[str]  # of the tasks that finished

    def __getitem__(self, name: str) -> Any:
        """The same keys as the JSON that the commands print."""
        return asdict(self)[name]


def run(
    crew: Crew,
    inputs: dict[str, Any] | None = None,
    *,
    history: Sequence[Message] = (),
    on_text: Callable[[str], None] | None = None,
    on_event: events.Listener | None = None,
) -> RunResult:
    """Kick off a crew. A question back or a failure is a status, not an exception.

    `history` is the conversation so far. `on_text` gets the last task's answer in pieces, each once it is checked.
    `on_event` gets each "task", "plan", "call" and "result" as it happens, with its details.
    """
    started = time.perf_counter()
    book = ledger.Ledger(history=tuple(history), last_task=crew.tasks[-1] if crew.tasks else None, on_text=on_text)
    for task in crew.tasks:
        task.output = None  # or an earlier run's would pass for this one's
    ledger.watch_tools()
    token = ledger.current.set(book)
    status: Status = "answered"
    try:
        with metered() as usage, events.listening(on_event):
            output = crew.kickoff(inputs=inputs)
            if isinstance(output, CrewStreamingOutput):
                list(output)
                output = output.result
            answer = output.raw
    except DatabaseOperationError as error:
        answer, status = f"crewAI could not keep its record of the tasks. Is the disk full? ({error})", "failed"
    except Exception as error:
        if not isinstance(error, CrewsError | TimeoutError) and not str(error).startswith(_CREWAI_FAILURES):
            raise
        answer, status = str(error), "needs_input" if isinstance(error, NeedsInput) else "failed"
    finally:
        ledger.current.reset(token)
    models = book.models or [str(getattr(agent.llm, "model", agent.llm)) for agent in crew.agents]
    return RunResult(
        answer=answer,
        status=status,
        calls=[call for call in book.calls if "result" in call],
        model=", ".join(dict.fromkeys(models)),
        seconds=round(time.perf_counter() - started, 3),
        tokens=asdict(usage),
        outputs=[task.output.raw for task in crew.tasks if task.output and task.output.raw],
    )
