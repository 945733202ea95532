"""`crews ui`."""

import os
import signal
import sys
from importlib.util import find_spec
from typing import Annotated

import typer

from crews.cli.options import BaseUrl, Model
from crews.cli.terminal import interrupted
from crews.errors import UsageError

Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free port.")]
Browser = Annotated[bool, typer.Option("--browser/--no-browser", help="Open the page, when run from a terminal.")]


def ui(model: Model = None, base_url: BaseUrl = None, port: Port = 8501, browser: Browser = True) -> None:
    """Serve a web page for the crews, documents and benchmarks, to this machine only."""
    if not find_spec("streamlit"):
        raise UsageError(
            'The page needs the extra `ui`. Run `uv pip install ".[ui]"` in the clone, or `uv pip install streamlit`.'
        )
    signal.signal(signal.SIGINT, interrupted)
    # As settings, so that they are the page's defaults wherever it reads those.
    os.environ.update(
        {name: value for name, value in {"CREWS_MODEL": model, "CREWS_BASE_URL": base_url}.items() if value}
    )
    from crews.web.serving import serve

    serve(port, typer.launch if browser and sys.stderr.isatty() else lambda address: None)
