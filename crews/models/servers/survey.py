"""Which server this is, and what it offers. Fields tell, as LM Studio answers 200 on any path."""

from enum import StrEnum
from typing import Any

from pydantic.dataclasses import dataclass

from crews.errors import UsageError
from crews.models.servers.connection import Connection
from crews.models.servers.failures import Refused, printable, understood


class Kind(StrEnum):
    LLAMA_SERVER = "llama-server"
    LLAMA_CPP = "llama_cpp.server"
    LM_STUDIO = "LM Studio"
    OLLAMA = "Ollama"
    CREWS = "crews serve"
    OTHER = "OpenAI-style server"


@dataclass(frozen=True)
class Model:
    """Its types are checked, as a server fills it."""

    id: str
    loaded: bool  # it is known to be in that machine's memory
    window: int | None = None  # the context size in force
    longest: int | None = None  # set if we can choose the window: the most that the model takes
    relayed: bool = False  # the server passes its requests on to a hosted service


@dataclass(frozen=True)
class Server:
    kind: Kind
    models: tuple[Model, ...]  # for chat only
    api: str = "/v1"  # the path of its OpenAI-style routes

    def choose(self, name: str | None, address: str) -> Model:
        """The named model; with no name, one that is loaded, or else the only one."""
        if name:
            fitting = [model for model in self.models if model.id in (name, f"{name}:latest")]
        else:
            own = [model for model in self.models if not model.relayed]
            fitting = [model for model in own if model.loaded] or (own if len(own) == 1 else [])
        if fitting:
            return fitting[0]
        if not self.models:
            raise UsageError(f"{self.kind.value} at {address} has no chat model. Download or load one there.")
        choices = printable(", ".join(model.id for model in self.models), limit=1000)
        problem = f"has no chat model {name!r}" if name else "needs a model's name"
        raise UsageError(f"{self.kind.value} at {address} {problem}. Set model to one of: {choices}.")


def survey(connection: Connection) -> Server:
    with understood(connection.address):
        api, listing = _listing(connection)
        owners = {entry.get("owned_by") for entry in listing}
        models = _listed(listing)
        if "local-crews" in owners:
            return Server(Kind.CREWS, models, api)
        props = connection.peek("/props")
        if "chat_template" in props and "default_generation_settings" in props:
            window = int(props["default_generation_settings"]["n_ctx"])
            return Server(Kind.LLAMA_SERVER, tuple(Model(model.id, True, window) for model in models))
        if known := _lm_studio(connection) or _ollama(connection):
            return known
        # That is all that llama_cpp.server says of itself.
        if any(entry.get("owned_by") == "me" and "permissions" in entry for entry in listing):
            return Server(Kind.LLAMA_CPP, tuple(Model(model.id, True) for model in models))
        return Server(Kind.OTHER, models, api)


def _listing(connection: Connection) -> tuple[str, list[dict[str, Any]]]:
    try:
        return "/v1", connection.fetch("/v1/models")["data"] or []
    except Refused:
        # Some hosted services have their routes under another name than /v1.
        if listing := connection.peek("/models").get("data"):
            return "", listing
        raise


def _listed(listing: list[dict[str, Any]]) -> tuple[Model, ...]:
    entries = [entry for entry in listing if _chats(entry["id"])]
    models = []
    for entry in entries:
        window = entry.get("max_model_len") or entry.get("context_length") or entry.get("max_context_length")
        # A server with one model runs it. Gateways to hosted services list many, or name OpenAI as the owner.
        loaded = len(entries) == 1 and entry.get("owned_by") != "openai"
        if isinstance(entry.get("status"), dict):  # llama-server as a router
            loaded = entry["status"].get("value") == "loaded"
        models.append(Model(entry["id"], loaded, int(window) if window else None))
    return tuple(models)


def _chats(name: str) -> bool:
    """The name is all there is to go by where a listing has no types."""
    return not any(word in name.lower().replace("\\", "/").split("/")[-1] for word in ("embed", "minilm", "bge-"))


def _lm_studio(connection: Connection) -> Server | None:
    models = []
    if entries := [e for e in connection.peek("/api/v1/models").get("models", ()) if "loaded_instances" in e]:
        for entry in (entry for entry in entries if entry["type"] == "llm"):
            running = [Model(i["id"], True, int(i["config"]["context_length"])) for i in entry["loaded_instances"]]
            models += running or [Model(entry["key"], False, longest=int(entry["max_context_length"]))]
    elif entries := [e for e in connection.peek("/api/v0/models").get("data", ()) if "state" in e]:
        chat = [entry for entry in entries if entry["type"] != "embeddings"]
        models = [Model(e["id"], e["state"] == "loaded", e.get("loaded_context_length")) for e in chat]
    return Server(Kind.LM_STUDIO, tuple(models)) if entries else None


def _ollama(connection: Connection) -> Server | None:
    entries = connection.peek("/api/tags").get("models")
    if entries is None:
        return None
    running = {entry["name"]: entry.get("context_length") for entry in connection.peek("/api/ps").get("models", ())}
    models = [
        Model(
            entry["name"],
            entry["name"] in running,
            running.get(entry["name"]),
            relayed="remote_host" in entry,
        )
        for entry in entries
        if _chats(entry["name"]) and "bert" not in entry.get("details", {}).get("family", "")
    ]
    return Server(Kind.OLLAMA, tuple(models))
