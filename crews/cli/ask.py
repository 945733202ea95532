"""Putting one question to a ready crew."""

import logging
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer

from crews.cli.options import BaseUrl, Json, Model, Trace
from crews.cli.outcome import OnText, report
from crews.cli.terminal import APP_OPTIONS, launch, readable
from crews.cli.tracing import tracing
from crews.config.folders import require_writable
from crews.errors import TooLong, UsageError

Question = Annotated[list[str] | None, typer.Argument(help="The question; - reads it from standard input.")]
MOST_BYTES = 500_000  # more than a window of 128,000 tokens holds


def crew_command(name: str) -> Callable[..., None]:
    def command(
        question: Question = None,
        model: Model = None,
        base_url: BaseUrl = None,
        as_json: Json = False,
        trace: Trace = False,
    ) -> None:
        given = _given(name, question)
        report(lambda on_text: _run(name, given, on_text, trace, model=model, base_url=base_url), model, as_json)

    return command


def crew_main(name: str) -> None:
    """`python -m crews.NAME`."""
    app = typer.Typer(**APP_OPTIONS)
    app.command(help=f"Ask the {name} crew.")(crew_command(name))
    launch(app, f"python -m crews.{name}")


def _given(name: str, words: list[str] | None) -> str | bytes:
    if words == ["-"]:
        return sys.stdin.buffer.read(MOST_BYTES + 1) if sys.stdin else ""
    if words:
        return " ".join(words)
    from crews.config.crew_files import ready_crew

    sample = ready_crew(name).sample
    if sys.stdin and sys.stdin.isatty():
        return str(typer.prompt("Question", default=sample, err=True))
    logging.getLogger("crews").info("No question was given, so here is a sample: %s", sample)
    return sample


def _run(name: str, given: str | bytes, on_text: OnText | None, trace: bool, **chosen: Any) -> dict[str, Any]:
    from crews.config.settings import load_settings
    from crews.resident import asking, client

    if len(given) > MOST_BYTES:
        raise TooLong(f"The question is over {MOST_BYTES // 1000} kB. To ask about a long text, use `crews docs`.")
    if not (question := readable(given)).strip():
        raise UsageError("The question is empty. Put it in quotes after the command.")
    require_writable()
    if not trace and client.is_wanted(settings := load_settings(**chosen)):
        try:
            return dict(client.request(settings, on_text, do="ask", crew=name, question=question, chosen=chosen))
        except client.Unavailable as reason:
            logging.getLogger("crews").warning("%s This command runs by itself.", reason)
    with tracing(trace):
        return asking.ask(name, question, chosen, on_text, briefly=True)
