"""Keywords (BM25) and vectors, merged by reciprocal rank."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from crews.calling.english.words import FILLER
from crews.database import decoding
from crews.documents.index.store import REMEDY, Index
from crews.documents.index.vectors import Packed, restored, similarities, unpack
from crews.documents.passages import Passage
from crews.errors import CrewsError
from crews.models.embedder import Vectors

_CANDIDATES = 40
_RANK_OFFSET = 10
_MOST_TERMS = 32
_MOST_MATCHES = 12_000  # scoring takes time for each passage that has a term, and the commonest terms say least
_VARIETY = 0.5  # in MMR, the weight of being unlike the passages already chosen


@dataclass(frozen=True)
class _Matrix:
    revision: tuple[str, str, int]
    rows: Packed
    ids: NDArray[np.int64]  # ascending
    ranges: dict[str, range]  # each document's ids


class Search:
    """Keeps the vectors in memory for as long as the index does not change."""

    def __init__(self) -> None:
        self._matrix: _Matrix | None = None

    def find(self, index: Index, query: str, count: int, mmr: bool, sources: Collection[str] | None) -> list[Passage]:
        vector = index.embedder.embed([query], are_queries=True)[0]
        with index.snapshot():
            matrix, most = self._load(index, len(vector)), max(_CANDIDATES, count)
            scores = similarities(matrix.rows, vector)
            among = None if sources is None else [matrix.ranges[s] for s in sources if s in matrix.ranges]
            allowed = np.arange(len(scores))
            if among is not None:
                allowed = np.searchsorted(matrix.ids, [number for ids in among for number in ids])
            if len(allowed) > most:
                allowed = allowed[np.argpartition(-scores[allowed], most)[:most]]
            by_words = _by_words(index, query, most, among)
            rankings = (
                allowed[np.argsort(-scores[allowed])],
                np.searchsorted(matrix.ids, by_words)[np.isin(by_words, matrix.ids)],
            )
            fused: Counter[int] = Counter()
            for ranking in rankings:
                fused.update({int(row): 10**6 // (_RANK_OFFSET + rank) for rank, row in enumerate(ranking)})
            rows = [row for row, _ in fused.most_common()]
            if mmr and rows:
                merit = np.array([fused[row] / fused[rows[0]] for row in rows], np.float32)
                rows = [rows[i] for i in _varied(restored(matrix.rows[rows]), merit, count)]
            return [replace(index.passage(int(matrix.ids[row])), score=float(scores[row])) for row in rows[:count]]

    def _load(self, index: Index, width: int) -> _Matrix:
        revision = (index.note("revision"), index.embedder.key, width)
        if (matrix := self._matrix) and matrix.revision == revision:
            return matrix
        data, ranges = bytearray(), {}
        query = "SELECT source, first, passages, data FROM vectors JOIN documents USING (source) WHERE embedder = ?"
        with decoding():
            for source, first, count, packed in index.db.execute(f"{query} ORDER BY vectors.rowid", [revision[1]]):
                ranges[source] = range(first, first + count)
                data += packed
        if len(data) != sum(map(len, ranges.values())) * unpack(b"", width).itemsize:
            raise CrewsError(f"The index's vectors do not fit its embedder, {revision[1]}. {REMEDY}")
        ids = np.concatenate([np.arange(ids.start, ids.stop) for ids in (range(0), *ranges.values())])
        self._matrix = _Matrix(revision, unpack(data, width), ids, ranges)
        return self._matrix


def _by_words(index: Index, query: str, most: int, among: list[range] | None) -> list[int]:
    terms = [f'"{word}"' for word in dict.fromkeys(re.findall(r"\w+", query.lower())) if word not in FILLER]
    counting = "SELECT count(*) FROM (SELECT 1 FROM words WHERE words MATCH ? LIMIT ?)"
    counts = {term: index.db.execute(counting, [term, _MOST_MATCHES + 1]).fetchone()[0] for term in terms[:_MOST_TERMS]}
    rarest = sorted(counts, key=counts.__getitem__)
    kept = rarest[: np.searchsorted(np.cumsum([counts[term] for term in rarest]), _MOST_MATCHES, "right")]
    if not kept:
        return []
    ranked = "SELECT rowid FROM words WHERE words MATCH ? ORDER BY bm25(words) LIMIT ?"
    found = [row[0] for row in index.db.execute(ranked, [" OR ".join(kept), most if among is None else -1])]
    return found if among is None else [number for number in found if any(number in ids for ids in among)][:most]


def _varied(vectors: Vectors, merit: Vectors, count: int) -> list[int]:
    """Maximal marginal relevance."""
    chosen = [0]
    while len(chosen) < min(count, len(vectors)):
        worth = (1 - _VARIETY) * merit - _VARIETY * (vectors @ vectors[chosen].T).max(axis=1)
        worth[chosen] = -np.inf
        chosen.append(int(worth.argmax()))
    return chosen
