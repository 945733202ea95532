"""Writing a file so that it is whole or absent."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

DRAFT = "draft.tmp"  # for a folder whose lock the caller holds: killed runs then leave one draft at most


@contextmanager
def replacing(path: Path, mode: int = 0o666, draft_name: str = "") -> Iterator[BinaryIO]:
    draft = path.parent / (draft_name or f".{path.name}.tmp")
    try:
        draft.touch(mode)
        with draft.open("wb") as file:
            yield file
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
