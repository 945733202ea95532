"""crewAI's knowledge: short passages that name their source, and a failure where crewAI would go on without."""

import asyncio
import re
import textwrap
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from crewai.knowledge.knowledge import Knowledge
from crewai.knowledge.source.base_knowledge_source import BaseKnowledgeSource
from crewai.knowledge.storage.base_knowledge_storage import BaseKnowledgeStorage
from crewai.knowledge.storage.knowledge_storage import KnowledgeStorage
from crewai.rag.types import SearchResult
from pydantic import PrivateAttr

from crews.bridge.job import Job, Solve, ask_of, this_turn
from crews.bridge.outcomes import Failed
from crews.bridge.recent import Recent
from crews.calling.answering.answer import NO_TOOL
from crews.calling.english.figures import figures
from crews.calling.english.intent import is_question
from crews.calling.english.words import stems
from crews.calling.request import Request, Step
from crews.errors import EngineError, TooLong
from crews.models.embedder import Vectors
from crews.models.loading import open_embedder

NOT_KNOWN = "The knowledge sources do not say."
MOST_CHARACTERS = 2_000_000
_PASSAGE = 400  # characters; the embedder reads little more
_MOST_PASSAGES = 3
_RELATED, _TRAIL = 0.25, 0.15  # a passage's least similarity, and how far it may trail the best
_CITED = re.compile(r"^\[from (.+?)\] (.*)$", re.M)
_unreadable: Recent[str] = Recent()  # why, by the id of a Knowledge's storage


def embed(texts: list[str]) -> Vectors:
    embedder = open_embedder()
    if embedder is None:
        raise EngineError("Memory and knowledge need the embedder. Run `crews models pull` when online.")
    return embedder.embed(texts)


class FileSource(BaseKnowledgeSource):
    """Text files that are already read. crewAI's own source cuts them every 4,000 characters, even inside a figure."""

    content: dict[Path, str]

    def validate_content(self) -> None:
        """Any text will do."""

    def add(self) -> None:
        self.chunks = list(self.content.values())
        self._save_documents()

    async def aadd(self) -> None:
        await asyncio.to_thread(self.add)


class Passages(BaseKnowledgeStorage):
    """Kept in memory. crewAI's own index is shared by all crews, and keeps what a source no longer says."""

    sources: list[Any] = []  # noqa: RUF012
    _vectors: dict[tuple[str, str], Vectors] = PrivateAttr(default_factory=dict)  # by source and passage

    def save(self, documents: list[str]) -> None:
        found = [(self._origin(chunk), passage) for chunk in documents for passage in _passages(chunk)]
        new = [key for key in dict.fromkeys(found) if key not in self._vectors]
        if sum(len(passage) for _, passage in (*self._vectors, *new)) > MOST_CHARACTERS:
            raise TooLong(f"It has over {MOST_CHARACTERS:,} characters. Put that much in `crews docs`")
        self._vectors.update(zip(new, embed([passage for _, passage in new]), strict=True))

    def _origin(self, chunk: str) -> str:
        """The file that a chunk is from. crewAI does not say."""
        contents = [source.content for source in self.sources if isinstance(getattr(source, "content", 0), dict)]
        holders = (path for files in contents for path, text in files.items() if chunk in str(text))
        return Path(next(holders, "knowledge")).name

    def search(
        self, query: list[str], limit: int = 5, metadata_filter: Any = None, score_threshold: float = 0.6
    ) -> list[SearchResult]:
        """Scores run from 0 to 1 as in crewAI's index, where 0.5 is unrelated."""
        if not self._vectors:
            return []
        keys, similarities = list(self._vectors), np.stack(list(self._vectors.values())) @ embed([" ".join(query)])[0]
        least = max(_RELATED, 2 * score_threshold - 1, similarities.max() - _TRAIL)
        return [
            SearchResult(
                id=str(row),
                content=f"\n[from {keys[row][0]}] {keys[row][1]}",
                metadata={"source": keys[row][0]},
                score=(1 + float(similarities[row])) / 2,
            )
            for row in np.argsort(-similarities)[: min(limit, _MOST_PASSAGES)]
            if similarities[row] >= least
        ]

    def reset(self) -> None:
        self._vectors.clear()

    async def asearch(self, *args: Any, **kwargs: Any) -> list[SearchResult]:
        return await asyncio.to_thread(self.search, *args, **kwargs)

    async def asave(self, documents: list[str]) -> None:
        await asyncio.to_thread(self.save, documents)

    async def areset(self) -> None:
        self.reset()


