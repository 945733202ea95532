"""Work that the page started. It belongs to the process, so a reload or a second tab finds it still going."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from crews.bridge.ledger import recall
from crews.calling.result import is_failure
from crews.chat import Exchange
from crews.documents import Citation
from crews.errors import CrewsError, ToolError
from crews.models.chat import Message
from crews.models.stop import stoppable
from crews.models.usage import Usage, metered
from crews.progress import watching
from crews.tools import tables

_KEPT = 200  # runs
_numbers = count(1)
_log = logging.getLogger("crews")


@dataclass
class Call:
    tool: str
    arguments: dict[str, Any]
    result: str | None = None

    @property
    def failed(self) -> bool:
        return is_failure(self.result or "")


@dataclass
class Task:
    agent: str = ""
    description: str = ""
    calls: list[Call] = field(default_factory=list)


@dataclass(eq=False)
class Run:
    """What is shown of one question. The worker writes it while the tabs read it."""

    place: str  # a conversation, a crew file, the documents or the downloads
    question: str
    inputs: dict[str, str] = field(default_factory=dict)  # a crew file's, for the run that follows a reply
    history: tuple[Message, ...] = ()  # likewise
    status: str = "waiting"  # then "running", and at last "stopped" or a RunResult's
    answer: str = ""
    plan: list[str] = field(default_factory=list)
    tasks: list[Task] = field(default_factory=list)
    charts: dict[str, tables.Table] = field(default_factory=dict)  # by the table's name
    sources: list[tuple[Citation, str]] = field(default_factory=list)  # each with the text around it
    notices: list[str] = field(default_factory=list)
    activity: tuple[str, float, float | None] = ("", 0, None)  # a long step: its label, how much is done, of what
    model: str = ""
    usage: Usage = field(default_factory=Usage)
    started: float = 0.0
    ended: float = 0.0
    number: int = field(default_factory=lambda: next(_numbers))
    stop: threading.Event = field(default_factory=threading.Event)

    @classmethod
    def of_turn(cls, turn: Exchange) -> "Run":
        """A stored turn has its calls, but not its plan, its agents or its tables."""
        tasks = [Task(calls=[Call(**call) for call in turn.calls])] if turn.calls else []
        run = cls("", turn.question, status=turn.status, answer=turn.answer, tasks=tasks, model=turn.model)
        run.usage, run.started, run.ended = Usage(**turn.tokens), turn.time, turn.time + turn.seconds
        return run

    @property
    def is_active(self) -> bool:
        return self.status in ("waiting", "running")

    @property
    def calls(self) -> list[Call]:
        return [call for task in self.tasks for call in task.calls]

    @property
    def seconds(self) -> float:
        return (self.ended or time.time()) - self.started if self.started else 0.0

    def covers(self, moment: float) -> bool:
        return 0 < self.started <= moment <= (self.ended or moment)

    def on_text(self, piece: str) -> None:
        self.answer += piece

    def on_event(self, kind: str, details: dict[str, Any]) -> None:
        if kind == "task":
            self.tasks.append(Task(details["agent"], details["description"]))
        elif kind == "plan":
            self.plan = list(details["steps"])
        elif kind == "recall":
            self.notices.append(f"Recalled: {details['text']}")
        elif kind in ("call", "result"):
            self._note_call(Call(details["tool"], details["arguments"]), details.get("result"))

    def _note_call(self, made: Call, result: str | None) -> None:
        awaited = next((call for call in self.calls if call == made), None)
        if result is None or awaited is None:  # a call that no model proposed has only a result
            self.tasks = self.tasks or [Task()]
            self.tasks[-1].calls.append(made)
        if result is not None:
            (awaited or made).result = recall(made.tool, result)
            for name in tables.NAME.findall(result):  # taken now, since old tables make room for new ones
                with suppress(ToolError):
                    self.charts = self.charts | {name: tables.find(name)}


Work = Callable[[Run], tuple[str, str]]  # gives the status and the answer


class Runs:
    """One run at a time: two would share the cores, and push each other's prefixes out of the model's memory."""

    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1)
        self._runs: deque[tuple[Run, Future[None]]] = deque(maxlen=_KEPT)
        self._lock = threading.Lock()

    def start(self, place: str, question: str, work: Work) -> None:
        run = Run(place, question)
        with self._lock:
            self._runs.append((run, self._worker.submit(_perform, run, work)))

    def at(self, place: str) -> list[Run]:
        with self._lock:
            return [run for run, _ in self._runs if run.place == place]

    def stop(self, run: Run) -> None:
        run.stop.set()
        with self._lock:
            if any(each is run and future.cancel() for each, future in self._runs):
                run.answer, run.status = "Stopped before it began.", "stopped"

    def forget(self, place: str) -> None:
        with self._lock:
            self._runs = deque((pair for pair in self._runs if pair[0].place != place or pair[0].is_active), _KEPT)


RUNS = Runs()


def _perform(run: Run, work: Work) -> None:
    def on_progress(label: str, done: float, total: float | None) -> None:
        run.activity = (label, done, total)

    run.started, run.status = time.time(), "running"
    try:
        with stoppable(run.stop), metered() as run.usage, watching(on_progress), _noticing(run):
            status, answer = work(run)
    except CrewsError as error:
        status, answer = "failed", str(error)
    except OSError as error:
        status, answer = "failed", f"{error}. Check the path, its permissions and the free disk space."
    except BaseException as error:  # also a user's tool that exits; the page must not wait for ever
        logging.getLogger().exception("A run crashed.")
        status, answer = "failed", f"{type(error).__name__}: {error}\nThe terminal has the traceback."
    if status == "failed" and run.stop.is_set():
        status, answer = "stopped", "Stopped."
    run.answer, run.ended, run.status = answer, time.time(), status


@contextmanager
def _noticing(run: Run) -> Iterator[None]:
    def keep(record: logging.LogRecord) -> bool:
        if record.levelno >= logging.WARNING and record.getMessage() not in run.notices:
            run.notices.append(record.getMessage())
        return True

    _log.addFilter(keep)
    try:
        yield
    finally:
        _log.removeFilter(keep)
