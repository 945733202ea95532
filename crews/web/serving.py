"""Taking a port, loading the model, and serving the page until the process ends."""

import gc
import io
import logging
import os
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path
from typing import Any

import streamlit as st
import uvicorn
from streamlit import config

from crews.config.settings import load_settings
from crews.documents.reading.files import MOST_BYTES
from crews.errors import EngineError, UsageError
from crews.models.loading import to_download
from crews.resident.asking import build
from crews.web.access import Guard

_HOST = "127.0.0.1"
_OPTIONS = {
    "browser.gatherUsageStats": False,
    "client.allowedOrigins": [],
    "client.showErrorDetails": "type",  # a message may hold anybody's text; the terminal has it
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "global.developmentMode": False,
    "runner.magicEnabled": False,
    "runner.postScriptGC": False,  # a full collection after each refresh would take a core from the model
    "server.fileWatcherType": "none",
    "server.headless": True,
    "server.maxUploadSize": MOST_BYTES // 10**6,
    "theme.baseRadius": "0.6rem",
    "theme.chartCategoricalColors": ["#0f9d8a", "#e08a1e", "#4c8fe0", "#cc79a7"],
    "theme.headingFontSizes": ["1.9rem", "1.3rem", "1.05rem"],
    "theme.light.primaryColor": "#0b7d6e",
    "theme.light.secondaryBackgroundColor": "#f1f4f4",
    "theme.dark.primaryColor": "#0f9d8a",
    "theme.dark.backgroundColor": "#111617",
    "theme.dark.secondaryBackgroundColor": "#1d2527",
}
_log = logging.getLogger("crews")


class _Server(uvicorn.Server):
    def capture_signals(self) -> Any:
        """Leave Ctrl-C to the caller: uvicorn would wait for the open tabs."""
        return nullcontext()


def serve(port: int, on_ready: Callable[[str], object]) -> None:
    """`on_ready` gets the page's address."""
    try:
        listener = socket.create_server((_HOST, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise UsageError(f"Cannot use port {port}: {reason}. Give another --port, or 0 for any free one.") from None
    with listener:
        _configure()
        _load()
        sys.stdin = io.StringIO()  # nobody watches the terminal, so what would ask there fails with its remedy
        app = Guard(st.App(Path(__file__).with_name("page.py")))
        address = f"http://{_HOST}:{listener.getsockname()[1]}"
        _log.info("The page is at %s (Ctrl-C stops it)", address)
        on_ready(address)
        _Server(uvicorn.Config(app, log_level="warning")).run([listener])


def _configure() -> None:
    """Only our options count. A folder's config.toml could open the page up, and its secrets.toml set variables."""
    config.get_config_files = lambda file_name: []
    for name in [name for name in os.environ if name.startswith("STREAMLIT_")]:
        del os.environ[name]
    config.get_config_options(force_reparse=True, options_from_flags=_OPTIONS)


def _load() -> None:
    """Now, so that the first question does not wait. A download is for the user to start."""
    try:
        if not to_download(load_settings()):
            build("summator", {})
    except EngineError as error:
        _log.warning("%s", error)  # the page can choose another model
    import crews.web.views  # noqa: F401

    gc.freeze()
    threading.Thread(target=import_module, args=["pandas"], daemon=True).start()  # or the first chart waits for it
