"""Keeping the index in step with the user's files."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path

from crews.database import writing
from crews.documents.index.store import Entry, Index
from crews.documents.index.vectors import pack
from crews.documents.passages import Passage, passages
from crews.documents.reading.content import Content, Unreadable, squeezed
from crews.documents.reading.files import READERS, read
from crews.documents.reading.loaders import Loaded, digest, read_loaded
from crews.errors import UsageError
from crews.models import stop
from crews.progress import progress

MOST_FILES = 50_000
_BATCH = 32
_WORTH_A_BAR = 50_000  # bytes
_NOT_THE_USERS = ("node_modules", "__pycache__", "site-packages")
_log = logging.getLogger("crews")


@dataclass
class Report:
    indexed: int = 0  # documents
    unchanged: int = 0
    removed: int = 0
    embedded: int = 0  # passages
    skipped: dict[str, str] = field(default_factory=dict)  # each with its reason
    other_kinds: list[str] = field(default_factory=list)  # files in the folders that no reader takes


class Indexing:
    def __init__(self, index: Index) -> None:
        self._index, self._embedder, self.report = index, index.embedder, Report()

    def add(self, paths: Sequence[Path]) -> None:
        """A folder is watched only once it is done, so that one added by mistake can be stopped with Ctrl-C."""
        roots = [str(path) for path in paths]
        barred = {path for path, wanted in self._index.roots().items() if not wanted} - set(roots)
        known = {s: entry for s, entry in self._index.entries().items() if any(is_within(s, root) for root in roots)}
        self._update(self._files(roots, barred), known, retry=True)
        with writing(self._index.db):
            watched = [[root] for root in roots if Path(root).is_dir() or Path(root).suffix.lower() in READERS]
            self._index.db.executemany("REPLACE INTO roots VALUES (?, 1)", watched)

    def refresh(self) -> None:
        roots, known = self._index.roots(), self._index.entries()
        files = self._files([path for path in roots if roots[path]], {path for path in roots if not roots[path]})
        strays = [source for source, entry in known.items() if entry.is_file and source not in files]
        self._update(files | self._files(strays, set()), known, retry=False)
        for entry in known.values():
            if not entry.is_file and entry.embedder != self._embedder.key:
                self._put(entry, self._index.passages(entry.source), Content())

    def add_loaded(self, documents: Iterable[Loaded]) -> None:
        """Those of one source are one document, and replace what the index had under that name."""
        known = self._index.entries()
        for source, content in read_loaded(documents).items():
            stamp = digest(repr(content.blocks))
            if not content.blocks:
                self._skip(source, "it has no text")
            elif source in known and known[source].stamp == stamp:
                self.report.unchanged += 1
            else:
                self._put(Entry(source, stamp, False, "", 0, ""), [*passages(source, content.blocks)], content)

    def remove(self, names: Sequence[str]) -> int:
        db, known, roots = self._index.db, self._index.entries(), self._index.roots()
        targets = [name if name in known else str(Path(name).expanduser().resolve()) for name in names]
        for name, target in zip(names, targets, strict=True):
            if not any(is_within(source, target) for source in (*known, *roots)):
                raise UsageError(f"{name} is not in the index. `crews docs list` shows what is.")
        gone = [source for source in known if any(is_within(source, target) for target in targets)]
        with writing(db):
            self._index.drop(gone)
            for target in targets:
                db.executemany(
                    "DELETE FROM roots WHERE path = ?", [[root] for root in roots if is_within(root, target)]
                )
                if any(wanted and is_within(target, root) for root, wanted in self._index.roots().items()):
                    db.execute("REPLACE INTO roots VALUES (?, 0)", [target])
            db.execute("INSERT INTO words (words) VALUES ('optimize')")  # or their words would stay on the disk
        return len(gone)

    def _files(self, roots: Iterable[str], barred: set[str]) -> dict[str, os.stat_result]:
        found = {}
        for root in roots:
            for path in self._below(root, barred) if Path(root).is_dir() else [root]:
                try:
                    path.encode()
                    found[path] = os.stat(path)  # noqa: PTH116  (this runs before each search, and Path is slow)
                except FileNotFoundError:
                    continue
                except (OSError, UnicodeError) as error:
                    self._skip(squeezed(path), f"it cannot be opened ({getattr(error, 'strerror', 'rename it')})")
                if len(found) > MOST_FILES:
                    raise UsageError(f"With {root} there are over {MOST_FILES:,} documents. Choose smaller folders.")
        return found

    def _below(self, root: str, barred: set[str]) -> Iterator[str]:
        def refused(error: OSError) -> None:
            self._skip(squeezed(error.filename), f"it cannot be opened ({error.strerror})")

        endings = tuple(READERS)
        for folder, folders, files in os.walk(root, onerror=refused):
            stop.check()
            above = folder.rstrip(os.sep) + os.sep
            folders[:] = sorted(
                f for f in folders if f[0] != "." and f not in _NOT_THE_USERS and above + f not in barred
            )
            for name in sorted(files):
                if name.startswith((".", "~$")) or above + name in barred:
                    continue
                if name.lower().endswith(endings):
                    yield above + name
                else:
                    self.report.other_kinds.append(squeezed(above + name))

    def _update(self, files: Mapping[str, os.stat_result], known: Mapping[str, Entry], retry: bool) -> None:
        if gone := [source for source, entry in known.items() if entry.is_file and source not in files]:
            with writing(self._index.db):
                self._index.drop(gone)
            self.report.removed += len(gone)
        due, key = {}, self._embedder.key
        for path, facts in files.items():
            stamp, old = f"{facts.st_size} {facts.st_mtime_ns} {facts.st_ctime_ns}", known.get(path)
            if not old or (old.stamp, old.embedder) != (stamp, key) or (retry and not old.passages):
                due[path] = stamp
        self.report.unchanged += len(files) - len(due)
        total = sum(files[path].st_size for path in due)
        with progress("Indexing", total) if total > _WORTH_A_BAR else nullcontext(lambda _: None) as advance:
            for path, stamp in due.items():
                self._read(Entry(path, stamp, True, key, 0, ""), files[path].st_size, advance)

    def _read(self, entry: Entry, size: int, advance: Callable[[float], None]) -> None:
        try:
            content = read(Path(entry.source))
        except Unreadable as error:
            self._skip(entry.source, problem := squeezed(str(error)))
            if Path(entry.source).suffix.lower() in READERS:  # it is tried again when it changes
                self._index.put(replace(entry, problem=problem), [], b"", [])
            return advance(size)
        if content.notice:
            _log.warning("In %s: %s.", entry.source, content.notice)
        self._put(entry, [*passages(entry.source, content.blocks)], content, lambda share: advance(share * size))

    def _put(
        self, entry: Entry, found: list[Passage], content: Content, advance: Callable[[float], None] = lambda _: None
    ) -> None:
        vectors = self._index.known_vectors(entry.source, self._embedder)
        new = list(dict.fromkeys(passage.titled for passage in found if passage.titled not in vectors))
        for start in range(0, len(new), _BATCH):
            stop.check()
            batch = new[start : start + _BATCH]
            vectors.update(zip(batch, (pack(row[None]) for row in self._embedder.embed(batch)), strict=True))
            advance(len(batch) / len(new))
        entry = replace(entry, embedder=self._embedder.key, passages=len(found), problem=content.notice)
        self._index.put(entry, found, b"".join(vectors[passage.titled] for passage in found), content.tables)
        self.report.indexed += 1
        self.report.embedded += len(new)

    def _skip(self, source: str, reason: str) -> None:
        self.report.skipped[source] = reason
        _log.warning("Skipped %s: %s.", source, reason)


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)
