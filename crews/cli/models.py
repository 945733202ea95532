"""`crews models`: list, pull, remove and locate models."""

from typing import Annotated

import typer

from crews.cli.terminal import say

app = typer.Typer(help="List, download and remove models.", no_args_is_help=True)

_MODEL = "A catalogue name, NAME:QUANT, a .gguf file, a safetensors folder, or a hub repository OWNER/NAME."
Choice = Annotated[str | None, typer.Argument(help=f"{_MODEL} Default: the model that a run would use.")]


@app.command("list")
def list_models() -> None:
    """Show the catalogue, and every model that is on disk."""
    from rich.console import Console
    from rich.table import Table

    from crews.config.settings import load_settings
    from crews.models.store.listing import rows

    table = Table(box=None, pad_edge=False)
    for heading in ("Model", "File", "Memory", "State", "Note"):
        table.add_column(heading, overflow="fold")
    for row in rows(load_settings().context_size):
        table.add_row(*row)
    Console(markup=False, emoji=False, highlight=False).print(table)


@app.command()
def pull(model: Choice = None) -> None:
    """Download or convert a model, and the embedder, for use offline."""
    from crews.config.settings import load_settings
    from crews.models import memory, store

    settings = load_settings(model=model)
    file = store.pull(settings.model, settings.context_size)
    memory.warn_if_tight(file.name, file.path, settings.context_size)
    say(f"{file.name} is ready: {file.path}")


@app.command()
def remove(model: Annotated[str, typer.Argument(help="A name from `crews models list`.")]) -> None:
    """Delete a model that crews stored. Your own files are never deleted."""
    from crews.models import memory, store

    say(f"Removed {model}, which frees {memory.gigabytes(store.remove(model))}.")


@app.command()
def path(model: Choice = None) -> None:
    """Print where a model's file is."""
    from crews.config.settings import load_settings
    from crews.errors import EngineError
    from crews.models import store

    model = load_settings(model=model).model
    file = store.find(model)
    if file is None:
        command = f"crews models pull {model or ''}".strip()
        raise EngineError(f"{model or 'The default model'} is not on disk. Run `{command}`.")
    say(str(file.path))
