"""Is a sentence of an answer borne out by the conversation and the results?"""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from crews.calling.english.arithmetic import value_of
from crews.calling.english.dates import MONTHS
from crews.calling.english.figures import Figure, figures, in_digits, labelled_figures, unit_kind, units_agree
from crews.calling.english.intent import CHANGES, DEEDS, may_be_live
from crews.calling.english.words import clauses, stem, stems, words
from crews.calling.parts import values_text
from crews.calling.turn import Done, Turn

_MARKUP = re.compile(r"</?tool_(?:call|response)|\[TOOL_|\{\s*\"name\"\s*:.*\"arguments\"")
_LIST_NUMBER = re.compile(r"^\W*\d{1,2}[.)](?=\s|$)|#\d\b")
_CLAIM = re.compile(
    r"\b(?:I|[Ww]e)(?:'ve| have| will|'ll|'m)?(?: just| now| already| successfully)* (\w+)"
    r"|\b(?:been|now|successfully) (\w+)"
)
_ACTIONS = {
    "sent": "send",
    "bought": "buy",
    "paid": "pay",
    "made": "make",
    "sold": "sell",
    "left": "leave",
    "fed": "feed",
}
_DEEDS = stems(" ".join(DEEDS))
_WRITING = stems("write draft compose translate rewrite summarize summarise")
_MAKING = stems("add create")  # words alone can do these
_NEEDED = re.compile(
    r"\b(?:do|should|will|must) (?:I|we) (?:need|take|bring|wear|pack)(?: to \w+)?(?: an?| my)?((?: \w+){1,2})", re.I
)
_NO = re.compile(r"\b(?:no|not|without|unnecessary)\b|n't", re.I)
_EVERYDAY = {"", "second", "minute", "hour", "day", "week", "month", "year"}  # units that any prose has


@dataclass(frozen=True)
class _Source:
    figure: Figure
    label: frozenset[str]  # the words just before it
    subject: frozenset[str]  # what only its own call was about


