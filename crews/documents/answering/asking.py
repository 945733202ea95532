"""One question: a table's figure, a whole document, or the few sentences that answer it."""

import logging
import re
from collections.abc import Callable
from functools import cached_property
from pathlib import PurePath

from crews.calling import trace
from crews.calling.english.words import is_plainly_english, marks, stems
from crews.documents.answer import NOT_FOUND, Answer
from crews.documents.answering.evidence import RANKED, Evidence, find_evidence
from crews.documents.answering.whole import OVERVIEW, Whole
from crews.documents.answering.writing import write
from crews.documents.index.search import Search
from crews.documents.index.store import Index
from crews.documents.passages import Passage
from crews.documents.tables.queries import Attempt, attempt, states_it, wants_all_rows
from crews.models.engine import Engine
from crews.models.judges import Judges, open_judges

_CANDIDATES = 30
_MOST_TABLES = 12  # files
_LEAST_SIMILARITY = 0.4
_OPENING = 3  # passages
# "According to my documents" says where to look, not what for.
_WHERE = r"(?:my|the|our|these) (?:own )?(?:documents?|docs|notes?|files)"
_FRAME = re.compile(
    rf"^(?:according to|based on|from|in|using|(?:look|search|check)(?: in| through)?) {_WHERE}"
    r"(?:[,:]| for| and tell me)? "
    rf"|,? (?:according to|from|in) {_WHERE}(?=\W*$)|^what (?:do|does) {_WHERE} say (?:about|on) ",
    re.I,
)


