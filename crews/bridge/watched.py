"""An engine that tells listeners of each prompt and reply, and of the decisions made between them."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import Any

from crews.bridge import events
from crews.calling.trace import traced
from crews.models.chat import Chat
from crews.models.engine import GREEDY, Calls, Engine, Json, Reply, Sampling
from crews.models.usage import metered


@contextmanager
def watched(engine: Engine) -> Iterator[Engine]:
    """The engine itself, unless somebody listens in detail."""
    if not events.wants_detail():
        yield engine
        return
    with traced() as decisions:
        watcher = _Watched(engine, decisions)
        try:
            yield watcher
        finally:
            watcher.tell_decisions()


@dataclass(frozen=True)
class _Watched:
    engine: Engine
    decisions: list[dict[str, Any]] = field(compare=False)  # or the pipeline's caches would miss

    @property
    def name(self) -> str:
        return self.engine.name

    @property
    def context_size(self) -> int:
        return self.engine.context_size

    def count(self, chat: Chat) -> int:
        return self.engine.count(chat)

    def call_logprob(self, chat: Chat) -> float | None:
        with self._exchange(chat) as said:
            logprob = self.engine.call_logprob(chat)
            said.append(f"(log-probability of a call: {'unknown' if logprob is None else round(logprob, 2)})")
        return logprob

    def generate(
        self,
        chat: Chat,
        shape: Json | Calls | None = None,
        sampling: Sampling = GREEDY,
        on_text: Callable[[str], None] | None = None,
    ) -> Reply:
        def tap(piece: str) -> None:
            said.append(piece)  # the pipeline may end a reply early, by raising
            if on_text:
                on_text(piece)

        with self._exchange(chat) as said:
            reply = self.engine.generate(chat, shape, sampling, tap)
            said[:] = [reply.text]
        return reply

    def tell_decisions(self) -> None:
        while self.decisions:
            events.emit("decision", **self.decisions.pop(0))

    @contextmanager
    def _exchange(self, chat: Chat) -> Iterator[list[str]]:
        self.tell_decisions()
        events.emit("prompt", chat=chat)
        said: list[str] = []
        started = time.perf_counter()
        with metered() as usage:
            try:
                yield said
            finally:
                events.emit("reply", text="".join(said), tokens=asdict(usage), seconds=time.perf_counter() - started)
