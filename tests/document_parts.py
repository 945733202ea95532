"""Stand-ins for the small models, an embedding server, and sample files."""

import json
import re
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest

from crews.calling.english.words import marks
from crews.documents import embedders
from crews.documents.answering import asking
from crews.documents.library import Documents
from crews.models.embedder import of_unit_length
from crews.models.judges import Span


class Hashing:
    """Texts are alike as far as they share words."""

    def __init__(self):
        self.seen = []

    def embed(self, texts):
        self.seen += texts
        vectors = np.zeros((len(texts), 256), np.float32)
        for row, text in enumerate(texts):
            for word in marks(text):
                vectors[row, zlib.crc32(word.encode()) % 256] = 1
        return of_unit_length(vectors)


class Literal:
    """Judges for whom a sentence with all of the question's words is its answer."""

    def relevance(self, question, passages):
        return [20 * len(marks(question) & marks(text)) / max(len(marks(question)), 1) - 15 for text in passages]

    def read(self, question, passages):
        found = [
            [m for m in re.finditer(r"\S.*?\.(?= |$)", text) if marks(question) <= marks(m[0])] for text in passages
        ]
        return [Span(*matches[-1].span(), 5) if matches else Span(0, 1, -20) for matches in found]


@pytest.fixture
def embedder(monkeypatch):
    hashing = Hashing()
    monkeypatch.setattr(embedders, "_local", lambda _: hashing)
    monkeypatch.setattr(embedders.store, "embedder_folder", lambda name, patient: Path(name))
    monkeypatch.setattr(asking, "open_judges", Literal)
    return hashing


@pytest.fixture
def documents(embedder):
    return Documents()


@pytest.fixture
def embedding_server():
    """Each request is kept in `bodies`, and passed to `before` first."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.bodies.append(body | {"key": self.headers["Authorization"]})
            server.before(body)
            rows = [{"embedding": vector.tolist()} for vector in Hashing().embed(body["input"])]
            reply = json.dumps({"data": rows if "embed" in body["model"] else []}).encode()
            self.send_response(200)
            self.send_header("Content-Length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.bodies, server.before, server.url = [], lambda _: None, f"http://127.0.0.1:{server.server_port}"
        server.handle_error = lambda *_: None  # a test may kill its client
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


def saved(name, content):
    path = Path(name).absolute()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def pdf(*pages, encrypted=False):
    """An empty page stands for a scanned one."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    objects.append("<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>")
    for text in pages:
        stream = f"BT /F1 12 Tf 50 700 Td ({text}) Tj ET" if text else ""
        page = "/Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F1 3 0 R>>>>"
        objects += [
            f"<<{page}/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
        ]
    lock = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>" if encrypted else ""
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{lock}>>\n%%EOF".encode()