class Grounding:
    def __init__(self, turn: Turn) -> None:
        succeeded = [done for done in turn.done if not done.failed]
        subjects = [stems(values_text([done.call])) for done in succeeded]
        self._sources: list[_Source] = []
        for index, done in enumerate(succeeded):
            others = (subject for other, subject in enumerate(subjects) if other != index)
            self._add(done.result[:100_000], subjects[index].difference(*others))
        self._add(turn.request.context[:100_000], frozenset())
        self._subjects = frozenset().union(*(source.subject for source in self._sources))
        self._labels = frozenset().union(*(source.label for source in self._sources)) - self._subjects
        said = [turn.ask, turn.request.system, turn.request.expected, *(message.content for message in turn.history)]
        self._said = {(figure.value, figure.unit) for text in said for figure in figures(in_digits(text))}
        # With no tool run, writing is free, except about live facts and the quantities that the context gives.
        worked_out = value_of(turn.english)
        self._add("" if worked_out is None else f"{worked_out:f}", frozenset())
        is_watched = turn.nearly_called or worked_out is not None or may_be_live(turn.embedder, turn.english)
        kinds = {unit_kind(source.figure.unit) for source in self._sources} - _EVERYDAY
        self._watched = None if turn.done or is_watched else kinds
        self._undone, self._advised = _undone(turn, succeeded), _advised(turn, succeeded)
        self._has_tools = bool(turn.tools)

    def _add(self, text: str, subject: frozenset[str]) -> None:
        for figure, label in labelled_figures(text):
            is_day = figure.after.lower() in MONTHS  # 15 April bears out no 15 degrees
            self._sources.append(_Source(replace(figure, unit="date") if is_day else figure, label, subject))

    def contradicts(self, verdict: str) -> bool:
        """Asked "do I need X?", small models say yes even where the results say "no X is needed"."""
        return len(self._advised) == 1 and bool(_NO.search(verdict)) not in self._advised

    def holds(self, sentence: str) -> bool:
        if self._has_tools and _MARKUP.search(sentence):
            return False
        verbs = {(match[1] or match[2]).lower() for match in _CLAIM.finditer(sentence)}
        if {stem(_ACTIONS.get(verb, verb)) for verb in verbs} & self._undone:
            return False
        text = _LIST_NUMBER.sub("", sentence)
        spelled = [pair for pair in labelled_figures(in_digits(text)) if pair[0].unit] if not figures(text) else []
        if any(self._is_misnamed(text, figure) for figure in figures(text)):
            return False
        return all(self.traces(f, label, self._subject(text, f)) for f, label in labelled_figures(text) + spelled)

    def traces(
        self, figure: Figure, label: frozenset[str] = frozenset(), subject: frozenset[str] = frozenset()
    ) -> bool:
        if self._watched is not None and unit_kind(figure.unit) not in self._watched:
            return True
        label &= self._labels
        rivals = [source for source in self._sources if units_agree(figure.unit, source.figure.unit)]
        about = [source for source in rivals if not subject or not source.subject or subject & source.subject]
        # "A high of 3" must be the high, where the results have one.
        named = [source for source in about if label and label <= source.label]
        if any(_rounds(source.figure.value, figure.value) for source in named or about):
            return True
        return any(value == figure.value and units_agree(figure.unit, unit) for value, unit in self._said)

    def _is_misnamed(self, text: str, figure: Figure) -> bool:
        """A label can also follow its figure: "a 41% chance of rain", for a humidity of 41%."""
        following = re.match(r"% ((?:\w+ )?of \w+)", text[figure.end :])
        label = stems(following[1]) if following else frozenset()
        same = [source for source in self._sources if _rounds(source.figure.value, figure.value)]
        return bool(label & self._labels and same and all(s.label and not s.label & label for s in same))

    def _subject(self, text: str, figure: Figure) -> frozenset[str]:
        """Whom a figure is about: "5 °C in Riga", or else the last subject named before it."""
        following = re.match(r"\S*(?: \S+)? (?:in|for|at) (\w+)", text[figure.end :])
        if "respectively" in text or "than" in text:
            return stems(text) & self._subjects
        for word in [*words(following[1] if following else ""), *reversed(words(text[: figure.start]))]:
            if stem(word) in self._subjects:
                return frozenset([stem(word)])
        return frozenset()


def _undone(turn: Turn, succeeded: list[Done]) -> frozenset[str]:
    """The verbs of the actions that an answer must not claim."""
    commands = {stem(word) for text in clauses(turn.english) for word in words(text)[:4]}
    if commands & _WRITING and not turn.done:
        return frozenset()
    did = stems(" ".join(f"{done.call.name} {done.result[:200]}" for done in succeeded))
    did = did.union(*(stems(turn.tools[d.call.name].description) for d in succeeded if d.call.name in turn.tools))
    # With nothing at hand to edit, any change that the request opens with is a deed: "leave a review".
    opening = stems(" ".join(words(turn.english)[:1])) & CHANGES - _MAKING if not turn.has_material else frozenset()
    return ((_DEEDS if turn.done and not commands & _WRITING else _DEEDS & commands) | opening) - did


def _advised(turn: Turn, succeeded: list[Done]) -> set[bool]:
    """For each piece of advice on the thing that the request asks about, whether it is against."""
    given = " ".join([turn.request.context[:5000], *(getattr(done.result, "meaning", "") for done in succeeded)])
    wanted = _NEEDED.search(turn.english)
    advice = [part for part in re.split(r"[,;.\n]", given) if wanted and stems(wanted[1]) & stems(part)]
    return {bool(_NO.search(part)) for part in advice if re.search(r"\b(?:need|wear|take|bring)", part)}


def _rounds(exact: Decimal, shown: Decimal) -> bool:
    """`shown` is `exact`, to as many decimals as it has."""
    return exact == shown or abs(exact - shown) <= Decimal(5).scaleb(min(0, int(shown.as_tuple().exponent)) - 1)
