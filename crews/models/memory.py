"""Whether a model fits in this machine's memory, and what would."""

import logging
from contextlib import suppress
from pathlib import Path

import psutil

from crews.errors import EngineError
from crews.models.catalogue import CATALOGUE, Model
from crews.models.header import Footprint, read_footprint

_OVERHEAD = 500_000_000  # Python, crewAI, the embedder and llama.cpp's working buffers
_CGROUP_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))


def total() -> int:
    """Bytes of memory in the machine, or the container's limit if that is lower."""
    limits = [psutil.virtual_memory().total]
    for path in _CGROUP_LIMITS:
        with suppress(OSError, ValueError):  # absent, or "max"
            limits.append(int(path.read_bytes()))
    return min(limits)


def free() -> int:
    """Bytes that this process can have now. What it holds counts, since that may be the model itself."""
    return min(total(), psutil.virtual_memory().available + psutil.Process().memory_info().rss)


def need(model: Path | Model | Footprint, context_size: int) -> int:
    """Bytes that a run takes, for a GGUF on disk or a catalogue model."""
    if isinstance(model, Path):
        model = read_footprint(model)
    if isinstance(model, Footprint):
        context_size = min(context_size, model.longest_context or context_size)
    return model.size + model.cache_per_token * context_size + _OVERHEAD


def check(name: str, model: Path | Model | Footprint, context_size: int) -> None:
    """Refuse a model that cannot fit, whatever else is closed."""
    if need(model, context_size) > total():
        raise EngineError(_shortage(name, model, context_size, total(), "this machine has {}."))


def warn_if_tight(name: str, path: Path, context_size: int) -> None:
    if need(path, context_size) > (room := free()):
        situation = "only {} is free, so it may be slow until you close other programs."
        logging.getLogger("crews").warning("%s", _shortage(name, path, context_size, room, situation))


def gigabytes(size: int) -> str:
    return f"{size / 1e9:.{1 if size >= 1e9 else 2}f} GB"


def _shortage(name: str, model: Path | Model | Footprint, context_size: int, room: int, situation: str) -> str:
    needed = gigabytes(need(model, context_size))
    text = f"{name} needs about {needed} of memory at a context of {context_size}, and "
    text += situation.format(gigabytes(room))
    halved = [context_size >> n for n in range(1, context_size.bit_length()) if context_size >> n >= 2048]
    if shorter := next((size for size in halved if need(model, size) <= room), None):
        text += f" It fits with CREWS_CONTEXT_SIZE={shorter}."
    family = name.partition(":")[0]
    quants = [CATALOGUE[family].at(quant) for quant in CATALOGUE[family].quants] if family in CATALOGUE else []
    others = [other for other in CATALOGUE.values() if other.family != family]
    fitting = ([m for m in group if need(m, context_size) <= room] for group in (quants, others))
    if best := [max(group, key=lambda m: m.size) for group in fitting if group]:
        return f"{text} What fits: {' or '.join(f'--model {m.name}' for m in best)}."
    return text if shorter else f"{text} No catalogue model fits; CREWS_BASE_URL can name a model server."
