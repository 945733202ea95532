"""The engine and embedder that the settings ask for. Weights are loaded once for the whole process."""

import logging
import threading
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from crews.config.settings import Settings
from crews.errors import EngineError
from crews.models import store
from crews.models.catalogue import DEFAULT, Model, resolve
from crews.models.channel import digest, stamp
from crews.models.engine import Engine
from crews.models.shared import borrow
from crews.progress import progress

if TYPE_CHECKING:
    from crews.models.embedded import Embedded
    from crews.models.embedder import MiniLM

_SLOW_TO_REPACK = 2_000_000_000  # bytes; a smaller file is ready before crewAI is imported
_lock = threading.RLock()
loaded: dict[str, "Embedded"] = {}  # the models in this process


def open_engine(settings: Settings, *, briefly: bool = False) -> Engine:
    """The first of: the server at `base_url`, the named model, a server on this machine, the default.

    `briefly` says that the process will answer one question, so a quick start counts for more than quick tokens.
    """
    server = _server(settings)
    if server is None:
        return _embedded(settings.model, settings, briefly)
    if not settings.fallback:
        return server()
    from crews.models.servers.fallback import WithFallback

    store.find(settings.fallback)  # a wrong name should not wait for an outage to show
    return WithFallback(server, partial(_embedded, settings.fallback, settings), settings.fallback)


def to_download(settings: Settings) -> Model | None:
    """What `open_engine` would first have to pull."""
    if settings.base_url or store.find(settings.model):
        return None
    if settings.model:
        return choice if isinstance(choice := resolve(settings.model), Model) else None
    from crews.models.servers.discovery import discover

    return None if any(server.loaded or server.loading for server in discover(settings.server_ports)) else DEFAULT


def unload() -> None:
    """Free the models in this process, while no work is going on. Their engines then raise EngineError."""
    with _lock:
        while loaded:
            loaded.popitem()[1].close()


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


def _embedded(model: str | None, settings: Settings, briefly: bool = False) -> Engine:
    """This process's copy of the model, else the resident process's, else a new one."""
    with _lock:
        if file := store.find(model):
            key = _key(file, settings)
            if engine := loaded.get(key) or borrow(key, partial(_load, model, settings)):
                store.note_fallback(model, file)
                return engine
        return _load(model, settings, briefly)


def _load(model: str | None, settings: Settings, briefly: bool = False) -> Engine:
    from crews.models.embedded import Embedded

    with _lock:
        file = store.fetch(model, settings.context_size)
        if (key := _key(file, settings)) not in loaded:
            with progress(f"Loading {file.name}"):
                options = (settings.context_size, settings.threads, settings.prompt_cache_mb)
                mapped = briefly and file.path.stat().st_size > _SLOW_TO_REPACK
                loaded[key] = Embedded(file.name, file.path.resolve(), *options, mapped)
        return loaded[key]


def _key(file: store.ModelFile, settings: Settings) -> str:
    options = (settings.context_size, settings.threads, settings.prompt_cache_mb)
    return digest(file.name, stamp(file.path.resolve()), options)


def open_embedder() -> "MiniLM | None":
    """None when it is not on disk and cannot be fetched; the pipeline then compares words instead."""
    with _lock:
        try:
            return _load_embedder(store.embedder_folder().resolve())
        except EngineError as error:
            logging.getLogger("crews").warning("Tools are chosen less well without the embedder. %s", error)
            return None


@cache
def _load_embedder(folder: Path) -> "MiniLM":
    from crews.models.embedder import MiniLM

    return MiniLM(folder)
