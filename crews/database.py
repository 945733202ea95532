"""A private SQLite file that several processes may use at once."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock

from crews.errors import CrewsError

_PATIENCE = 60  # seconds to wait for another writer


@contextmanager
def opened(path: Path, schema: str, version: int, remedy: str) -> Iterator[sqlite3.Connection]:
    """A new file gets the schema. `remedy` tells the user what to do about a damaged one."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)
        with closing(sqlite3.connect(path, _PATIENCE, isolation_level=None)) as db:
            if not _version(db):
                with FileLock(f"{path}.lock"):  # SQLite does not wait to change the journal mode
                    if not _version(db):
                        db.executescript(
                            f"PRAGMA journal_mode = WAL; BEGIN; {schema}; PRAGMA user_version = {version}; COMMIT"
                        )
            if (found := _version(db)) != version:
                raise CrewsError(f"{path} has format {found}, and this version reads {version}. Upgrade local-crews.")
            db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = NORMAL")
            yield db
    except (sqlite3.Error, OSError) as error:
        raise CrewsError(f"Cannot use {path}: {error}. Check its permissions and the free space. {remedy}") from None


@contextmanager
def writing(db: sqlite3.Connection) -> Iterator[None]:
    """All of the block's changes, or none."""
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
