"""How a command shows a crew's result, and the exit code that goes with it."""

import json
import logging
import signal
import sys
import time
from collections.abc import Callable
from typing import Annotated, Any, NoReturn

import typer

from crews.cli.terminal import FAILED, NEEDS_INPUT, USAGE, interrupted, printable
from crews.errors import CrewsError, UsageError

Model = Annotated[str | None, typer.Option("--model", "-m", help="A name from `crews models list`, or a .gguf file.")]
BaseUrl = Annotated[str | None, typer.Option(help="The address of LM Studio, llama-server, Ollama or the like.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one object: answer, status, calls, model, tokens.")]
OnText = Callable[[str], None]
_CODES = {"answered": 0, "failed": FAILED, "needs_input": NEEDS_INPUT}


def report(work: Callable[[OnText | None], dict[str, Any]], model: str | None, as_json: bool) -> NoReturn:
    """`work` gives a RunResult's fields, and may hand over the start of its answer in pieces."""
    signal.signal(signal.SIGINT, interrupted)
    started, shown = time.perf_counter(), []

    def show(piece: str) -> None:
        shown.append(piece)
        print(printable(piece), end="", flush=True)

    try:
        result, code = work(None if as_json else show), 0
    except CrewsError as error:
        result = {"answer": str(error), "status": "failed", "calls": [], "model": model, "outputs": []}
        result["tokens"] = {"evaluated": 0, "reused": 0, "generated": 0}
        code = USAGE if isinstance(error, UsageError) else FAILED
    result["seconds"] = round(time.perf_counter() - started, 3)
    if as_json:
        print(json.dumps(result))
    elif code:
        logging.getLogger("crews").error("%s", result["answer"])
    else:
        print(printable(remainder(result, "".join(shown))), flush=True)
        logging.getLogger("crews").info("[%s, %.1f s]", result["model"], result["seconds"])
    sys.exit(code or _CODES[result["status"]])


def remainder(result: dict[str, Any], shown: str) -> str:
    """What is left to print after the pieces. With no answer, finished tasks' output is kept."""
    kept = result["outputs"] if result["status"] != "answered" else []
    text = "\n".join([*kept, result["answer"]])
    return text.removeprefix(shown.rstrip()) if text.startswith(shown.rstrip()) else f"\n{text}"
