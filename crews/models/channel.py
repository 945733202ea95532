"""The private channel to the resident process: a Unix socket, or a named pipe on Windows. Never a port.

Each end proves that it has read the key in the record, which only this user can. Messages are JSON.
"""

import hashlib
import json
import sys
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import asdict
from functools import cache
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, answer_challenge, deliver_challenge
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field
from pydantic.dataclasses import dataclass

from crews import errors
from crews.atomic import replacing
from crews.config.folders import home, private_folder
from crews.models import stop

PACKAGE = Path(__file__).resolve().parents[1]
_GREETING_SECONDS = 3.0
_MOST_BYTES = 64 << 20

Packet = dict[str, Any]


class Gone(errors.EngineError):
    """The other end is not there, or has left."""

    def __init__(self) -> None:
        super().__init__("The resident process stopped answering. Try again, or run `crews resident stop`.")


@dataclass(frozen=True)
class Record:
    """How to reach the resident process. One that was killed leaves its record behind."""

    address: str
    key: str
    pid: Annotated[int, Field(gt=0, lt=2**31)]
    started: float  # with the pid, this tells the process from a later one
    code: str  # its `code_stamp`
    setup: str  # a digest of what it reads only once
    version: int = 1

    def write(self) -> None:
        private_folder("resident")
        with replacing(record_path(), 0o600) as file:
            file.write(json.dumps(asdict(self)).encode())


def record_path() -> Path:
    return home() / "resident" / "process.json"


def read_record() -> Record | None:
    """Later versions may add fields. They keep these, so that any version can stop any other."""
    with suppress(OSError, ValueError, TypeError, RecursionError):
        return Record(**json.loads(record_path().read_bytes()))
    return None


def stamp(*paths: Path) -> list[tuple[str, int, int]]:
    """What changes when one of these files does."""
    return [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in sorted(paths) if path.exists()]


def digest(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


@cache
def code_stamp() -> str:
    """It changes with an edit to this package, and with any install into its environment."""
    sources = [path for path in PACKAGE.rglob("*") if path.suffix in (".py", ".yaml", ".json", ".txt")]
    installed = [Path(folder) for folder in sys.path if folder.endswith("-packages")]
    return digest(sys.prefix, sys.version, stamp(*sources, *installed))


class Channel:
    def __init__(self, connection: Any) -> None:
        self._connection = connection

    def greet(self, key: str, *, as_server: bool) -> None:
        steps = (deliver_challenge, answer_challenge) if as_server else (answer_challenge, deliver_challenge)
        try:
            if not as_server and not self._connection.poll(_GREETING_SECONDS):
                raise Gone
            for step in steps:
                step(self._connection, key.encode())
        except (OSError, EOFError, ValueError, AuthenticationError, AssertionError):
            raise Gone from None

    def send(self, **packet: Any) -> None:
        try:
            self._connection.send_bytes(json.dumps(packet).encode())
        except OSError:
            raise Gone from None

    def receive(self) -> Packet:
        try:
            while not self._connection.poll(0.1):
                stop.check()
            return dict(json.loads(self._connection.recv_bytes(_MOST_BYTES)))
        except (OSError, EOFError, ValueError, TypeError, RecursionError):
            raise Gone from None

    def close(self) -> None:
        self._connection.close()


def exchange(record: Record, **request: Any) -> Generator[Packet]:
    """Send one request, and yield the replies up to the one that has "result". Closing this stops the work."""
    try:
        channel = Channel(Client(record.address))
    except (OSError, ValueError):
        raise Gone from None
    with closing(channel):
        channel.greet(record.key, as_server=False)
        channel.send(**request)
        while "error" not in (packet := channel.receive()):
            yield packet
            if "result" in packet:
                return
        raise getattr(errors, packet["error"], RuntimeError)(packet["message"])


def result_of(record: Record, **request: Any) -> Any:
    return list(exchange(record, **request))[-1]["result"]
