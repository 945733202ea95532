"""A local model that takes over from a server that is down or out of quota."""

import logging
import threading
from collections.abc import Callable

from crews.models.chat import Chat
from crews.models.engine import GREEDY, Calls, Engine, Json, Reply, Sampling
from crews.models.servers.failures import Outage


class WithFallback:
    """It switches once and for good, so `name` is always the model that gave the latest reply."""

    def __init__(self, first: Callable[[], Engine], second: Callable[[], Engine], second_name: str) -> None:
        self._second, self._second_name = second, second_name
        self._lock = threading.Lock()
        self._switched = False
        try:
            self._engine = first()
        except Outage as outage:
            self._switch(outage)

    @property
    def name(self) -> str:
        return self._engine.name

    @property
    def context_size(self) -> int:
        return self._engine.context_size

    def count(self, chat: Chat) -> int:
        return self._do(lambda engine: engine.count(chat))

    def call_logprob(self, chat: Chat) -> float | None:
        return self._do(lambda engine: engine.call_logprob(chat))

    def generate(
        self,
        chat: Chat,
        shape: Json | Calls | None = None,
        sampling: Sampling = GREEDY,
        on_text: Callable[[str], None] | None = None,
    ) -> Reply:
        def work(engine: Engine) -> Reply:
            if self._switched:
                return self._engine.generate(chat, shape, sampling, on_text)
            # The server's text is held until it is whole: half a reply cannot be taken back.
            reply = engine.generate(chat, shape, sampling)
            if on_text and reply.text:
                on_text(reply.text)
            return reply

        return self._do(work)

    def _do[T](self, work: Callable[[Engine], T]) -> T:
        try:
            return work(self._engine)
        except Outage as outage:
            self._switch(outage)
        return work(self._engine)

    def _switch(self, outage: Outage) -> None:
        with self._lock:
            if not self._switched:
                logging.getLogger("crews").warning("%s The local model %s takes over.", outage.cause, self._second_name)
                self._engine = self._second()
                self._switched = True
