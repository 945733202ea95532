"""Putting one question to a ready crew."""

import json
import logging
import signal
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from importlib import import_module
from typing import Annotated, Any

import typer

from crews.cli.terminal import APP_OPTIONS, FAILED, NEEDS_INPUT, USAGE, interrupted, launch, printable
from crews.errors import CrewsError, UsageError

Question = Annotated[list[str] | None, typer.Argument(help="The question; - reads it from standard input.")]
Model = Annotated[str | None, typer.Option("--model", "-m", help="A name from `crews models list`, or a .gguf file.")]
BaseUrl = Annotated[str | None, typer.Option(help="The address of LM Studio, llama-server, Ollama or the like.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one object: answer, status, calls, model, tokens.")]
_CODES = {"answered": 0, "failed": FAILED, "needs_input": NEEDS_INPUT}
_MOST_CHARACTERS = 1_000_000


def crew_command(name: str) -> Callable[..., None]:
    def command(
        question: Question = None, model: Model = None, base_url: BaseUrl = None, as_json: AsJson = False
    ) -> None:
        text = _question(name, question)
        signal.signal(signal.SIGINT, interrupted)
        started = time.perf_counter()
        try:
            result, code = _run(name, text, model=model, base_url=base_url), 0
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
            kept = result["outputs"] if result["status"] != "answered" else []
            print(printable("\n".join([*kept, result["answer"]])), flush=True)
            logging.getLogger("crews").info("[%s, %.1f s]", result["model"], result["seconds"])
        sys.exit(code or _CODES[result["status"]])

    return command


def crew_main(name: str) -> None:
    """`python -m crews.NAME`."""
    app = typer.Typer(**APP_OPTIONS)
    app.command(help=f"Ask the {name} crew.")(crew_command(name))
    launch(app, f"python -m crews.{name}")


def _question(name: str, words: list[str] | None) -> str:
    if words == ["-"]:
        return sys.stdin.buffer.read(_MOST_CHARACTERS).decode("utf-8-sig", errors="replace")
    if words:
        return " ".join(words)
    from crews.config.crew_files import ready_crew

    sample = ready_crew(name).sample
    if sys.stdin and sys.stdin.isatty():
        return str(typer.prompt("Question", default=sample, err=True))
    logging.getLogger("crews").info("No question was given, so here is a sample: %s", sample)
    return sample


def _run(name: str, question: str, **chosen: Any) -> dict[str, Any]:
    from crews.config.settings import load_settings
    from crews.models.loading import open_engine

    if not question.strip():
        raise UsageError("The question is empty. Put it in quotes after the command.")
    # The model loads in native code while Python imports crewAI.
    loading = ThreadPoolExecutor(1).submit(open_engine, load_settings(**chosen))
    from crews.bridge.llm import LocalLLM
    from crews.bridge.running import run

    crew = import_module(f"crews.{name}").build(LocalLLM(engine=loading.result(), **chosen))
    return asdict(run(crew, {"question": question}))
