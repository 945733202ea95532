"""The engine that runs a GGUF in this process."""

import codecs
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import psutil

from crews.errors import EngineError, TooLong
from crews.models import stop, usage
from crews.models.chat import Chat, Message
from crews.models.embedded.decoding import decode, log_softmax
from crews.models.embedded.drafts import Drafts
from crews.models.embedded.grammar import Grammar
from crews.models.embedded.prompt_cache import PromptCache
from crews.models.embedded.sequences import Sequences, shared_length
from crews.models.embedded.vocabulary import Vocabulary
from crews.models.engine import GREEDY, Calls, Json, Reply, Sampling
from crews.models.formats import choose_format
from crews.models.header import REPAIR
from crews.models.library import last_errors, llama


def default_threads() -> int:
    """Physical cores that this process may use. Sibling threads only fight over the same memory."""
    process = psutil.Process()
    allowed = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1
    return min(allowed, psutil.cpu_count(logical=False) or allowed)


def _load(path: Path, mapped: bool) -> Any:
    lib = llama()
    options = lib.llama_model_default_params()
    # Never both: the mapped file and its repacked copy would hold the weights in memory twice.
    options.load_mode = lib.LLAMA_LOAD_MODE_MMAP if mapped else lib.LLAMA_LOAD_MODE_NONE
    options.use_extra_bufts = not mapped
    if not (model := lib.llama_model_load_from_file(str(path).encode(), options)):
        raise EngineError(f"{path} cannot be loaded ({last_errors()}). {REPAIR}")
    return model


class Embedded:
    def __init__(
        self, name: str, path: Path, context_size: int, threads: int | None, cache_mb: int, mapped: bool = False
    ) -> None:
        """`mapped` weights load at once, and then run slower than repacked ones."""
        lib = llama()
        with ExitStack() as native:  # a model that proves unusable must not stay in memory
            model = _load(path, mapped)
            native.callback(lib.llama_model_free, model)
            self.name = name
            self.context_size: int = min(context_size, lib.llama_model_n_ctx_train(model) or context_size)
            self._vocabulary: Vocabulary | None = Vocabulary(model)
            self.format = choose_format(self.vocabulary.metadata)
            file = path.stat()
            identity = repr((path.resolve(), file.st_size, file.st_mtime_ns, lib.__version__))
            disk = PromptCache(identity + lib.llama_print_system_info().decode(), cache_mb << 20)
            self._sequences = Sequences(model, self.context_size, threads or default_threads(), disk)
            native.callback(self._sequences.close)
            self._native = native.pop_all()
        self._lock = threading.Lock()
        self._probed: list[int] = []

    @property
    def vocabulary(self) -> Vocabulary:
        if self._vocabulary is None:
            raise EngineError(f"{self.name} was unloaded to make room for another model. Make a new LocalLLM.")
        return self._vocabulary

    def close(self) -> None:
        """Free its memory, whoever still points at it. No work may be going on."""
        with self._lock:
            self._vocabulary = None
            self._native.close()

    def tokens(self, chat: Chat) -> list[int]:
        return self.vocabulary.tokens(self.format.render(chat))

    def count(self, chat: Chat) -> int:
        return len(self.tokens(chat))

    def call_logprob(self, chat: Chat) -> float:
        with self._reading(chat) as prompt:
            logprobs = log_softmax(self._sequences.logits(prompt))
            self._probed = prompt
        return float(logprobs[self.vocabulary.tokens([self.format.opening[0]])[0]])

    def generate(
        self,
        chat: Chat,
        shape: Json | Calls | None = None,
        sampling: Sampling = GREEDY,
        on_text: Callable[[str], None] | None = None,
    ) -> Reply:
        grammar = Grammar(shape, self.format, self.vocabulary) if shape else None
        decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        drafts, pieces = Drafts(self.vocabulary, chat, shape), []
        with self._reading(chat) as prompt:
            room = min(self.context_size - len(prompt), sampling.max_tokens or self.context_size)
            for token in decode(self._sequences, self.vocabulary, prompt, grammar, sampling, room, drafts.guess):
                usage.record(generated=1)
                pieces.append(decoder.decode(self.vocabulary.piece(token)))
                if on_text and pieces[-1]:
                    on_text(pieces[-1])
        cut = len(pieces) >= room and not (grammar and grammar.finished)
        return Reply("".join(pieces), cut)

    def forget(self) -> None:
        """Empty the memory, as in a new process."""
        with self._lock:
            self._sequences.clear()

    def replay(self, passes: Sequence[usage.Pass]) -> list[float]:
        """The seconds that passes of these sizes take here. The time does not depend on which tokens they hold."""
        seconds = [0.0] * len(passes)
        with self._lock:
            # The longest first, so that what comes before the passes is computed once.
            self._sequences.clear()
            self._sequences.logits([0] * max([1, *(each.after for each in passes)]))
            for index, each in sorted(enumerate(passes), key=lambda pair: -pair[1].after):
                before, token = [0] * each.after, 1 + index % (self.vocabulary.size - 1)
                ahead = [token] * max(each.outputs - 1, 0)
                with usage.timed() as made:
                    self._sequences.logits(before + [token] * (each.tokens - len(ahead)), ahead)
                seconds[index] = sum(batch.seconds for batch in made)
        return seconds

    @contextmanager
    def _reading(self, chat: Chat) -> Iterator[list[int]]:
        """Take the model's turn, with as much of the prompt in place as any cache has."""
        prompt = self.tokens(chat)
        if len(prompt) >= self.context_size:
            raise TooLong(
                f"The prompt has {len(prompt)} tokens, and the model's window holds {self.context_size}. "
                "Shorten it, or raise context_size."
            )
        # What two different questions have in common holds neither of them.
        others = (replace(chat, messages=(*chat.messages[: chat.fixed], Message("user", q))) for q in "a1")
        stable = min(shared_length(prompt[:-1], self.tokens(other)) for other in others)
        with stop.holding(self._lock):
            known = self._sequences.read(prompt, stable)
            if (prompt, known) != (self._probed, len(prompt)):  # else it was counted a moment ago
                usage.record(evaluated=len(prompt) - known, reused=known)
            self._probed = []
            yield prompt
