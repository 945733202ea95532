"""The computed state of stable prompt prefixes, on disk, so that a new process does not compute them again."""

import hashlib
import logging
import os
import zlib
from array import array
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from crews.atomic import DRAFT, replacing
from crews.config.folders import private_folder

_VERSION = 1
_LOCK_SECONDS = 5
State = NDArray[np.uint8]


class PromptCache:
    """Each file is a state followed by its CRC-32. One that is missing, damaged or unwritable only costs time."""

    def __init__(self, identity: str, most_bytes: int) -> None:
        """`identity` names all else that a state depends on: the weights, the engine's build and its options."""
        self._identity, self._most_bytes = identity.encode(), most_bytes
        self._has_warned = False

    def holds(self, tokens: list[int]) -> bool:
        with suppress(OSError):
            return bool(self._most_bytes) and self._path(tokens).exists()
        return False

    def load(self, tokens: list[int]) -> State | None:
        if not self._most_bytes:
            return None
        with suppress(OSError):
            path = self._path(tokens)
            data = np.fromfile(path, np.uint8)
            if len(data) > 4 and data[-4:].tobytes() == _checksum(data[:-4]):
                with suppress(OSError):  # a read-only cache still serves
                    os.utime(path)
                return data[:-4]
        return None

    def save(self, tokens: list[int], state: State) -> None:
        from filelock import FileLock

        if len(state) > self._most_bytes:
            return
        try:
            path = self._path(tokens)
            with FileLock(path.with_name("lock"), _LOCK_SECONDS):
                self._make_room(path.parent, len(state))
                with replacing(path, 0o600, DRAFT) as file:
                    file.writelines([state.data, _checksum(state)])
        except OSError as error:
            if not self._has_warned:
                logging.getLogger("crews").warning("The prompt cache was not saved, which slows a start: %s", error)
            self._has_warned = True

    def _path(self, tokens: list[int]) -> Path:
        key = hashlib.sha256(self._identity + array("i", tokens).tobytes()).hexdigest()
        return private_folder("prompt-cache") / f"{key}.v{_VERSION}"

    def _make_room(self, folder: Path, needed: int) -> None:
        """Delete the least recently used files."""
        states = set(folder.iterdir()) - {folder / "lock", folder / DRAFT}
        for path in sorted(states, key=lambda path: -path.stat().st_mtime):
            needed += path.stat().st_size
            if needed > self._most_bytes:
                path.unlink()


def _checksum(state: State) -> bytes:
    return zlib.crc32(state.data).to_bytes(4, "little")
