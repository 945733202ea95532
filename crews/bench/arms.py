"""Open an arm, a way to attempt cases, by its name, and note its set-up."""

import hashlib
import platform
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any, Protocol

from crews.bench.backends import MAX_TOKENS
from crews.bench.card import CardLLM, card_prompt
from crews.bench.cases import Attempt, Case
from crews.bench.llama_server import llama_server
from crews.bench.ours import Crews
from crews.bench.peers import Peer, ReactLLM, StockLLM
from crews.bridge.llm import LocalLLM
from crews.calling import trace
from crews.calling.deciding import gate
from crews.config.descriptions import overrides
from crews.config.settings import Settings
from crews.errors import UsageError
from crews.models import store
from crews.models.embedded import Embedded, default_threads
from crews.models.loading import open_embedder, open_engine
from crews.models.servers.connection import Connection, root_address
from crews.models.servers.survey import survey
from crews.models.store.shelf import checksum

_PEERS: dict[str, type[StockLLM]] = {"card": CardLLM, "stock": StockLLM, "react": ReactLLM}
_OURS = ("crews", "assistant")
ARMS = (*_OURS, *_PEERS)


class Arm(Protocol):
    def attempt(self, case: Case, seconds: float) -> Attempt:
        """Give up after so many seconds."""


@contextmanager
def open_arm(
    name: str, settings: Settings, without: tuple[str, ...] = (), program: Path | None = None, card: str | None = None
) -> Iterator[tuple[Arm, dict[str, Any]]]:
    """The arm, and the facts that make its runs comparable. `program` is llama-server."""
    if name not in ARMS:
        raise UsageError(f"There is no arm {name!r}. The arms: {', '.join(ARMS)}.")
    if without and name not in _OURS:
        raise UsageError("--without applies only to the crews and assistant arms.")
    with ExitStack() as stack:
        stack.enter_context(trace.without(*without))
        prompt = card_prompt(card or settings.model) if name == "card" else ""
        threads, file = settings.threads or default_threads(), None
        if not settings.base_url and (program or name not in _OURS):
            url, file = stack.enter_context(llama_server(program, settings, threads))
            settings = settings.model_copy(update={"base_url": url, "model": file.name, "api_key": None})
        arm, facts = _crews(name, settings, without) if name in _OURS else _peer(name, settings, prompt)
        if facts["engine"] == Embedded.__name__:
            file = store.find(settings.model)
            facts["cache"] = "memory and disk" if settings.prompt_cache_mb else "memory"
        # Someone else's server does not say which file it runs, nor how.
        known = {"sha256": _sha256(file.path), "threads": threads} if file else {"sha256": None}
        common = {"temperature": 0, "seed": 0, "max_tokens": MAX_TOKENS, "machine": platform.platform()}
        versions = {package: version(package) for package in ("local-crews", "crewai")}
        yield arm, {"arm": name, "cache": "server", **facts, **known, **common, **versions}


def _crews(name: str, settings: Settings, without: tuple[str, ...]) -> tuple[Arm, dict[str, Any]]:
    settings = settings.model_copy(update={"fallback": None})  # one run, one model
    engine = open_engine(settings)
    wording = {tool: words.model_dump(exclude_unset=True) for tool, words in overrides().items()}
    return Crews(LocalLLM(engine=engine, max_tokens=MAX_TOKENS, seed=0), settings, name == "assistant"), {
        "model": engine.name,
        "engine": type(engine).__name__,
        "context_size": engine.context_size,
        "embedder": open_embedder() is not None,
        "without": sorted(without),
        "gate": gate.weights_for(engine.name).model_dump(),
        "descriptions": wording,
    }


def _peer(name: str, settings: Settings, prompt: str) -> tuple[Arm, dict[str, Any]]:
    key = settings.api_key.get_secret_value().strip() if settings.api_key else ""
    connection = Connection(root_address(settings.base_url or ""), settings.stall_seconds, key)
    server = survey(connection)
    model = server.choose(settings.model, connection.address)
    options = {
        "model": model.id,
        "base_url": connection.address + server.api,
        "api_key": key or "none",  # or the client would send OPENAI_API_KEY
        "max_tokens": MAX_TOKENS,
    }
    arm = Peer(_PEERS[name], options | ({"prompt": prompt} if prompt else {}))
    return arm, {"model": model.id, "engine": server.kind.value, "context_size": model.window}


def _sha256(path: Path) -> str:
    return checksum(path, hashlib.sha256())
