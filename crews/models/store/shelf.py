"""The folder of models that we store. A receipt beside each file tells it from one that a user put there."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from crews.atomic import DRAFT, replacing
from crews.config.folders import home
from crews.errors import EngineError
from crews.models import stop
from crews.models.catalogue import Model
from crews.progress import progress

_LARGE = 10_000_000  # a smaller file gets no progress bar


def folder() -> Path:
    return home() / "models"


def path_of(model: Model) -> Path:
    return folder() / f"{model.stem}.gguf"


def unfinished(stem: str = "") -> Path:
    """Where a pull works. Downloads stay here after an interruption, to be resumed."""
    return folder() / "unfinished" / stem


def read_note(path: Path) -> dict[str, Any]:
    """Empty if the note is missing, damaged or of another version."""
    with suppress(OSError, ValueError, RecursionError):
        note = json.loads(path.read_bytes())
        if isinstance(note, dict) and note.get("version") == 1:
            return note
    return {}


def write_note(path: Path, **fields: Any) -> None:
    with replacing(path, draft_name=DRAFT) as file:
        file.write(json.dumps({"version": 1, **fields}).encode())
        file.flush()
        os.fsync(file.fileno())


def receipt(path: Path) -> dict[str, Any]:
    return read_note(path.with_suffix(".json"))


def write_receipt(model: Model, files: list[list[Any]], sha256: str) -> None:
    name = f"{model.folder}:{model.quant}" if model.folder else model.name
    write_note(path_of(model).with_suffix(".json"), name=name, files=files, sha256=sha256)


def is_altered(path: Path) -> bool:
    """Whether a stored model differs from what was pulled. This reads all of it."""
    expected = receipt(path).get("sha256")
    return bool(expected) and path.is_file() and checksum(path, hashlib.sha256()) != expected


def checksum(path: Path, digest: "hashlib._Hash") -> str:
    with path.open("rb") as file, bar("Verifying", path.stat().st_size) as advance:
        while chunk := file.read(2**22):
            stop.check()
            digest.update(chunk)
            advance(len(chunk))
    return digest.hexdigest()


def bar(label: str, size: int) -> AbstractContextManager[Callable[[float], None]]:
    return progress(label, size) if size > _LARGE else nullcontext(lambda _: None)


def fingerprint(model: Model) -> list[list[Any]]:
    """Changes when the files of a user's safetensors folder do."""
    files = sorted(model.folder.iterdir()) if model.folder else []
    used = [path for path in files if path.suffix in (".safetensors", ".json", ".model", ".jinja")]
    return [[path.name, path.stat().st_size, path.stat().st_mtime_ns] for path in used if path.is_file()]


def stored_copy(model: Model) -> Path | None:
    path = path_of(model)
    return path if path.is_file() and receipt(path).get("files", []) == fingerprint(model) else None


def stored() -> dict[str, Path]:
    """All that we stored, by the names that select them."""
    return {str(name): path for path in sorted(folder().glob("*.gguf")) if (name := receipt(path).get("name"))}


def delete(*paths: Path) -> int:
    """Returns the bytes freed."""
    freed = sum(map(size_of, paths))
    for path in paths:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    return freed


def size_of(path: Path) -> int:
    return sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file())


@contextmanager
def changing(what: str = "models") -> Iterator[None]:
    """One process changes the folder at a time. The system frees the lock if that process is killed."""
    from filelock import FileLock, Timeout

    try:
        unfinished().mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder() / f".{what}.lock")
        try:
            lock.acquire(timeout=0.2)
        except Timeout:
            with progress("Waiting for another download to finish"):
                while not lock.is_locked:
                    stop.check()
                    with suppress(Timeout):
                        lock.acquire(timeout=0.2)
        try:
            yield
        finally:
            lock.release()
    except OSError as error:
        raise EngineError(
            f"Cannot update the models in {folder()}: {error}. "
            "Check the permissions and the free space, or set CREWS_HOME to another folder."
        ) from None
