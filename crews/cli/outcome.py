"""How a command shows a crew's result, and the exit code that goes with it."""

import json
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from crews.cli.terminal import FAILED, NEEDS_INPUT, explained, interrupted, say
from crews.errors import CrewsError

OnText = Callable[[str], None]
CODES = {"answered": 0, "failed": FAILED, "needs_input": NEEDS_INPUT}


class Answer:
    """Prints an answer's pieces as they come, and then what is left of it."""

    def __init__(self) -> None:
        self.shown = ""

    def show(self, piece: str) -> None:
        self.shown += piece
        with suppress(OSError):  # crewAI would run the task again; `finish` meets the same fault
            say(piece, end="")

    def finish(self, result: dict[str, Any]) -> None:
        """With no answer, finished tasks' output is kept."""
        kept = result["outputs"] if result["status"] != "answered" else []
        text, shown = "\n".join([*kept, result["answer"]]), self.shown.rstrip()
        say(text.removeprefix(shown) if text.startswith(shown) else f"\n{text}")


def report(work: Callable[[OnText | None], dict[str, Any]], model: str | None, as_json: bool) -> NoReturn:
    """`work` gives a RunResult's fields, and may hand over the start of its answer in pieces."""
    signal.signal(signal.SIGINT, interrupted)
    started, answer = time.perf_counter(), Answer()
    try:
        result, code = work(None if as_json else answer.show), 0
    except (CrewsError, OSError) as error:
        message, code = explained(error)
        result = {"answer": message, "status": "failed", "calls": [], "model": model, "outputs": []}
        result["tokens"] = {"evaluated": 0, "reused": 0, "generated": 0}
    result["seconds"] = round(time.perf_counter() - started, 3)
    if as_json:
        say(json.dumps(result))
    elif code:
        say(result["answer"], aside=True)
    else:
        answer.finish(result)
        say(f"[{result['model']}, {result['seconds']:.1f} s]", aside=True)
    sys.exit(code or CODES[result["status"]])
