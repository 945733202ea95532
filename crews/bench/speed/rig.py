"""What the parts of a run share: the model, the card arm's server, and the figures so far."""

import json
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

from crews.bench.card import card_prompt
from crews.bench.files import read_text, write_text
from crews.bench.llama_server import llama_server
from crews.bench.speed.questions import Group, groups
from crews.config.settings import Settings
from crews.errors import UsageError
from crews.models import store
from crews.models.embedded import Embedded, default_threads

Figures = dict[str, Any]
_VERSION = 1


@dataclass
class Rig:
    settings: Settings
    program: Path | None = None  # llama-server
    card: str | None = None
    base_url: str | None = None  # a server to time our pipeline through
    tiny_mistral: Path | None = None
    full_mistral: Path | None = None
    limit: int | None = None
    parts: dict[str, Figures] = field(default_factory=dict)

    @cached_property
    def file(self) -> store.ModelFile:
        return store.fetch(self.settings.model, self.settings.context_size)

    @cached_property
    def threads(self) -> int:
        return self.settings.threads or default_threads()

    @cached_property
    def groups(self) -> dict[str, Group]:
        return groups(self.limit)

    @cached_property
    def engine(self) -> Embedded:
        return self.load(self.file, self.settings.prompt_cache_mb)

    def load(self, file: store.ModelFile, cache_mb: int = 0) -> Embedded:
        return Embedded(file.name, file.path, self.settings.context_size, self.threads, cache_mb)

    @contextmanager
    def card_server(self) -> Iterator[dict[str, Any]]:
        """A new server, with an empty cache. It gives the arguments of `card_arm.card`."""
        prompt = card_prompt(self.card or self.file.name)
        with llama_server(self.program, self.settings, self.threads) as (url, file):
            yield {"url": url, "model": file.name, "prompt": prompt}

    @cached_property
    def setup(self) -> Figures:
        model = {"model": self.file.name, "bytes": self.file.path.stat().st_size}
        options = {"threads": self.threads, "context_size": self.settings.context_size, "limit": self.limit}
        versions = {package: version(package) for package in ("local-crews", "crewai", "llama-cpp-python")}
        return model | options | versions | {"machine": platform.platform()}

    def resume(self, path: Path) -> None:
        if path.exists():
            setup, self.parts = read_run(path)
            if differing := [name for name, value in self.setup.items() if setup.get(name) != value]:
                raise UsageError(f"{path} was measured with another {differing[0]}. Give another --out.")

    def save(self, path: Path) -> None:
        write_text(path, json.dumps({"version": _VERSION, "setup": self.setup, "parts": self.parts}) + "\n")


def read_run(path: Path) -> tuple[Figures, dict[str, Figures]]:
    try:
        saved = json.loads(read_text(path))
        if saved["version"] == _VERSION:
            return dict(saved["setup"]), dict(saved["parts"])
    except (ValueError, KeyError, TypeError, RecursionError):
        pass
    raise UsageError(f"{path} is not a file that this version of `crews bench speed` wrote. Give another --out.")
