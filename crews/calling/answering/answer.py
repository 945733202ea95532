"""The final text: the tools' own sentences where they do, otherwise the model's."""

import re
from dataclasses import replace

from crews.calling import trace
from crews.calling.answering.writing import Show, Writing
from crews.calling.deciding.gist import gist
from crews.calling.english.arithmetic import value_of
from crews.calling.english.figures import figures, in_digits
from crews.calling.english.intent import deed, is_question, is_sorting, need, needs_tool, only_asks
from crews.calling.english.statements import only_states
from crews.calling.english.words import stems
from crews.calling.parts import PLAIN, Part, bare_value, parts, values_text
from crews.calling.prompts import labelled, ranking
from crews.calling.relevance import acts, vocabulary
from crews.calling.request import Step
from crews.calling.result import Result, is_empty
from crews.calling.turn import Done, Turn

NO_TOOL = "I have no tool for that, so I can't do it or look it up."
_ALMOST = 0.35
_DOUBT = 0.55  # need for a tool, within which the gist has a say
_MOST_PLAIN = 2000  # characters of a result that an answer quotes
_FLAT = re.compile(r'(?:^|(?<=: ))\{("[^{}\\]*)\}$')
_NUMBER_WORDS = stems("int integer number numeric numerical float decimal digits figure")
_BARE = _NUMBER_WORDS | PLAIN | stems("only single whole bare sum total nothing else final")
# A plain "is it raining?" is left to the tool's sentence: small models say yes whatever the result.
_WANTS_JUDGEMENT = re.compile(r".*\b(?:(?:do|should|shall|will|must|would) (?:I|we)|which|than)\b", re.I)
_HOW_MANY = re.compile(r"how (?:many|much|old|long|far|tall|high|deep)\b", re.I)
_ABOUT_RESULTS = re.compile(r"(?:\w+ )?(?:tell|show|give|say|report|return|answer|reply|use|is it|I|my|we)\b", re.I)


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
    own_form = _wants_own_form(turn)
    if _only_acted(turn) and not own_form:  # there is nothing to explain, and small models just repeat the request
        return Step(text="\n".join([plainly(turn), *refusals]))
    if (order := ranking(turn)) and not own_form:  # small models pick the wrong one even when told
        return Step(text="\n".join([*order, plainly(turn), *refusals]))
    written = Writing(turn, show, goes_on=own_form)
    text, is_long = written.text, sum(len(done.result) for done in turn.done) > _MOST_PLAIN
    # A verdict comes with the figures behind it, and so does an answer that leaves a result out.
    is_bare = not own_form and not all(_mentions(text, done) for done in _asked_for(turn))
    if not text or is_bare or not (written.is_whole or (is_long and own_form)):
        added = [plainly(turn, explained=any(_WANTS_JUDGEMENT.match(part.text) for part in rest))]
    else:
        added = _sources(turn, text) if " " in text and text[0] not in "{[" else []  # no credit in a figure or JSON
    return Step(text="\n".join([text, *added, *refusals]).strip(), cut=written.cut)


def _asked_for(turn: Turn) -> list[Done]:
    """The results that the user wanted. A look-up counts only where nothing came of it."""
    return [done for done in turn.done if not done.is_lookup or done.failed or turn.done[-1].is_lookup]


def _only_acted(turn: Turn) -> bool:
    last = turn.tools.get(turn.done[-1].call.name)
    return bool(last and acts(last)) and not turn.is_foreign and not any(is_question(p.text) for p in parts(turn))


def _mentions(text: str, done: Done) -> bool:
    given = {figure.value for figure in figures(done.result[:_MOST_PLAIN])}
    given -= {figure.value for figure in figures(values_text([done.call]))}
    if len(done.result) > _MOST_PLAIN:
        return True
    if given:
        return any(figure.value in given for figure in figures(text))
    told = stems(done.result) - stems(values_text([done.call]))
    return not told or bool(told & stems(text))


def plainly(turn: Turn, explained: bool = False) -> str:
    """The results as the tools gave them."""
    lines = [_failure(done) if done.failed else _readable(labelled(done, explained)) for done in _asked_for(turn)]
    lines += ranking(turn) if explained else []
    text = "\n".join(line if len(line) <= _MOST_PLAIN else f"{line[:_MOST_PLAIN]} [cut]" for line in lines)
    return "\n".join([text, *_sources(turn, text)])


def _readable(line: str) -> str:
    """A flat JSON object reads better without its punctuation."""
    return _FLAT.sub(lambda found: re.sub(r'"([^"]*)"', r"\1", found[1]), line)


