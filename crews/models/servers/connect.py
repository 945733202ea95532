"""The engine for the server at an address."""

from crews.models.engine import Engine
from crews.models.servers.connection import Connection
from crews.models.servers.failures import printable, understood
from crews.models.servers.llama_cpp_server import LlamaCppServer
from crews.models.servers.llama_server import LlamaServer
from crews.models.servers.ollama import Ollama
from crews.models.servers.openai_style import LM_STUDIO, STANDARD, OpenAIStyle
from crews.models.servers.survey import Kind, Model, survey
from crews.progress import progress


def connect(connection: Connection, name: str | None, context_size: int) -> Engine:
    """`context_size` counts where we can set the window, or where the server does not tell its own."""
    server = survey(connection)
    model = server.choose(name, connection.address)
    with understood(connection.address):
        if server.kind is Kind.LLAMA_SERVER:
            return LlamaServer(connection, model.id, model.window or context_size)
        if server.kind is Kind.LLAMA_CPP:
            return LlamaCppServer(connection, model.id)
        if server.kind is Kind.OLLAMA:
            return Ollama(connection, model, context_size)
        if model.longest:
            model = _load_in_lm_studio(connection, model.id, min(model.longest, context_size))
        dialect = LM_STUDIO if server.kind is Kind.LM_STUDIO else STANDARD
        return OpenAIStyle(connection, model.id, model.window or context_size, server.api, dialect)


def _load_in_lm_studio(connection: Connection, name: str, window: int) -> Model:
    """A chat request would load it too, but with a window that we neither choose nor learn."""
    with progress(f"Loading {printable(name)} in LM Studio"):
        loaded = connection.fetch("/api/v1/models/load", {"model": name, "context_length": window})
    return Model(loaded["instance_id"], True, window)
