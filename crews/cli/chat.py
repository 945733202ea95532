"""`crews chat`: starting, listing and erasing conversations."""

import json
import time
from dataclasses import asdict, replace
from typing import Annotated, Any

import typer

from crews.cli.options import BaseUrl, Model, Trace
from crews.cli.terminal import APP_OPTIONS, say
from crews.errors import UsageError

app = typer.Typer(**APP_OPTIONS)

Name = Annotated[str, typer.Argument(help="A name from `crews chat list`.")]
Lines = Annotated[bool, typer.Option("--json", help="Print one JSON object to a line.")]
_OPENING = 50  # characters of the first question that the list shows


@app.callback(invoke_without_command=True)
def chat(
    context: typer.Context,
    name: Annotated[str | None, typer.Option("--name", "-n", help="Start or resume the conversation so named.")] = None,
    crew: Annotated[str | None, typer.Option(help="The ready crew that answers. [default: assistant]")] = None,
    memory: Annotated[str | None, typer.Option(help="summary, budget, window or whole. [default: summary]")] = None,
    budget: Annotated[int | None, typer.Option(help="Tokens of history. [default: a quarter of context_size]")] = None,
    window: Annotated[int | None, typer.Option(help="Turns that the window memory keeps. [default: 4]")] = None,
    recall: Annotated[bool | None, typer.Option("--recall/--no-recall", help="Bring back facts and turns.")] = None,
    model: Model = None,
    base_url: BaseUrl = None,
    as_json: Lines = False,
    trace: Trace = False,
) -> None:
    """Talk with a crew that remembers. Piped in, each line is a question."""
    options = {key: value for key, value in context.params.items() if value is not None}
    context.obj = options
    if context.invoked_subcommand is None:
        _talk(**options)


@app.command()
def resume(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(help="A name from `crews chat list`. [default: the latest]")] = None,
    model: Model = None,
    base_url: BaseUrl = None,
    as_json: Lines = False,
    trace: Trace = False,
) -> None:
    """Go on with a conversation."""
    from crews.chat.store import Stored, conversations

    options = context.obj | {key: value for key, value in context.params.items() if value}
    if "name" not in options:
        if not (stored := conversations()):
            raise UsageError("There is no conversation to resume. `crews chat` starts one.")
        options["name"] = stored[0].name
    Stored(options["name"]).require()
    _talk(**options)


@app.command("list")
def list_conversations(as_json: Lines = False) -> None:
    """List the conversations, the latest first."""
    from crews.chat.store import conversations

    stored = conversations()
    width = max((len(each.name) for each in stored), default=0)
    for each in stored:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(each.time)) if each.turns else ""
        opening = " ".join(each.opening.split())[:_OPENING]
        line = f"{each.name:{width}}  {when:16}  {each.turns:3} turn{' ' if each.turns == 1 else 's'}  {opening}"
        say(json.dumps(asdict(each)) if as_json else line.rstrip())
    if not stored:
        say("There are no conversations yet. `crews chat` starts one.", aside=True)


@app.command()
def show(name: Name, as_json: Lines = False) -> None:
    """Print a conversation, with its calls and their results."""
    from crews.chat.store import Stored
    from crews.cli.talk import transcript

    stored = Stored(name)
    stored.require()
    for turn in stored.turns():
        fields = vars(turn) | {"calls": turn.calls, "recalled": turn.recalled_text}
        del fields["steps"]
        say(json.dumps(fields) if as_json else transcript(turn))


@app.command()
def clear(name: Name) -> None:
    """Erase a conversation's turns, and keep its name, crew and memory."""
    from crews.chat.store import Stored

    stored = Stored(name)
    stored.require()
    stored.clear()
    say(f"Cleared {stored.name}.", aside=True)


@app.command()
def delete(name: Name) -> None:
    """Erase a conversation."""
    from crews.chat import store

    store.delete(name)
    say(f"Deleted {name}.", aside=True)


def _talk(name: str | None = None, crew: str | None = None, *, as_json: bool, trace: bool, **options: Any) -> None:
    from crews.chat.records import Memory
    from crews.chat.store import Stored
    from crews.cli.talk import talk

    chosen: dict[str, Any] = {
        key: options.pop(key) for key in ("memory", "budget", "window", "recall") if key in options
    }
    if "memory" in chosen or "window" in chosen:
        chosen["kind"] = chosen.pop("memory", "window")
    state = None if name is None else Stored(name).state()
    memory = replace(state.memory if state else Memory(), **chosen) if chosen else None
    talk(name, crew, memory, options, as_json, trace)
