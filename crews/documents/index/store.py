"""The index on disk. Each document is replaced in one transaction, so a kill or a second writer loses nothing."""

import json
import os
import sqlite3
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from crews.database import decoding, opened, writing
from crews.documents.embedders import Choice
from crews.documents.passages import Passage
from crews.documents.reading.content import Table

VERSION = 1
REMEDY = "Run `crews docs remove --all` and add your documents again."
_SCHEMA = """
CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE roots (path TEXT PRIMARY KEY, wanted INTEGER NOT NULL);
CREATE TABLE documents (
    source TEXT PRIMARY KEY, stamp TEXT, is_file INTEGER, embedder TEXT, passages INTEGER, problem TEXT);
CREATE TABLE passages (
    id INTEGER PRIMARY KEY, source TEXT REFERENCES documents ON DELETE CASCADE,
    heading TEXT, title TEXT, text TEXT, places TEXT, is_rows INTEGER);
CREATE INDEX passages_by_source ON passages (source);
CREATE TABLE vectors (source TEXT PRIMARY KEY REFERENCES documents ON DELETE CASCADE, first INTEGER, data BLOB);
CREATE TABLE tables (source TEXT REFERENCES documents ON DELETE CASCADE, json TEXT);
CREATE INDEX tables_by_source ON tables (source);
CREATE VIRTUAL TABLE words USING fts5 (
    title, text, content = passages, content_rowid = id, tokenize = 'porter unicode61 remove_diacritics 2');
CREATE TRIGGER forget AFTER DELETE ON passages BEGIN
    INSERT INTO words (words, rowid, title, text) VALUES ('delete', old.id, old.title, old.text);
END
"""


@dataclass(frozen=True)
class Entry:
    source: str  # a file's absolute path, or the name that a loader gave
    stamp: str  # changes when the document does
    is_file: bool
    embedder: str
    passages: int
    problem: str  # why it was skipped, or what was left out


