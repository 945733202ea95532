"""The resident process. It runs ready crews one at a time, and lends its model to any number of scripts."""

import io
import logging
import os
import secrets
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import partial
from multiprocessing.connection import Listener
from pathlib import Path
from typing import Any

import psutil
from filelock import FileLock, Timeout

from crews import errors
from crews.config.folders import private_folder
from crews.models import loading, shared, stop
from crews.models.channel import Channel, Gone, Packet, Record, code_stamp, record_path
from crews.resident import asking

Send = Callable[..., None]
_LONGEST_SOCKET = 100  # bytes in its path


class Resident:
    def __init__(self, setup: str, minutes: float) -> None:
        self._setup, self._minutes = setup, minutes
        self._folder, self._record_path = private_folder("resident"), record_path()
        self._key = secrets.token_hex(32)
        self._state, self._turn = threading.Lock(), threading.Lock()
        self._working, self._last_used = 0, time.time()
        self._is_leaving = threading.Event()

    def serve(self) -> None:
        """Until it has been idle for its minutes, or is told to leave. A second one ends at once."""
        with suppress(Timeout), FileLock(self._folder / "lock", timeout=1), _address(self._folder) as address:
            listener = Listener(address, backlog=64)
            me = psutil.Process()
            Record(address, self._key, me.pid, me.create_time(), code_stamp(), self._setup).write()
            threading.Thread(target=self._accept, args=(listener,), daemon=True).start()
            while not self._is_leaving.wait(0.5):
                if time.time() > self._last_used + self._minutes * 60 or not self._record_path.exists():
                    self._retire()
            self._record_path.unlink(missing_ok=True)
        os._exit(0)  # an orderly exit would wait for crewAI's threads

    def _retire(self) -> bool:
        with self._state:
            if not self._working:
                self._is_leaving.set()
        return self._is_leaving.is_set()

    def _accept(self, listener: Listener) -> None:
        while True:
            with suppress(OSError):
                threading.Thread(target=self._attend, args=(Channel(listener.accept()),), daemon=True).start()

    def _attend(self, channel: Channel) -> None:
        lock = threading.Lock()

        def send(**packet: Any) -> None:
            with lock, suppress(Gone):  # `_attended` notices that the caller has left
                channel.send(**packet)

        with closing(channel), suppress(Gone):
            channel.greet(self._key, as_server=True)
            request = channel.receive()
            with _attended(channel):
                send(**self._reply(request, send))

    def _reply(self, request: Packet, send: Send) -> Packet:
        try:
            return {"result": self._perform(request, send)}
        except Gone:
            raise
        except errors.CrewsError as error:
            kind = next(kind for kind in type(error).__mro__ if kind.__module__ == errors.__name__)
            return {"error": kind.__name__, "message": str(error)}
        except OSError as error:
            return {"error": "CrewsError", "message": f"{error}. Check the path, its permissions and the disk."}
        except Exception:  # a bug keeps its traceback
            return {"error": "bug", "message": f"In the resident process:\n{traceback.format_exc()}"}

    def _perform(self, request: Packet, send: Send) -> Any:
        if request["do"] == "status":
            return self._status()
        if request["do"] == "retire":
            return self._retire()
        if request["do"] == "stop":
            return self._is_leaving.set()
        with self._at_work():
            if request["do"] == "lend":
                engine = loading.loaded.get(request["model"])
                return engine and shared.lend(engine, request, send)
            self._minutes = request["minutes"] or self._minutes
            with self._my_turn(send), _as_the_caller(request, send):
                if request["do"] == "load":
                    asking.build("assistant", request["chosen"])
                    return None
                on_text = (lambda text: send(text=text)) if request["streams"] else None
                return asking.ask(request["crew"], request["question"], request["chosen"], on_text)

    def _status(self) -> Packet:
        idle = 0.0 if self._working else time.time() - self._last_used
        return {
            "pid": os.getpid(),
            "models": [engine.name for engine in list(loading.loaded.values())],
            "memory": psutil.Process().memory_info().rss,
            "busy": bool(self._working),
            "minutes_left": round(max(0.0, self._minutes - idle / 60), 1),
        }

    @contextmanager
    def _at_work(self) -> Iterator[None]:
        with self._state:
            if self._is_leaving.is_set():
                raise Gone
            self._working += 1
        try:
            yield
        finally:
            with self._state:
                self._working, self._last_used = self._working - 1, time.time()

    @contextmanager
    def _my_turn(self, send: Send) -> Iterator[None]:
        """The folder, the environment and the streams belong to the whole process."""
        send(accepted=True)
        if self._turn.locked():
            send(notice="Waiting for the resident process to finish another command.", level=logging.INFO)
        with stop.holding(self._turn):
            try:
                stop.check()
                yield
            finally:
                os.chdir(self._folder)  # Windows cannot delete a folder that a process is in


@contextmanager
def _address(folder: Path) -> Iterator[str]:
    if sys.platform == "win32":
        yield rf"\\.\pipe\local-crews-{secrets.token_hex(16)}"
    elif len(os.fsencode(socket := folder / "socket")) < _LONGEST_SOCKET:
        socket.unlink(missing_ok=True)  # a killed process's
        yield str(socket)
        socket.unlink(missing_ok=True)
    else:
        with tempfile.TemporaryDirectory(prefix="crews-", ignore_cleanup_errors=True) as private:
            yield str(Path(private, "socket"))


@contextmanager
def _attended(channel: Channel) -> Iterator[None]:
    """Stop the block's model work when the caller hangs up, as Ctrl-C makes it do."""
    left = threading.Event()

    def watch() -> None:
        with suppress(Gone):
            channel.receive()
        left.set()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    with stop.stoppable(left):
        yield
    watcher.join()  # the caller hangs up first, so no thread is reading when the channel is closed


@contextmanager
def _as_the_caller(request: Packet, send: Send) -> Iterator[None]:
    """Work in the caller's folder and environment, and send it all that is logged or printed."""
    os.chdir(request["folder"])
    os.environ.update(request["environment"])
    for name in os.environ.keys() - request["environment"].keys():
        del os.environ[name]
    logger = logging.getLogger("crews")
    logger.handlers, logger.propagate = [_Notices(send)], False
    logger.setLevel(logging.INFO)
    try:
        with redirect_stdout(_Stream(partial(send, to="stdout"))), redirect_stderr(_Stream(partial(send, to="stderr"))):
            yield
    finally:
        logger.handlers = [logging.NullHandler()]


class _Notices(logging.Handler):
    def __init__(self, send: Send) -> None:
        super().__init__()
        self._send = send

    def emit(self, record: logging.LogRecord) -> None:
        self._send(notice=record.getMessage(), level=record.levelno)


class _Stream(io.StringIO):
    def __init__(self, send: Send) -> None:
        super().__init__()
        self._send = send

    def write(self, text: str) -> int:
        self._send(printed=text)
        return len(text)
