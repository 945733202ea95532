"""Putting one question to a ready crew."""

import logging
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer

from crews.cli.outcome import AsJson, BaseUrl, Model, OnText, report
from crews.cli.terminal import APP_OPTIONS, launch
from crews.cli.tracing import Trace, tracing
from crews.errors import UsageError

Question = Annotated[list[str] | None, typer.Argument(help="The question; - reads it from standard input.")]
_MOST_CHARACTERS = 1_000_000


def crew_command(name: str) -> Callable[..., None]:
    def command(
        question: Question = None,
        model: Model = None,
        base_url: BaseUrl = None,
        as_json: AsJson = False,
        trace: Trace = False,
    ) -> None:
        text = _question(name, question)
        report(lambda on_text: _run(name, text, on_text, trace, model=model, base_url=base_url), model, as_json)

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


def _run(name: str, question: str, on_text: OnText | None, trace: bool, **chosen: Any) -> dict[str, Any]:
    from crews.config.settings import load_settings
    from crews.resident import asking, client

    if not question.strip():
        raise UsageError("The question is empty. Put it in quotes after the command.")
    if not trace and client.is_wanted(settings := load_settings(**chosen)):
        try:
            return dict(client.request(settings, on_text, do="ask", crew=name, question=question, chosen=chosen))
        except client.Unavailable as reason:
            logging.getLogger("crews").warning("%s This command runs by itself.", reason)
    with tracing(trace):
        return asking.ask(name, question, chosen, on_text, briefly=True)
