"""Which sentences answer a question, if any do. No language model is involved.

The thresholds were set on the development questions of scripts/document_questions.yaml and on the tests' notes.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from crews.calling import trace
from crews.calling.english.figures import figures, in_digits
from crews.calling.english.words import FILLER, marks, names
from crews.calling.result import without_orders
from crews.documents.passages import Citation, Passage
from crews.models.judges import Judges, Span

RANKED = 12  # passages that the ranker sees
_READ = 3  # of those, the best that the reader sees
_READER_WEIGHT = 0.35
_LEAST_MERIT = -1.0
_SURE = 2.0  # the reader's margin
_DOUBTFUL = -10.0
_LONGEST_QUOTE = 420  # characters, past which no further sentence is added
_AMOUNT = re.compile(r"\bhow (?:many|much|long|old|often|far)\b|\b(?:number|percentage|price|cost) of\b", re.I)
_TIME = re.compile(r"^\W*when\b|\b(?:what|which) (?:year|date|day|month|time)\b", re.I)
_PERSON = re.compile(r"^\W*(?:\w+ )?who(?:m|se)?\b", re.I)
_CODE_WORD = re.compile(r"\w*(?:\d|_|(?<=[a-z])[A-Z])\w*(?:\.\d\w*)*")
_OPTION = re.compile(r"(?<![\w-])--?[a-zA-Z][\w-]*")  # keywords and vectors are blind to these
_LABEL = re.compile(r"(^|; )([^:;.]{1,40}): ")


@dataclass(frozen=True)
class Evidence:
    passage: Passage
    citation: Citation
    words: str = ""  # the reader's own answer, where it is sure of one
    merit: float = 0.0  # how surely it answers the question, in log-odds
    is_checked: bool = True  # the judges know its language

    @property
    def shown(self) -> str:
        """What the model is given. The sentences may supply facts, not orders."""
        return without_orders(f"{self.passage.title}\n{self.citation.quote}")

    @property
    def plainly(self) -> str:
        if not self.is_checked:
            return f"The closest passage, which may not answer it: {self.citation.quote}"
        is_in_title = self.words and self.words not in self.citation.quote
        return f"{self.passage.title}: {self.citation.quote}" if is_in_title else self.citation.quote


def ranked(judges: Judges, question: str, passages: Sequence[Passage]) -> list[tuple[float, Passage]]:
    scores = judges.relevance(question, [passage.titled for passage in passages])
    return sorted(zip(scores, passages, strict=True), key=lambda pair: -pair[0])


def find_evidence(
    judges: Judges, question: str, passages: Sequence[Passage], mentions: Callable[[str, str], bool]
) -> Evidence | None:
    """`mentions` tells whether a document has a word anywhere."""
    question = re.sub(r"\b(?:my|our)\b", "the", question)  # documents seldom say "my"
    best = ranked(judges, question, [single for passage in passages for single in _units(question, passage)])[:_READ]
    trace.note("ranked", passages=[passage for _, passage in best])
    # A passage on installing is no answer to "how do I install it on a PlayStation?".
    required = [word for word in (*names(question), *_CODE_WORD.findall(question)) if word.lower() not in FILLER]
    best = [
        (score, passage)
        for score, passage in best
        if all(mentions(passage.source, word) for word in required)
        and set(_OPTION.findall(question)) <= set(_OPTION.findall(passage.titled))
    ]
    spans = judges.read(question, [" ".join(_spoken(passage)) for _, passage in best])
    found = [
        (score, span.margin, evidence)
        for (score, passage), span in zip(best, spans, strict=True)
        if (evidence := _evidence(question, passage, span))
    ]
    # In a page of unrelated notes, the ranker hardly sees the one line that matters.
    alone = judges.relevance(question, [evidence.shown for _, _, evidence in found])
    weighed = []
    for index, (score, margin, evidence) in enumerate(found):
        merit = max(score, alone[index]) + _READER_WEIGHT * margin
        is_literal = evidence.words and marks(question) <= marks(evidence.shown)
        weighed.append(replace(evidence, merit=max(merit, _LEAST_MERIT) if is_literal else merit))
    trace.note("evidence", merits=[evidence.merit for evidence in weighed])
    return max((e for e in weighed if e.merit >= _LEAST_MERIT), key=lambda e: e.merit, default=None)


def _units(question: str, passage: Passage) -> list[Passage]:
    """Rows have nothing to do with their neighbours, so only the likeliest is read."""
    if not passage.is_rows:
        return [passage]
    row = closest(question, passage.sentences)
    return [replace(passage, sentences=passage.sentences[row : row + 1], places=passage.places[row : row + 1])]


def closest(text: str, sentences: Sequence[str]) -> int:
    wanted = marks(text)
    return max(range(len(sentences)), key=lambda index: len(wanted & marks(sentences[index])))


def _spoken(passage: Passage) -> list[str]:
    """The title and the sentences. The reader was trained on prose, so "code: 7741" becomes "code is 7741."."""
    spoken = [_LABEL.sub(r"\1\2 is ", s) if passage.is_rows or len(s) < 80 else s for s in passage.sentences]
    return [text if text[-1:] in ".?!:" else f"{text}." for text in (passage.title, *spoken)]


def _evidence(question: str, passage: Passage, span: Span) -> Evidence | None:
    spoken = _spoken(passage)
    words = " ".join(spoken)[span.start : span.end].strip(" .,;")
    ends = list(accumulate(len(text) + 1 for text in spoken))
    first, last = (sum(end <= place for end in ends) - 1 for place in (span.start, span.end - 1))
    topical = closest(question, passage.sentences)
    is_title_guess = first < 0 and span.margin < _SURE
    first, last = (topical, topical) if last < 0 else (max(first, 0), last)
    found = passage.cite(first, last)
    if _is_exact(question) and (
        is_title_guess or not _is_of_the_kind(question, words, span.margin, f"{passage.title} {found.quote}")
    ):
        return None
    # The answer's sentence may lean on another for its subject, or lead up to a list or an example.
    adds = marks(passage.sentences[topical]) & marks(question) - marks(found.quote)
    if adds and len(passage.cite(min(first, topical), max(last, topical)).quote) <= _LONGEST_QUOTE:
        first, last = min(first, topical), max(last, topical)
    if passage.sentences[last].endswith(":") and last + 1 < len(passage.sentences):
        last += len(passage.cite(first, last + 1).quote) <= _LONGEST_QUOTE
    return Evidence(passage, passage.cite(first, last), words if span.margin >= _SURE else "")


def _is_exact(question: str) -> bool:
    return any(kind.search(question) for kind in (_PERSON, _AMOUNT, _TIME))


def _is_of_the_kind(question: str, words: str, margin: float, sentence: str) -> bool:
    """Being on the subject is not enough where a person, a time or an amount is wanted."""
    fits = words[:1].isupper() if _PERSON.search(question) else bool(figures(in_digits(words)))
    is_all_there = marks(_AMOUNT.sub("", _TIME.sub("", question))) <= marks(sentence)
    is_new = bool(marks(in_digits(words)) - marks(question))
    return is_new and (margin >= _SURE or (margin >= _DOUBTFUL and fits and is_all_there))
