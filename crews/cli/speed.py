"""`crews bench speed`: time us beside the best hand-made set-up."""

import json
import time
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from crews.cli.bench import Card, RunFile
from crews.cli.options import Json, Model
from crews.cli.terminal import say

_PARTS = "usage, memory, fresh, resident, as-answer, ready, own, many, prefixes or replay"


def speed(
    model: Model = None,
    llama_server: Annotated[Path | None, typer.Option(help="The llama-server for the card arm.")] = None,
    card: Card = None,
    base_url: Annotated[str | None, typer.Option(help="Also time your own tools through this server.")] = None,
    tiny_mistral: Annotated[Path | None, typer.Option(help="Also count prefixes in this GGUF's format.")] = None,
    full_mistral: Annotated[Path | None, typer.Option(help="A 7B GGUF, for the parts memory and replay.")] = None,
    parts: Annotated[list[str] | None, typer.Option("--part", help=f"Only {_PARTS}. Repeatable.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="At most this many questions for each crew.")] = None,
    out: RunFile = None,
    as_json: Json = False,
) -> None:
    """Time 30 questions beside the card arm on llama-server, offline. It takes about twelve minutes."""
    from crews.bench.speed.report import rows, table
    from crews.bench.speed.rig import Rig
    from crews.bench.speed.running import measure
    from crews.config.folders import private_folder
    from crews.config.settings import load_settings

    rig = Rig(load_settings(model=model), llama_server, card, base_url, tiny_mistral, full_mistral, limit)
    measure(rig, parts or (), out or private_folder("bench") / time.strftime("speed-%Y%m%d-%H%M%S.json"))
    if as_json:
        say(json.dumps({"version": 1, "setup": rig.setup, "rows": [asdict(row) for row in rows(rig.parts)]}))
    else:
        say(table(rig.parts))
