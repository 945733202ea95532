"""The model's own answer, checked a sentence at a time before anyone sees it."""

import logging
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from crews.calling import trace
from crews.calling.answering.grounding import Grounding
from crews.calling.english.words import stems, words
from crews.calling.loops import Loops
from crews.calling.prompts import answer_chat, labelled
from crews.calling.turn import Turn

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!^\d\.)(?<!^\d\d\.)[ \t]+(?=\S)|\n+|(?<=[。！？])", re.M)
_MOST_REPEATS = 2
_ECHO = 30  # characters
_MANNER = re.compile(  # a whole sentence, which only repeats how the model was told to answer
    r"(?:(?:sure|ok|okay|alright|of course) )?(?:i (?:ll|will|am|m) )?(?:(?:be|keep it) )?"
    r"(?:brief|concise)(?: and (?:to the point|brief|concise|clear))?"
)
_OF_MANNER = stems("brief briefly short concise succinct terse")

Show = Callable[[str], None]


class _Enough(Exception):
    """Nothing more of the reply will be used."""


class Writing:
    def __init__(self, turn: Turn, show: Show, goes_on: bool) -> None:
        """A sentence that does not hold ends the text, unless `goes_on`: then only that sentence is left out."""
        self._turn, self._show, self._goes_on, self._grounding = turn, show, goes_on, Grounding(turn)
        self._kept = self._waiting = ""
        self._seen: Counter[str] = Counter()
        self.is_whole, self.cut, self.echoed = True, False, False
        sampling = replace(turn.request.sampling, stop=())  # stop words are applied here, for every engine
        chat = answer_chat(turn)
        self._loops, self._written = Loops(chat), ""
        with suppress(_Enough):
            self.cut = turn.engine.generate(chat, None, sampling, self._take).cut
            self._accept(self._waiting)

    @property
    def text(self) -> str:
        return self._kept.strip()

    def _take(self, piece: str) -> None:
        self._waiting += piece
        self._written += piece
        if self._loops.ends(self._written):
            self.cut = True
            raise _Enough
        sentences = (labelled(done) for done in self._turn.done)
        start = self._waiting.strip()
        if not self._kept and len(start) > _ECHO and any(sentence.startswith(start) for sentence in sentences):
            raise _Enough  # it is only copying a result that we can give at no cost
        stop_words = self._turn.request.sampling.stop
        if stops := [at for word in stop_words if word and (at := self._waiting.find(word)) >= 0]:
            self._accept(self._waiting[: min(stops)])
            raise _Enough
        held = max(map(len, stop_words), default=0)  # a stop word may span the end of a sentence
        while (end := _SENTENCE_END.search(self._waiting, 1)) and end.end() <= len(self._waiting) - held:
            sentence, self._waiting = self._waiting[: end.end()], self._waiting[end.end() :]
            self._accept(sentence)

    def _echoes_manner(self, sentence: str) -> bool:
        said, turn = words(sentence), self._turn
        is_wanted = turn.done or turn.request.context or stems(turn.english) & _OF_MANNER
        return not is_wanted and len(said) > 1 and bool(_MANNER.fullmatch(" ".join(said)))

    def _accept(self, sentence: str) -> None:
        if (
            self._turn.done
            and len(words(sentence)) > 2
            and " ".join(words(sentence)) in " ".join(words(self._turn.ask))
        ):
            raise _Enough  # it is only repeating the request
        if self._echoes_manner(sentence):
            self.echoed = True
            return
        self._seen[sentence.strip()] += 1
        if len(stems(sentence)) > 2 and self._seen[sentence.strip()] > _MOST_REPEATS:
            raise _Enough  # small models can go round for minutes
        is_wrong_verdict = not self._kept and self._grounding.contradicts(sentence)
        if not trace.is_on("grounding") or (not is_wrong_verdict and self._grounding.holds(sentence)):
            shown = len(self.text)
            self._kept += sentence
            self._show(self.text[shown:])
            return
        trace.note("ungrounded", sentence=sentence)
        self.is_whole = False
        if is_wrong_verdict or not self._goes_on:
            raise _Enough
        logging.getLogger("crews").warning("A sentence with an unsupported figure or claim was left out.")
