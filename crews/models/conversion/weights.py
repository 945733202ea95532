"""Reading safetensors one tensor at a time. The makers' library cannot give bfloat16 without torch."""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

INDEX = "model.safetensors.index.json"
_MAX_HEADER = 100_000_000  # the format's own limit
_STORAGE = {"F32": "<f4", "F16": "<f2", "BF16": "<u2"}


@dataclass(frozen=True)
class Tensor:
    path: Path
    offset: int
    kind: str
    shape: tuple[int, ...]

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype(_STORAGE[self.kind])

    @property
    def size(self) -> int:
        return math.prod(self.shape) * self.dtype.itemsize

    def raw(self) -> NDArray[Any]:
        """The values as stored; bfloat16 comes as its bits."""
        return np.fromfile(self.path, self.dtype, math.prod(self.shape), offset=self.offset).reshape(self.shape)

    def floats(self) -> NDArray[Any]:
        if self.kind == "BF16":
            return (self.raw().astype(np.uint32) << 16).view(np.float32)
        return self.raw().astype(np.float32)


def read_json(path: Path) -> dict[str, Any]:
    try:
        data = json.loads(path.read_bytes())
    except ValueError as error:
        raise ValueError(f"{path.name} is not valid JSON ({error})") from None
    if not isinstance(data, dict):
        raise ValueError(f"{path.name} does not hold a JSON object")
    return data


def shard_names(folder: Path) -> list[str]:
    if not (folder / INDEX).is_file():
        return ["model.safetensors"]
    names = sorted(set(read_json(folder / INDEX)["weight_map"].values()))
    if any(Path(name).name != name for name in names):
        raise ValueError(f"{INDEX} names a file outside its folder")
    return names


def tensors(folder: Path) -> dict[str, Tensor]:
    """Where each tensor of a model lies. Raises ValueError for a damaged file."""
    return {name: tensor for shard in shard_names(folder) for name, tensor in _in_file(folder / shard).items()}


def _in_file(path: Path) -> dict[str, Tensor]:
    size = path.stat().st_size
    with path.open("rb") as file:
        length = int.from_bytes(file.read(8), "little")
        if not 0 < length <= min(size - 8, _MAX_HEADER):
            raise ValueError(f"{path.name} is not a safetensors file (a Git LFS pointer needs `git lfs pull`)")
        header = json.loads(file.read(length))
    header.pop("__metadata__", None)
    found = {}
    for name, entry in header.items():
        if entry["dtype"] not in _STORAGE:
            raise ValueError(f"{name} is stored as {entry['dtype']}, and only F32, F16 and BF16 convert")
        start, end = entry["data_offsets"]
        found[name] = Tensor(path, 8 + length + start, entry["dtype"], tuple(entry["shape"]))
        if end - start != found[name].size or not 0 <= start <= end <= size - 8 - length:
            raise ValueError(f"{path.name} is cut short or damaged")
    return found
