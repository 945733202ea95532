"""The start and stop of a stand-in for a tool's service."""

import json
import socket
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


class Service:
    """Use it in `with`. A subclass sets `env`, and has `answer(path, query, headers)` give a status and a body.

    `query` is the URL's, or the JSON that was posted. A body that is not text is sent as JSON.
    """

    def __init__(self, port=0):
        self.connections, self.env, self._stopped = [], {}, threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", port), _Handler)
        self._server.service = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self._stopped.set()
        self._server.shutdown()
        for connection in self.connections:  # or a client's keep-alive connection would still be served
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        self._server.server_close()

    def stall(self):
        """Say nothing until the service stops."""
        self._stopped.wait()
        return 503, ""

    @classmethod
    def main(cls):
        """Serve on the port that the command names, until Ctrl-C."""
        with cls(int(sys.argv[1]) if sys.argv[1:] else 0) as running, suppress(KeyboardInterrupt):
            print(*(f"export {name}={value}" for name, value in running.env.items()), sep="\n", flush=True)
            threading.Event().wait()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.service.connections.append(self.connection)
        with suppress(OSError):  # the client gave up, or we were stopped
            super().handle()

    def do_GET(self):
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        query = json.loads(body) if body.startswith(b"{") else dict(parse_qsl(url.query))
        status, reply = self.server.service.answer(url.path, query, dict(self.headers))
        content = (reply if isinstance(reply, str) else json.dumps(reply)).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *_):
        pass
