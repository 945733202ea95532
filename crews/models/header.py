"""A quick check of a GGUF file. The gguf package's reader takes seconds over a large vocabulary."""

import math
import mmap
import struct
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from crews.errors import EngineError

REPAIR = "Download it again; for a model that crews stored, `crews models pull NAME` does that."
_NUMBERS = dict(zip((0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12), "BbHhIif?Qqd", strict=True))
_STRING, _ARRAY = 8, 9
_LENGTH = struct.Struct("<Q")
# Bytes for 256 weights, by tensor type. A type that is not here only makes the check more lenient.
BLOCK_BYTES = {0: 1024, 1: 512, 2: 144, 3: 160, 6: 176, 7: 192, 8: 272, 30: 512}
BLOCK_BYTES |= {10: 84, 11: 110, 12: 144, 13: 176, 14: 210, 20: 144, 21: 110, 23: 136}


@dataclass(frozen=True)
class Footprint:
    """What decides the memory that a model needs."""

    size: int
    cache_per_token: int = 0
    longest_context: int | None = None


def read_footprint(path: Path) -> Footprint:
    """Raises EngineError unless the file is a whole GGUF."""
    try:
        status = path.stat()
        return _footprint(path, status.st_size, status.st_mtime_ns)
    except OSError as error:
        raise EngineError(f"Cannot read {path}: {error.strerror}. Check the path and its permissions.") from None


@lru_cache(maxsize=32)
def _footprint(path: Path, size: int, _modified: int) -> Footprint:
    with path.open("rb") as file:
        if file.read(8) not in (b"GGUF\2\0\0\0", b"GGUF\3\0\0\0"):
            raise EngineError(
                f"{path} is not a GGUF file of version 2 or 3. "
                "Choose a .gguf file, or the folder that holds a model's safetensors."
            )
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            try:
                return _parse(_Cursor(data), size)
            except (struct.error, KeyError, ValueError, TypeError, ArithmeticError):
                raise EngineError(f"{path} is cut short or damaged. {REPAIR}") from None


class _Cursor:
    def __init__(self, data: mmap.mmap) -> None:
        self.data, self.at = data, 8

    def unpack(self, layout: str) -> tuple[Any, ...]:
        values = struct.unpack_from("<" + layout, self.data, self.at)
        self.at += struct.calcsize("<" + layout)
        return values

    def text(self) -> str:
        return str(self.unpack(f"{self.unpack('Q')[0]}s")[0], errors="replace")

    def entry(self) -> tuple[str, Any]:
        key = self.text()
        return key, self._value(key)

    def _value(self, key: str) -> Any:
        (kind,) = self.unpack("I")
        if kind != _ARRAY:
            return self.text() if kind == _STRING else self.unpack(_NUMBERS[kind])[0]
        kind, count = self.unpack("IQ")
        if count > 2**24:
            raise ValueError("longer than any vocabulary")
        if kind != _STRING:
            return self.unpack(f"{count}{_NUMBERS[kind]}")
        at, data, length, texts = self.at, self.data, _LENGTH.unpack_from, []
        for _ in range(count):
            start = at + 8
            if (at := start + length(data, at)[0]) > start and key == "tokenizer.ggml.tokens":
                texts.append(data[start:at])
        if len(set(texts)) < len(texts):
            raise ValueError("a token is listed twice, at which llama.cpp would end the process")
        self.at = at
        return None


def _parse(cursor: _Cursor, size: int) -> Footprint:
    tensors, keys = cursor.unpack("QQ")
    if max(tensors, keys) > 2**16:
        raise ValueError("more than any model has")
    metadata = dict(cursor.entry() for _ in range(keys))
    end = 0
    for _ in range(tensors):
        cursor.text()
        (rank,) = cursor.unpack("I")
        if rank > 4:
            raise ValueError("more dimensions than GGUF allows")
        *shape, kind, offset = cursor.unpack(f"{rank}QIQ")
        end = max(end, offset + math.prod(shape) * BLOCK_BYTES.get(kind, 0) // 256)
    if cursor.at + -cursor.at % metadata.get("general.alignment", 32) + end > size:
        raise ValueError("the tensors end after the file does")
    prefix = f"{metadata.get('general.architecture')}."
    model = {key.removeprefix(prefix): value for key, value in metadata.items()}
    return Footprint(size, _cache_per_token(model), int(model.get("context_length", 0)) or None)


def _cache_per_token(model: dict[str, Any]) -> int:
    """Keys and values, as 16-bit floats. Head counts are one number, or one for each layer."""
    heads = model.get("attention.head_count", 0)
    shared = model.get("attention.head_count_kv", heads)
    total = sum(shared) if isinstance(shared, tuple) else int(shared) * int(model.get("block_count", 0))
    usual = model.get("embedding_length", 0) // ((max(heads) if isinstance(heads, tuple) else heads) or 1)
    return int(2 * total * sum(model.get(f"attention.{part}_length", usual) for part in ("key", "value")))
