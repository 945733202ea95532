"""The numbers and words that a conversation gives."""

import re
from decimal import Decimal
from functools import cached_property

from rapidfuzz import fuzz, process

from crews.calling.english.dates import months_in
from crews.calling.english.figures import figures, readings
from crews.calling.english.words import FILLER, stem, words
from crews.calling.relevance import Relevance

_CODE_NUMBER = re.compile(r"\b[A-Z]+-\d+\b")  # W-7011 is a name, and no amount
_NEGATES = re.compile(
    r"\b(?:minus|subtract|less|take|deduct|below|difference|loss|south|west)\b|\d ?[-−] ?\d|° ?[SW]", re.I
)
_MISSPELLED = 82  # of 100: how alike two spellings of one word are


class Said:
    def __init__(self, asked: str, known: str, relevance: Relevance) -> None:
        """`asked` is what the user said; `known` is the rest: instructions, context and results."""
        self.asked, self.text, self.relevance = asked, f"{asked}\n{known}", relevance

    @cached_property
    def numbers(self) -> set[Decimal]:
        numbers = readings(_CODE_NUMBER.sub(" ", self.text))
        return numbers | {number.copy_negate() for number in numbers} if _NEGATES.search(self.asked) else numbers

    @cached_property
    def words(self) -> list[str]:
        return list(dict.fromkeys(words(self.text)))

    @cached_property
    def stems(self) -> frozenset[str]:
        """Those of filler words too."""
        return frozenset(map(stem, self.words))

    def spelling(self, word: str) -> str | None:
        """The word that was said, if this is it or nearly."""
        found = process.extractOne(word, self.words, scorer=fuzz.ratio, score_cutoff=_MISSPELLED)
        return found[0] if found else None

    def has_figures(self, value: str) -> bool:
        """Every figure in the value was given."""
        if not (found := figures(value)):
            return True
        # 0 and 1 pad times and counts.
        allowed = {abs(number) for number in self.numbers} | self.numbers | {0, 1} | months_in(self.text)
        allowed |= {f.value for code in _CODE_NUMBER.findall(self.text) if code in value for f in figures(code)}
        return all(f.value in allowed or value[f.start : f.end] in self.text.split() for f in found)

    def quotes(self, value: str, ignored: frozenset[str] = frozenset()) -> bool:
        """Every figure and word in the value was given, but for the `ignored` stems."""
        wanted = (word for word in words(value) if word not in FILLER and stem(word) not in ignored)
        return self.has_figures(value) and all(
            stem(word) in self.stems or (len(word) > 4 and self.spelling(word)) for word in wanted
        )
