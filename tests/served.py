"""`crews serve` for tests: in a thread over any engine, or as the real command."""

import json
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import httpx

from crews.models import stop, usage
from crews.models.engine import GREEDY, Calls, Json, Reply
from crews.server.app import Options, create_app
from crews.server.running import Server

WEATHER = {
    "name": "get_weather",
    "description": "Get the current weather in a city.",
    "parameters": {
        "type": "object",
        "properties": {"city": {"type": "string", "description": "The city's name."}},
        "required": ["city"],
    },
}
TOOLS = [{"type": "function", "function": WEATHER}]
PATIENCE = 60  # seconds; only a broken test waits so long


def user(text):
    return [{"role": "user", "content": text}]


class Puppet:
    """An engine that asks for the weather in `cities`, and otherwise says `text`.

    `text` may be a function of the Chat that yields the pieces, and so can wait or fail between them.
    """

    name, context_size = "puppet", 4096

    def __init__(self, text="Hello there. All is well.", cities=("Oslo",), value=None):
        self.text, self.cities, self.value = text, cities, value
        self.asked = []  # (chat, shape, sampling)

    def count(self, chat):
        return sum(len(message.content) // 4 for message in chat.messages)

    def call_logprob(self, chat):
        return None

    def generate(self, chat, shape=None, sampling=GREEDY, on_text=None):
        self.asked.append((chat, shape, sampling))
        usage.record(evaluated=7, reused=5)
        said = []
        for piece in self._pieces(chat, shape):
            if len(said) == sampling.max_tokens:
                return Reply("".join(said), cut=True)
            usage.record(generated=1)
            said.append(piece)
            if on_text:
                on_text(piece)
        return Reply("".join(said))

    def _pieces(self, chat, shape):
        if isinstance(shape, Calls):
            calls = [{"name": "get_weather", "arguments": {"city": city}} for city in self.cities]
            return [json.dumps(calls[: shape.most])]
        if isinstance(shape, Json):
            return [json.dumps(self.value)]
        return self.text(chat) if callable(self.text) else re.findall(r"\s*\S+", self.text)


class Endless:
    """A Puppet's text that goes on until it is stopped or released."""

    def __init__(self):
        self.questions = []
        self.stopped, self.released = threading.Event(), threading.Event()

    def __call__(self, chat):
        self.questions.append(chat.messages[-1].content)
        yield from ("Once upon a time.", " There")
        while not self.released.wait(0.01):
            try:
                stop.check()
            except Exception:
                self.stopped.set()
                raise


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def serving(engine, embeddings=None, **chosen):
    """An HTTP client of a server on a free loopback port."""
    options = Options(**chosen)
    server = Server(create_app(engine, embeddings, options), options)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            with httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join(PATIENCE)


@contextmanager
def command(*arguments):
    """The process of `crews serve`, and its URL."""
    words = [sys.executable, "-m", "crews", "serve", "--port", "0", *arguments]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = ""
            while not (ready := re.search(r"Serving .* at (\S+)", said)):
                said += (line := process.stderr.readline())
                assert line, said
            yield process, ready[1]
        finally:
            process.kill()
