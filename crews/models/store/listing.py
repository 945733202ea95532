"""The rows of `crews models list`."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from crews.models import memory, store
from crews.models.catalogue import CATALOGUE, EMBEDDER, ENCODERS
from crews.models.memory import gigabytes
from crews.models.store import found, shelf


class Row(NamedTuple):
    name: str  # as --model takes it
    size: str
    memory: str
    state: str
    note: str = ""


def rows(context_size: int) -> Iterator[Row]:
    others = {path: _choice(path) for path in found.user_files()}
    others |= {path: name for name, path in shelf.stored().items()}
    for model in CATALOGUE.values():
        if file := store.find(model.name):
            others.pop(file.path, None)
            yield _on_disk(model.name, file.path, context_size)._replace(note=model.about)
        else:
            need = _need(memory.need(model, context_size))
            yield Row(model.name, gigabytes(model.size), need, "not pulled", model.about)
    yield from (_on_disk(name, path, context_size) for path, name in others.items())
    for name, encoder in ENCODERS.items():
        if stored := store.find_embedder(name):
            yield Row(name, gigabytes(shelf.size_of(stored)), "", "stored", encoder.about)
        elif name == EMBEDDER:
            yield Row(name, "", "", "not pulled", encoder.about)
    for folder in sorted(filter(Path.is_dir, shelf.unfinished().glob("*"))):
        name = ":".join(folder.name.replace("--", "/", 1).rsplit(".", 1))
        yield Row(name, gigabytes(shelf.size_of(folder)), "", "unfinished", "pull resumes it")


def _choice(path: Path) -> str:
    return path.stem if path.parent == Path.cwd() / "models" else str(path)


def _on_disk(name: str, path: Path, context_size: int) -> Row:
    size = gigabytes(shelf.size_of(path))
    if not found.is_whole(path):
        return Row(name, size, "", "damaged")
    return Row(name, size, _need(memory.need(path, context_size)), "stored" if shelf.receipt(path) else "yours")


def _need(size: int) -> str:
    return gigabytes(size) + (" (too much)" if size > memory.total() else "")
