"""The final text: the tools' own sentences where they do, otherwise the model's, checked a sentence at a time."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from crews.calling import trace
from crews.calling.figures import figures
from crews.calling.grounding import Grounding
from crews.calling.intent import is_command, needs_tool
from crews.calling.parts import PLAIN, Part, parts, values_text
from crews.calling.prompts import answer_chat, labelled, ranking
from crews.calling.relevance import vocabulary
from crews.calling.request import Step
from crews.calling.result import Result, is_empty
from crews.calling.turn import Done, Turn
from crews.calling.words import stems, words

NO_TOOL = "I have no tool for that, so I can't do it or look it up."
_MOST_PLAIN = 2000  # characters of a result that an answer quotes
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!^\d\.)(?<!^\d\d\.)[ \t]+(?=\S)|\n+|(?<=[。！？])", re.M)
_NUMBER_WORDS = stems("int integer number numeric numerical float decimal digits figure")
_BARE = _NUMBER_WORDS | PLAIN | stems("only single whole bare sum total nothing else final")
# A plain "is it raining?" is left to the tool's sentence: small models say yes whatever the result.
_WANTS_JUDGEMENT = re.compile(r".*\b(?:(?:do|should|shall|will|must|would) (?:I|we)|which|than)\b", re.I)
_ABOUT_RESULTS = re.compile(r"(?:\w+ )?(?:tell|show|give|say|report|return|answer|reply|use|is it|I|my|we)\b", re.I)
_MOST_REPEATS = 3
_ECHO = 30  # characters

Show = Callable[[str], None]


class _Enough(Exception):
    """Nothing more of the reply will be used."""


def answer(turn: Turn, show: Show) -> Step:
    if not turn.done:
        return _unaided(turn, show)
    if any(done.failed for done in turn.done):
        return Step(text=plainly(turn), status="failed")
    if all(is_empty(done.result) for done in turn.done):  # left to itself, the model would fill the gap
        return Step(text=plainly(turn))
    if _wants_bare_number(turn) and (number := _bare_number(turn)):
        return Step(text=number)
    undone = undone_parts(turn)
    rest = [part for part in parts(turn) if part not in undone]
    refusals = [f"I have no tool for this part: {part.text}" for part in undone]
    suffice = _sentences_suffice(turn, rest)
    if "verbatim" in turn.request.expected.lower() or (suffice and not _wants_own_form(turn)):
        return Step(text="\n".join([plainly(turn, not suffice), *refusals]), partial=not suffice)
    text, is_whole, cut = _written(turn, show)
    # A verdict comes with the figures behind it, and so does an answer that leaves a result out.
    is_bare = not _wants_own_form(turn) and not all(_mentions(text, done) for done in turn.done)
    if not is_whole or not text or is_bare:
        return Step(
            text="\n".join(
                filter(None, [text, plainly(turn, any(_WANTS_JUDGEMENT.match(p.text) for p in rest)), *refusals])
            )
        )
    # A bare figure or JSON has no place for a credit.
    sources = _sources(turn, text) if " " in text and text[0] not in "{[" else []
    return Step(text="\n".join([text, *sources, *refusals]), cut=cut)


def _mentions(text: str, done: Done) -> bool:
    given = {figure.value for figure in figures(done.result[:_MOST_PLAIN])}
    given -= {figure.value for figure in figures(values_text([done.call]))}
    return not given or len(done.result) > _MOST_PLAIN or any(figure.value in given for figure in figures(text))


def plainly(turn: Turn, explained: bool = False) -> str:
    """The results as the tools gave them."""
    lines = [_failure(done) if done.failed else labelled(done, explained) for done in turn.done]
    lines += ranking(turn) if explained else []
    text = "\n".join(line if len(line) <= _MOST_PLAIN else f"{line[:_MOST_PLAIN]} [cut]" for line in lines)
    return "\n".join([text, *_sources(turn, text)])


def _failure(done: Done) -> str:
    return done.result if done.result.startswith("Could not") else f"The tool {done.call.name} failed: {done.result}"


def undone_parts(turn: Turn) -> list[Part]:
    """Clauses that needed a tool and got none."""
    idle = [part for part in parts(turn) if not part.calls and part.loose and not _WANTS_JUDGEMENT.match(part.text)]
    return [part for part in idle[:3] if needs_tool(turn.embedder, part.text) and not _ABOUT_RESULTS.match(part.text)]


def _sources(turn: Turn, text: str) -> list[str]:
    sources = (done.result.source for done in turn.done if isinstance(done.result, Result))
    return [source for source in dict.fromkeys(sources) if source not in text]


def _wants_bare_number(turn: Turn) -> bool:
    expected = stems(turn.request.expected)
    return bool(expected & _NUMBER_WORDS) and expected <= _BARE and not expected & stems("sentence text")


def _bare_number(turn: Turn) -> str:
    """The last result's figure, if the request comes down to that one result."""
    last = turn.done[-1].result
    value = last.value if isinstance(last, Result) else last.strip()
    last_calls = [message.calls for message in turn.since if message.calls][-1]
    is_figure = len(found := figures(value)) == 1 and (found[0].start, found[0].end) == (0, len(value))
    is_all = not any(part.spare for part in parts(turn))
    return re.sub(r"\.0+$", "", value) if is_figure and len(last_calls) == 1 and is_all else ""


