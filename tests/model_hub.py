"""A stand-in for the Hugging Face hub on loopback. Like the real one, it redirects large files elsewhere."""

import hashlib
import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Hub:
    def __init__(self):
        self.files = {}  # "owner/name/file" -> bytes
        self.statuses = {}  # "owner/name" -> the statuses of its next answers
        self.requests = []  # (server, method, path, headers)
        self.cut_after = None  # bytes sent before a connection breaks
        self.stalls = False  # at the cut, go silent instead
        self.corrupts = False
        self.honours_ranges = True
        self.stalled, self.closing = threading.Event(), threading.Event()
        self.url = self.storage_url = None

    def add_folder(self, repository, folder):
        self.files |= {f"{repository}/{path.name}": path.read_bytes() for path in folder.iterdir()}

    def ranges(self):
        return [headers["Range"] for server, _, _, headers in self.requests if server == "storage"]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, role = self.server.hub, self.server.role
        hub.requests.append((role, self.command, self.path, self.headers))
        key = self.path[1:].partition("?")[0].removeprefix("api/models/").replace("/resolve/main/", "/")
        repository = "/".join(key.split("/")[:2])
        names = [name.split("/", 2)[2] for name in hub.files if name.startswith(f"{repository}/")]
        if hub.statuses.get(repository):
            self._reply(hub.statuses[repository].pop(0))
        elif key == repository and names:
            listing = {"id": key, "siblings": [{"rfilename": name} for name in names]}
            self._reply(200, json.dumps(listing).encode())
        elif key not in hub.files:
            self._reply(404)
        elif role == "storage":
            self._send_range(hub, hub.files[key])
        elif key.endswith((".gguf", ".safetensors")):
            data = hub.files[key]
            linked = {"X-Linked-Etag": f'"{hashlib.sha256(data).hexdigest()}"', "X-Linked-Size": len(data)}
            self._reply(302, headers=linked | {"Location": f"{hub.storage_url}/{key}"})
        else:
            data = hub.files[key]
            self._reply(200, data, {"ETag": hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest()})

    do_HEAD = do_GET

    def _send_range(self, hub, data):
        start = int(self.headers["Range"][6:-1]) if hub.honours_ranges else 0
        body = data[start:-1] + bytes([data[-1] ^ hub.corrupts])
        self._reply(206 if hub.honours_ranges else 200, body[: hub.cut_after], {"Content-Length": len(body)})
        if hub.stalls:
            hub.stalled.set()
            hub.closing.wait()

    def _reply(self, status, body=b"", headers=None):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(body if self.command == "GET" else b"")

    def log_message(self, *_):
        pass


@contextmanager
def serve():
    hub = Hub()
    servers = [ThreadingHTTPServer(("127.0.0.1", 0), _Handler) for _ in range(2)]
    for server, role in zip(servers, ("hub", "storage"), strict=True):
        server.hub, server.role = hub, role
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    hub.url, hub.storage_url = (f"http://127.0.0.1:{server.server_port}" for server in servers)
    try:
        yield hub
    finally:
        hub.closing.set()
        for server in servers:
            server.shutdown()
            server.server_close()
