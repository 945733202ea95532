"""The user's documents: add, search, ask."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from crews.config.folders import home
from crews.config.settings import load_settings
from crews.database import file_errors
from crews.documents.answer import Answer
from crews.documents.answering.asking import Asking
from crews.documents.answering.evidence import RANKED, ranked
from crews.documents.answering.whole import STRATEGIES
from crews.documents.embedders import Choice
from crews.documents.index.search import Search
from crews.documents.index.store import Entry, Index, below, open_index
from crews.documents.index.updating import Indexing, Report
from crews.documents.passages import Citation, Passage
from crews.documents.reading.content import squeezed
from crews.documents.reading.loaders import Loaded
from crews.errors import UsageError
from crews.models.engine import Engine
from crews.models.judges import open_judges
from crews.models.loading import open_engine

Source = str | os.PathLike[str]
MOST_QUESTION = 500  # characters
MOST_RESULTS = 200


def default_path() -> Path:
    return home() / "documents" / "index.sqlite"


class Documents:
    """An index on disk. Each search and question first takes in what has changed in the files.

    `llm` is a LocalLLM; without one, the settings choose the model, when an answer first needs it.
    """

    def __init__(self, path: Source | None = None, *, llm: Any = None, **settings: Any) -> None:
        self.path = Path(path).expanduser().absolute() if path else default_path()
        chosen = load_settings(**settings)
        self._engine = cache(lambda: llm.engine if llm else open_engine(chosen))
        self._search = Search()

    def engine(self) -> Engine:
        engine: Engine = self._engine()
        return engine

    def add(
        self, *sources: Source | Loaded | Iterable[Source | Loaded], embedder: str | None = None, embedder_url: str = ""
    ) -> Report:
        """Files, folders and LangChain documents. The index keeps a new embedder, and embeds all again with it."""
        items = [item for source in sources for item in _listed(source)]
        paths = [_absolute(item) for item in items if isinstance(item, str | os.PathLike)]
        if missing := [path for path in paths if not os.path.exists(path)]:  # noqa: PTH110  (Path raises for a long name)
            raise UsageError(f"There is no file or folder {missing[0]}. Check the path.")
        if embedder_url and not embedder:
            raise UsageError("Name the server's embedding model too, as in --embedder nomic-embed-text.")
        if choice := Choice(embedder, embedder_url) if embedder else None:
            choice.embed(["test"])  # one that does not work must not replace one that does
        with open_index(self.path) as index:
            is_new = choice not in (None, index.embedder)
            if choice:
                index.choose(choice)
            indexing = Indexing(index)
            indexing.add(paths)
            indexing.add_loaded(item for item in items if not isinstance(item, str | os.PathLike))
            if is_new:
                others = Indexing(index)
                others.refresh()
                indexing.report.embedded += others.report.embedded
            return indexing.report

    def remove(self, *sources: Source) -> int:
        """Forget documents or folders, and return how many documents went. The files stay."""
        with open_index(self.path) as index:
            known = {*index.entries(), *index.roots()}
            names = [os.fspath(source) for source in sources]
            targets = {name: name if name in known else _absolute(name) for name in names}
            if missing := [name for name, target in targets.items() if not below(known, [target])]:
                raise _not_indexed(missing[0])
            return index.remove([*targets.values()])

    def clear(self) -> None:
        """Delete the index, even a damaged one."""
        for ending in ("-wal", "-shm", ""):
            with file_errors(self.path):
                Path(f"{self.path}{ending}").unlink(missing_ok=True)

    def entries(self) -> list[Entry]:
        """Each document, and each file that was skipped."""
        if not self.path.exists():
            return []
        with open_index(self.path) as index:
            Indexing(index).refresh()
            return sorted(index.entries().values(), key=lambda entry: entry.source)

    def search(
        self, query: str, count: int = 5, *, mmr: bool = False, rerank: bool = False, within: Source | None = None
    ) -> list[Passage]:
        """`mmr` prefers passages unlike each other. `rerank` orders them as `ask` does, and is slower."""
        query = _checked(query)
        if not 0 < count <= MOST_RESULTS:
            raise UsageError(f"Ask for between 1 and {MOST_RESULTS} passages.")
        with self.current() as index:
            most = max(count, RANKED) if rerank else count
            found = self._search.find(index, query, most, mmr, _within(index, within))
        return [passage for _, passage in ranked(open_judges(), query, found)][:count] if rerank else found

    def ask(
        self, question: str, *, within: Source | None = None, strategy: str | None = None, quote: bool = False
    ) -> Answer:
        """A `strategy` reads the whole document. `quote` answers in the document's words, with no language model."""
        question = _checked(question)
        if strategy not in (None, "auto", *STRATEGIES):
            raise UsageError(f"There is no strategy {strategy!r}. Give auto, {', '.join(STRATEGIES)}.")
        with self.current() as index:
            asking = Asking(index, self._search, question, _within(index, within))
            return asking.answer(None if quote else self.engine, strategy)

    def passages_of(self, citation: Citation) -> list[Passage]:
        """The passages that a citation points to. There are none if the document has changed there."""
        with self.current() as index:
            return [passage for passage in index.passages(citation.source) if passage.holds(citation)]

    @contextmanager
    def current(self) -> Iterator[Index]:
        """The index, brought up to date."""
        nothing = UsageError("No documents have been added. Run `crews docs add PATH` first.")
        if not self.path.exists():
            raise nothing
        with open_index(self.path) as index:
            Indexing(index).refresh()
            if index.is_empty and not index.roots():
                raise nothing
            yield index


def _absolute(path: Source) -> str:
    # Path's own methods raise for a loop of links, and for a name such as "~draft.txt".
    return os.path.realpath(os.path.expanduser(path))  # noqa: PTH111


def _not_indexed(name: str) -> UsageError:
    return UsageError(f"{name} is not in the index. `crews docs list` shows what is.")


def _listed(source: Any) -> list[Any]:
    def is_one(item: Any) -> bool:
        return isinstance(item, str | os.PathLike) or hasattr(item, "page_content")

    items = list(source) if isinstance(source, Iterable) and not is_one(source) else [source]
    if not all(is_one(item) and item != "" for item in items):
        raise UsageError("Give paths, or LangChain documents such as `loader.load()` returns.")
    return items


def _checked(question: str) -> str:
    if not (question := squeezed(question)):
        raise UsageError("The question is empty. Put it in quotes after the command.")
    if len(question) > MOST_QUESTION:
        raise UsageError(f"The question has over {MOST_QUESTION} characters. Shorten it.")
    return question


def _within(index: Index, place: Source | None) -> list[str] | None:
    if place is None:
        return None
    name, known = os.fspath(place), index.entries()
    found = below(known, [_absolute(name), *({name} & known.keys())]) or [s for s in known if Path(s).name == name]
    if not found:
        raise _not_indexed(name)
    if not any(known[source].passages for source in found):
        raise UsageError(f"{found[0]} was skipped: {known[found[0]].problem}.")
    return found
