"""Vectors at one byte a dimension, searched exactly. A scan of 100,000 takes milliseconds, so there is no index."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from crews.models.embedder import Vectors

Packed = NDArray[Any]
_BLOCK = 512  # rows; as floats, they stay in the processor's cache


def pack(vectors: Vectors) -> bytes:
    rows = np.empty(len(vectors), _layout(vectors.shape[1]))
    rows["scale"] = np.maximum(np.abs(vectors).max(axis=1), 1e-12) / 127
    rows["steps"] = np.rint(vectors / rows["scale"][:, None])
    return rows.tobytes()


def unpack(data: bytes | bytearray, width: int) -> Packed:
    return np.frombuffer(data, _layout(width))


def restored(rows: Packed) -> Vectors:
    vectors: Vectors = rows["steps"] * rows["scale"][:, None]
    return vectors


def similarities(rows: Packed, query: Vectors) -> Vectors:
    blocks = np.array_split(rows["steps"], len(rows) // _BLOCK + 1)
    scores: Vectors = np.concatenate([block.astype(np.float32) @ query for block in blocks]) * rows["scale"]
    return scores


def _layout(width: int) -> np.dtype[Any]:
    return np.dtype([("scale", "<f4"), ("steps", "i1", (width,))])
