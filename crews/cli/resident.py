"""`crews resident`: the background process that keeps crewAI and the model loaded."""

import json
from typing import Annotated

import typer

from crews.cli.options import BaseUrl, Json, Model
from crews.cli.terminal import say
from crews.config.folders import require_writable

app = typer.Typer(help="Keep the model loaded between commands.", no_args_is_help=True)
_USUAL_MINUTES = 15


@app.command()
def start(
    minutes: Annotated[
        float | None,
        typer.Option(min=0.01, help=f"Idle minutes until it ends. Default: resident_minutes, or {_USUAL_MINUTES}."),
    ] = None,
    model: Model = None,
    base_url: BaseUrl = None,
) -> None:
    """Load the model in the background. The ready crews and your scripts then use it."""
    from crews.config.settings import load_settings
    from crews.models import store
    from crews.resident import client

    require_writable()
    chosen = {"model": model, "base_url": base_url}
    minutes = minutes or load_settings(**chosen).resident_minutes or _USUAL_MINUTES
    settings = load_settings(**chosen, resident_minutes=minutes)
    if client.must_download(settings):
        store.fetch(settings.model, settings.context_size)
    client.request(settings, do="load", chosen=chosen)
    status()


@app.command()
def status(as_json: Json = False) -> None:
    """Say whether it is running, and what it holds."""
    from crews.models.memory import gigabytes
    from crews.resident import client

    facts = client.status() or {"state": "not running"}
    if as_json:
        say(json.dumps(facts))
    elif facts["state"] == "running":
        models = ", ".join(facts["models"]) or "no model of its own"
        ending = "It is at work." if facts["busy"] else f"It ends in {facts['minutes_left']:g} idle minutes."
        say(f"The resident process ({facts['pid']}) holds {models}, in {gigabytes(facts['memory'])}. {ending}")
    else:
        remedy = " `crews resident stop` ends it." if "pid" in facts else ""
        say(f"The resident process is {facts['state']}.{remedy}")


@app.command()
def stop() -> None:
    """End it, and free its memory."""
    from crews.resident import client

    say("Stopped the resident process." if client.stop() else "The resident process is not running.")
