"""Keeping the index in step with the user's files."""

import logging
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path

from crews.database import whole_characters
from crews.documents.index.store import Entry, Index, below
from crews.documents.index.vectors import pack
from crews.documents.passages import Passage, passages
from crews.documents.reading.content import Content, Unreadable, squeezed
from crews.documents.reading.files import READERS, read
from crews.documents.reading.loaders import Loaded, by_source, digest, read_loaded
from crews.errors import UsageError
from crews.models import stop
from crews.progress import progress

MOST_FILES = 50_000
_READING = 2  # raise it when the readers change, and files are read again; their vectors are kept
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
        self._watched: Collection[str] = ()  # the files that are read only because they are under a root

    def add(self, roots: Sequence[str]) -> None:
        """A folder is watched only once it is done, so that one added by mistake can be stopped with Ctrl-C."""
        barred = {path for path, wanted in self._index.roots().items() if not wanted} - set(roots)
        known = self._index.entries()
        self._update(self._files(roots, barred), {source: known[source] for source in below(known, roots)}, retry=True)
        readable = (root for root in roots if Path(root).is_dir() or Path(root).suffix.lower() in READERS)
        self._index.watch(root for root in readable if whole_characters(root) == root)

    def refresh(self) -> None:
        with self._index.snapshot():
            roots, known = self._index.roots(), self._index.entries()
        files = self._files([path for path in roots if roots[path]], {path for path in roots if not roots[path]})
        self._watched = files
        strays = [source for source, entry in known.items() if entry.is_file and source not in files]
        self._update(files | self._files(strays, set()), known, retry=False)
        for entry in known.values():
            if not entry.is_file and entry.embedder != self._embedder.key:
                self._put(entry, self._index.passages(entry.source), Content())

    def add_loaded(self, documents: Iterable[Loaded]) -> None:
        """Those of one source are one document, and replace what the index had under that name."""
        known = self._index.entries()
        for source, parts in by_source(documents).items():
            try:
                content = read_loaded(parts)
            except Unreadable as error:
                self._skip(source, str(error))
                continue
            stamp = digest(repr(content.blocks))
            if source in known and known[source].stamp == stamp:
                self.report.unchanged += 1
            else:
                self._put(Entry(source, stamp, False, "", 0, ""), [*passages(source, content.blocks)], content)

    def _files(self, roots: Iterable[str], barred: set[str]) -> dict[str, os.stat_result]:
        found = {}
        for root in roots:
            for path in self._below(root, barred) if Path(root).is_dir() else [root]:
                if whole_characters(path) != path:
                    self._skip(squeezed(path), "its name is not UTF-8. Rename it")
                    continue
                try:
                    found[path] = os.stat(path)  # noqa: PTH116  (this runs before each search, and Path is slow)
                except FileNotFoundError:
                    continue
                except OSError as error:
                    self._refused(error)
                if len(found) > MOST_FILES:
                    raise UsageError(f"With {root} there are over {MOST_FILES:,} documents. Choose smaller folders.")
        return found

    def _below(self, root: str, barred: set[str]) -> Iterator[str]:
        endings = tuple(READERS)
        for folder, folders, files in os.walk(root, onerror=self._refused):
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
            self._index.drop(gone)
            self.report.removed += len(gone)
        due, key = {}, self._embedder.key
        for path, facts in files.items():
            stamp, old = f"{_READING} {facts.st_size} {facts.st_mtime_ns} {facts.st_ctime_ns}", known.get(path)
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
                self._index.put(replace(entry, problem=problem), [], b"", [], entry.source in self._watched)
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
        packed = b"".join(vectors[passage.titled] for passage in found)
        self._index.put(entry, found, packed, content.tables, entry.source in self._watched)
        self.report.indexed += 1
        self.report.embedded += len(new)

    def _refused(self, error: OSError) -> None:
        self._skip(squeezed(error.filename), f"it cannot be opened ({error.strerror})")

    def _skip(self, source: str, reason: str) -> None:
        self.report.skipped[source] = reason
        _log.warning("Skipped %s: %s.", source, reason)
