"""Conversations in SQLite. Every change is a transaction of its own, so a kill loses nothing that was done."""

import hashlib
import json
import logging
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import asdict
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from crews.chat.records import Exchange, Listed, Memory, Note, State, read_message, write_message
from crews.config.folders import home, private_folder
from crews.database import decoding, file_errors, opened, whole_characters, writing
from crews.errors import UsageError
from crews.models import stop

_VERSION = 1
_LONGEST_NAME = 80
_OWNER = "conversation TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE"
_SCHEMA = f"""
CREATE TABLE conversations (name TEXT PRIMARY KEY, state TEXT NOT NULL);
CREATE TABLE turns (
    {_OWNER}, number INTEGER, time REAL, question TEXT, outcome TEXT, PRIMARY KEY (conversation, number)
);
CREATE TABLE notes ({_OWNER}, turn INTEGER, text TEXT, is_fact INTEGER, vector BLOB);
CREATE INDEX notes_by_conversation ON notes (conversation)
"""
_LISTING = """
SELECT name, state, max(number), max(time), (SELECT question FROM turns WHERE conversation = name AND number = 1)
FROM conversations LEFT JOIN turns ON conversation = name GROUP BY name ORDER BY max(time) DESC
"""


def conversations() -> list[Listed]:
    """Every stored conversation, the latest first."""
    with _database() as db:
        return [
            Listed(name, _crew_of(state), turns or 0, time or 0.0, opening or "")
            for name, state, turns, time, opening in db.execute(_LISTING)
        ]


def delete(name: str) -> None:
    """Erase a conversation. A turn that it is taking is waited for."""
    stored = Stored(name)
    with stored.held(), _database() as db:
        if not db.execute("DELETE FROM conversations WHERE name = ?", (stored.name,)).rowcount:
            raise _unknown(stored.name)


class Stored:
    """One conversation's rows. Nothing is kept in memory, so any thread or process sees the others' turns."""

    def __init__(self, name: str) -> None:
        self.name = name.strip()
        if not (0 < len(self.name) <= _LONGEST_NAME and self.name.isprintable()):
            raise UsageError(f"A conversation's name takes 1 to {_LONGEST_NAME} printable characters. Choose another.")

    @contextmanager
    def held(self) -> Iterator[None]:
        """One change at a time, so that each turn follows from the last. The system frees a killed process's lock."""
        lock = FileLock(path := _folder() / f"{hashlib.sha256(self.name.encode()).hexdigest()[:16]}.lock")
        for tries in count():
            with file_errors(path), suppress(Timeout):
                lock.acquire(timeout=0.2)
                break
            stop.check()
            if not tries:
                logging.getLogger("crews").warning("Waiting for a turn that %r is taking elsewhere.", self.name)
        try:
            yield
        finally:
            lock.release()

    def state(self) -> State | None:
        with _database() as db:
            row = db.execute("SELECT state FROM conversations WHERE name = ?", (self.name,)).fetchone()
            return _read_state(row[0]) if row else None

    def require(self) -> State:
        if state := self.state():
            return state
        raise _unknown(self.name)

    def save_state(self, state: State) -> None:
        with _database() as db:
            db.execute(
                "INSERT INTO conversations VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET state = excluded.state",
                (self.name, json.dumps(asdict(state))),
            )

    def turns(self, first: int = 1, most: int = -1) -> list[Exchange]:
        query = "SELECT number, question, time, outcome FROM turns WHERE conversation = ? AND number >= ?"
        with _database() as db:
            return [_read_turn(*row) for row in db.execute(f"{query} ORDER BY 1 LIMIT ?", (self.name, first, most))]

    def save_turn(self, turn: Exchange, notes: Sequence[Note] = ()) -> None:
        outcome = vars(turn) | {part: list(map(write_message, getattr(turn, part))) for part in ("recalled", "steps")}
        row = [outcome.pop(column) for column in ("number", "time", "question")]
        with _database() as db, writing(db):
            db.execute("REPLACE INTO turns VALUES (?, ?, ?, ?, ?)", (self.name, *row, json.dumps(outcome, default=str)))
            db.executemany(
                "INSERT INTO notes VALUES (?, ?, ?, ?, ?)",
                [(self.name, note.turn, whole_characters(note.text), note.is_fact, note.vector) for note in notes],
            )

    def notes(self) -> list[Note]:
        query = "SELECT turn, text, is_fact, vector FROM notes WHERE conversation = ? ORDER BY rowid"
        with _database() as db:
            return [Note(*row) for row in db.execute(query, (self.name,))]

    def clear(self) -> None:
        with self.held(), _database() as db, writing(db):
            if state := self.state():
                fresh = json.dumps(asdict(State(state.crew, state.memory)))
                db.execute("DELETE FROM conversations WHERE name = ?", (self.name,))
                db.execute("INSERT INTO conversations VALUES (?, ?)", (self.name, fresh))


def _unknown(name: str) -> UsageError:
    return UsageError(f"There is no conversation {name!r}. `crews chat list` shows their names.")


def _crew_of(state: str) -> str:
    """One damaged conversation does not hide the others."""
    with suppress(sqlite3.DatabaseError):
        return _read_state(state).crew
    return ""


@decoding()
def _read_state(text: str) -> State:
    fields = json.loads(text)
    return State(**fields | {"memory": Memory(**fields["memory"])})


@decoding()
def _read_turn(number: int, question: str, time: float, outcome: str) -> Exchange:
    fields = json.loads(outcome)
    messages = {part: tuple(map(read_message, fields[part])) for part in ("recalled", "steps")}
    return Exchange(number, question, time, **fields | messages)


def _database() -> AbstractContextManager[sqlite3.Connection]:
    remedy = "Erase the conversation with `crews chat delete NAME`. If that fails too, move the file away."
    return opened(_folder() / "conversations.db", _SCHEMA, _VERSION, remedy)


def _folder() -> Path:
    with file_errors(home()):
        return private_folder("chat")