def _passages(text: str) -> list[str]:
    """Paragraphs, with a long one cut between sentences. A heading stays with what follows it."""
    passages = [""]
    for paragraph in re.split(r"\n\s*\n", text.lstrip("\ufeff")):
        passages += [""] if passages[-1].endswith((".", "!", "?")) else []
        for sentence in re.split(r"(?<=[.!?])\s+|\n", paragraph):
            for piece in textwrap.wrap(sentence, _PASSAGE):
                passages += [""] if len(passages[-1]) + len(piece) > _PASSAGE else []
                passages[-1] = f"{passages[-1]} {piece}".strip()
    return [passage for passage in passages if passage]


_crewai_add_sources = Knowledge.add_sources


def add_sources(knowledge: Knowledge) -> None:
    """A crew swallows a failure here, so it is kept for the first task that needs the knowledge."""
    if isinstance(knowledge.storage, Passages):
        knowledge.storage.sources = knowledge.sources
    _unreadable.put(id(knowledge.storage), "")
    try:
        _crewai_add_sources(knowledge)
    except Exception as error:
        _unreadable.put(id(knowledge.storage), str(error))
        raise _failure(error) from error


def search_index(
    index: KnowledgeStorage, query: list[str], limit: int = 5, metadata_filter: Any = None, score_threshold: float = 0.6
) -> list[SearchResult]:
    """crewAI's own index, which a user's embedder gets. There, a search that fails just finds nothing."""
    name = f"knowledge_{index.collection_name}" if index.collection_name else "knowledge"
    options: Any = {"limit": limit, "metadata_filter": metadata_filter, "score_threshold": score_threshold}
    try:
        return index._get_client().search(collection_name=name, query=" ".join(query), **options)
    except Exception as error:
        raise _failure(error) from error


def _failure(reason: object) -> Failed:
    return Failed(f"The knowledge could not be read, so the task was not tried. {str(reason).rstrip('.')}.")


def with_knowledge(job: Job, solve: Solve) -> Solve:
    """An answer names the sources that it rests on. To a question, it gives no figure or guess that they lack."""
    around: tuple[Any, Any] = (job.agent, getattr(job.agent, "crew", None))
    owners = [owner for owner in around if getattr(owner, "knowledge_sources", 0) or getattr(owner, "knowledge", 0)]
    if not job.task or not owners:
        return solve
    for owner in owners:
        if reason := _unreadable.get(id(owner.knowledge.storage), "") if owner.knowledge else "Its index did not open":
            raise _failure(reason)

    def solve_and_cite(request: Request, show: Callable[[str], None] | None) -> Step:
        ask, cited = ask_of(request), _CITED.findall(request.context)
        is_checked = is_question(ask) and not this_turn(request) and not request.schema
        outcome = solve(request, None if is_checked else show)
        if outcome.calls or outcome.status != "answered" or request.schema:
            return outcome
        said = " ".join([request.system, request.context, *(message.content for message in request.messages)])
        new = _content(outcome.text) - _content(ask) - {"yes"}
        is_own = bool(cited and new) and not new & _content(said)  # nothing in it comes from the passages
        if is_checked and (outcome.text == NO_TOOL or is_own or not _values(outcome.text) <= _values(said)):
            return Step(text="\n".join([NOT_KNOWN, *(f"Closest, in {name}: {text}" for name, text in cited[:1])]))
        used = [name for name, text in cited if new & _content(text) and name != "knowledge"]
        return replace(outcome, text=f"{outcome.text}\nSource: {', '.join(dict.fromkeys(used))}") if used else outcome

    return solve_and_cite


def _content(text: str) -> frozenset[str]:
    return stems(text) | _values(text)


def _values(text: str) -> frozenset[str]:
    return frozenset(str(figure.value.normalize()) for figure in figures(re.sub(r"(?m)^\d{1,2}[.)] ", "", text)))
