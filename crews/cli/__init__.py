"""The `crews` command. Nothing heavy is imported until a command needs it."""

from typing import Annotated

import typer

from crews.cli import bench, chat, docs, models, resident
from crews.cli.ask import crew_command
from crews.cli.doctor import doctor
from crews.cli.run import init, run
from crews.cli.serve import serve
from crews.cli.speed import speed
from crews.cli.terminal import APP_OPTIONS, launch
from crews.cli.ui import ui

app = typer.Typer(no_args_is_help=True, **APP_OPTIONS)
app.command("ask", help="Ask anything, with all the tools.")(crew_command("assistant"))
app.add_typer(chat.app, name="chat")
app.add_typer(docs.app, name="docs")
app.command()(init)
app.command()(run)
app.add_typer(models.app, name="models")
app.add_typer(resident.app, name="resident")
app.command()(serve)
app.command()(ui)
bench.app.command()(speed)
app.add_typer(bench.app, name="bench")
app.command()(doctor)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"local-crews {version('local-crews')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """crewAI agents that really call their tools, on a local model."""


def main() -> None:
    launch(app, "crews")
