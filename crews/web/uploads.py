"""A browser sends a file's content and not its place, so the index gets a copy that we keep."""

import os
import re
from itertools import count
from pathlib import Path, PureWindowsPath

from crews.atomic import replacing
from crews.config.folders import private_folder
from crews.documents import Documents

_LONGEST_STEM = 150  # bytes


def add(documents: Documents, name: str, content: bytes) -> bool:
    """Whether the file could be read. If not, the log says why, and nothing of it is kept."""
    path = _free_path(name, content)
    if not path.exists():
        with replacing(path) as file:
            file.write(content)
    try:
        return not documents.add(path).skipped
    finally:
        entry = next((entry for entry in documents.entries() if entry.source == str(path)), None)
        if entry is None:
            path.unlink()
        elif not entry.passages:
            remove(documents, entry.source)


def remove(documents: Documents, source: str) -> None:
    """Only our own copy is deleted, never the user's file."""
    documents.remove(source)
    if Path(source).parent == _folder():
        Path(source).unlink(missing_ok=True)


def without_folder(notice: str) -> str:
    """The user knows a file by its name, and not by the place of our copy."""
    return notice.replace(f"{_folder()}{os.sep}", "")


def _folder() -> Path:
    return private_folder("uploads").resolve()


def _free_path(name: str, content: bytes) -> Path:
    """Another file of the same name is never replaced."""
    given = PureWindowsPath(re.sub(r'[\x00-\x1f<>:"|?*]', "_", name))  # it knows both kinds of slash
    stem = given.stem.encode(errors="replace")[:_LONGEST_STEM].decode(errors="ignore").strip(". ") or "document"
    paths = (_folder() / f"{stem}{f' ({number})' * (number > 1)}{given.suffix[:10]}" for number in count(1))
    return next(path for path in paths if not path.exists() or path.read_bytes() == content)