def _failure(done: Done) -> str:
    return done.result if done.result.startswith("Could not") else f"The tool {done.call.name} failed: {done.result}"


def undone_parts(turn: Turn) -> list[Part]:
    """Clauses that needed a tool and got none."""
    idle = [part for part in parts(turn) if not part.calls and part.loose and not _WANTS_JUDGEMENT.match(part.text)]
    idle = [part for part in idle if deed(part.text) or only_asks(part.text) or part.spare]
    return [part for part in idle[:3] if needs_tool(turn.embedder, part.text) and not _ABOUT_RESULTS.match(part.text)]


def _sources(turn: Turn, text: str) -> list[str]:
    sources = (done.result.source for done in turn.done if isinstance(done.result, Result))
    return [source for source in dict.fromkeys(sources) if source not in text]


def _wants_bare_number(turn: Turn) -> bool:
    expected = stems(turn.request.expected)
    return bool(expected & _NUMBER_WORDS) and expected <= _BARE and not expected & stems("sentence text")


def _bare_number(turn: Turn) -> str:
    """The last result's figure, if the request comes down to that one result."""
    last_calls = [message.calls for message in turn.since if message.calls][-1]
    is_all = len(last_calls) == 1 and not any(part.spare for part in parts(turn))
    return re.sub(r"\.0+$", "", bare_value(turn.done[-1].result)) if is_all else ""


def _sentences_suffice(turn: Turn, asked: list[Part]) -> bool:
    speak = trace.is_on("sentence") and all(isinstance(done.result, Result) for done in _asked_for(turn))
    # A sorted list says it all, in whichever words the order was asked for.
    asked = [part for part in asked if part.spare or not (part.calls and is_sorting(part.text))]
    is_open = any(part.loose or part.spare or _WANTS_JUDGEMENT.match(part.text) for part in asked)
    return speak and not is_open and not turn.is_foreign


def _wants_own_form(turn: Turn) -> bool:
    return bool(stems(turn.request.expected).difference(PLAIN, *map(vocabulary, turn.tools.values())))


def lacks_tool(turn: Turn) -> bool:
    """No tool has run, and the request cannot honestly be answered without one."""
    # With material at hand, even "what is the price?" or "remove the duplicates" may be plain reading and writing.
    if turn.has_material or (needed := need(turn.embedder, turn.english)) < -_DOUBT:
        return False
    if needed < _DOUBT and turn.tools and (said := gist(turn.engine, turn.english)):
        if said.tells:
            return False
        is_deed = said.acts and said.verb not in ("create", "add") and not is_question(turn.english)
        is_looking = said.verb in ("search", "check", "track") and turn.nearly_called
        if is_deed or is_looking or (turn.nearness >= _ALMOST and needed > -_ALMOST):
            return True
    return needs_tool(turn.embedder, turn.english)


def _with_no_form(turn: Turn, show: Show) -> Step:
    """The bare number was to be a tool's. Told to give one anyway, a small model says "1" to anything."""
    free = Turn(turn.engine, turn.embedder, replace(turn.request, expected=""))
    free.nearness = turn.nearness
    if not _HOW_MANY.match(turn.english):
        return _unaided(free, show)
    outcome = _unaided(free, lambda _: None)
    asked = {figure.value for figure in figures(in_digits(turn.english))}
    given = {figure.value for figure in figures(in_digits(outcome.text))} - asked
    return replace(outcome, text=f"{given.pop():f}") if len(given) == 1 else outcome


def _unaided(turn: Turn, show: Show) -> Step:
    if lacks_tool(turn):
        return Step(text=NO_TOOL)
    if turn.tools and _wants_bare_number(turn) and not turn.has_material and value_of(turn.english) is None:
        return _with_no_form(turn, show)
    # Where a tool nearly fitted, one invented figure discredits the rest, so nothing is shown before the end.
    is_guess = turn.nearly_called and not turn.has_material
    written = Writing(turn, (lambda _: None) if is_guess else show, goes_on=turn.has_material)
    if written.text and (written.is_whole or not is_guess):
        ending = "" if written.is_whole or turn.has_material else f"\n{NO_TOOL}"
        return Step(text=written.text + ending, cut=written.cut)
    if not written.is_whole:
        return Step(text=turn.request.context[:_MOST_PLAIN] or NO_TOOL)
    if written.echoed and only_states(turn.english):  # the echo was its way to acknowledge
        return Step(text="OK.")
    return Step(text="The model gave an empty answer. Rephrase the request.", status="failed")
