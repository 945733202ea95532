"""llama_cpp.server. It hides the model's template, so we cannot write the prompt. It lends a tokeniser."""

import re
import threading
from collections.abc import Generator
from functools import lru_cache

from crews.errors import TooLong
from crews.models import stop
from crews.models.servers.connection import Connection
from crews.models.servers.failures import understood
from crews.models.servers.openai_style import LLAMA_CPP, OpenAIStyle
from crews.models.servers.remote import Ask, Piece

_BEYOND_ANY_WINDOW = 300_000
_DEFAULT_WINDOW = 2048
# A second request makes this server drop the reply that it is streaming, so ours take turns.
_turn = threading.RLock()


class LlamaCppServer(OpenAIStyle):
    def __init__(self, connection: Connection, name: str) -> None:
        super().__init__(connection, name, _window(connection, name), "/v1", LLAMA_CPP)
        self._counted = lru_cache(maxsize=64)(self._count)

    def _stream(self, ask: Ask) -> Generator[Piece]:
        # Once it has begun a stream, it cannot report an overflow.
        if (tokens := self.count(ask.chat)) >= self.context_size:
            raise self._too_long(tokens)
        with stop.holding(_turn):
            yield from super()._stream(ask)

    def _length(self, text: str) -> int:
        return self._counted(text)

    def _count(self, text: str) -> int:
        with stop.holding(_turn), understood(self.connection.address):
            return int(self.connection.fetch("/extras/tokenize/count", {"model": self.name, "input": text})["count"])


def _window(connection: Connection, name: str) -> int:
    """It names its window only when it refuses a prompt, which it does before any work."""
    body = {"model": name, "prompt": "1 " * _BEYOND_ANY_WINDOW, "max_tokens": 1}
    try:
        with stop.holding(_turn):
            connection.peek("/v1/completions", body)
    except TooLong as refusal:
        if found := re.search(r"context length is (\d+)", str(refusal)):
            return int(found[1])
    return _DEFAULT_WINDOW
