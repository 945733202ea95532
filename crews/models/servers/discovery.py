"""Model servers that already run on this machine."""

import logging
import socket
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache

from crews.errors import CrewsError, UsageError
from crews.models.servers.connection import Connection
from crews.models.servers.failures import Loading, Locked, printable
from crews.models.servers.survey import Kind, Server, survey

_KNOCK_SECONDS = 0.3  # Windows takes two seconds to refuse a connection
_ANSWER_SECONDS = 2.0


@dataclass(frozen=True)
class Found:
    address: str
    server: Server | None = None  # None: it did not say, as it is loading or wants a key
    loading: bool = False

    @property
    def loaded(self) -> list[str]:
        """The chat models that it can answer with at once."""
        return [model.id for model in self.server.models if model.loaded] if self.server else []

    def __str__(self) -> str:
        if not self.server:
            state = "is loading its model" if self.loading else "wants a key; set base_url and api_key to use it"
            return f"A server at {self.address} {state}"
        models = [model.id + (" (loaded)" if model.loaded else "") for model in self.server.models]
        listing = printable(", ".join(models), limit=1000) or "no chat model"
        return f"{self.server.kind.value} at {self.address}: {listing}"


def discover(ports: Sequence[int]) -> list[Found]:
    """The model servers on these loopback ports, in the ports' order. No key and no user's text is sent."""
    with ThreadPoolExecutor(max(1, len(ports))) as pool:
        return [found for found in pool.map(_look, ports) if found]


def usable(ports: Sequence[int]) -> str | None:
    """The address of the first server with a chat model loaded, or else loading. The user is told."""
    servers = discover(ports)
    chosen = next(iter([f for f in servers if f.loaded] or [f for f in servers if f.loading]), None)
    if chosen is None:
        return None
    what = f"{printable(chosen.loaded[0])} on {chosen.server.kind.value}" if chosen.server else "the server"
    _announce(f"Using {what} at {chosen.address}. Set model or base_url to choose another.")
    return chosen.address


@cache
def _announce(notice: str) -> None:
    """Once, however many agents ask."""
    logging.getLogger("crews").warning("%s", notice)


def _look(port: int) -> Found | None:
    if not 0 < port < 65536:
        raise UsageError(f"The setting server_ports cannot hold {port}. Ports run from 1 to 65535.")
    address = f"http://127.0.0.1:{port}"
    try:
        socket.create_connection(("127.0.0.1", port), _KNOCK_SECONDS).close()
        server = survey(Connection(address, _ANSWER_SECONDS, patient=False))
    except (Loading, Locked) as error:
        return Found(address, loading=isinstance(error, Loading))
    except (OSError, CrewsError):
        return None
    # Our own `crews serve` would check every step twice, or call itself.
    return None if server.kind is Kind.CREWS else Found(address, server)
