"""The embedder that an index was built with: one of ours, or a server's."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from crews.config.settings import load_settings
from crews.errors import EngineError, UsageError
from crews.models import store
from crews.models.catalogue import EMBEDDER, MULTILINGUAL
from crews.models.embedder import Embedder, MiniLM, Multilingual, Vectors, of_unit_length

# What some families were trained to see before a passage, and before a query.
_PREFIXES = {"nomic-embed": ("search_document: ", "search_query: "), "e5-": ("passage: ", "query: ")}


@dataclass(frozen=True)
class Choice:
    name: str = EMBEDDER
    url: str = ""

    def __post_init__(self) -> None:
        if not self.url and self.name not in (EMBEDDER, MULTILINGUAL):
            raise UsageError(
                f"There is no embedder {self.name!r}. Give {EMBEDDER} or {MULTILINGUAL}, "
                "or a server's model together with --embedder-url."
            )

    @property
    def key(self) -> str:
        return f"{self.name} {self.url}".strip()

    @property
    def is_english(self) -> bool:
        return self == Choice()

    def embed(self, texts: Sequence[str], are_queries: bool = False) -> Vectors:
        if not self.url:
            return _local(store.embedder_folder(self.name, patient=True).resolve()).embed(texts)
        prefix = next((pair[are_queries] for family, pair in _PREFIXES.items() if family in self.name.lower()), "")
        return self._fetch([prefix + text for text in texts])

    def _fetch(self, texts: list[str]) -> Vectors:
        from crews.models.servers.connection import Connection, root_address

        settings, address = load_settings(), root_address(self.url)
        is_keyed = settings.base_url and root_address(settings.base_url) == address  # the key is for that server only
        key = settings.api_key.get_secret_value().strip() if settings.api_key and is_keyed else ""
        body = {"model": self.name, "input": texts}
        reply = Connection(address, settings.stall_seconds, key).fetch("/v1/embeddings", body)
        try:
            rows = sorted(reply["data"], key=lambda row: row.get("index", 0))
            vectors = np.array([row["embedding"] for row in rows], np.float32)
        except (KeyError, TypeError, ValueError, AttributeError):
            vectors = np.empty(0, np.float32)
        if vectors.ndim != 2 or len(vectors) != len(texts) or not vectors.size or not np.isfinite(vectors).all():
            raise EngineError(f"{address} did not give a vector for each text. Check that {self.name} is an embedder.")
        return of_unit_length(vectors)


@cache
def _local(folder: Path) -> Embedder:
    return Multilingual(folder) if folder.name == MULTILINGUAL else MiniLM(folder)