class Asking:
    def __init__(self, index: Index, search: Search, question: str, sources: list[str] | None) -> None:
        self._index, self._search = index, search
        self._question = _FRAME.sub("", question).strip() or question
        self._sources = sources or self._named()

    def answer(self, engine: Callable[[], Engine] | None, strategy: str | None) -> Answer:
        """With no engine, the answer is the document's own words."""
        if not self._hits:
            return Answer()
        if strategy or self._wants_overview():
            return self._from_whole(engine, strategy)
        attempts = self._attempts()
        computed = _computed(attempts)
        if computed and computed.found:
            return computed
        passages = self._hits
        if wants_all_rows(self._question) and any(one.matched or one.answer for one in attempts):
            # The few rows that a search finds say nothing of a total, unless one states it: "maximum load: 80 kg".
            passages = [hit for hit in passages if not hit.is_rows or states_it(self._question, hit.sentences)]
        if evidence := self._evidence(passages[:RANKED]):
            return write(engine, self._question, evidence)
        if computed:
            return computed
        hints = [a.hint for a in attempts if a.hint and wants_all_rows(self._question)]
        return Answer(" ".join([NOT_FOUND, *hints[:1]]))

    @cached_property
    def _hits(self) -> list[Passage]:
        return self._search.find(self._index, self._question, _CANDIDATES, False, self._sources)

    @cached_property
    def _judges(self) -> Judges | None:
        """They know only English."""
        near = " ".join(hit.titled for hit in self._hits[:3])
        is_english = is_plainly_english(self._question, stems(near)) and (
            self._index.embedder.is_english or is_plainly_english(self._hits[0].text, stems(self._question))
        )
        return open_judges() if is_english else None

    def _named(self) -> list[str] | None:
        """The documents whose file names the question gives."""
        if not re.search(r"\w\.[a-zA-Z]{2,}", self._question):
            return None
        names = {source: PurePath(source).name for source in self._index.entries()}
        asked = self._question.lower()
        named = [s for s, name in names.items() if name.lower() in asked and re.search(_whole_name(name), asked)]
        for source in named if not OVERVIEW.search(asked) else ():
            rest = re.sub(rf"(?:\b(?:according to|in|from|of) )?{_whole_name(names[source])},?", "", self._question)
            self._question = rest.strip() if stems(rest) - stems("row rows") else self._question
        return named or None

    def _wants_overview(self) -> bool:
        match = OVERVIEW.search(self._question)
        if not match or self._sources:
            return bool(match)
        # "What is the lease about?" is one, if a file is called that. "What is the fuss about?" is not.
        return not match[0].lower().startswith("what") or bool(self._by_title())

    def _by_title(self) -> list[str]:
        wanted = stems(self._question)
        shared = {source: stems(PurePath(source).stem) for source in self._index.entries()}
        return [source for source, name in shared.items() if name and name <= wanted][:1]

    def _from_whole(self, engine: Callable[[], Engine] | None, strategy: str | None) -> Answer:
        evidence = None
        if not OVERVIEW.search(self._question):
            # Given a text that does not say, the model would say something all the same.
            if not (evidence := self._evidence(self._hits[:RANKED])):
                return Answer()
            sources = self._sources or [evidence.passage.source]
        elif not (sources := self._sources or self._by_title() or self._on_topic()):
            return Answer(f"{NOT_FOUND} To summarise one, give its file's name.")
        passages = [passage for source in sources for passage in self._index.passages(source)]
        if not passages:
            return Answer()
        if engine is None and evidence:
            return write(None, self._question, evidence)
        if engine is None:
            opening = tuple(passage.cite() for passage in passages[:_OPENING])
            return Answer(f"It begins: {' '.join(citation.quote for citation in opening)}", opening, "quote")
        judges = self._judges if strategy == "map-rerank" or not OVERVIEW.search(self._question) else None
        answer = Whole(engine(), self._question, passages).answer(strategy or "auto", judges)
        return write(None, self._question, evidence) if evidence and not answer.found else answer

    def _on_topic(self) -> list[str]:
        topic = stems(OVERVIEW.sub("", self._question)) - stems("document file note text say short brief write")
        if not topic:
            return list(self._index.entries())
        return [hit.source for hit in self._hits[:3] if len(topic & stems(hit.titled)) > len(topic) / 2][:1]

    def _attempts(self) -> list[Attempt]:
        def alike(this: str, that: str) -> float:
            first, second = self._index.embedder.embed([this, that], are_queries=True)
            return float(first @ second)

        hits = self._hits if wants_all_rows(self._question) else self._hits[:3]
        sources = list(dict.fromkeys(hit.source for hit in hits if hit.is_rows))[:_MOST_TABLES]
        attempts = [attempt(self._question, s, table, alike) for s in sources for table in self._index.tables(s)]
        return sorted(attempts, key=lambda one: -one.matched)

    def _evidence(self, passages: list[Passage]) -> Evidence | None:
        if self._judges:
            return find_evidence(self._judges, self._question, passages, self._index.mentions)
        trace.note("ranked", passages=passages[:3])
        wanted = {term for term in marks(self._question) if len(term) > 4}  # short words are mostly grammar
        near = [
            p
            for p in passages[:3]
            if p.score >= _LEAST_SIMILARITY or len(wanted & marks(p.text)) * 2 >= max(len(wanted), 1)
        ]
        if not near:
            return None
        logging.getLogger("crews").warning("Only in English is it checked that the passage answers the question.")
        return Evidence(near[0], near[0].cite(), is_checked=False)


def _whole_name(name: str) -> str:
    return rf"(?i:(?<![\w.-]){re.escape(name)}(?!\w))"


def _computed(attempts: list[Attempt]) -> Answer | None:
    """Where several tables fit the question equally well, each gets its own figure."""
    fitting = [(one.matched, one.answer) for one in attempts if one.answer]
    best = [answer for matched, answer in fitting if matched == fitting[0][0]]
    answers = [answer for answer in best if answer.found]
    if len(best) == 1 or not answers:
        return next(iter(best), None)
    lines = [f"{answer.citations[0].label}: {answer.text}" if answer.found else answer.text for answer in best]
    return Answer("\n".join(lines), tuple(answer.citations[0] for answer in answers), "table")
