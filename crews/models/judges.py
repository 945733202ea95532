"""Two small English models that tell whether a passage answers a question, which a small language model cannot."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from crews.models import store
from crews.models.bert import Bert
from crews.models.catalogue import RANKER, READER

_LONGEST_ANSWER = 40  # tokens


@dataclass(frozen=True)
class Span:
    start: int  # in characters
    end: int
    margin: float  # log-odds against "the passage does not say"


class Judges:
    def __init__(self, ranker: Path, reader: Path) -> None:
        self._ranker, self._reader = Bert(ranker, 256), Bert(reader, 384)

    def relevance(self, question: str, passages: Sequence[str]) -> list[float]:
        """For each passage, the log-odds that it is about what is asked."""
        model = self._ranker
        states = model.states([model.encode(question, passage) for passage in passages])
        return [model.linear("classifier", np.tanh(model.linear("pooler.dense", state[0]))).item() for state in states]

    def read(self, question: str, passages: Sequence[str]) -> list[Span]:
        """For each passage, the words that come closest to an answer."""
        pairs, spans = [self._reader.encode(question, passage) for passage in passages], []
        for pair, state in zip(pairs, self._reader.states(pairs), strict=True):
            starts, ends = self._reader.linear("qa_outputs", state).T
            # The passage lies between the last two separators.
            ids = pair.ids
            opening = len(ids) - 1 - ids[-2::-1].index(ids[-1])
            inside = np.zeros(len(ids), bool)
            inside[opening:-1] = True
            allowed = np.tril(np.triu(np.outer(inside, inside)), _LONGEST_ANSWER)
            margins = np.where(allowed, starts[:, None] + ends - starts[0] - ends[0], -np.inf)
            first, last = divmod(int(margins.argmax()), len(margins))
            # The reader's tokens are bytes of the text, so decoding them gives its positions.
            before, through = (self._reader.tokenizer.decode(ids[opening:end]) for end in (first, last + 1))
            start = len(through) - len(through[len(before.rstrip("\ufffd")) :].lstrip())
            spans.append(Span(start, len(through), float(margins.max())))
        return spans


def open_judges() -> Judges:
    """Downloaded if missing, and loaded once for the whole process."""
    return _load(*(store.embedder_folder(name, patient=True).resolve() for name in (RANKER, READER)))


_load = cache(Judges)
