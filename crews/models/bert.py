"""BERT and RoBERTa encoders in NumPy, run from their makers' own safetensors with no torch."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from crews.database import whole_characters
from crews.errors import EngineError
from crews.models import stop

if TYPE_CHECKING:
    from tokenizers import CompiledTokenizer, Encoding

Floats = NDArray[np.float32]
_BATCH = 8  # texts; their tokens share each matrix product


@contextmanager
def opening(folder: Path) -> Iterator[None]:
    """Read an encoder's files inside this block."""
    try:
        yield
    except Exception as error:  # tokenizers and onnxruntime raise no class of their own that covers all
        reason = str(error).partition("\n")[0]
        raise EngineError(f"{folder.name} is damaged ({reason}). Run `crews models remove {folder.name}`.") from None


def open_tokenizer(folder: Path, most_tokens: int | None) -> "CompiledTokenizer":
    """With no padding, whatever its file says."""
    from tokenizers import Tokenizer, Truncation

    tokenizer = Tokenizer.from_file(folder / "tokenizer.json")
    tokenizer.padding, tokenizer.truncation = None, Truncation(most_tokens) if most_tokens else None
    return tokenizer.compile()


class Bert:
    def __init__(self, folder: Path, most_tokens: int) -> None:
        from safetensors.numpy import load_file

        with opening(folder):
            self._config = json.loads((folder / "config.json").read_bytes())
            weights = load_file(folder / "model.safetensors")
            self.tokenizer = open_tokenizer(folder, most_tokens)
            family = self._config["model_type"]
            self._first_position = self._config["pad_token_id"] + 1 if "roberta" in family else 0
        self._weights: dict[str, Floats] = {name.removeprefix(f"{family}."): w for name, w in weights.items()}

    def encode(self, *pair: str) -> "Encoding":
        """One text, or a question and a passage. A marker in them, such as </s>, stays text."""
        texts = [whole_characters(text) for text in pair]
        return self.tokenizer.encode(texts if texts[1:] else texts[0], encode_special_tokens=True)

    def states(self, texts: Sequence["Encoding"]) -> list[Floats]:
        """For each text, the last layer's vector for each token."""
        return [state for start in range(0, len(texts), _BATCH) for state in self._run(texts[start : start + _BATCH])]

    def linear(self, name: str, values: Floats) -> Floats:
        result: Floats = values @ self._weights[f"{name}.weight"].T
        result += self._weights[f"{name}.bias"]
        return result

    def _run(self, texts: Sequence["Encoding"]) -> list[Floats]:
        ends = np.cumsum([len(text) for text in texts])[:-1]
        indices: dict[str, list[Any]] = {
            "word": [text.ids for text in texts],
            "token_type": [text.type_ids for text in texts],
            "position": [self._first_position + np.arange(len(text)) for text in texts],
        }
        looked_up = [self._weights[f"embeddings.{k}_embeddings.weight"][np.concatenate(v)] for k, v in indices.items()]
        state = self._normed("embeddings", np.sum(looked_up, axis=0))
        for number in range(self._config["num_hidden_layers"]):
            stop.check()
            layer = f"encoder.layer.{number}"
            parts = [
                np.split(self.linear(f"{layer}.attention.self.{p}", state), ends) for p in ("query", "key", "value")
            ]
            mixed = np.concatenate([self._attend(*one) for one in zip(*parts, strict=True)])
            state = self._added(f"{layer}.attention.output", mixed, state)
            state = self._added(f"{layer}.output", _gelu(self.linear(f"{layer}.intermediate.dense", state)), state)
        return np.split(state, ends)

    def _attend(self, *parts: Floats) -> Floats:
        length, heads = len(parts[0]), self._config["num_attention_heads"]
        query, key, value = (part.reshape(length, heads, -1).swapaxes(0, 1) for part in parts)
        scores = (query * query.shape[-1] ** -0.5) @ key.swapaxes(1, 2)
        scores -= scores.max(-1, keepdims=True)
        np.exp(np.maximum(scores, -60, out=scores), out=scores)  # any lower gives denormals, which are slow
        mixed: Floats = scores @ value / scores.sum(-1, keepdims=True)
        return mixed.swapaxes(0, 1).reshape(length, -1)

    def _added(self, name: str, values: Floats, residual: Floats) -> Floats:
        return self._normed(name, self.linear(f"{name}.dense", values) + residual)

    def _normed(self, name: str, values: Floats) -> Floats:
        values -= values.mean(-1, keepdims=True)
        values /= np.sqrt(np.square(values).mean(-1, keepdims=True) + self._config["layer_norm_eps"])
        values *= self._weights[f"{name}.LayerNorm.weight"]
        values += self._weights[f"{name}.LayerNorm.bias"]
        return values


def _gelu(values: Floats) -> Floats:
    """The tanh form, as NumPy has no erf. In place, as these are the largest arrays."""
    gate = values * values
    gate *= 0.0356774
    gate += 0.7978846
    gate *= values
    np.tanh(gate, out=gate)
    gate += 1
    gate *= values
    gate *= 0.5
    return gate
