"""`crews init` and `crews run`: the user's own crews."""

import shutil
import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from crews.cli.options import BaseUrl, Json, Model, Trace
from crews.cli.outcome import OnText, report
from crews.cli.terminal import readable, say
from crews.cli.tracing import tracing
from crews.config.folders import require_writable
from crews.errors import UsageError

# The repository's own files. A wheel carries them as crews/workspace.
WORKSPACE = ("config/example.yaml", "config/crews.toml", "config/tools.yaml", "tools/word_count.py")

Folder = Annotated[Path, typer.Argument(help="Where to write it.", show_default="here")]
File = Annotated[Path, typer.Argument(help="A crew file, or a folder with agents.yaml and tasks.yaml.")]
Inputs = Annotated[
    list[str] | None, typer.Option("--input", "-i", metavar="NAME=VALUE", help="The value of a {NAME} in the file.")
]


def init(folder: Folder = Path()) -> None:
    """Write a workspace with an example crew and tool. Files that exist are kept."""
    package = Path(__file__).parents[1]
    source = package / "workspace" if (package / "workspace").is_dir() else package.parent
    for name in WORKSPACE:
        target = folder / name
        is_kept = target.exists() or target.is_symlink()
        if not is_kept:
            target.parent.mkdir(parents=True, exist_ok=True)
            partial = target.with_name(f".{target.name}.part")
            try:
                shutil.copyfile(source / name, partial).replace(target)
            finally:
                partial.unlink(missing_ok=True)
        say(f"{'Kept' if is_kept else 'Wrote'} {target}")
    (folder / "models").mkdir(exist_ok=True)
    say("In that folder, try: crews run config/example.yaml --input city=Lisbon")


def run(
    file: File,
    inputs: Inputs = None,
    model: Model = None,
    base_url: BaseUrl = None,
    as_json: Json = False,
    trace: Trace = False,
) -> None:
    """Run a crew that is written in YAML."""
    with tracing(trace):
        # Streamed text would land inside the trace's lines.
        report(lambda show: _run(file, inputs or [], None if trace else show, model, base_url), model, as_json)


def _run(path: Path, pairs: list[str], show: OnText | None, model: str | None, base_url: str | None) -> dict[str, Any]:
    from crews.config.crew_files import own_crew
    from crews.config.settings import load_settings

    # Most mistakes are found before crewAI's slow import.
    file = own_crew(path)
    values = file.inputs(dict(map(_pair, pairs)))
    for agent in file.crew.agents.values() if model or base_url else ():
        agent.llm = ""
    load_settings(model=model, base_url=base_url)
    require_writable()

    from crewai.events import crewai_event_bus

    from crews.bridge.llm import LocalLLM, use_local_defaults
    from crews.bridge.running import run as run_crew
    from crews.ready.building import build

    out = sys.stdout
    is_chatty = file.crew.verbose or any(agent.verbose for agent in file.crew.agents.values())
    is_chatty = is_chatty or any(task.human_input for task in file.crew.tasks.values())

    def show_piece(piece: str) -> None:
        if show and not is_chatty:
            with redirect_stdout(out):
                show(piece)

    # Standard output is for the answer, so crewAI's panels and a tool's own prints go to standard error.
    with redirect_stdout(sys.stderr):
        crew = build(file, use_local_defaults(LocalLLM(model, base_url=base_url)))
        result = run_crew(crew, values, on_text=show_piece)
        crewai_event_bus.flush()
    return asdict(result)


def _pair(text: str) -> tuple[str, str]:
    name, has_value, value = readable(text).partition("=")
    if not has_value:
        raise UsageError(f'The input {text!r} has no value. Write --input NAME="VALUE".')
    return name.strip(), value