class Index:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db

    def note(self, name: str) -> str:
        row = self.db.execute("SELECT value FROM notes WHERE name = ?", [name]).fetchone()
        return str(row[0]) if row else ""

    def set_note(self, name: str, value: str) -> None:
        self.db.execute("REPLACE INTO notes VALUES (?, ?)", [name, value])

    @property
    @decoding()
    def embedder(self) -> Choice:
        return Choice(*json.loads(self.note("embedder") or "[]"))

    def choose(self, embedder: Choice) -> None:
        self.set_note("embedder", json.dumps([embedder.name, embedder.url]))

    def roots(self) -> dict[str, bool]:
        """The paths that were added, and (False) those that were removed from within them."""
        return {path: bool(wanted) for path, wanted in self.db.execute("SELECT * FROM roots")}

    def watch(self, paths: Iterable[str]) -> None:
        with writing(self.db):
            self.db.executemany("REPLACE INTO roots VALUES (?, 1)", [[path] for path in paths])

    def watches(self, source: str) -> bool:
        """The nearest root decides."""
        places = [source, *map(str, Path(source).parents)]
        query = f"SELECT wanted FROM roots WHERE path IN ({', '.join('?' * len(places))}) ORDER BY length(path) DESC"
        return bool((self.db.execute(query, places).fetchone() or [False])[0])

    def remove(self, targets: Sequence[str]) -> int:
        """Forget all at or below these paths, and keep it out of any watched folder above."""
        with writing(self.db):
            self._drop(gone := below(self.entries(), targets))
            self.db.executemany("DELETE FROM roots WHERE path = ?", [[root] for root in below(self.roots(), targets)])
            self.db.executemany("REPLACE INTO roots VALUES (?, 0)", [[t] for t in targets if self.watches(t)])
            self.db.execute("INSERT INTO words (words) VALUES ('optimize')")  # or their words would stay on the disk
        return len(gone)

    def entries(self) -> dict[str, Entry]:
        return {row[0]: Entry(*row) for row in self.db.execute("SELECT * FROM documents")}

    @property
    def is_empty(self) -> bool:
        return not self.db.execute("SELECT 1 FROM passages LIMIT 1").fetchone()

    def numbers(self) -> list[int]:
        return [row[0] for row in self.db.execute("SELECT id FROM passages ORDER BY id")]

    def mentions(self, source: str, word: str) -> bool:
        """Whether a document, or its name, has a word."""
        query = """SELECT 1 FROM words WHERE words MATCH :word
            AND rowid >= (SELECT first FROM vectors WHERE source = :source)
            AND rowid <= (SELECT max(id) FROM passages WHERE source = :source) LIMIT 1"""
        found = self.db.execute(query, {"word": '"' + word.replace('"', " ") + '"', "source": source}).fetchone()
        return bool(found) or word.lower() in Path(source).name.lower()

    def passages(self, source: str) -> list[Passage]:
        return [
            _passage(row) for row in self.db.execute("SELECT * FROM passages WHERE source = ? ORDER BY id", [source])
        ]

    def passage(self, number: int) -> Passage:
        return _passage(self.db.execute("SELECT * FROM passages WHERE id = ?", [number]).fetchone())

    @decoding()
    def tables(self, source: str) -> list[Table]:
        return [
            Table(**json.loads(row[0])) for row in self.db.execute("SELECT json FROM tables WHERE source = ?", [source])
        ]

    def known_vectors(self, source: str, embedder: Choice) -> dict[str, bytes]:
        """A document's packed vectors by their text, so that an edit embeds only what it changed."""
        with self.snapshot():
            query = "SELECT data FROM vectors JOIN documents USING (source) WHERE source = ? AND embedder = ?"
            row = self.db.execute(query, [source, embedder.key]).fetchone()
            old = self.passages(source) if row else []
        size = len(row[0]) // len(old) if old else 0
        return {passage.titled: row[0][i * size : (i + 1) * size] for i, passage in enumerate(old)}

    def put(
        self, entry: Entry, passages: Sequence[Passage], vectors: bytes, tables: Sequence[Table], if_watched: bool
    ) -> None:
        """`if_watched` keeps out a file that another process removed while this one was reading it."""
        source = entry.source
        with writing(self.db):
            if if_watched and not self.watches(source):
                return
            self._drop([source])
            self.db.execute("INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?)", [*vars(entry).values()])
            first = self.db.execute("SELECT coalesce(max(id), 0) + 1 FROM passages").fetchone()[0]
            rows = [
                (number, source, p.heading, p.title, "\n".join(p.sentences), "\n".join(p.places), p.is_rows)
                for number, p in enumerate(passages, first)
            ]
            self.db.executemany("INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
            self.db.execute(
                "INSERT INTO words (rowid, title, text) SELECT id, title, text FROM passages WHERE id >= ?", [first]
            )
            self.db.executemany("INSERT INTO tables VALUES (?, ?)", [(source, json.dumps(vars(t))) for t in tables])
            if passages:
                self.db.execute("INSERT INTO vectors VALUES (?, ?, ?)", [source, first, vectors])

    def drop(self, sources: Sequence[str]) -> None:
        with writing(self.db):
            self._drop(sources)

    def _drop(self, sources: Sequence[str]) -> None:
        self.db.executemany("DELETE FROM documents WHERE source = ?", [[source] for source in sources])
        self.set_note("revision", uuid.uuid4().hex)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Reads in the block see one state, whatever others write meanwhile."""
        self.db.execute("BEGIN")
        with self.db:
            yield


@contextmanager
def open_index(path: Path) -> Iterator[Index]:
    with opened(path, _SCHEMA, VERSION, REMEDY) as db:
        yield Index(db)


def below(paths: Iterable[str], folders: Iterable[str]) -> list[str]:
    """The paths that are one of the folders, or in one."""
    starts = tuple(folder.rstrip(os.sep) + os.sep for folder in folders)
    return [path for path in paths if (path + os.sep).startswith(starts)]


@decoding()
def _passage(row: Sequence[Any]) -> Passage:
    _, source, heading, _, text, places, is_rows = row
    if places.count("\n") < text.count("\n"):
        raise ValueError("a sentence has no place")
    return Passage(source, heading, tuple(text.split("\n")), tuple(places.split("\n")), bool(is_rows))
