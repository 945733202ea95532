"""A private SQLite file that several processes may use at once."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock

from crews.errors import CrewsError

_PATIENCE = 60  # seconds to wait for another writer
_NO_DAMAGE = re.compile("disk is full|disk I/O|unable to open|readonly|locked|locking")


@contextmanager
def opened(path: Path, schema: str, version: int, remedy: str) -> Iterator[sqlite3.Connection]:
    """A new file gets the schema. `remedy` tells the user what to do about a damaged one."""
    with file_errors(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)
    try:
        with closing(sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None)) as db:
            if not _version(db):
                _create(db, path, f"{schema}; PRAGMA user_version = {version}")
            if (found := _version(db)) != version:
                raise CrewsError(f"{path} has format {found}, and this version reads {version}. Upgrade local-crews.")
            db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = NORMAL")
            yield db
    except sqlite3.Error as error:
        if _NO_DAMAGE.search(str(error)):  # then the remedy would throw away a sound file
            raise _unusable(path, error) from None
        raise CrewsError(f"{path} is damaged ({str(error)[:100]}). {remedy}") from None


@contextmanager
def writing(db: sqlite3.Connection) -> Iterator[None]:
    """All of the block's changes, or none."""
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


@contextmanager
def decoding() -> Iterator[None]:
    """SQLite does not notice damage inside a value. A row that makes no sense is reported like any other damage."""
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError, CrewsError) as error:
        raise sqlite3.DatabaseError("a record cannot be read") from error


@contextmanager
def file_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _unusable(path, error.strerror or error) from None


def whole_characters(text: str) -> str:
    """Native code refuses half of a surrogate pair, which JSON, a terminal and a file's name can all deliver."""
    return text.encode(errors="replace").decode()


def _unusable(path: Path, cause: object) -> CrewsError:
    return CrewsError(f"Cannot use {path}: {cause}. Check the free disk space and the permissions, and try again.")


def _create(db: sqlite3.Connection, path: Path, script: str) -> None:
    with file_errors(path), FileLock(f"{path}.lock"):  # SQLite does not wait to change the journal mode
        if _version(db):
            return
        if db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise CrewsError(f"{path} is another program's database. Move it away, or choose another path.")
        db.executescript(f"PRAGMA journal_mode = WAL; BEGIN; {script}; COMMIT")


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
