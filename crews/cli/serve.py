"""`crews serve`."""

import signal
from typing import Annotated

import typer

from crews.cli.options import BaseUrl, Model
from crews.cli.terminal import interrupted

Host = Annotated[str, typer.Option(help="The address to listen on. Any but loopback needs a key.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free port.")]
Key = Annotated[
    str,
    typer.Option(envvar="CREWS_SERVE_KEY", show_default=False, help="The API key that clients must send."),
]
Origins = Annotated[
    list[str] | None,
    typer.Option("--allow-origin", help="A web page that may use the server, such as http://localhost:3000."),
]
Parallel = Annotated[
    int,
    typer.Option(min=1, max=256, help="Requests at work at once. Raise it only for a server that batches."),
]
Queue = Annotated[int, typer.Option(min=0, help="Requests that may wait. More get HTTP 429.")]


def serve(
    model: Model = None,
    base_url: BaseUrl = None,
    host: Host = "127.0.0.1",
    port: Port = 8642,
    key: Key = "",
    origins: Origins = None,
    parallel: Parallel = 1,
    queue: Queue = 64,
) -> None:
    """Run an OpenAI-compatible endpoint whose tool calls work."""
    signal.signal(signal.SIGINT, interrupted)
    from crews.config.settings import load_settings
    from crews.server import running
    from crews.server.app import Options

    options = Options(key.strip(), tuple(origin.rstrip("/") for origin in origins or ()), parallel, queue)
    running.serve(load_settings(model=model, base_url=base_url), host, port, options)
