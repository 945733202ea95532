"""The HTTP side of a model server's stand-in. A subclass says what each path answers."""

import json
import select
import threading
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from crews.config.settings import load_settings
from crews.models.chat import Chat, Message
from crews.models.loading import open_engine

HELLO = Chat("", (Message("user", "Hello"),))


@dataclass(frozen=True)
class Seen:
    path: str
    body: dict | None
    headers: dict


class Exchange(BaseHTTPRequestHandler):
    streaming = False

    def do_GET(self):
        length = int(self.headers.get("Content-Length", 0))
        self.body = json.loads(self.rfile.read(length)) if length else None
        self.server.mock.seen.append(Seen(self.path, self.body, dict(self.headers)))
        with suppress(ConnectionError):
            self.server.mock.answer(self)

    do_POST = do_GET

    def reply(self, value, status=200, **headers):
        """JSON, or bytes as they are."""
        self._begin(status, "application/json", **headers)
        self.wfile.write(value if isinstance(value, bytes) else json.dumps(value).encode())

    def event(self, value):
        """One event of a stream, or bytes as they are."""
        if not self.streaming:
            self._begin(200, "text/event-stream")
            self.streaming = True
        line = value if isinstance(value, bytes) else f"data: {json.dumps(value, ensure_ascii=False)}\n\n".encode()
        self.wfile.write(line)

    def fall_silent(self):
        """Send nothing until the client hangs up."""
        if select.select([self.connection], [], [], 30)[0]:
            self.server.mock.hung_up.set()

    def _begin(self, status, kind, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": kind, **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


class MockServer:
    """`routes` maps a path to its JSON reply, or to a function of the Exchange. Use it in `with`."""

    def __init__(self, routes=None, port=0):
        self.routes, self.seen, self.hung_up = routes or {}, [], threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", port), Exchange)
        self._server.mock = self
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    @property
    def chats(self):
        """The body of each chat request so far."""
        return [seen.body for seen in self.seen if seen.path.endswith("/chat/completions")]

    def answer(self, exchange):
        route = self.routes.get(exchange.path, self.unknown)
        if callable(route):
            route(exchange)
        else:
            exchange.reply(route)

    def unknown(self, exchange):
        exchange.reply(b"404 page not found", 404)


def chunk(text=None, finish=None, **delta):
    """One event of an OpenAI-style stream."""
    delta |= {} if text is None else {"content": text}
    choice = {"index": 0, "delta": delta, "logprobs": None, "finish_reason": finish}
    return {"object": "chat.completion.chunk", "choices": [choice]}


def says(text):
    """A route that streams this text."""

    def route(exchange):
        exchange.event(chunk(text))
        exchange.event(chunk(finish="stop"))

    return route


def fails(status, error):
    return lambda exchange: exchange.reply({"error": error}, status)


def openai_style(chat, **entry):
    """A server with one model, "big", that says no more of itself than OpenAI's API asks."""
    return MockServer({"/v1/models": {"data": [{"id": "big", **entry}]}, "/v1/chat/completions": chat})


def engine_at(url, **settings):
    return open_engine(load_settings(base_url=url, **settings))
