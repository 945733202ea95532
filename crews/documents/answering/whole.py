"""Questions about a whole document, such as a summary. The model reads all of it, in parts if need be."""

import re
from collections.abc import Sequence
from itertools import groupby

from crews.calling.english.words import marks
from crews.calling.result import without_orders
from crews.documents.answer import Answer
from crews.documents.answering.support import is_supported
from crews.documents.passages import Citation, Passage, sentences
from crews.documents.reading.content import Block
from crews.errors import TooLong, UsageError
from crews.models.chat import Chat, Message
from crews.models.engine import Engine, Sampling
from crews.models.judges import Judges
from crews.progress import progress

STRATEGIES = ("stuff", "map-reduce", "refine", "map-rerank")
MOST_PARTS = 40
OVERVIEW = re.compile(
    r"\bsummar(?:y|i[sz]e)|\boverview\b|\bgist\b|\btl;?dr\b|\b(?:main|key) (?:points|ideas|topics|themes)\b"
    r"|^what(?:'s| is| are) .* about\W*$",
    re.I,
)
_SYSTEM = "Use only the text that you are given. Keep its words, names and figures. Write at most four sentences."
_REPLY = 160  # tokens
_MOST_PART = 1500  # tokens; small models lose the thread of more
_MOST_REFINED = 3  # parts; each step forgets some of the earlier ones
_LEAST_SHARED = 3  # words
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])(?: |$)")
_REPORTING = "text document discusses mentions describes explains highlights emphasizes covers includes additionally"
_MOST_CITED = 3  # sentences, for each one written


class Whole:
    def __init__(self, engine: Engine, question: str, passages: Sequence[Passage]) -> None:
        self._engine, self._question, self._passages = engine, question, passages
        self._room = min(engine.context_size - self._size("") - 2 * _REPLY - 40, _MOST_PART)
        if self._room < 2 * _REPLY:
            raise TooLong("The model's window is too small to read a document in parts. Raise context_size.")
        self._is_overview = bool(OVERVIEW.search(question))
        # An order bears nothing out, or a model that obeyed it would pass the check.
        lines = ((passage, index, text) for passage in passages for index, text in enumerate(passage.sentences))
        self._lines = [(p, index, marks(text if without_orders(text) == text else "")) for p, index, text in lines]

    def answer(self, strategy: str, judges: Judges | None) -> Answer:
        texts = []
        for title, section in groupby(self._passages, lambda passage: passage.title):
            first, *rest = (without_orders(passage.text) for passage in section)
            texts += [f"{without_orders(title)}\n{first}", *rest]
        parts = self._packed(texts)
        strategy = self._pick(len(parts)) if strategy == "auto" else strategy
        if strategy == "stuff":
            parts = ["\n".join(texts)]
            if self._size(parts[0]) + _REPLY > self._engine.context_size:
                raise UsageError("The document does not fit the model's window. Choose another --strategy.")
        with progress(f"Reading {len(parts)} part{'s' * (len(parts) > 1)} ({strategy})", len(parts)) as advance:
            drafts: list[str] = []
            for part in parts:
                drafts.append(self._ask(f"{drafts[-1]}\n{part}" if strategy == "refine" and drafts else part))
                advance(1)
            if strategy == "map-reduce":
                drafts = self._reduced(drafts)
        best = self._best(drafts, judges) if strategy == "map-rerank" else next(filter(None, drafts[::-1]), "")
        if not (cited := self._borne_out(best)):
            return Answer(
                "The model wrote nothing that the document bears out. Ask a narrower question.", status="failed"
            )
        citations = dict.fromkeys(citation for found in cited.values() for citation in found)
        return Answer(" ".join(cited), tuple(citations), strategy)

    def _pick(self, parts: int) -> str:
        if parts == 1:
            return "stuff"
        if not self._is_overview:
            return "map-rerank"
        return "refine" if parts <= _MOST_REFINED else "map-reduce"

    def _chat(self, text: str) -> Chat:
        return Chat(_SYSTEM, (Message("user", f"Text:\n{text}\n\n{self._question}"),))

    def _size(self, text: str) -> int:
        return self._engine.count(self._chat(text))

    def _packed(self, texts: Sequence[str]) -> list[str]:
        parts: list[str] = []
        empty, used = self._size(""), self._room
        for text in texts:
            size = self._size(text) - empty + 1
            if not parts or used + size > self._room:
                parts.append("")
                used = 0
            parts[-1], used = f"{parts[-1]}\n{text}".strip(), used + size
            if len(parts) > MOST_PARTS:
                raise TooLong(f"That is over {MOST_PARTS} parts to read. Name a shorter document, or ask for a fact.")
        return parts

    def _ask(self, text: str) -> str:
        """Only what the document bears out goes on to the next step."""
        reply = self._engine.generate(self._chat(text), sampling=Sampling(max_tokens=_REPLY))
        return "\n".join(self._borne_out(reply.text, reply.cut))

    def _reduced(self, drafts: list[str]) -> list[str]:
        drafts = list(filter(None, drafts))
        while len(drafts) > 1:
            groups = self._packed(drafts)
            merged = [self._ask(group) or group for group in groups]
            drafts = merged if len(merged) < len(drafts) else ["\n".join(merged)]
        return drafts

    def _best(self, drafts: list[str], judges: Judges | None) -> str:
        """A small model scores its own answers at random, so the ranker does it."""
        drafts = list(filter(None, drafts)) or [""]
        overlaps = [float(len(marks(draft) & marks(self._question))) for draft in drafts]
        scores = judges.relevance(self._question, drafts) if judges else overlaps
        return drafts[scores.index(max(scores))]

    def _borne_out(self, text: str, is_cut: bool = False) -> dict[str, list[Citation]]:
        """The text's sentences that hold, each with those of the document that it rests on.

        In a summary, one that does not hold gives way to the document's own sentence on that point.
        """
        written = [_BULLET.sub("", sentence) for sentence, _ in sentences(Block(text, "", 0))]
        lent = f"{self._question} {_REPORTING}" if self._is_overview else ""
        kept = {}
        for sentence in written[:-1] if is_cut else written:
            cited = self._basis(sentence)
            basis = "\n".join(f"{citation.heading}\n{citation.quote}" for citation in cited)
            if cited and is_supported(self._engine, sentence, basis, lent):
                kept[sentence] = cited
            elif cited and self._is_overview:
                kept[cited[0].quote] = cited[:1]
        return kept

    def _basis(self, sentence: str) -> list[Citation]:
        wanted, cited = marks(sentence), list[Citation]()
        while wanted and len(cited) < (_MOST_CITED if self._is_overview else 1):
            passage, index, have = max(self._lines, key=lambda line: (len(line[2] & wanted), -len(line[2])))
            # Two shared words can be found for any invention in a long document.
            if not have or len(have & wanted) < min(_LEAST_SHARED, len(have)):
                break
            cited.append(passage.cite(index, index))
            wanted -= have
        return cited
