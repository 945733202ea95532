"""The engine and embedder that the settings ask for. Each is loaded once and shared by the whole process."""

import logging
import threading
from functools import cache
from pathlib import Path

from crews.config.settings import Settings
from crews.errors import EngineError
from crews.models import store
from crews.models.embedder import MiniLM
from crews.models.engine import Engine
from crews.progress import progress

_lock = threading.RLock()


def open_engine(settings: Settings) -> Engine:
    with _lock:
        file = store.fetch(settings.model, settings.context_size)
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
