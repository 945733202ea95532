"""The engine and embedder that the settings ask for. Weights are loaded once for the whole process."""

import logging
import threading
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from crews.config.settings import Settings
from crews.errors import EngineError
from crews.models import store
from crews.models.embedder import MiniLM
from crews.models.engine import Engine
from crews.progress import progress

_lock = threading.RLock()


def open_engine(settings: Settings) -> Engine:
    """The first of: the server at `base_url`, the named model, a server on this machine, the default."""
    server = _server(settings)
    if server is None:
        return _embedded(settings.model, settings)
    if not settings.fallback:
        return server()
    from crews.models.servers.fallback import WithFallback

    store.find(settings.fallback)  # a wrong name should not wait for an outage to show
    return WithFallback(server, partial(_embedded, settings.fallback, settings), settings.fallback)


def _server(settings: Settings) -> Callable[[], Engine] | None:
    if not settings.base_url and (settings.model or not settings.server_ports):
        return None
    from crews.models.servers.connect import connect
    from crews.models.servers.connection import Connection, root_address
    from crews.models.servers.discovery import usable

    if settings.base_url:
        key = settings.api_key.get_secret_value().strip() if settings.api_key else ""
        connection = Connection(root_address(settings.base_url), settings.stall_seconds, key)
    elif address := usable(settings.server_ports):
        connection = Connection(address, settings.stall_seconds)  # the key was not meant for this server
    else:
        return None
    return partial(connect, connection, settings.model, settings.context_size)


def _embedded(model: str | None, settings: Settings) -> Engine:
    with _lock:
        file = store.fetch(model, settings.context_size)
        return _load(file.name, file.path.resolve(), settings.context_size, settings.threads, settings.prompt_cache_mb)


@cache
def _load(name: str, path: Path, context_size: int, threads: int | None, cache_mb: int) -> Engine:
    from crews.models.embedded import Embedded

    with progress(f"Loading {name}"):
        return Embedded(name, path, context_size, threads, cache_mb)


def open_embedder() -> MiniLM | None:
    """None when it is not on disk and cannot be fetched; the pipeline then compares words instead."""
    with _lock:
        try:
            return _load_embedder(store.embedder_folder().resolve())
        except EngineError as error:
            logging.getLogger("crews").warning("Tools are chosen less well without the embedder. %s", error)
            return None


_load_embedder = cache(MiniLM)
