"""The model's working memory: several token sequences that share what they have in common."""

import ctypes
import time
from collections.abc import Sequence
from contextlib import nullcontext
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from crews.errors import EngineError
from crews.models import stop, usage
from crews.models.embedded.prompt_cache import PromptCache
from crews.models.header import REPAIR
from crews.models.library import last_errors, llama
from crews.progress import progress

Logits = NDArray[np.float32]
_SEQUENCES = 16
_SHORTEST_SAVED = 16
_BATCHES_WORTH_A_BAR = 4
_LARGEST_LOGIT = 1e6  # sound models stay below a thousand


def shared_length(first: Sequence[int], second: Sequence[int]) -> int:
    differences = (index for index, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))


class Sequences:
    """Agents and steps each keep their own sequence, so taking turns evicts nothing while there is room."""

    def __init__(self, model: Any, size: int, threads: int, disk: PromptCache) -> None:
        self._lib = lib = llama()
        # A batch cannot be interrupted, so it is sized to take about a second on a slow laptop.
        self._batch_size = int(np.clip(2 ** int(np.log2(1.2e11 / lib.llama_model_n_params(model))), 16, 256))
        options = lib.llama_context_default_params()
        options.n_ctx, options.n_seq_max, options.kv_unified = size, _SEQUENCES, True
        options.n_batch = options.n_ubatch = self._batch_size
        options.n_threads = options.n_threads_batch = threads
        # Flash attention skips the cells of other sequences; without it they slow every token.
        options.flash_attn_type = lib.LLAMA_FLASH_ATTN_TYPE_ENABLED
        self._context = lib.llama_init_from_model(model, options)
        if not self._context:
            raise EngineError(f"A context of {size} tokens cannot be set up ({last_errors()}). Lower context_size.")
        self._memory = lib.llama_get_memory(self._context)
        self._batch = lib.llama_batch_init(self._batch_size, 0, 1)
        self._width = lib.llama_vocab_n_tokens(lib.llama_model_get_vocab(model))
        # A recurrent model's state can be continued, but not cut back.
        self.rewinds = not (lib.llama_model_is_recurrent(model) or lib.llama_model_is_hybrid(model))
        self._disk = disk
        self._held: dict[int, list[int]] = {slot: [] for slot in range(_SEQUENCES)}  # least recently used first
        self._slot = 0
        self._reads = 0
        self._last_read: dict[int, tuple[int, int]] = {}  # by slot: which read it was, and its stable length
        self._logits: dict[int, Logits] = {}  # by the length of the current sequence's prefix

    def read(self, prompt: list[int], stable: int) -> int:
        """Make the prompt's start current, and return how many of its tokens need no computing.

        The first `stable` tokens hold no question or result; they come from the disk, or are computed and saved.
        """
        if len(prompt) in self._logits and self._held[self._slot] == prompt:
            return len(prompt)
        known = self._select(prompt[:-1])
        self._reads += 1
        self._last_read[self._slot] = self._reads, stable
        if stable >= _SHORTEST_SAVED and known < stable:
            if self._restore(prompt[:stable]):
                return stable
            known = len(self._held[self._slot])
            self._evaluate(prompt[known:stable], outputs=0)
            self._save()
        return known

    def close(self) -> None:
        self._lib.llama_batch_free(self._batch)
        self._lib.llama_free(self._context)

    def clear(self) -> None:
        for slot in self._held:
            self._cut(slot, 0)

    def knows(self, tokens: list[int]) -> bool:
        """Whether the logits after `tokens` are at hand."""
        return len(tokens) in self._logits and self._held[self._slot][: len(tokens)] == tokens

    def logits(self, tokens: list[int], ahead: Sequence[int] = ()) -> Logits:
        """The logits after `tokens`. `ahead` is a guess at what follows; where it is right, later calls are free."""
        if not self.knows(tokens):
            self._cut(self._slot, shared_length(self._held[self._slot], tokens[:-1]))
            self._evaluate([*tokens[len(self._held[self._slot]) :], *ahead], outputs=1 + len(ahead))
        return self._logits[len(tokens)]

    def _select(self, tokens: list[int]) -> int:
        def reusable(slot: int) -> int:
            length = shared_length(self._held[slot], tokens)
            return length if self.rewinds or length == len(self._held[slot]) else 0

        best = max(self._held, key=lambda slot: (reusable(slot), -len(self._held[slot])))
        known, slot = reusable(best), best
        if known < len(self._held[best]):  # a branch: keep the original too
            slot = self._least_missed([slot for slot in self._held if slot != best])
            self._cut(slot, 0)
            if known:
                self._lib.llama_memory_seq_cp(self._memory, best, slot, 0, known)
        del self._held[slot]
        self._held[slot] = tokens[:known]
        self._slot, self._logits = slot, {}
        return known

    def _cut(self, slot: int, length: int) -> None:
        if length < len(self._held[slot]):
            length = length if self.rewinds else 0
            self._lib.llama_memory_seq_rm(self._memory, slot, length, -1)
            del self._held[slot][length:]

    def _evict(self) -> bool:
        """Drop the sequence with the least to compute again, for its size and age. A prefix on disk costs nothing."""
        shared = self._shared()

        def worth(slot: int) -> float:
            held, (read, stable) = self._held[slot], self._last_read.get(slot, (0, 0))
            safe = max(shared[slot], stable if self._disk.holds(held[:stable]) else 0)
            return (len(held) - safe) / len(held) / (1 + self._reads - read)

        if others := [slot for slot, held in self._held.items() if held and slot != self._slot]:
            self._cut(min(others, key=worth), 0)
        return bool(others)

    def _least_missed(self, slots: list[int]) -> int:
        """Of the older half, the one with the fewest tokens of its own. Short branches must not push out a history."""
        shared = self._shared()
        return min(slots[: len(slots) // 2 + 1], key=lambda slot: len(self._held[slot]) - shared[slot])

    def _shared(self) -> dict[int, int]:
        """By slot, how many of its tokens another sequence holds too."""
        shared = dict.fromkeys(self._held, 0)
        for first, second in pairwise(sorted(self._held, key=self._held.__getitem__)):
            length = shared_length(self._held[first], self._held[second])
            shared[first], shared[second] = max(shared[first], length), length
        return shared

    def _evaluate(self, tokens: list[int], outputs: int) -> None:
        """Append tokens to the current sequence, keeping the logits of the last `outputs`."""
        held, batch = self._held[self._slot], self._batch
        first_output = len(held) + len(tokens) - outputs
        self._logits = {}
        is_long = len(tokens) > _BATCHES_WORTH_A_BAR * self._batch_size
        with progress("Reading the prompt", len(tokens)) if is_long else nullcontext(None) as advance:
            for start in range(0, len(tokens), self._batch_size):
                stop.check()
                chunk = tokens[start : start + self._batch_size]
                batch.n_tokens = len(chunk)
                for index, token in enumerate(chunk):
                    position = len(held) + index
                    batch.token[index], batch.pos[index] = token, position
                    batch.n_seq_id[index], batch.seq_id[index][0] = 1, self._slot
                    batch.logits[index] = position >= first_output
                self._decode(chunk)
                if advance:
                    advance(len(chunk))

    def _decode(self, chunk: list[int]) -> None:
        held, started = self._held[self._slot], time.perf_counter()
        try:
            while status := self._lib.llama_decode(self._context, self._batch):
                if status != 1 or not self._evict():  # 1: no free cells
                    raise EngineError(f"The model failed ({last_errors()}). Try again, or pull it again.")
        except BaseException:
            # Ctrl-C can land after the batch went in and before it is noted here.
            self._lib.llama_memory_seq_rm(self._memory, self._slot, -1, -1)
            held.clear()
            raise
        held += chunk
        wanted = [index for index in range(len(chunk)) if self._batch.logits[index]]
        for index in wanted:
            row = np.ctypeslib.as_array(self._lib.llama_get_logits_ith(self._context, index), (self._width,))
            if not abs(row.max()) < _LARGEST_LOGIT:  # NaN too
                raise EngineError(f"The model computes no usable numbers, so its file is damaged. {REPAIR}")
            self._logits[self._batch.pos[index] + 1] = row.copy()
        usage.record_pass(usage.Pass(self._batch.pos[0], len(chunk), len(wanted), time.perf_counter() - started))

    def _restore(self, tokens: list[int]) -> bool:
        state = self._disk.load(tokens)
        if state is None:
            return False
        self._cut(self._slot, 0)
        buffer = (ctypes.c_uint8 * len(state)).from_buffer(state.data)
        while not self._lib.llama_state_seq_set_data(self._context, buffer, len(state), self._slot):
            if not self._evict():
                return False
        self._held[self._slot] += tokens
        return True

    def _save(self) -> None:
        state = np.empty(self._lib.llama_state_seq_get_size(self._context, self._slot), np.uint8)
        buffer = (ctypes.c_uint8 * len(state)).from_buffer(state.data)
        if self._lib.llama_state_seq_get_data(self._context, buffer, len(state), self._slot):
            self._disk.save(self._held[self._slot], state)
