"""The local sentence embedders."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from crews.database import whole_characters
from crews.models.bert import Bert, open_tokenizer, opening

Vectors = NDArray[np.float32]
_MOST_TOKENS = 256


class Embedder(Hashable, Protocol):
    def embed(self, texts: Sequence[str]) -> Vectors:
        """One row of unit length for each text."""


class MiniLM:
    name = "all-minilm-l6-v2"

    def __init__(self, folder: Path) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # more would spin on the cores that the language model needs
        options.log_severity_level = 3
        with opening(folder):
            self._session = onnxruntime.InferenceSession(folder / "model.onnx", options, ["CPUExecutionProvider"])
            self._tokenizer = open_tokenizer(folder, _MOST_TOKENS)
        self._one = lru_cache(maxsize=8192)(self._compute)

    def embed(self, texts: Sequence[str]) -> Vectors:
        # One at a time: the quantised model scales by batch, so neighbours would change a text's vector.
        return np.array([self._one(text[: _MOST_TOKENS * 16]) for text in texts], np.float32)

    def _compute(self, text: str) -> Vectors:
        ids = np.array([self._tokenizer.encode(whole_characters(text)).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector: Vectors = self._session.run(None, inputs)[0][0].mean(axis=0)
        vector /= np.linalg.norm(vector)
        return vector


class Multilingual:
    """Puts some fifty languages in one space, so a question finds a passage in another."""

    def __init__(self, folder: Path) -> None:
        self._model = Bert(folder, _MOST_TOKENS)

    def embed(self, texts: Sequence[str]) -> Vectors:
        states = self._model.states([self._model.encode(text) for text in texts])
        return of_unit_length(np.array([state.mean(axis=0) for state in states]))


def of_unit_length(vectors: Vectors) -> Vectors:
    lengths: Vectors = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12), np.float32)
