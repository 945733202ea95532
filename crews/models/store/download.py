"""Downloads that resume across runs and are verified. huggingface_hub's own start again in a new process."""

import hashlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path

import requests
from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

from crews.errors import EngineError
from crews.models import stop
from crews.models.memory import gigabytes
from crews.models.store.hub import Remote, Repository
from crews.models.store.shelf import bar, checksum


def download(repository: Repository, remote: Remote, target: Path) -> None:
    """Make `target` the remote file. It never exists half-written. The caller holds the lock."""
    if target.is_file() and _matches(target, remote):
        return
    target.unlink(missing_ok=True)
    part = target.with_name(f"{target.name}.{remote.digest[:16]}.part")
    for other in target.parent.iterdir():
        if other != part and other.suffix == ".part" and other.name.startswith(f"{target.name}."):
            other.unlink()  # of a version that the hub has since replaced
    part.touch()
    require_space(target.parent, remote.size - part.stat().st_size)
    label = f"Downloading {target.name} ({gigabytes(remote.size)})"
    with bar(label, remote.size) as advance:
        advance(part.stat().st_size)
        while part.stat().st_size < remote.size:
            repository.ask(lambda: _extend(part, remote, repository.timeout, advance), target.name)
    if not _matches(part, remote):
        part.unlink()
        raise EngineError(f"{target.name} did not match the hub's checksum, and was deleted. Try again.")
    publish(part, target)


def publish(finished: Path, target: Path) -> None:
    """Rename only what has reached the disk, or a power cut could leave a hollow file in use."""
    with finished.open("rb+") as file:
        os.fsync(file.fileno())
    finished.replace(target)


def require_space(folder: Path, size: int) -> None:
    if size > (free := shutil.disk_usage(folder).free):
        raise EngineError(
            f"This needs {gigabytes(size)} of disk space in {folder}, and {gigabytes(free)} is free. "
            "Make room, or set CREWS_HOME to a folder on another disk."
        )


def _extend(part: Path, remote: Remote, timeout: float, advance: Callable[[float], None]) -> None:
    """Add to the file. A connection that breaks after it brought something is not counted as a failure."""
    start = part.stat().st_size
    headers = build_hf_headers() | {"Accept-Encoding": "identity", "Range": f"bytes={start}-"}
    # requests drops the token when a redirect leads to another host.
    with requests.get(remote.url, headers=headers, stream=True, timeout=timeout) as response:
        response.raise_for_status()
        position = start if response.status_code == 206 else 0  # a server may ignore the range
        try:
            for chunk in response.iter_content(2**18):
                stop.check()
                new = chunk[max(start - position, 0) :]
                _append(part, new)
                advance(len(new))
                if (position := position + len(chunk)) > remote.size:
                    break
        except requests.RequestException:
            if position <= start:
                raise
    if position <= start:
        raise ConnectionError("the server sent no data")


def _append(part: Path, data: bytes) -> None:
    try:
        with part.open("ab") as file:
            file.write(data)
    except OSError as error:
        raise EngineError(f"Cannot write {part}: {error.strerror}. Make room and try again.") from None


def _matches(path: Path, remote: Remote) -> bool:
    digest = hashlib.sha256() if len(remote.digest) == 64 else hashlib.sha1(b"blob %d\0" % remote.size)
    return checksum(path, digest) == remote.digest
