"""Taking a port, loading the models, and serving until the process ends."""

import asyncio
import logging
import socket
from contextlib import nullcontext
from typing import Any

import uvicorn
from starlette.applications import Starlette

from crews.config.approval import is_loopback
from crews.config.settings import Settings
from crews.errors import UsageError
from crews.models import store
from crews.models.bert import open_tokenizer
from crews.models.loading import open_embedder, open_engine
from crews.models.servers.connection import root_address
from crews.server.app import Options, create_app
from crews.server.embeddings import Embeddings

_MOST_CONNECTIONS = 1000  # besides the queue's


class Server(uvicorn.Server):
    def __init__(self, app: Starlette, options: Options) -> None:
        most = _MOST_CONNECTIONS + options.parallel + options.queue
        super().__init__(uvicorn.Config(app, log_level="warning", ws="none", limit_concurrency=most))

    def capture_signals(self) -> Any:
        """Leave Ctrl-C to the caller: uvicorn would wait for the replies, which can take minutes."""
        return nullcontext()


def serve(settings: Settings, host: str, port: int, options: Options) -> None:
    host = host.strip("[]")
    in_url = f"[{host}]" if ":" in host else host
    if not options.key and not is_loopback(in_url):
        raise UsageError(f"Other machines could reach {host!r}, so it needs a key. Set CREWS_SERVE_KEY, or pass --key.")
    if not (options.key.isascii() and options.key.isprintable()):
        raise UsageError("The key has characters that an HTTP header cannot carry. Use plain ASCII.")
    if "*" in options.origins:
        raise UsageError("--allow-origin takes no wildcard. Name each page, such as http://localhost:3000.")
    upstream = root_address(settings.base_url) if settings.base_url else ""
    if is_loopback(upstream) and f":{port}/" in f"{upstream}/":
        raise UsageError(f"base_url is {upstream}, which would be this server. Unset it, or change --port.")
    # The port comes first, so that a taken one shows before a download does.
    with _listen(host, port) as listener:
        address = f"http://{in_url}:{listener.getsockname()[1]}/v1"
        asyncio.run(_serve(settings, listener, address, options))


def open_embeddings() -> Embeddings | None:
    embedder = open_embedder()
    if embedder is None:
        return None
    return Embeddings(embedder.name, embedder, open_tokenizer(store.embedder_folder(), None))


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:  # TypeError: a name that no host could have
        raise UsageError(f"Cannot listen on {host}, port {port}: {error}. Change --port or --host.") from None


async def _serve(settings: Settings, listener: socket.socket, address: str, options: Options) -> None:
    # In a thread, because Ctrl-C is not handled while the main one is in native code.
    engine = await asyncio.to_thread(open_engine, settings)
    embeddings = await asyncio.to_thread(open_embeddings)
    logging.getLogger("crews").info("Serving %s at %s (Ctrl-C stops it)", engine.name, address)
    await Server(create_app(engine, embeddings, options), options).serve([listener])