def _sentences_suffice(turn: Turn, asked: list[Part]) -> bool:
    speak = trace.is_on("sentence") and all(isinstance(done.result, Result) for done in turn.done)
    is_open = any(part.loose or part.spare or _WANTS_JUDGEMENT.match(part.text) for part in asked)
    return speak and not is_open and not turn.is_foreign


def _wants_own_form(turn: Turn) -> bool:
    return bool(stems(turn.request.expected).difference(PLAIN, *map(vocabulary, turn.tools.values())))


def lacks_tool(turn: Turn) -> bool:
    """No tool has run, and the request cannot honestly be answered without one."""
    # With material at hand, even "what is the price?" may be answerable. An action never is.
    return needs_tool(turn.embedder, turn.english) and (not turn.has_material or is_command(turn.english))


def _unaided(turn: Turn, show: Show) -> Step:
    if lacks_tool(turn):
        return Step(text=NO_TOOL)
    text, is_whole, cut = _written(turn, show)
    if not is_whole and not text:
        return Step(text=turn.request.context[:_MOST_PLAIN] or NO_TOOL)
    if not text:
        return Step(text="The model gave an empty answer. Rephrase the request.", status="failed")
    return Step(text=text, cut=cut)


def _written(turn: Turn, show: Show) -> tuple[str, bool, bool]:
    """The model's answer, whether every sentence of it held, and whether it ran out of tokens."""
    grounding, sampling = Grounding(turn), turn.request.sampling
    kept, waiting, is_whole, cut = "", "", True, False
    seen: Counter[str] = Counter()
    spoken = [done for done in turn.done if isinstance(done.result, Result)]

    def accept(sentence: str) -> None:
        nonlocal kept, is_whole
        if words(sentence) == words(turn.request.expected) != [] and stems(sentence) <= PLAIN:
            return  # it echoes "A short answer."
        seen[sentence.strip()] += 1
        if len(stems(sentence)) > 2 and seen[sentence.strip()] > _MOST_REPEATS:
            raise _Enough  # small models can go round for minutes
        if trace.is_on("grounding") and not grounding.holds(sentence):
            trace.note("ungrounded", sentence=sentence)
            is_whole = False
            if turn.done or not turn.request.context:
                raise _Enough
            return
        shown = len(kept.strip())
        kept += sentence
        show(kept.strip()[shown:])

    def take(piece: str) -> None:
        nonlocal waiting
        waiting += piece
        if not kept and any(
            len(d.result) > _ECHO < len(waiting) and d.result.startswith(waiting.strip()) for d in spoken
        ):
            raise _Enough  # it is only copying a sentence that we can give at no cost
        stops = [at for word in sampling.stop if word and (at := waiting.find(word)) >= 0]
        if stops:
            accept(waiting[: min(stops)])
            raise _Enough
        # A stop word may span the end of a sentence.
        held = max(map(len, sampling.stop), default=0)
        while (end := _SENTENCE_END.search(waiting, 1)) and end.end() <= len(waiting) - held:
            sentence, waiting = waiting[: end.end()], waiting[end.end() :]
            accept(sentence)

    with suppress(_Enough):
        cut = turn.engine.generate(answer_chat(turn), None, replace(sampling, stop=()), take).cut
        accept(waiting)
    return kept.strip(), is_whole, cut
